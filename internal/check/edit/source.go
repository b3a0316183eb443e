package edit

// Edits of Terraform source, which keep what `terraform fmt` has made.

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Block is a block of Terraform source that may be edited.
type Block struct {
	Syntax *hclsyntax.Block
	// Files holds the source by name. With overrides, a block's parts are in several.
	Files map[string]*input.File
}

// Correct gives the literal argument at a dotted path another value. It returns nil if that is not safe, or if b is
// nil.
func (b *Block) Correct(path string, c rule.Correction) *pb.Fix {
	if b == nil {
		return nil
	}
	steps := strings.Split(path, ".")
	name := steps[len(steps)-1]
	block := b.Syntax
	for _, blockType := range steps[:len(steps)-1] {
		nested := nestedBlocks(block, blockType)
		if len(nested) != 1 || nested[0].Type != blockType {
			return nil
		}
		block = nested[0]
	}
	argument := block.Body.Attributes[name]
	if argument == nil || c.Action != rule.Assign || syntax.Constant(argument.Expr) == cty.NilVal {
		return nil
	}
	at := argument.Expr.Range()
	file := b.Files[at.Filename]
	if file == nil || !file.IsEditable() || !file.Content.(*syntax.File).IsNative {
		return nil
	}
	if len(nestedBlocks(block, name)) > 0 {
		return nil
	}
	// Offsets of the syntax start after a byte order mark.
	t := text(bytes.TrimPrefix(file.Data, []byte("\ufeff")))
	replacements := t.setLiteral(at, c.Text)
	for i := range replacements {
		replacements[i].start += len(file.Data) - len(t)
		replacements[i].end += len(file.Data) - len(t)
	}
	return newFix(file, name, c, replacements)
}

// nestedBlocks includes the dynamic ones.
func nestedBlocks(block *hclsyntax.Block, blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(block.Body.Blocks), func(b *hclsyntax.Block) bool {
		return syntax.TypeOf(b) != blockType
	})
}

func (t text) previousLine(lineStart int) int {
	return t.lineStart(len(bytes.TrimSuffix(bytes.TrimSuffix(t[:lineStart], []byte("\n")), []byte("\r"))))
}

// setLiteral keeps a comment in its column, where `terraform fmt` has lined it up with a neighbour's.
func (t text) setLiteral(value hcl.Range, literal string) []replacement {
	if value.Start.Line != value.End.Line {
		return nil
	}
	start := value.Start.Byte
	end := value.End.Byte
	comment := t.skip(end, blanks)
	growth := len(literal) - utf8.RuneCount(t[start:end])
	if growth == 0 || !t.isAlignedComment(comment) {
		return []replacement{{start, end, literal}}
	}
	if padding := comment - end; padding > 1 && padding > growth {
		return []replacement{{start, comment, literal + strings.Repeat(" ", padding-growth)}}
	}
	return nil // the neighbours' comments would have to move
}

func (t text) isAlignedComment(offset int) bool {
	const markers = "#/"
	if !t.has(offset, markers) {
		return false
	}
	own := t.lineStart(offset)
	column := utf8.RuneCount(t[own:offset])
	return slices.ContainsFunc([]int{t.previousLine(own), t.nextLine(offset)}, func(start int) bool {
		line := bytes.Runes(t[start:t.lineEnd(start)])
		return column < len(line) && strings.ContainsRune(markers, line[column])
	})
}
