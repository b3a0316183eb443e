package terraform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Change is one instance of a resource, or a block or an argument within it, before and after an apply.
type Change struct {
	*Resource
	// Before is not set for what is not known to exist, and After is not set for what is removed.
	Before, After Value
	Existence     Existence
	// Written is what source alone says of a change that a plan gives; nil if there is no such source.
	Written *Change

	// ignored holds the paths of ignore_changes that lead into this value. An empty one covers all of it.
	ignored [][]string
}

// Resource is what all the parts of one instance share.
type Resource struct {
	Type string
	// Subject is the place of the instance as a whole, under its address.
	Subject     input.Place
	Basis       Basis
	Environment *Environment
	// Provider is the provider's release, as far as the files show it.
	Provider release.Used
	// Planned is set if the basis is a plan.
	Planned *Planned
	// Module is set if a public module makes the instance.
	Module *public.Call
	// Secrets holds the texts that the plan or state marks as sensitive.
	Secrets map[string]bool
	// Uncertain says why count or for_each is not known. This instance then stands for any of them.
	Uncertain *eval.Cause
	// IsTainted is true if state has the instance, and Terraform will replace it whatever the source says.
	IsTainted bool
	// CreatesFirst and PreventsDestroy are the lifecycle's settings. A plan shows only the first.
	CreatesFirst, PreventsDestroy bool

	// stored is what state has at the instance's address, even if that is tainted or has another name; or nil.
	stored         Value
	address        syntax.Address
	providerSource string
	// instance is set for one that is written in source.
	instance *eval.Instance
	// inputs is the part of a public module's call that configures the instance.
	inputs Value
	// editable is the resource's block, if it stands in the user's root module.
	editable *hclsyntax.Block
}

// Basis is the kind of file that says what a resource is to be.
type Basis uint8

const (
	// FromSource is source. What exists comes from state, if there is any.
	FromSource Basis = iota
	// FromPlan is a plan, which holds the provider's own answer.
	FromPlan
	// FromState is state without source, or the cloud's description, so that nothing changes.
	FromState
)

// Existence says whether something is there already.
type Existence uint8

const (
	// MayExist means that the files don't show it.
	MayExist Existence = iota
	// Existing means that it is there, and is changed in place or left alone.
	Existing
	// New means that it is yet to be created, possibly in place of an older one.
	New
)

// Argument returns the change of the argument at a dotted path, such as "node_config.machine_type".
func (c *Change) Argument(path string) *Change {
	if i := strings.LastIndex(path, "."); i >= 0 {
		return c.Block(path[:i]).Argument(path[i+1:])
	}
	part := c.part(path, 0, c.Before.Get(path), c.After.Get(path))
	if c.Written != nil {
		part.Written = c.Written.Argument(path)
	}
	return part
}

// Block returns the change of the nested block at a dotted path. There can be only one block at each step.
func (c *Change) Block(path string) *Change {
	if first, rest, isNested := strings.Cut(path, "."); isNested {
		return c.Block(first).Block(rest)
	}
	part := c.part(path, 0, c.Before.Block(path), c.After.Block(path))
	if c.Written != nil {
		part.Written = c.Written.Block(path)
	}
	return part
}

// NamedBlocks returns the changes of the nested blocks of a type, each paired with its earlier self by its name.
func (c *Change) NamedBlocks(blockType string) []*Change {
	earlier := map[string]Value{}
	for _, block := range c.Before.Blocks(blockType) {
		earlier[nameOf(block)] = block
	}
	delete(earlier, "")
	written := map[string]*Change{}
	if c.Written != nil {
		for _, block := range c.Written.NamedBlocks(blockType) {
			written[nameOf(block.After)] = block
		}
	}
	var parts []*Change
	for i, block := range c.After.Blocks(blockType) {
		name := nameOf(block)
		part := c.part(blockType, i, absent, block)
		part.Written = written[name]
		switch {
		case c.Basis == FromState:
			part.Before = block
		case earlier[name] != nil:
			part.Before = earlier[name]
		case c.Existence != Existing:
		case c.Basis == FromPlan, c.Before.IsSet() && name != "" && !part.IsIgnored():
			part.Existence = New
		default:
			part.Existence = MayExist
		}
		parts = append(parts, part)
	}
	return parts
}

func nameOf(block Value) string { return block.Get("name").Text() }

// part returns the change of a member. index says which of the blocks of that name it is.
func (c *Change) part(name string, index int, before, after Value) *Change {
	part := &Change{Resource: c.Resource, Before: before, After: after, Existence: c.Existence}
	for _, path := range c.ignored {
		switch {
		case len(path) == 0:
			part.ignored = append(part.ignored, path)
		case path[0] != name:
		case len(path) > 1 && path[1] == strconv.Itoa(index):
			part.ignored = append(part.ignored, path[2:])
		case len(path) == 1 || !isIndex(path[1]):
			part.ignored = append(part.ignored, path[1:])
		}
	}
	return part
}

func isIndex(step string) bool { return strings.Trim(step, "0123456789") == "" }

// ModuleInputs returns the part of a public module's call that configures the instance, as the change's After.
// That is the instance's entry in a list, or else the whole call.
func (c *Change) ModuleInputs() *Change {
	return &Change{Resource: c.Resource, Before: absent, After: c.inputs, Existence: c.Existence}
}

// AsExisting returns the change once other evidence, such as a description from the cloud, shows that it exists.
func (c *Change) AsExisting() *Change {
	existing := *c
	existing.Existence = Existing
	return &existing
}

// WithBefore returns the change with other evidence of what there is now.
func (c *Change) WithBefore(before Value) *Change {
	changed := *c
	changed.Before = before
	return &changed
}

// Stored returns what state or the base has at the address of an instance in source. Unlike Before, it is set for
// one that is tainted or gets a new name, and so is replaced.
func (r *Resource) Stored() Value {
	if r.stored == nil {
		return absent
	}
	return r.stored
}

// Former returns the instance as the base's source has it, if that says what exists; else nil.
func (r *Resource) Former() *Change {
	written, isSource := r.stored.(*sourceValue)
	if !isSource {
		return nil
	}
	return &Change{Resource: written.resource, Before: absent, After: written}
}

// Address is the instance's, in full.
func (r *Resource) Address() string { return r.Subject.In.Subject }

// MayBeDescribed reports whether a description from the cloud can be that of an instance in source.
func (r *Resource) MayBeDescribed() bool { return !r.IsTainted && r.Uncertain == nil }

// IsDeleted reports whether Terraform destroys the instance, and makes no other in its place.
func (c *Change) IsDeleted() bool {
	return !c.After.IsSet() && (c.Planned == nil || c.Planned.Does("delete"))
}

// IsIgnored reports whether ignore_changes covers all of the value.
func (c *Change) IsIgnored() bool {
	return slices.ContainsFunc(c.ignored, func(path []string) bool { return len(path) == 0 })
}

// IgnoredMembers returns the names of the members that ignore_changes covers in whole or in part.
func (c *Change) IgnoredMembers() []string {
	var names []string
	for _, path := range c.ignored {
		if len(path) > 0 {
			names = append(names, path[0])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Applied is the value that Terraform asks the provider for: After, unless ignore_changes keeps what exists.
func (c *Change) Applied() Value {
	if c.Existence == Existing && c.IsIgnored() {
		return c.Before
	}
	return c.After
}

// IsOutdated reports whether the source beside a plan plainly says something else of the value than the plan does.
func (c *Change) IsOutdated() bool {
	written := c.Written
	if written == nil || written.IsIgnored() || written.After.Unknown() != nil || c.After.Unknown() != nil {
		return false
	}
	if !written.After.IsSet() { // a public module writes all that it can, with null for what is not given
		return written.Module == nil && !written.After.IsWritten() && c.After.IsWritten()
	}
	if len(written.After.Names()) > 0 || len(c.After.Names()) > 0 {
		return !c.After.Exists()
	}
	texts := func(v Value) string { return v.Text() + strings.Join(slices.Sorted(slices.Values(v.Texts())), ",") }
	return !strings.EqualFold(texts(written.After), texts(c.After))
}

// IsSensitive reports whether any part of the value is marked as sensitive, on either side.
func (c *Change) IsSensitive() bool { return c.Before.IsSensitive() || c.After.IsSensitive() }

// PlaceAfter returns where a finding about a path within After stands.
func (c *Change) PlaceAfter(path string) input.Place { return c.inSource(c.After.Place(path), path) }

// PlaceBefore returns where a finding about a path within Before stands. That is never in state if there is source.
func (c *Change) PlaceBefore(path string) input.Place {
	if c.Basis == FromSource {
		return c.After.Place(path)
	}
	return c.inSource(c.Before.Place(path), path)
}

// Relocated returns a place in a plan that stands at the change's source, if it has any.
func (c *Change) Relocated(place input.Place) input.Place { return c.inSource(place, "") }

// inSource moves a place in a plan to the user's own line. Its subject and field stay the plan's.
func (c *Change) inSource(place input.Place, path string) input.Place {
	if c.Written != nil {
		place.Source = c.Written.After.Place(path).Source
	}
	return place
}
