package public

// The oldest release of its provider that each release of a module takes.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// floor is a constraint on the provider. Of those that pick a release of the module, the last holds.
type floor struct {
	When  selector `yaml:",inline"`
	Least string
	// Except lists later releases of the provider that are refused too.
	Except []string
}

// floorOf returns a zero floor for a release that none picks.
func (t *table) floorOf(version release.Version, submodule string) floor {
	for _, f := range slices.Backward(t.Floors) {
		if f.When.picks(version, submodule) {
			return f
		}
	}
	return floor{}
}

// commonFloor takes the releases that a call may get, in order, and returns a constraint that all of them have. So no
// error rests on which of them is assumed. It is empty if they share none.
func (t *table) commonFloor(releases []release.Version, submodule string) string {
	oldest := t.floorOf(releases[0], submodule)
	newest := t.floorOf(releases[len(releases)-1], submodule)
	if oldest.Least == "" {
		return ""
	}
	text := ">= " + oldest.Least
	for _, refused := range oldest.Except {
		if slices.Contains(newest.Except, refused) {
			text += ", != " + refused
		}
	}
	return text
}

// require adds a constraint on some providers to the model.
func (c *Call) require(providers []string, constraint string) {
	for _, name := range providers {
		provider := c.Model.Providers[name]
		provider.Constraints = append(provider.Constraints, constraint)
		c.Model.Providers[name] = provider
	}
}
