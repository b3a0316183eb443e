package source

// Pairing instances with state.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Existence says whether an instance is there already.
type Existence uint8

// Either is an instance that may exist or not.
const (
	Either Existence = iota
	Existing
	New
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
	e.stored, e.byAddress = map[string][]*Stored{}, map[string]*Stored{}
	if e.state == nil {
		return
	}
	for _, original := range e.state.instances {
		stored := *original
		if e.plan == nil {
			stored.address = e.moved(stored.address)
			stored.wasMoved = !slices.Equal(stored.address, original.address)
		}
		resourceType, key := stored.address.Last().Type, pairingKey(stored.address)
		e.stored[resourceType] = append(e.stored[resourceType], &stored)
		if e.byAddress[key] == nil || !stored.wasMoved { // nothing moves to an address that is taken
			e.byAddress[key] = &stored
		}
	}
}

// moved follows a chain of moves, which may stand in any order. Each applies once.
func (e *Environment) moved(address syntax.Address) syntax.Address {
	moves, applied := e.root.tree.moves, map[int]bool{}
	for before := -1; before < len(applied) && e.repository.budget.Spend(len(moves)) == nil; {
		before = len(applied)
		for i, m := range moves {
			isInside := len(address) > len(m.in) && slices.EqualFunc(address[:len(m.in)], m.in, sameDeclaration)
			if !isInside || applied[i] {
				continue
			}
			if next := m.Apply(address, len(m.in)); next != nil {
				address, applied[i] = next, true
			}
		}
	}
	return address
}

func sameDeclaration(a, b syntax.Step) bool { return a.Type == b.Type && a.Name == b.Name }

// isPaste reports whether the root uses a variable that it does not declare, and so is only a part of a module.
func (e *Environment) isPaste() bool { return len(e.root.module.source.Undeclared) > 0 }

// StoredAt returns the instance in state that an address pairs with; nil if there is none.
func (e *Environment) StoredAt(address syntax.Address) *Stored {
	if stored := e.byAddress[pairingKey(address)]; stored != nil || !e.isPaste() {
		return stored
	}
	candidates := e.stored[address.Last().Type]
	if e.repository.budget.Spend(len(candidates)) != nil {
		return nil
	}
	namesakes := slices.DeleteFunc(slices.Clone(candidates), func(s *Stored) bool {
		return !sameDeclaration(s.address.Last(), address.Last())
	})
	if len(namesakes) != 1 || address.Last().Key != "" && address.Last().Key != "[0]" && address.Last() != namesakes[0].address.Last() {
		return nil
	}
	return namesakes[0]
}

// StoredWith returns the instances of a type whose attribute has a text that is not empty.
func (e *Environment) StoredWith(resourceType, attribute, text string) []*Stored {
	if text == "" || e.repository.budget.Spend(len(e.stored[resourceType])) != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.stored[resourceType]), func(s *Stored) bool { return s.Values.Get(attribute).Text() != text })
}

// IsImported reports whether an import block may name the address.
func (e *Environment) IsImported(address syntax.Address) bool {
	return e.root.tree.imports[address.Declaration().String()]
}

// IsTainted reports whether Terraform will replace the instance.
func (s *Stored) IsTainted() bool { return s.isTainted }

// IsKept reports whether a moved or removed block speaks of the instance, or the source that would declare it may not be here.
func (e *Environment) IsKept(s *Stored) bool {
	declaration := s.address.Declaration()
	for i := range declaration {
		if e.root.tree.removed[declaration[:i+1].String()] {
			return true
		}
	}
	return s.wasMoved || e.isPaste() || slices.ContainsFunc(e.root.tree.modules, func(m *module) bool { return m.isPartial || m.isAlone })
}

// IsGone reports whether Terraform will surely delete the instance, since the source no longer has it.
func (e *Environment) IsGone(s *Stored) bool { return !e.IsKept(s) && e.scopes[0].Lacks(s.address) }

// Pair finds out what exists. It takes all the instances of one type, written or made by a public module, with their Names set.
func (e *Environment) Pair(resourceType string, instances []*Instance) {
	isPaired := map[*Stored]bool{}
	for _, instance := range instances {
		if instance.Uncertain == nil {
			instance.Stored = e.StoredAt(instance.Address)
			isPaired[instance.Stored] = true
		}
	}
	unpaired := map[string]bool{} // by declaration
	for _, stored := range e.stored[resourceType] {
		if !isPaired[stored] {
			unpaired[stored.address.Declaration().String()] = true
		}
	}
	for _, instance := range instances {
		instance.Existence = e.existenceOf(instance, len(unpaired) > 0)
		if instance.Existence != Existing {
			instance.isTainted, instance.Stored = instance.Stored != nil && instance.Stored.isTainted, nil
		}
		if instance.Uncertain.IsLimit() || instance.Uncertain != nil && unpaired[instance.Address.Declaration().String()] {
			cause := *instance.Uncertain
			cause.Reason = "its instances are not known, since " + cause.Reason
			instance.NoteUnseen("instances", instance.Presence().Unknown(&cause), "")
		}
	}
}

func (e *Environment) existenceOf(instance *Instance, anyUnpaired bool) Existence {
	stored := instance.Stored
	switch {
	case instance.Uncertain != nil:
		return Either
	case stored != nil && stored.isTainted:
		return New
	case stored != nil && (instance.Name == "" || instance.Ignores("name") || instance.Name == stored.Values.Get("name").Text()):
		return Existing
	case stored != nil, e.IsImported(instance.Address):
		return Either
	case e.state != nil && !anyUnpaired, e.state == nil && e.root.file().Terraform.GetAssumeNew():
		return New
	default:
		return Either
	}
}

// modulesWithJudgedState holds the addresses of the calls under which state has a cluster or a pool.
func (e *Environment) modulesWithJudgedState() map[string]bool {
	calls := map[string]bool{}
	for _, resourceType := range terraform.JudgedTypes {
		for _, stored := range e.stored[resourceType] {
			declaration := stored.address.Declaration()
			for i := range len(declaration) - 1 {
				calls[declaration[:i+1].String()] = true
			}
		}
	}
	return calls
}
