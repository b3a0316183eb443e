package terraform

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// RemovedInText returns, for each resource of a type that the text of a plan updates in place, the place where the first of
// the blocks is removed. The place's field is the block.
func RemovedInText(in *reader.Inputs, out *reader.Results, resourceType string, blocks ...string) []input.Place {
	var places []input.Place
	for _, f := range in.Files {
		if f.Fault == nil {
			continue
		}
		last := ""
		for removal := range reader.Each(out, f.Fault.Removals) {
			address := syntax.ParseAddress(removal.Address)
			if address == nil || address.Last().Type != resourceType || !slices.Contains(blocks, removal.Block) || removal.Address == last {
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
