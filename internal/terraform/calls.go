package terraform

// Following a root's calls of modules.

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const (
	deepestCall = 16
	mostCalls   = 10_000
	// stepsPerCall stands for the memory of a call in the tree.
	stepsPerCall = 64
)

var (
	notDownloaded = &eval.Cause{
		Reason: "its module is not among the files, or was downloaded for another source or version",
		Need:   eval.NeedsModule,
	}
	unknownRelease = &eval.Cause{
		Reason: "Plumbline does not know the inputs of that release of the module, and its code is not among the files",
		Need:   eval.NeedsModule,
	}
	callsTooDeep = eval.Limit(fmt.Sprintf("%d module levels", deepestCall))
	callsItself  = eval.Limit(fmt.Sprintf("%d module levels, since the module calls itself", deepestCall))
	tooManyCalls = eval.Limit(fmt.Sprintf("%d module calls in one root", mostCalls))
)

// tree is a root with all that it calls. It is the same in every environment.
type tree struct {
	top *eval.Module
	// modules holds each one that is called, once.
	modules []*module
	calls   map[*eval.Module]*call
	// unread lists the calls whose modules are neither read nor modelled.
	unread []*call
	// modelled lists the calls of public modules.
	modelled []*call
	moves    moveIndex
	// imports and forgotten hold addresses without keys.
	imports, forgotten map[string]bool
	// required is by the provider's type, such as "aws".
	required map[string][]required
}

// call is a module block, or the root itself.
type call struct {
	address syntax.Address
	block   *hclsyntax.Block
	// usersCall is the nearest call, from this one upwards, that is not in downloaded code.
	usersCall *call
	// public is set if a model stands in for the module's code.
	public *public.Call
	// downloaded is what `terraform init` fetched for it, perhaps for an earlier source or version.
	downloaded *module
	// whyUnread is set if the module is neither read nor modelled.
	whyUnread *eval.Cause
	// leadsToJudged is true if the module, or one that it calls, may make a cluster or a pool.
	leadsToJudged bool
	// isNamedAsCluster is true of a unit whose source is not known, and whose files name a cluster.
	isNamedAsCluster bool
	// way is path.module; empty if it is not known.
	way string
}

// download is an entry of modules.json.
type download struct{ Key, Source, Version, Dir string }

// fits reports whether the download is still that of a call.
func (d download) fits(source, version string) bool {
	isAllowed := version == "" || constraint.Allows(version, d.Version)
	return isAllowed && public.ParseSource(d.Source) == public.ParseSource(source)
}

type treeBuilder struct {
	*tree
	loader    *loader
	root      *Root
	downloads map[string]download
	isListed  map[*module]bool
	// callers holds the modules on the way to the present call.
	callers []*module
}

// followCalls sets the root's tree.
func (l *loader) followCalls(root *Root) {
	root.tree = &tree{
		calls:     map[*eval.Module]*call{},
		moves:     moveIndex{},
		imports:   map[string]bool{},
		forgotten: map[string]bool{},
		required:  map[string][]required{},
	}
	b := &treeBuilder{root.tree, l, root, downloadsIn(root.manifest), map[*module]bool{}, nil}
	b.top = b.addTop()
}

// downloadsIn returns the entries by key. The modules of a list that can't be read count as not downloaded.
func downloadsIn(text manifestText) map[string]download {
	var manifest struct{ Modules []download }
	if len(text) > syntax.LargestFile || json.Unmarshal(text, &manifest) != nil {
		return nil
	}
	downloads := map[string]download{}
	for _, entry := range manifest.Modules {
		downloads[entry.Key] = entry
	}
	return downloads
}

// add adds a call with its module, which is nil if that is not read.
func (b *treeBuilder) add(c *call, m *module) *eval.Module {
	node := &eval.Module{Children: map[string]*eval.Module{}}
	b.calls[node] = c
	if m == nil {
		b.declare(c.address)
		if c.public != nil {
			b.addModel(c, node)
		}
		return node
	}
	b.loader.parseModule(m)
	if !b.isListed[m] {
		b.isListed[m] = true
		b.modules = append(b.modules, m)
		b.addConstraints(c, m.source)
	}
	if m.source == nil {
		return node
	}
	node.Source = m.source
	node.IsDownloaded = m.isDownloaded
	node.Folder = c.way
	b.addDeclarations(c, m.source)

	b.callers = append(b.callers, m)
	for _, name := range slices.Sorted(maps.Keys(m.source.Calls)) {
		child := &call{
			address: c.address.With(syntax.Step{Type: syntax.ModuleType, Name: name}),
			block:   m.source.Calls[name],
		}
		child.usersCall = child
		if m.isDownloaded {
			child.usersCall = c.usersCall
		}
		called := b.resolve(child, m)
		child.way = b.wayTo(child, c, called)
		node.Children[name] = b.add(child, called)
		c.leadsToJudged = c.leadsToJudged || child.leadsToJudged
	}
	b.callers = b.callers[:len(b.callers)-1]
	return node
}

func (b *treeBuilder) addModel(c *call, node *eval.Module) {
	c.leadsToJudged = true
	b.modelled = append(b.modelled, c)
	b.addConstraints(c, c.public.Model)
	if !c.usesOtherNames() {
		node.Source = c.public.Model
		node.Within = c.public.Within
		node.Lacks = c.public.Lacks
		node.IsDownloaded = true
		node.IsModel = true
		for name, model := range c.public.InnerModels {
			inner := &eval.Module{Source: model, IsDownloaded: true, IsModel: true}
			node.Children[name] = inner
			b.calls[inner] = c
		}
	}
}

// resolve returns the module that a call leads to. If there is none to read, it says why in the call.
func (b *treeBuilder) resolve(c *call, caller *module) *module {
	source := c.source()
	version := syntax.Text(syntax.Expression(c.block, "version"))
	m := b.loader.localModule(caller, source)
	installed := ""
	if entry, found := b.downloadFor(c, version); found {
		c.downloaded = b.loader.modules[path.Join(b.root.module.folder, input.CleanPath(entry.Dir))]
		if entry.fits(source, version) {
			m = c.downloaded
			installed = entry.Version
		}
	}
	c.public = public.Recognise(source, version, installed)
	switch {
	case c.public != nil:
		return nil
	case m == nil && public.MakesClusters(source):
		c.whyUnread = unknownRelease
	case m == nil:
		c.whyUnread = notDownloaded
	case slices.Contains(b.callers, m):
		c.whyUnread = callsItself
	case len(b.callers) > deepestCall:
		c.whyUnread = callsTooDeep
	case len(b.calls) > mostCalls:
		c.whyUnread = tooManyCalls
	default:
		c.whyUnread = b.loader.budget.Spend(stepsPerCall + m.size())
	}
	if c.whyUnread != nil {
		b.unread = append(b.unread, c)
		return nil
	}
	return m
}

// downloadFor returns the entry of modules.json for a call. If it has none, one of the same code serves: a fresh
// checkout has downloads only under the names that the change gives its calls, and the base may have others.
func (b *treeBuilder) downloadFor(c *call, version string) (entry download, found bool) {
	if tfname.IsLocalModule(c.source()) {
		return download{}, false
	}
	entry, found = b.downloads[c.key()]
	if found || !b.loader.base.IsSelf || b.loader.budget.Spend(len(b.downloads)) != nil {
		return entry, found
	}
	for _, key := range slices.Sorted(maps.Keys(b.downloads)) {
		if other := b.downloads[key]; other.fits(c.source(), version) {
			return other, true
		}
	}
	return download{}, false
}

// key is the call's in modules.json.
func (c *call) key() string {
	names := make([]string, len(c.address))
	for i, step := range c.address {
		names[i] = step.Name
	}
	return strings.Join(names, ".")
}

// size is the number of steps that one more call of the module costs.
func (m *module) size() int {
	if m.source == nil {
		return 0
	}
	size := stepsPerCall*len(m.source.Calls) + len(m.source.Moves) + len(m.source.Imports) + len(m.source.Forgotten)
	for _, named := range m.source.Resources {
		size += 4 * len(named)
	}
	return size
}

func (b *treeBuilder) declare(address syntax.Address) {
	b.loader.declaredBy[address.String()] = append(b.loader.declaredBy[address.String()], b.root)
}

func (b *treeBuilder) addDeclarations(c *call, source *syntax.Module) {
	for resourceType, named := range source.Resources {
		c.leadsToJudged = c.leadsToJudged || isJudged(resourceType)
		for name := range named {
			b.declare(c.address.With(syntax.Step{Type: resourceType, Name: name}))
		}
	}
	for _, m := range source.Moves {
		b.moves.add(&move{m, c.address})
	}
	for _, to := range source.Imports {
		b.imports[c.address.With(to...).Declaration().String()] = true
	}
	for _, from := range source.Forgotten {
		b.forgotten[c.address.With(from...).Declaration().String()] = true
	}
}

func (b *treeBuilder) addConstraints(c *call, source *syntax.Module) {
	if source == nil {
		return
	}
	for name, provider := range source.Providers {
		providerType := path.Base(source.SourceOf(name))
		for _, text := range provider.Constraints {
			b.required[providerType] = append(b.required[providerType], required{text, c})
		}
	}
}

// declarationOf returns the block of a resource or a call in the user's own source; nil if there is none.
func (t *tree) declarationOf(address syntax.Address) *hclsyntax.Block {
	m := t.top
	for _, step := range address[:len(address)-1] {
		m = m.Children[step.Name]
		if m == nil || m.Source == nil || m.IsModel || t.calls[m].usersCall != t.calls[m] {
			return nil
		}
	}
	block := m.Source.Resources[address.Last().Type][address.Last().Name]
	if address.Last().Type == syntax.ModuleType {
		block = m.Source.Calls[address.Last().Name]
	}
	if block == nil || tfname.IsDownloaded(block.TypeRange.Filename) {
		return nil
	}
	return block
}
