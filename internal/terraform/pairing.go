package terraform

// Pairing the instances in source with those in state.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// pairingKey makes one of x and x[0], between which Terraform moves a resource by itself.
func pairingKey(address syntax.Address) string {
	if address.Last().Key == "[0]" {
		address = slices.Clone(address)
		address[len(address)-1].Key = ""
	}
	return address.String()
}

// moveState applies the moved blocks to a copy of the state. A plan's prior state has had them applied.
func (e *Environment) moveState() {
	e.stored = map[string][]*stored{}
	e.storedAt = map[string]*stored{}
	var instances []*stored
	switch {
	case e.state != nil:
		instances = e.state.instances
	case e.ComparesSource():
		instances = e.formerInstances()
	}
	for _, original := range instances {
		instance := *original
		if e.Plan == nil {
			instance.address = e.Root.moved(original.address)
			instance.wasMoved = !slices.Equal(instance.address, original.address)
		}
		resourceType := instance.address.Last().Type
		e.stored[resourceType] = append(e.stored[resourceType], &instance)
		key := pairingKey(instance.address)
		if e.storedAt[key] == nil || !instance.wasMoved { // nothing moves to an address that is taken
			e.storedAt[key] = &instance
		}
	}
}

func sameDeclaration(a, b syntax.Step) bool { return a.Type == b.Type && a.Name == b.Name }

// isPaste reports whether the root uses a variable that it does not declare, and so is only a part of a module.
func (r *Root) isPaste() bool { return len(r.module.source.Undeclared) > 0 }

// find returns the instance in state that an address pairs with; nil if there is none. A paste has lost the modules
// round it, so it takes the only instance of its type and name.
func (e *Environment) find(address syntax.Address) *stored {
	if instance := e.storedAt[pairingKey(address)]; instance != nil || !e.Root.isPaste() {
		return instance
	}
	wanted := address.Last()
	candidates := e.stored[wanted.Type]
	if limit := e.Root.loader.budget.Spend(len(candidates)); limit != nil {
		return nil
	}
	namesakes := slices.DeleteFunc(slices.Clone(candidates), func(instance *stored) bool {
		return !sameDeclaration(instance.address.Last(), wanted)
	})
	if len(namesakes) != 1 || wanted.Key != "" && wanted.Key != "[0]" && wanted != namesakes[0].address.Last() {
		return nil
	}
	return namesakes[0]
}

// StoredBeside returns what state has of another resource in the instance's module. It is not set if state has none.
func (r *Resource) StoredBeside(resourceType, name string) Value {
	module := r.address[:len(r.address)-1]
	if instance := r.Environment.find(module.With(syntax.Step{Type: resourceType, Name: name})); instance != nil {
		return instance.values
	}
	return absent
}

// isImported reports whether an import block may name the address.
func (e *Environment) isImported(address syntax.Address) bool {
	return e.Root.tree.imports[address.Declaration().String()]
}

// pair finds out what exists. It takes all the instances of one type in source.
func (e *Environment) pair(resourceType string, changes []*Change) {
	pairs := make([]*stored, len(changes))
	isPaired := map[*stored]bool{}
	for i, change := range changes {
		if change.Uncertain == nil {
			pairs[i] = e.find(change.address)
			isPaired[pairs[i]] = true
		}
	}
	hasUnpaired := map[string]bool{} // by declaration
	for _, instance := range e.stored[resourceType] {
		if !isPaired[instance] {
			hasUnpaired[instance.address.Declaration().String()] = true
		}
	}
	for i, change := range changes {
		change.Existence = e.existenceOf(change, pairs[i], len(hasUnpaired) > 0)
		change.IsTainted = pairs[i] != nil && pairs[i].isTainted
		if pairs[i] != nil {
			change.stored = pairs[i].values
			change.Secrets = pairs[i].secrets
		}
		if change.Existence == Existing {
			change.Before = pairs[i].values
		}
		mayHideState := change.Uncertain != nil && hasUnpaired[change.address.Declaration().String()]
		if !e.Root.HasPlan() && (mayHideState || change.Uncertain.IsLimit()) {
			e.Root.Gaps = append(e.Root.Gaps, change.instancesGap())
		}
	}
}

func (c *Change) instancesGap() Gap {
	cause := *c.Uncertain
	cause.Reason = "its instances are not known, since " + cause.Reason
	return c.Gap(c.Subject, "", &cause)
}

func (e *Environment) existenceOf(change *Change, instance *stored, anyUnpaired bool) Existence {
	name := change.Argument("name")
	switch {
	case change.Uncertain != nil:
		return MayExist
	case instance != nil && instance.isTainted:
		return New
	case instance != nil && (name.IsIgnored() || name.After.Text() == "" || name.After.Text() == nameOf(instance.values)):
		return Existing
	case instance != nil, e.isImported(change.address), e.IsBesidePlan:
		return MayExist
	case e.hasEmptyState() && e.comparison != nil && !e.IsBase() && e.counterpart(change.instance) != nil:
		return MayExist // the base has it, and such state is what a pull from the wrong workspace leaves
	case e.state != nil && !e.state.isPartial && !anyUnpaired, e.state == nil && e.Root.File.Terraform.GetAssumeNew():
		return New
	default:
		return MayExist
	}
}

func (e *Environment) hasEmptyState() bool { return e.state != nil && len(e.state.instances) == 0 }

// callsWithJudgedState holds the addresses of the calls under which state has a cluster or a pool.
func (e *Environment) callsWithJudgedState() map[string]bool {
	calls := map[string]bool{}
	for _, resourceType := range JudgedTypes {
		for _, instance := range e.stored[resourceType] {
			declaration := instance.address.Declaration()
			for i := range declaration { // a unit's remote module has the empty address
				calls[declaration[:i].String()] = true
			}
		}
	}
	return calls
}
