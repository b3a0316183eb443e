package terraform

// The random names of the pools in the GKE module's update variants, which are made anew when a keeper changes.

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// settleRandomName decides whether a pool with a random name keeps it. If nothing shows that, the name stays unknown.
func (c *Change) settleRandomName(arguments *Arguments) {
	const name = "name"
	if c.Module == nil || c.Type != GKENodePool || c.Before.Get(name).Text() == "" {
		return
	}
	address := c.address[:len(c.address)-1].With(syntax.Step{Type: randomID, Name: name, Key: c.address.Last().Key})
	instance := c.Environment.randomName(address)
	if instance == nil {
		return
	}
	random := c.Environment.changeOf(instance)
	random.After.(*sourceValue).call = c.After.(*sourceValue).call // its keepers come from the pool's entry
	var trigger *Trigger
	isKept := false
	if existing := c.Environment.find(address); existing != nil && existing.values.Get("keepers").IsSet() {
		trigger, isKept = random.WithBefore(existing.values).compareKeepers()
	} else {
		trigger = c.changeToKeptArgument(arguments)
	}
	if trigger != nil || isKept {
		arguments.Unknown = slices.DeleteFunc(arguments.Unknown, func(path string) bool { return path == name })
	}
	if trigger != nil {
		trigger.Replaces = true
		arguments.Triggers[name] = trigger
		arguments.After.Fields[name] = structpb.NewStringValue(knownAfterApply)
	}
}

// randomName returns the instance of a model at an address; nil if there is none.
func (e *Environment) randomName(address syntax.Address) *eval.Instance {
	if e.randomNames == nil {
		e.randomNames = map[string]*eval.Instance{}
		for _, scope := range e.scopes {
			if !scope.Module.IsModel {
				continue
			}
			for instance := range scope.Resources(randomID) {
				e.randomNames[instance.Address.String()] = instance
			}
		}
	}
	return e.randomNames[address.String()]
}

// compareKeepers returns the first keeper of a random_id that changes, or else reports whether all surely stay.
// They are compared as written, so one that is added counts even if it is empty.
func (c *Change) compareKeepers() (changed *Trigger, isKept bool) {
	stored := c.Before.Get("keepers")
	written := c.After.Get("keepers")
	if written.Unknown() != nil {
		return nil, false
	}
	// A release past the table may have other keepers than the model.
	knowsAll := c.Module.Verified() == c.Module.Release
	isKept = knowsAll
	var unpaired []string
	for _, name := range slices.Concat(written.Names(), stored.Names()) {
		before := stored.Get(name)
		after := written.Get(name)
		switch {
		case after.Unknown() != nil:
			isKept = false
		case isNull(before.Proto()) != isNull(after.Proto()):
			unpaired = append(unpaired, name)
		case before.Text() != after.Text():
			return c.triggerAt("keepers." + name), false
		}
	}
	if len(unpaired) > 0 && knowsAll {
		return c.triggerAt("keepers." + unpaired[0]), false
	}
	return nil, isKept
}

// changeToKeptArgument stands in for the keepers where state lacks them. It returns nil if the pool's own values
// show no change to one.
func (c *Change) changeToKeptArgument(arguments *Arguments) *Trigger {
	for _, path := range c.Module.KeptInName {
		stored := inFirstBlocks(arguments.Before, path)
		written := inFirstBlocks(arguments.After, path)
		isRemoved := written != nil && isZero(written) && !isZero(stored)
		if isRemoved || !agrees(written, stored) {
			return c.triggerAt(path)
		}
	}
	return nil
}

// inFirstBlocks returns the value at a dotted path, through the first block of each type; nil if there is none.
func inFirstBlocks(resource *structpb.Struct, path string) *structpb.Value {
	name, rest, isNested := strings.Cut(path, ".")
	value := resource.GetFields()[name]
	if !isNested {
		return value
	}
	blocks := value.GetListValue().GetValues()
	if len(blocks) == 0 {
		return nil
	}
	return inFirstBlocks(blocks[0].GetStructValue(), rest)
}
