package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Module is the source in one folder, with its overrides merged.
type Module struct {
	Variables, Outputs, Calls map[string]*hclsyntax.Block
	// Resources is by type, and then by name. Data sources are among them, under their DataType.
	Resources map[string]map[string]*hclsyntax.Block
	Locals    hclsyntax.Attributes
	// Providers is by local name.
	Providers map[string]Provider
	// Configurations holds the provider blocks by their names, with any alias after a dot.
	Configurations map[string]*hclsyntax.Block

	Moves   []Move
	Imports []Address
	// Forgotten holds what removed blocks drop from state without destroying it.
	Forgotten []Address
	Backend   Backend

	// ConfiguresRoot is true if it has a provider, backend or cloud block.
	ConfiguresRoot bool
	// Undeclared holds the variables that it uses and does not declare.
	Undeclared map[string]bool
}

// Provider is what a module requires of one provider.
type Provider struct {
	Source      string
	Constraints []string
}

// Move is a moved block.
type Move struct{ From, To Address }

// NewModule merges files, which are in name order. It does not change them.
func NewModule(files []*File) (*Module, *Error) {
	m := &Module{
		Variables:  map[string]*hclsyntax.Block{},
		Outputs:    map[string]*hclsyntax.Block{},
		Calls:      map[string]*hclsyntax.Block{},
		Resources:  map[string]map[string]*hclsyntax.Block{},
		Locals:     hclsyntax.Attributes{},
		Providers:  map[string]Provider{},
		Undeclared: map[string]bool{},
		Backend:    BackendOf(files),

		Configurations: map[string]*hclsyntax.Block{},
	}
	for _, overrides := range []bool{false, true} {
		for _, file := range files {
			if file.IsOverride != overrides {
				continue
			}
			maps.Copy(m.Undeclared, file.variables)
			if err := m.addFile(file); err != nil {
				return nil, err
			}
		}
	}
	maps.DeleteFunc(m.Undeclared, func(name string, _ bool) bool { return m.Variables[name] != nil })
	return m, nil
}

// HasVariable reports whether the module declares or uses a variable.
func (m *Module) HasVariable(name string) bool { return m.Variables[name] != nil || m.Undeclared[name] }

// plainBlock stands for every plainResource.
var plainBlock = &hclsyntax.Block{Type: "resource", Body: &hclsyntax.Body{}}

func (m *Module) addFile(file *File) *Error {
	for _, r := range file.plain {
		named := m.resourcesOf(r.resourceType)
		if named[r.name] != nil && !file.IsOverride {
			return declaredTwice(hcl.Range{Filename: file.name, Start: r.start}, "resource."+r.resourceType+"."+r.name)
		}
		named[r.name] = cmp.Or(named[r.name], plainBlock)
	}
	for _, block := range file.blocks {
		if err := m.add(block, file.IsOverride); err != nil {
			return err
		}
	}
	return nil
}

func (m *Module) resourcesOf(resourceType string) map[string]*hclsyntax.Block {
	if m.Resources[resourceType] == nil {
		m.Resources[resourceType] = map[string]*hclsyntax.Block{}
	}
	return m.Resources[resourceType]
}

func (m *Module) add(block *hclsyntax.Block, overrides bool) *Error {
	switch block.Type {
	case "variable":
		return addNamed(m.Variables, block, overrides)
	case "output":
		return addNamed(m.Outputs, block, overrides)
	case "module":
		return addNamed(m.Calls, block, overrides)
	case "resource":
		return addNamed(m.resourcesOf(block.Labels[0]), block, overrides)
	case "data":
		return addNamed(m.resourcesOf(DataType(block.Labels[0])), block, true)
	case "locals":
		for _, local := range slices.SortedFunc(maps.Values(block.Body.Attributes), byPosition) {
			if m.Locals[local.Name] != nil && !overrides {
				return declaredTwice(local.NameRange, "local."+local.Name)
			}
			m.Locals[local.Name] = local
		}
	case "provider":
		m.ConfiguresRoot = true
		m.addConfiguration(block)
		m.require(block.Labels[0], "", Text(Expression(block, "version")))
	case "terraform":
		m.addSettings(block, overrides)
	case "moved":
		if move := (Move{addressIn(block, "from"), addressIn(block, "to")}); move.From != nil && move.To != nil {
			m.Moves = append(m.Moves, move)
		}
	case "import":
		m.Imports = append(m.Imports, addressIn(block, "to"))
	case "removed":
		if !destroys(block) {
			m.Forgotten = append(m.Forgotten, addressIn(block, "from"))
		}
	}
	return nil
}

// destroys reports whether a removed block surely destroys what it names. Unless told, Terraform does and OpenTofu
// does not.
func destroys(removed *hclsyntax.Block) bool {
	for _, block := range removed.Body.Blocks {
		if destroy := Expression(block, "destroy"); block.Type == "lifecycle" && destroy != nil {
			return Constant(destroy) == cty.True || Text(destroy) == "true"
		}
	}
	return !strings.HasSuffix(strings.TrimSuffix(removed.TypeRange.Filename, ".json"), ".tofu")
}

func declaredTwice(at hcl.Range, name string) *Error {
	return invalid(at, "it declares "+quote.Value(name)+", which its module declares already")
}

func addNamed(named map[string]*hclsyntax.Block, block *hclsyntax.Block, overrides bool) *Error {
	name := block.Labels[len(block.Labels)-1]
	base := named[name]
	switch {
	case base == nil:
		named[name] = block
	case overrides:
		named[name] = Merge(base, block)
	default:
		return declaredTwice(block.TypeRange, block.Type+"."+strings.Join(block.Labels, "."))
	}
	return nil
}

// Merge lets an argument replace its namesake, and a nested block all of its type. Only lifecycle is itself merged.
func Merge(base, override *hclsyntax.Block) *hclsyntax.Block {
	merged := *base
	merged.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: slices.Clone(override.Body.Blocks)}
	maps.Copy(merged.Body.Attributes, base.Body.Attributes)
	maps.Copy(merged.Body.Attributes, override.Body.Attributes)
	replacements := map[string]int{}
	for i, block := range override.Body.Blocks {
		replacements[TypeOf(block)] = i
	}
	for _, block := range base.Body.Blocks {
		i, isReplaced := replacements[TypeOf(block)]
		switch {
		case !isReplaced:
			merged.Body.Blocks = append(merged.Body.Blocks, block)
		case block.Type == "lifecycle":
			merged.Body.Blocks[i] = mergeLifecycle(block, merged.Body.Blocks[i])
		}
	}
	return &merged
}

// mergeLifecycle is Merge, but an override can't empty ignore_changes, nor take back its "all".
func mergeLifecycle(base, override *hclsyntax.Block) *hclsyntax.Block {
	const name = "ignore_changes"
	merged := Merge(base, override)
	_, baseIsList := Expression(base, name).(*hclsyntax.TupleConsExpr)
	list, overrideIsList := Expression(override, name).(*hclsyntax.TupleConsExpr)
	if base.Body.Attributes[name] != nil && overrideIsList && (len(list.Exprs) == 0 || !baseIsList) {
		merged.Body.Attributes[name] = base.Body.Attributes[name]
	}
	return merged
}

func (m *Module) addSettings(settings *hclsyntax.Block, overrides bool) {
	for _, block := range settings.Body.Blocks {
		m.ConfiguresRoot = m.ConfiguresRoot || block.Type == "backend" || block.Type == "cloud"
		if block.Type != "required_providers" {
			continue
		}
		for name, entry := range block.Body.Attributes {
			if overrides {
				delete(m.Providers, name)
			}
			member := func(key string) string {
				if item := Member(entry.Expr, key); item != nil {
					return Text(item.ValueExpr)
				}
				return ""
			}
			m.require(name, member("source"), cmp.Or(member("version"), Text(entry.Expr)))
		}
	}
}

func (m *Module) require(name, source, constraint string) {
	provider := m.Providers[name]
	provider.Source = cmp.Or(source, provider.Source)
	if constraint != "" {
		provider.Constraints = append(provider.Constraints, constraint)
	}
	m.Providers[name] = provider
}

// SourceOf returns the address of the provider that has a local name.
func (m *Module) SourceOf(provider string) string {
	return strings.ToLower(cmp.Or(m.Providers[provider].Source, "hashicorp/"+provider))
}

// ProviderOf returns the local name of a resource's provider.
func ProviderOf(resource *hclsyntax.Block) string {
	if reference, ok := Expression(resource, "provider").(*hclsyntax.ScopeTraversalExpr); ok {
		return reference.Traversal.RootName()
	}
	name, _, _ := strings.Cut(cmp.Or(Text(Expression(resource, "provider")), resource.Labels[0]), "_")
	name, _, _ = strings.Cut(name, ".")
	return name
}

const dataPrefix = "data."

// DataType sets the type of a data source apart from that of a resource.
func DataType(name string) string { return dataPrefix + name }

// IsData reports whether a type is a DataType.
func IsData(blockType string) bool { return strings.HasPrefix(blockType, dataPrefix) }
