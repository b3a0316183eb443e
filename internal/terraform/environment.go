package terraform

// The changes of one apply.

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Environment is what one apply would work on: a plan, or a root with one set of values and its state.
// State without source is an environment too, in which nothing changes.
type Environment struct {
	// Root is nil if there is no source, or it can't be read.
	Root *Root
	Plan *Plan
	// DefersToPlan is true if source has a cluster or pool on which the plan has the last word.
	DefersToPlan bool

	// name is that of its variable file, if it is one of several.
	name   string
	inputs map[string]eval.Input
	state  *state

	loader *loader
	scopes []*eval.Scope
	// stored holds the state's instances by type, and storedAt by their pairing keys. Both are after the moves.
	stored   map[string][]*stored
	storedAt map[string]*stored
	changes  map[string][]*Change
}

// HasState reports whether it is known what exists.
func (e *Environment) HasState() bool { return e.state != nil }

// open starts to evaluate a root's source. It finds the clusters and pools at once, so that the root has its gaps.
func (e *Environment) open(l *loader, root *Root, hasGivenVariables bool) {
	e.loader = l
	e.Root = root
	e.moveState()
	top := eval.Root{
		Module:             root.tree.top,
		Inputs:             e.inputs,
		DefaultsAreUnknown: root.IsFragment() && !hasGivenVariables,
		Workspace:          root.File.Terraform.GetWorkspace(),
		Resource:           e.attributesOf,
	}.Open(l.budget)
	e.scopes = top.Walk(func(m *eval.Module) bool { return root.tree.calls[m].leadsToJudged })
	for _, resourceType := range JudgedTypes {
		e.Changes(resourceType)
	}
}

// Changes returns those of the instances of a type. Of a type that is not judged, source gives only the deletions.
func (e *Environment) Changes(resourceType string) []*Change {
	if changes, isKnown := e.changes[resourceType]; isKnown {
		return changes
	}
	var changes []*Change
	switch {
	case e.Plan != nil:
		changes = e.plannedChanges(resourceType)
	case e.Root != nil:
		changes = append(e.writtenChanges(resourceType), e.deletions(resourceType)...)
	default:
		for _, instance := range e.state.instances {
			if instance.address.Last().Type == resourceType {
				changes = append(changes, instance.changeOf(e, instance.values))
			}
		}
	}
	if e.changes == nil {
		e.changes = map[string][]*Change{}
	}
	e.changes[resourceType] = changes
	return changes
}

var leftOutOfPlan = &eval.Cause{Reason: "the plan that belongs to its root leaves it out"}

// plannedChanges returns the plan's changes, each with its source. A plan has the last word on all of the source,
// unless it failed before it reached a cluster.
func (e *Environment) plannedChanges(resourceType string) []*Change {
	var changes []*Change
	byAddress := map[string]*Change{}
	for _, entry := range e.Plan.entries[resourceType] {
		change := e.Plan.changeOf(entry, e)
		changes = append(changes, change)
		if e.Root != nil {
			byAddress[parseAddress(entry.Get("address"), e.Plan.Fields()).String()] = change
		}
	}
	for _, written := range e.writtenChanges(resourceType) {
		planned := byAddress[written.address.String()]
		switch {
		case written.Uncertain != nil:
		case planned != nil:
			planned.Written = written
		case e.Plan.IsErrored() && resourceType != GKENodePool:
			changes = append(changes, written)
			continue
		default:
			e.Root.Gaps = append(e.Root.Gaps, written.Gap(written.Subject, "", leftOutOfPlan).Minor())
		}
		e.DefersToPlan = true
	}
	return changes
}

// writtenChanges returns the changes of the instances in source, paired with state.
func (e *Environment) writtenChanges(resourceType string) []*Change {
	if e.Root == nil || !isJudged(resourceType) {
		return nil
	}
	var changes []*Change
	for _, scope := range e.scopes {
		for instance := range scope.Resources(resourceType) {
			changes = append(changes, e.changeOf(scope, instance))
		}
	}
	// The resources that are written out come before those that a public module makes.
	slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(a.moduleName(), b.moduleName()) })
	e.pair(resourceType, changes)
	return changes
}

func (r *Resource) moduleName() string {
	if r.Module == nil {
		return ""
	}
	return r.Module.Tool.Name
}

func (e *Environment) changeOf(scope *eval.Scope, instance *eval.Instance) *Change {
	resourceType := instance.Address.Last().Type
	provider := scope.Module.Source.SourceOf(syntax.ProviderOf(instance.Syntax()))
	resource := &Resource{
		Type:        resourceType,
		Subject:     e.place(instance.Address.String(), instance.Presence().Place(), ""),
		Basis:       FromSource,
		Environment: e,
		Provider:    e.Root.providerRelease(providerOf(resourceType), provider),
		Module:      e.Root.tree.calls[scope.Module].public,
		Uncertain:   instance.Uncertain,
		address:     instance.Address,
	}
	after := newSourceValue(resource, "", instance.Presence(), instance.Body)
	switch {
	case resource.Module != nil:
		after.call = scope.Call.Body
		resource.inputs = newSourceValue(resource, "", scope.Call.Presence(), scope.Call.Body)
		for _, name := range resource.Module.Refused {
			if scope.Call.Has(name) {
				resource.RefusedInputs = append(resource.RefusedInputs, resource.inputs.Get(name))
			}
		}
		if list, entry := instance.Entry(); list != "" {
			resource.inputs = newSourceValue(resource, list, entry, nil)
		}
	case scope.Call == nil && !tfname.IsDownloaded(e.Root.File.Path()):
		resource.editable = instance.Syntax()
	}
	return &Change{Resource: resource, Before: absent, After: after, ignored: syntax.IgnoredChanges(instance.Syntax())}
}

// place returns the place of a value in source, for a finding about the subject.
func (e *Environment) place(subject string, at eval.Place, field string) input.Place {
	place := e.Root.PlaceOf(e.Root.File)
	place.In.Subject = quote.Cut(subject)
	if f := e.loader.files[at.Filename]; f != nil {
		place.Source.File = f
		place.Source.Position = document.Position{Line: at.Start.Line, Column: at.Start.Column}
	}
	place.Source.Field = field
	place.Source.Environment = e.name
	place.Source.IsDefault = at.IsDefault
	place.Source.IsShared = len(e.loader.roots) > 1 && place.Source.File.Folder() != e.Root.File.Folder()
	return place
}

// Editable returns the syntax of a block that a fix may edit, and the files of source by name. The block is nil
// unless the user's root module writes it out.
func (c *Change) Editable() (*hclsyntax.Block, map[string]*input.File) {
	block, isSource := c.After.(*sourceValue)
	if !isSource || block.body == nil || c.editable == nil || !holds(c.editable, block.body.Syntax()) {
		return nil, nil
	}
	return block.body.Syntax(), c.Environment.loader.files
}

// holds reports whether a block is the outer one, or lies within it with no dynamic block between.
func holds(outer, block *hclsyntax.Block) bool {
	return outer == block || slices.ContainsFunc(outer.Body.Blocks, func(nested *hclsyntax.Block) bool {
		return nested.Type != "dynamic" && holds(nested, block)
	})
}
