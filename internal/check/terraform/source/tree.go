package source

// Following a root's calls.

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const (
	deepestCall = 16
	mostCalls   = 10_000
	// stepsPerCall stands for the memory of a call in the tree.
	stepsPerCall = 64
)

// tree is what does not change with a root's environment.
type tree struct {
	top *eval.Module
	// modules holds each one that is called, once.
	modules []*module
	calls   map[*eval.Module]*call
	// unsent lists the calls whose modules are not read, other than the public ones.
	unsent []*call

	// declarations are the addresses of the resources, and of the calls that are not followed.
	declarations []string
	moves        []move
	// imports and removed hold addresses without keys.
	imports, removed map[string]bool
	// constraints is by the provider's type, such as "aws".
	constraints map[string][]string
}

type move struct {
	syntax.Move
	in syntax.Address
}

// call is a module block, or the root.
type call struct {
	address syntax.Address
	block   *hclsyntax.Block
	// usersCall is the nearest call, from this one upwards, that is not in downloaded code.
	usersCall *call
	// public is set if the call is judged by its inputs, and missing if its module is not read for another reason.
	public  *Public
	missing *eval.Cause
	// leadsToJudged is true if it or a module that it calls may make a resource that is judged.
	leadsToJudged bool
}

// downloaded is an entry of modules.json.
type downloaded struct{ Key, Source, Version, Dir string }

type treeBuilder struct {
	*tree
	repository *Repository
	root       *root
	out        *reader.Results
	manifest   map[string]downloaded
	seen       map[*module]bool
	stack      []*module
}

func (r *Repository) newTree(root *root, out *reader.Results) *tree {
	b := &treeBuilder{
		tree: &tree{
			calls: map[*eval.Module]*call{}, imports: map[string]bool{}, removed: map[string]bool{}, constraints: map[string][]string{},
		},
		repository: r, root: root, out: out, manifest: map[string]downloaded{}, seen: map[*module]bool{},
	}
	if root.manifest != nil {
		var manifest struct{ Modules []downloaded }
		text := root.manifest.Content.(manifestText)
		if len(text) <= syntax.LargestFile && json.Unmarshal(text, &manifest) == nil { // otherwise its modules count as not downloaded
			for _, entry := range manifest.Modules {
				b.manifest[entry.Key] = entry
			}
		}
	}
	b.top = b.add(&call{}, root.module, "")
	return b.tree
}

// add takes the module of a call, if there is one, and the call's key in modules.json.
func (b *treeBuilder) add(c *call, m *module, key string) *eval.Module {
	node := &eval.Module{Children: map[string]*eval.Module{}}
	b.calls[node] = c
	if m == nil {
		b.declarations = append(b.declarations, c.address.String())
		return node
	}
	m.read(b.out)
	if !b.seen[m] {
		b.seen[m], b.modules = true, append(b.modules, m)
		b.addConstraints(m.source)
	}
	if m.source == nil {
		return node
	}
	node.Source, node.IsDownloaded = m.source, m.isDownloaded
	b.addDeclarations(c, m.source)

	b.stack = append(b.stack, m)
	for _, name := range slices.Sorted(maps.Keys(m.source.Calls)) {
		child := &call{address: c.address.With(syntax.Step{Type: syntax.ModuleType, Name: name}), block: m.source.Calls[name]}
		child.usersCall = child
		if node.IsDownloaded {
			child.usersCall = c.usersCall
		}
		childKey := name
		if key != "" {
			childKey = key + "." + name
		}
		node.Children[name] = b.add(child, b.resolve(child, m, childKey), childKey)
		c.leadsToJudged = c.leadsToJudged || child.leadsToJudged
	}
	b.stack = b.stack[:len(b.stack)-1]
	return node
}

var (
	notDownloaded = &eval.Cause{
		Reason: "its module is not among the files, or was downloaded for another source or version", Need: eval.NeedsModule,
	}
	unknownRelease = &eval.Cause{
		Reason: "Plumbline does not know the inputs of that release of the module, and its code is not among the files", Need: eval.NeedsModule,
	}
	callsTooDeep = eval.Limit(fmt.Sprintf("%d module levels", deepestCall))
	callsItself  = eval.Limit(fmt.Sprintf("%d module levels, since the module calls itself", deepestCall))
	tooManyCalls = eval.Limit(fmt.Sprintf("%d module calls in one root", mostCalls))
)

// resolve returns the module that a call leads to. If there is none, it notes why.
func (b *treeBuilder) resolve(c *call, caller *module, key string) *module {
	source, constraint := syntax.Text(syntax.Expression(c.block, "source")), syntax.Text(syntax.Expression(c.block, "version"))
	m, installed := b.repository.localModule(caller, source), ""
	if entry, found := b.manifest[key]; found && !tfname.IsLocalModule(source) && entry.fits(source, constraint) {
		m, installed = b.repository.modules[path.Join(b.root.module.folder, input.CleanPath(entry.Dir))], entry.Version
	}
	if c.public = b.repository.recognisePublic(source, constraint, installed); c.public != nil {
		c.leadsToJudged = true
		b.constraints[c.public.provider] = append(b.constraints[c.public.provider], c.public.constraint)
		return nil
	}
	switch {
	case m == nil && b.repository.isPublic(source):
		c.missing = unknownRelease
	case m == nil:
		c.missing = notDownloaded
	case slices.Contains(b.stack, m):
		c.missing = callsItself
	case len(b.stack) > deepestCall:
		c.missing = callsTooDeep
	case len(b.calls) > mostCalls:
		c.missing = tooManyCalls
	default:
		c.missing = b.repository.budget.Spend(stepsPerCall + m.size())
	}
	if c.missing != nil {
		b.unsent = append(b.unsent, c)
		return nil
	}
	return m
}

// size is the steps that one more call of the module costs.
func (m *module) size() int {
	if m.source == nil {
		return 0
	}
	size := stepsPerCall*len(m.source.Calls) + len(m.source.Moves) + len(m.source.Imports) + len(m.source.Removed)
	for _, named := range m.source.Resources {
		size += 4 * len(named)
	}
	return size
}

func (b *treeBuilder) addDeclarations(c *call, source *syntax.Module) {
	for resourceType, named := range source.Resources {
		c.leadsToJudged = c.leadsToJudged || slices.Contains(terraform.JudgedTypes, resourceType)
		for name := range named {
			b.declarations = append(b.declarations, c.address.With(syntax.Step{Type: resourceType, Name: name}).String())
		}
	}
	for _, m := range source.Moves {
		b.moves = append(b.moves, move{m, c.address})
	}
	for _, to := range source.Imports {
		b.imports[c.address.With(to...).Declaration().String()] = true
	}
	for _, from := range source.Removed {
		b.removed[c.address.With(from...).Declaration().String()] = true
	}
}

func (b *treeBuilder) addConstraints(source *syntax.Module) {
	if source == nil {
		return
	}
	for name, provider := range source.Providers {
		providerType := path.Base(source.SourceOf(name))
		b.constraints[providerType] = append(b.constraints[providerType], provider.Constraints...)
	}
}

// isReadable reports whether every module could be read.
func (t *tree) isReadable() bool {
	return !slices.ContainsFunc(t.modules, func(m *module) bool { return m.source == nil })
}
