package terraform

// The base's source in the place of state: what it makes is taken to exist.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// comparison is how an environment stands to its counterpart in the base.
type comparison struct {
	// former is nil if the environment is new. In the base, it is the environment itself.
	former *Environment
	// isGuess is true if the environment may as well be new.
	isGuess bool

	// instances holds the base's, by type and then by their pairing keys after the moves.
	instances map[string]map[string]*eval.Instance
	// triggers holds the changes to other resources that are sure to change a value, by that value's stand-in.
	triggers map[string]*Trigger
	// templates holds the launch templates that have been referred to, by the recipes of their ids and names.
	templates map[string]*eval.Instance
}

func newComparison(former *Environment) *comparison {
	return &comparison{
		former:    former,
		instances: map[string]map[string]*eval.Instance{},
		triggers:  map[string]*Trigger{},
		templates: map[string]*eval.Instance{},
	}
}

// IsBase reports whether the environment is one of a base, in which nothing changes.
func (e *Environment) IsBase() bool { return e.comparison != nil && e.comparison.former == e }

// ComparesSource reports whether the base's source says what exists, since no plan or state does.
func (e *Environment) ComparesSource() bool {
	return e.comparison != nil && e.state == nil && !e.IsBesidePlan
}

// formerInstances returns the clusters and pools that the base makes.
func (e *Environment) formerInstances() []*stored {
	if e.comparison.former == nil || e.IsBase() {
		return nil
	}
	var instances []*stored
	for _, change := range e.comparison.former.written(JudgedTypes...) {
		instances = append(instances, change.asStored())
	}
	return instances
}

func (c *Change) asStored() *stored { return &stored{address: c.address, values: c.After, written: c} }

// counterpart returns the base's instance that one in source succeeds; nil if there is none.
func (e *Environment) counterpart(instance *eval.Instance) *eval.Instance {
	former := e.comparison.former
	if former == nil {
		return nil
	}
	if e.IsBase() {
		return instance
	}
	blockType := instance.Address.Last().Type
	if e.comparison.instances[blockType] == nil {
		byKey := map[string]*eval.Instance{}
		for _, scope := range former.allScopes() {
			for other := range scope.Resources(blockType) {
				byKey[pairingKey(e.Root.moved(other.Address))] = other
			}
		}
		e.comparison.instances[blockType] = byKey
	}
	return e.comparison.instances[blockType][pairingKey(instance.Address)]
}

// allScopes also has those of the modules that make no cluster or pool.
func (e *Environment) allScopes() []*eval.Scope {
	if e.everyScope == nil {
		e.everyScope = e.scopes[0].Walk(func(*eval.Module) bool { return true })
	}
	return e.everyScope
}

// mayBeGiven reports whether a caller of a library may give a variable. None can give one that the change adds.
func (e *Environment) mayBeGiven(variable string) bool {
	if e.comparison == nil || e.comparison.former == nil {
		return true
	}
	return e.comparison.former.Root.module.source.HasVariable(variable)
}

// pairWithBase is pair for an environment that compares source.
func (e *Environment) pairWithBase(resourceType string, changes []*Change) {
	byDeclaration := map[string][]*stored{}
	for _, instance := range e.stored[resourceType] {
		declaration := instance.address.Declaration().String()
		byDeclaration[declaration] = append(byDeclaration[declaration], instance)
	}
	for _, change := range changes {
		if change.Uncertain.IsLimit() {
			e.Root.Gaps = append(e.Root.Gaps, change.instancesGap())
		}
		instance := e.storedAt[pairingKey(change.address)]
		// Where the instances of a block are not known on one side, that one stands for each of the other's.
		siblings := byDeclaration[change.address.Declaration().String()]
		if instance == nil && len(siblings) > 0 && (change.Uncertain != nil || siblings[0].written.Uncertain != nil) {
			instance = siblings[0]
		}
		switch {
		case e.IsBase():
			change.existsAs(change.asStored())
		case instance != nil && (!e.comparison.isGuess || !change.isRenamed(instance)):
			change.existsAs(instance)
		case e.isImported(change.address) || e.wasUnread(change.address):
			change.Existence = MayExist
		default:
			change.Existence = New
		}
	}
}

// existsAs pairs an instance with what the base makes. One that gets another name is replaced, so Before stays unset.
func (c *Change) existsAs(instance *stored) {
	instance.isPaired = true
	c.stored = instance.values
	if !c.isRenamed(instance) {
		c.Existence = Existing
		c.Before = instance.values
	}
}

func (c *Change) isRenamed(instance *stored) bool {
	name := c.Argument("name")
	return !name.IsIgnored() && name.After.Text() != "" && nameOf(instance.values) != "" &&
		name.After.Text() != nameOf(instance.values)
}

// wasUnread reports whether an address lies in a call whose module the base does not show.
func (e *Environment) wasUnread(address syntax.Address) bool {
	if e.comparison.former == nil {
		return false
	}
	declaration := address.Declaration()
	former := e.comparison.former.Root.tree
	isAbove := func(c *call) bool {
		moved := e.Root.moved(c.address)
		return len(moved) < len(declaration) && slices.EqualFunc(moved, declaration[:len(moved)], sameDeclaration)
	}
	return slices.ContainsFunc(former.unread, isAbove) ||
		slices.ContainsFunc(former.modelled, func(c *call) bool { return isAbove(c) && c.usesOtherNames() })
}

// deleted returns the change that destroys an instance. It stands where the base has the instance.
func (instance *stored) deleted(e *Environment) *Change {
	former := instance.written
	resource := &Resource{
		Type:        former.Type,
		Subject:     former.Subject,
		Basis:       FromSource,
		Environment: e,
		Provider:    former.Provider,
		address:     instance.address,
	}
	return &Change{Resource: resource, Before: instance.values, After: absent, Existence: Existing}
}
