package disruption

import (
	"iter"
	"maps"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// unknownPaths is the tree of the paths that are not known until apply. It is nil where all is known.
type unknownPaths struct {
	// isWhole is true at the end of a path.
	isWhole  bool
	members  map[string]*unknownPaths
	elements map[int]*unknownPaths
}

func newUnknownPaths() *unknownPaths {
	return &unknownPaths{members: map[string]*unknownPaths{}, elements: map[int]*unknownPaths{}}
}

func (u *unknownPaths) add(steps []fieldpath.Step) {
	for _, step := range steps {
		next := u.members[step.Key]
		if step.Index >= 0 {
			next = u.elements[step.Index]
		}
		if next == nil {
			next = newUnknownPaths()
		}
		if step.Index >= 0 {
			u.elements[step.Index] = next
		} else {
			u.members[step.Key] = next
		}
		u = next
	}
	u.isWhole = true
}

func (u *unknownPaths) member(name string) *unknownPaths {
	if u == nil {
		return nil
	}
	return u.members[name]
}

// element also takes a path that leaves out the index of a block.
func (u *unknownPaths) element(index int) *unknownPaths {
	switch {
	case u == nil:
		return nil
	case len(u.members) > 0:
		return u
	default:
		return u.elements[index]
	}
}

func (u *unknownPaths) names() iter.Seq[string] {
	if u == nil {
		return func(func(string) bool) {}
	}
	return maps.Keys(u.members)
}

// whyUnknown is the doubt about a path that the request lists as unknown.
func (c *change) whyUnknown() doubt {
	if c.facts.IsUnknown != nil {
		return madeAnew
	}
	return notKnownYet
}

// liesInDoubtful reports whether a field is at or within a path at which a difference may prove to be none.
func (c *change) liesInDoubtful(field string) bool {
	return slices.ContainsFunc(c.facts.Doubtful, func(path string) bool {
		_, isWithin := fieldpath.CutPrefix(field, path)
		return isWithin
	})
}

// isDoubtful also holds of a field that has such a path within it.
func (c *change) isDoubtful(field string) bool {
	return c.liesInDoubtful(field) || slices.ContainsFunc(c.facts.Doubtful, func(path string) bool {
		_, isWithin := fieldpath.CutPrefix(path, field)
		return isWithin
	})
}
