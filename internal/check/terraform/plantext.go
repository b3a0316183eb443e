package terraform

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// RemovedInText returns, for each resource of a type that the text of a plan updates in place, the place where the first of
// the blocks is removed. The place's field is the block.
func RemovedInText(in *object.Inputs, out *object.Results, resourceType string, blocks ...string) []object.Place {
	var places []object.Place
	for _, f := range in.Files {
		if f.Fault == nil {
			continue
		}
		last := ""
		for removal := range object.Each(out, f.Fault.Removals) {
			address := syntax.ParseAddress(removal.Address)
			if address == nil || address.Last().Type != resourceType || !slices.Contains(blocks, removal.Block) || removal.Address == last {
				continue
			}
			last = removal.Address
			places = append(places, object.Place{
				In:     &object.Object{File: f, Subject: quote.Cut(removal.Address)},
				Source: &object.SourcePlace{File: f, Position: removal.At, Field: removal.Block},
			})
		}
	}
	return places
}
