package terraform

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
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

// DestroyedInText is a cluster or a pool that the text of a plan destroys or replaces.
type DestroyedInText struct {
	diagnose.Destruction
	Type string
	// Module is the address of the root's own call that it lies in; empty if there is none.
	Module string
	Place  input.Place
}

// DestructionsInText returns those of one file, if it holds the text of a plan.
func DestructionsInText(f *input.File) []DestroyedInText {
	if f.Fault == nil {
		return nil
	}
	var all []DestroyedInText
	for _, destruction := range f.Fault.Destructions {
		address := syntax.ParseAddress(destruction.Address)
		if address == nil || !isJudged(address.Last().Type) {
			continue
		}
		all = append(all, DestroyedInText{
			Destruction: destruction,
			Type:        address.Last().Type,
			Module:      address[:min(len(address)-1, 1)].String(),
			Place: input.Place{
				In:     &input.Object{File: f, Subject: quote.Cut(destruction.Address)},
				Source: &input.SourcePlace{File: f, Position: destruction.At},
			},
		})
	}
	return all
}
