package eval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Body is a block in one instance. One that is not written is empty, and stands where the nearest written one does.
type Body struct {
	// IsWritten is true if the block is there, or may be.
	IsWritten bool
	// PresenceUnknown says why it is not known whether the block is there.
	PresenceUnknown *Cause

	block *hclsyntax.Block
	frame *frame
	// given, if set, gives the arguments in place of the block.
	given func(name string) (Value, bool)
}

// Syntax is the block as it is written.
func (b *Body) Syntax() *hclsyntax.Block { return b.block }

// Presence says whether the block is there, as a value in the block's place.
func (b *Body) Presence() Value {
	v := Value{value: cty.BoolVal(b.IsWritten), origin: origin{at: b.block.TypeRange, frame: b.frame}}
	if b.PresenceUnknown != nil {
		return v.Unknown(b.PresenceUnknown)
	}
	return v
}

// Has reports whether the argument is written, even as null.
func (b *Body) Has(name string) bool {
	if b.given != nil {
		_, isGiven := b.given(name)
		return isGiven
	}
	return b.block.Body.Attributes[name] != nil
}

// HasBlock reports whether a nested block of the type is written, even a dynamic one that makes none.
func (b *Body) HasBlock(blockType string) bool {
	return slices.ContainsFunc(b.block.Body.Blocks, func(block *hclsyntax.Block) bool {
		return syntax.TypeOf(block) == blockType
	})
}

// Argument evaluates an argument. One that is not written is null.
func (b *Body) Argument(name string) Value {
	if !b.Has(name) {
		return Value{value: null, origin: origin{at: b.block.TypeRange, frame: b.frame}}
	}
	if b.given != nil {
		value, _ := b.given(name)
		return value
	}
	return b.frame.originOf(b.block.Body.Attributes[name]).evaluate()
}

// Names returns those of the arguments, and the types of the nested blocks.
func (b *Body) Names() (arguments, blocks []string) {
	for _, block := range b.block.Body.Blocks {
		blocks = append(blocks, syntax.TypeOf(block))
	}
	slices.Sort(blocks)
	return slices.Sorted(maps.Keys(b.block.Body.Attributes)), slices.Compact(blocks)
}

var (
	notABlock = &Cause{Reason: "it is written as an argument, where Terraform takes a block"}
	repeated  = &Cause{Reason: "it is written more than once, where Terraform takes one block"}
)

// Block returns a nested block of which there can be only one.
func (b *Body) Block(blockType string) *Body {
	blocks := b.Blocks(blockType)
	if len(blocks) == 0 {
		return &Body{block: emptyBlock(b.block.TypeRange), frame: b.frame}
	}
	if len(blocks) > 1 {
		blocks[0].PresenceUnknown = blocks[0].PresenceUnknown.Or(blocks[1].PresenceUnknown).Or(repeated)
	}
	return blocks[0]
}

func emptyBlock(at hcl.Range) *hclsyntax.Block {
	return &hclsyntax.Block{TypeRange: at, Body: &hclsyntax.Body{}}
}

// Blocks returns the nested blocks of a type, with the dynamic ones expanded.
func (b *Body) Blocks(blockType string) []*Body {
	var bodies []*Body
	add := func(block *hclsyntax.Block, f *frame, cause *Cause) {
		cause = b.PresenceUnknown.Or(cause)
		bodies = append(bodies, &Body{IsWritten: true, PresenceUnknown: cause, block: block, frame: f})
	}
	meter := b.frame.scope.root.meter
	if spent := meter.spend(len(b.block.Body.Blocks)); spent != nil {
		add(emptyBlock(b.block.TypeRange), b.frame, spent)
		return bodies
	}
	argument := b.Argument(blockType)
	if !argument.IsNull() && !argument.value.RawEquals(cty.EmptyTupleVal) { // JSON has [] for none
		add(emptyBlock(argument.origin.at), b.frame, notABlock)
	}
	for _, block := range b.block.Body.Blocks {
		switch {
		case block.Type == blockType:
			add(block, b.frame, meter.spend(stepsPerInstance/8))
		case syntax.TypeOf(block) == blockType:
			forEach := (&Body{block: block, frame: b.frame}).Argument("for_each")
			elements, cause := elementsOf(forEach)
			cause = cause.Or(meter.spend(stepsPerInstance / 8 * len(elements)))
			if cause != nil {
				elements = []element{unknownElement(cause, forEach)}
			}
			for _, el := range elements {
				add(contentOf(block), b.frame.with(iteratorOf(block), el), cause)
			}
		}
	}
	return bodies
}

// contentOf returns a dynamic block's content, in the place of its header.
func contentOf(dynamic *hclsyntax.Block) *hclsyntax.Block {
	content := emptyBlock(dynamic.TypeRange)
	for _, block := range slices.Backward(dynamic.Body.Blocks) {
		if block.Type == "content" {
			content.Body = block.Body
		}
	}
	return content
}

func iteratorOf(dynamic *hclsyntax.Block) string {
	if iterator := syntax.Expression(dynamic, "iterator"); iterator != nil {
		return hcl.ExprAsKeyword(iterator)
	}
	return dynamic.Labels[0]
}
