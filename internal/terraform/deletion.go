package terraform

// The instances that exist, and that source no longer has.

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// deletions returns the changes of the instances of a type that exist, and that source surely no longer has.
func (e *Environment) deletions(resourceType string) []*Change {
	mayLackFiles := func(m *module) bool { return m.mayLackFiles }
	isPart := e.Root.isPaste() || slices.ContainsFunc(e.Root.tree.modules, mayLackFiles)
	if e.ComparesSource() { // the base is then the same part, unless it is only a guess
		isPart = e.comparison.isGuess
	}
	if isPart {
		return nil
	}
	var changes []*Change
	for _, instance := range e.stored[resourceType] {
		if !instance.isPaired && !e.Root.isForgotten(instance.address) && e.scopes[0].Lacks(instance.address) {
			changes = append(changes, e.deletionOf(instance))
		}
	}
	return changes
}

func (e *Environment) deletionOf(instance *stored) *Change {
	resourceType := instance.address.Last().Type
	var change *Change
	if instance.written != nil {
		change = instance.deleted(e)
	} else {
		change = instance.unchanged(e)
		change.Basis = FromSource
		change.After = absent
	}
	change.Subject = e.placeOfDeletion(instance)
	change.Provider = e.Root.providerRelease(ProviderOf(resourceType), ProviderOf(resourceType).Name)
	if block := e.Root.tree.declarationOf(instance.address); block != nil {
		change.PreventsDestroy = syntax.HasLifecycleFlag(block, "prevent_destroy")
	}
	return change
}

// placeOfDeletion is the line that causes it. Failing that, it is where the base has the instance, or else the start
// of the root.
func (e *Environment) placeOfDeletion(instance *stored) input.Place {
	at, isFound := e.Root.tree.inputThatListed(instance.address)
	if !isFound {
		at, isFound = e.whatDrops(instance.address)
	}
	if !isFound {
		at = hcl.Range{Filename: e.Root.File.Name, Start: hcl.InitialPos}
	}
	place := e.place(instance.address.String(), eval.Place{Range: at}, "")
	if !isFound && instance.written != nil {
		place.Source.File = instance.written.Subject.Source.File
		place.Source.Position = instance.written.Subject.Source.Position
	}
	return place
}

// whatDrops returns the count or for_each, in the user's own source, that no longer gives an instance.
func (e *Environment) whatDrops(address syntax.Address) (hcl.Range, bool) {
	for length := 1; length <= len(address); length++ {
		if !e.scopes[0].Lacks(address[:length]) {
			continue
		}
		block := e.Root.tree.declarationOf(address[:length])
		if block == nil {
			break
		}
		for _, name := range []string{"count", "for_each"} {
			if argument := block.Body.Attributes[name]; argument != nil {
				return argument.NameRange, true
			}
		}
		return block.TypeRange, true
	}
	return hcl.Range{}, false
}

// MoveTo returns what a moved block must say to give a deleted instance the address of another. If a whole module call
// has a new name it moves that call, since the roles and templates in it must move too.
func (c *Change) MoveTo(other *Change) (from, to string) {
	old := syntax.ParseAddress(c.Address())
	next := syntax.ParseAddress(other.Address())
	if old == nil || next == nil {
		return c.Address(), other.Address()
	}
	for len(old) > 1 && len(next) > 1 && old.Last() == next.Last() && c.Environment.lacksCall(old[:len(old)-1], c) {
		old = old[:len(old)-1]
		next = next[:len(next)-1]
	}
	return old.String(), next.String()
}

// lacksCall reports whether a call in which an instance is deleted is gone as a whole.
func (e *Environment) lacksCall(call syntax.Address, deleted *Change) bool {
	if deleted.Basis == FromSource {
		return e.scopes != nil && e.scopes[0].Lacks(call)
	}
	if e.staying == nil {
		e.staying = e.Plan.callsThatStay()
	}
	return !e.staying[call.String()]
}

// isForgotten reports whether a removed block drops the address from state, or a module that it lies in.
func (r *Root) isForgotten(address syntax.Address) bool {
	declaration := address.Declaration()
	for i := range declaration {
		if r.tree.forgotten[declaration[:i+1].String()] {
			return true
		}
	}
	return false
}
