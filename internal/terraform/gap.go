package terraform

import (
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Gap is something in source that could not be judged.
type Gap struct {
	Place input.Place
	// What names it, as the start of a sentence.
	What  string
	Cause *eval.Cause
	// IsMinor is true if the rest of the resource can be judged without it.
	IsMinor bool
}

// Gap returns a gap at a place in the instance's source. name is what its author calls it; empty for the whole.
func (r *Resource) Gap(place input.Place, name string, cause *eval.Cause) Gap {
	what := quote.Value(r.address.String())
	if name != "" {
		what = quote.Value(name) + " of " + what
	}
	if place.Source == nil { // the value is one that ignore_changes keeps from state
		place = r.Subject
	}
	place.Source = new(*place.Source)
	place.Source.Field = name
	return Gap{Place: place, What: what, Cause: cause}
}

// Unknown returns the gap that an unknown value of the instance leaves.
func (r *Resource) Unknown(v Value) Gap { return r.Gap(v.Place(""), v.Name(), v.Unknown()) }

// Minor returns the gap as one that the rest of the resource can be judged without.
func (g Gap) Minor() Gap {
	g.IsMinor = true
	return g
}
