package terraform

// The changes of one apply.

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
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
	// IsBesidePlan is true of what a root's files give by themselves, though the root has a plan. That plan may be a
	// leftover, or be for other values, so the errors in the source still count. Nothing is known to exist here.
	IsBesidePlan bool

	// name is that of its variable file, if it is one of several.
	name   string
	inputs map[string]eval.Input
	state  *state

	// comparison is nil if there is no base, or it does not bear on the environment. successor is set in a base.
	comparison *comparison
	successor  *Environment

	// scopes are those that may make a cluster or a pool, with the root's first.
	scopes, everyScope []*eval.Scope
	// stored holds the state's instances by type, and storedAt by their pairing keys. Both are after the moves.
	stored   map[string][]*stored
	storedAt map[string]*stored
	changes  map[string][]*Change
	// identifiers holds those of the resources in state that others refer to.
	identifiers map[string]bool
	// staying holds the calls in which a plan keeps anything.
	staying map[string]bool
	// templates holds the changes of the launch templates, by their ids.
	templates map[string]*Change
	// replaced holds the identifiers, such as ARNs, that source takes away by replacing what they name.
	replaced map[identifier]*Trigger
	// newVersions holds what source makes of the launch templates that have been compared, by their ids.
	newVersions map[string]*newVersion
	// randomNames holds the instances of random_id in the models, by their addresses.
	randomNames map[string]*eval.Instance
}

// HasState reports whether it is known what exists.
func (e *Environment) HasState() bool { return e.state != nil }

// predates reports whether a state has a cluster or a pool that a plan does not know to exist. The plan is then a
// leftover, or another environment's, and must not take that state's place.
func (e *Environment) predates(current *state) bool {
	isKnown := map[string]bool{}
	for _, instance := range e.state.instances {
		isKnown[pairingKey(instance.address)] = true
	}
	for _, entries := range e.Plan.entries {
		for _, entry := range entries {
			if former := syntax.ParseAddress(entry.Get("previous_address").Text()); former != nil {
				isKnown[pairingKey(former)] = true
			}
		}
	}
	return slices.ContainsFunc(current.instances, func(instance *stored) bool {
		return isJudged(instance.address.Last().Type) && !isKnown[pairingKey(instance.address)]
	})
}

// open starts to evaluate a root's source. It finds the clusters and pools at once, so that the root has its gaps.
func (e *Environment) open(root *Root) {
	e.Root = root
	e.IsBesidePlan = e.Plan == nil && root.HasPlan()
	e.replaced = map[identifier]*Trigger{}
	e.newVersions = map[string]*newVersion{}
	e.moveState()
	evaluated := eval.Root{
		Module:     root.tree.top,
		Inputs:     e.inputs,
		Workspace:  root.workspace(),
		Resource:   e.attributesOf,
		Files:      root.view,
		Unit:       root.evaluatedUnit(),
		Comparison: eval.Comparison{Name: e.steadyName, Attribute: e.attributeRecipe},
	}
	if root.IsFragment() && !root.hasGivenVariables {
		evaluated.MayBeGiven = e.mayBeGiven
	}
	top := evaluated.Open(root.loader.budget)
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
	case e.Root != nil && e.scopes == nil: // its root is deleted
	case e.Root != nil:
		changes = append(e.writtenChanges(resourceType), e.deletions(resourceType)...)
	default:
		for _, instance := range e.state.instances {
			if instance.address.Last().Type == resourceType {
				changes = append(changes, instance.unchanged(e))
			}
		}
	}
	if e.changes == nil {
		e.changes = map[string][]*Change{}
	}
	e.changes[resourceType] = changes
	return changes
}

// plannedChanges returns the plan's changes, each with its source, and those in source that the plan leaves out.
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
		default:
			changes = append(changes, written)
			continue
		}
		e.DefersToPlan = true
	}
	if e.Root == nil {
		return changes
	}
	for _, deleted := range e.deletions(resourceType) { // since a leftover plan was made
		if planned := byAddress[deleted.address.String()]; planned == nil || planned.After.IsSet() {
			changes = append(changes, deleted)
		}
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
			changes = append(changes, e.changeOf(instance))
		}
	}
	if e.ComparesSource() {
		e.pairWithBase(resourceType, changes)
	} else {
		e.pair(resourceType, changes)
	}
	return changes
}

func (e *Environment) changeOf(instance *eval.Instance) *Change {
	scope := instance.Scope()
	resourceType := instance.Address.Last().Type
	provider := scope.Module.Source.SourceOf(syntax.ProviderOf(instance.Syntax()))
	resource := &Resource{
		Type:            resourceType,
		Subject:         e.place(instance.Address.String(), instance.Presence().Place(), ""),
		Basis:           FromSource,
		Environment:     e,
		Provider:        e.Root.providerRelease(ProviderOf(resourceType), provider),
		Module:          e.Root.tree.calls[scope.Module].public,
		Uncertain:       instance.Uncertain,
		CreatesFirst:    syntax.HasLifecycleFlag(instance.Syntax(), "create_before_destroy"),
		PreventsDestroy: syntax.HasLifecycleFlag(instance.Syntax(), "prevent_destroy"),
		address:         instance.Address,
		providerSource:  provider,
		instance:        instance,
	}
	after := newSourceValue(resource, "", instance.Presence(), instance.Body)
	switch {
	case resource.Module != nil:
		leadBackToCall(after, instance)
	case scope.Call == nil && !e.Root.module.isShared() && !tfname.IsDownloaded(e.Root.File.Path()):
		resource.editable = instance.Syntax()
	}
	return &Change{Resource: resource, Before: absent, After: after, ignored: syntax.IgnoredChanges(instance.Syntax())}
}

// place returns the place of a value in source, for a finding about the subject in this environment.
func (e *Environment) place(subject string, at eval.Place, field string) input.Place {
	place := e.Root.place(subject, at, field)
	place.Source.Environment = e.name
	return place
}

// Editable returns the syntax of a block that a fix may edit, and the files of source by name. The block is nil
// unless the user's root module writes it out.
func (c *Change) Editable() (*hclsyntax.Block, map[string]*input.File) {
	block, isSource := c.After.(*sourceValue)
	if !isSource || block.body == nil || c.editable == nil || !holds(c.editable, block.body.Syntax()) {
		return nil, nil
	}
	return block.body.Syntax(), c.Environment.Root.loader.files
}

// holds reports whether a block is the outer one, or lies within it with no dynamic block between.
func holds(outer, block *hclsyntax.Block) bool {
	return outer == block || slices.ContainsFunc(outer.Body.Blocks, func(nested *hclsyntax.Block) bool {
		return nested.Type != "dynamic" && holds(nested, block)
	})
}
