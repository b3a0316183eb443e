package terraform

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// RemovedInText searches the files that hold the text of a plan. For each resource of a type that is updated in place,
// it returns the place where the first of the blocks is removed. The place's field is that block.
func RemovedInText(files []*input.File, resourceType string, blocks ...string) []input.Place {
	var places []input.Place
	for _, f := range files {
		if f.Fault == nil {
			continue
		}
		last := ""
		for _, removal := range f.Fault.Removals {
			if removal.Address == last || !slices.Contains(blocks, removal.Block) {
				continue
			}
			address := syntax.ParseAddress(removal.Address)
			if address == nil || address.Last().Type != resourceType {
				continue
			}
			last = removal.Address
			places = append(places, input.Place{
				In:     &input.Object{File: f, Subject: quote.Cut(removal.Address)},
				Source: &input.SourcePlace{File: f, Position: removal.At, Field: removal.Block},
			})
		}
	}
	return places
}
