package source

// Which blocks a fix may edit.

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Editable returns a block of the instance for editing; nil unless the user's root module writes it out.
func (i *Instance) Editable(block *eval.Body) *edit.Block {
	e := i.environment
	isInRoot := i.Module == nil && len(i.Address) == 1 && !tfname.IsDownloaded(e.root.file().Path())
	if block == nil || !isInRoot || !holds(i.Syntax(), block.Syntax()) {
		return nil
	}
	return &edit.Block{Syntax: block.Syntax(), Files: e.repository.files}
}

// holds reports whether a block is the outer one, or lies within it with no dynamic block between.
func holds(outer, block *hclsyntax.Block) bool {
	return outer == block ||
		slices.ContainsFunc(outer.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type != "dynamic" && holds(b, block) })
}
