package eval

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Module is a module with those that it calls.
type Module struct {
	// Source is nil if the module's code is not seen.
	Source *syntax.Module
	// Children has an entry for each call.
	Children map[string]*Module
	// IsDownloaded is true of code that is not the user's, where no value is placed.
	IsDownloaded bool
	// IsModel is true if the source only stands in for a public module, and so lacks most of what that declares.
	IsModel bool
	// Within is the way from a model to the inner module that makes its resources; empty if it makes them itself.
	Within syntax.Address
	// Lacks lists the resources that a model's module is known not to make, as addresses without keys.
	Lacks []string
	// Folder is path.module, the way from the root to the module. It is unknown if it is empty.
	Folder string
}

// Input is the value that a root's variable is given. Its zero gives none.
type Input struct {
	// Written is an assignment in a variable file.
	Written *hclsyntax.Attribute
	// Text is that of a -var.
	Text *string
	// Planned is the value that a plan was made with. It wins, and the others only say where it is written.
	Planned cty.Value
	// Unknown says why the value cannot be known, and Candidates are the assignments that it may be one of.
	Unknown    *Cause
	Candidates []*hclsyntax.Attribute
}

// Root is one environment of a root module.
type Root struct {
	Module *Module
	Inputs map[string]Input
	// MayBeGiven is set for a module whose callers are not seen. It reports whether they may replace a variable's default.
	MayBeGiven func(variable string) bool
	// Workspace is unknown if it is empty.
	Workspace string
	// Resource returns what is known of an instance of a resource, which may be cty.DynamicVal.
	// It also reports whether the instance is yet to be created.
	Resource func(*Instance) (value cty.Value, isNew bool)
	// Files is nil if source may read none.
	Files Files
	// Unit is nil unless Terragrunt gives the root its inputs.
	Unit *Unit

	// Comparison must be set before any value is asked for its recipe.
	Comparison Comparison

	meter   *meter
	recipes *recipes
	// trace is nil unless the root is evaluated for the paths that it reads.
	trace *trace
	// templates and configs are by name, and hold nil for a file that can't be read.
	templates map[string]hclsyntax.Expression
	configs   map[string]*Scope
	unit      *Scope
	// lacksConfig is true once a file of Terragrunt's was needed that is not among the files.
	lacksConfig bool
}

// Comparison says what references stand for in recipes.
type Comparison struct {
	// Name returns what a resource or a call is called on both sides of a change.
	Name func(syntax.Address) string
	// Attribute returns the recipe of a resource's attribute.
	Attribute func(instance *Instance, name string) cty.Value
}

// Scope is one instance of a module.
type Scope struct {
	Module  *Module
	Address syntax.Address
	// Call is the module block's instance; nil for the root.
	Call *Instance

	root  *Root
	frame *frame
	// config is nil unless the scope is that of one of Terragrunt's files.
	config *config
	// values holds what has been evaluated, or is being so, by its type and name.
	values   map[syntax.Step]*Value
	expanded map[syntax.Step]*expansion
	children map[*Instance]*Scope
	listings map[*hclsyntax.FunctionCallExpr]listing
}

// Open starts evaluating a root. Nothing that it leads to is safe for concurrent use.
func (r Root) Open(budget *Budget) *Scope {
	r.meter = &meter{budget: budget}
	r.templates = map[string]hclsyntax.Expression{}
	r.configs = map[string]*Scope{}
	top := newScope(&r, r.Module, nil)
	if r.Unit != nil {
		top.attachUnit()
	}
	return top
}

func newScope(root *Root, module *Module, call *Instance) *Scope {
	s := &Scope{
		Module:   module,
		Call:     call,
		root:     root,
		values:   map[syntax.Step]*Value{},
		expanded: map[syntax.Step]*expansion{},
		children: map[*Instance]*Scope{},
		listings: map[*hclsyntax.FunctionCallExpr]listing{},
	}
	s.frame = &frame{scope: s}
	if call != nil {
		s.Address = call.Address.With(module.Within...)
	}
	return s
}

func (s *Scope) child(call *Instance) *Scope {
	if s.children[call] == nil {
		s.children[call] = newScope(s.root, s.Module.Children[call.Address.Last().Name], call)
	}
	return s.children[call]
}

// Walk returns the scope and those below it, leaving out the modules that are not wanted, with all that they call.
func (s *Scope) Walk(wanted func(*Module) bool) []*Scope {
	scopes := []*Scope{s}
	for _, name := range slices.Sorted(maps.Keys(s.Module.Children)) {
		if wanted(s.Module.Children[name]) {
			for _, call := range s.expand(syntax.ModuleType, name).instances {
				scopes = append(scopes, s.child(call).Walk(wanted)...)
			}
		}
	}
	return scopes
}

// Limit is the one that has ended the evaluation of the scope's environment; nil if none has.
func (s *Scope) Limit() *Cause { return s.root.meter.spent }

// Resources yields the instances of the resources of a type in this scope, or those of its calls.
func (s *Scope) Resources(resourceType string) iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		if s.Module.Source == nil {
			return
		}
		declared := s.Module.Source.Resources[resourceType]
		if resourceType == syntax.ModuleType {
			declared = s.Module.Source.Calls
		}
		for _, name := range slices.Sorted(maps.Keys(declared)) {
			for _, instance := range s.expand(resourceType, name).instances {
				if !yield(instance) {
					return
				}
			}
		}
	}
}

// Lacks reports whether the source surely has no instance at an address below the scope. x and x[0] are one.
func (s *Scope) Lacks(address syntax.Address) bool {
	if len(s.Module.Lacks) > 0 && slices.Contains(s.Module.Lacks, address.Declaration().String()) {
		return true
	}
	within := s.Module.Within
	if s.Module.Source == nil || len(address) <= len(within) || !slices.Equal(address[:len(within)], within) {
		return false
	}
	address = address[len(within):]
	step := address[0]
	if s.declaration(step.Type, step.Name) == nil {
		return !s.Module.IsModel
	}
	for _, instance := range s.expand(step.Type, step.Name).instances {
		key := instance.Address.Last().Key
		switch {
		case instance.Uncertain != nil:
			return false
		case key == step.Key || key+step.Key == "[0]":
			return len(address) > 1 && s.child(instance).Lacks(address[1:])
		}
	}
	return true
}

// declaration returns a module call or a resource; nil if there is none.
func (s *Scope) declaration(blockType, name string) *hclsyntax.Block {
	if blockType == syntax.ModuleType {
		return s.Module.Source.Calls[name]
	}
	return s.Module.Source.Resources[blockType][name]
}

var inCycle = &Cause{Reason: "it depends on itself"}

// once evaluates a named value the first time that it is asked for.
func (s *Scope) once(kind, name string, evaluate func() Value) *Value {
	key := syntax.Step{Type: kind, Name: name}
	if s.values[key] == nil {
		s.values[key] = new(unknown(inCycle))
		*s.values[key] = evaluate()
	}
	return s.values[key]
}
