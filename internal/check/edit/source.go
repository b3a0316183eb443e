package edit

// Edits of Terraform source, which keep what `terraform fmt` has made.

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Block is a block of Terraform source that may be edited.
type Block struct {
	Syntax *hclsyntax.Block
	// Files holds the source by name. With overrides, a block's parts are in several.
	Files map[string]*object.File
	// HasOneUse is true if the block configures one thing in one environment.
	HasOneUse bool
}

// Correct corrects the argument or nested block at a dotted path; nil if that is not safe, or if b is nil.
func (b *Block) Correct(path string, c rule.Correction) *pb.Fix {
	if b == nil || c.DependsOnState && !b.HasOneUse {
		return nil
	}
	steps := strings.Split(path, ".")
	block, name := b.Syntax, steps[len(steps)-1]
	for _, blockType := range steps[:len(steps)-1] {
		nested := nestedBlocks(block, blockType)
		if len(nested) != 1 || nested[0].Type != blockType {
			return nil
		}
		block = nested[0]
	}
	argument, at := block.Body.Attributes[name], block.CloseBraceRange
	if argument != nil {
		at = argument.Expr.Range()
	}
	file := b.Files[at.Filename]
	if file == nil || !file.IsEditable() || !file.Content.(*syntax.File).IsNative || len(nestedBlocks(block, name)) > 0 {
		return nil
	}
	// Offsets of the syntax start after a byte order mark.
	t := text(bytes.TrimPrefix(file.Data, []byte("\ufeff")))
	var replacements []replacement
	switch {
	case argument == nil && c.Action == rule.Assign:
		replacements = t.appendToBlock(block, name+" = "+c.Text)
	case argument == nil && c.Action == rule.AddBlock:
		replacements = t.appendToBlock(block, string(hclwrite.Format([]byte(c.Text))))
	case argument != nil && c.Action == rule.Assign && syntax.Constant(argument.Expr) != cty.NilVal:
		replacements = t.setLiteral(at, c.Text)
	}
	for i := range replacements {
		replacements[i].start += len(file.Data) - len(t)
		replacements[i].end += len(file.Data) - len(t)
	}
	return newFix(file, name, c, replacements)
}

// nestedBlocks includes the dynamic ones.
func nestedBlocks(block *hclsyntax.Block, blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(block.Body.Blocks), func(b *hclsyntax.Block) bool { return syntax.TypeOf(b) != blockType })
}

// appendToBlock sets the lines apart by a blank one, so that no neighbour's = has to move.
func (t text) appendToBlock(block *hclsyntax.Block, lines string) []replacement {
	open, closing := block.OpenBraceRange.End.Byte, block.CloseBraceRange.Start.Byte
	header, isEmpty := t.lineStart(open), t.skip(open, whitespace) == closing
	outer, lineBreak := string(t[header:t.skip(header, blanks)]), t.lineBreak(open)
	indent := outer + "  "
	if first := t.skip(t.nextLine(open), "\r\n"); first < closing && t.skip(first, blanks) < closing {
		indent = string(t[first:t.skip(first, blanks)])
	}
	added := ""
	for line := range strings.SplitSeq(strings.TrimSpace(lines), "\n") {
		added += indent + line + lineBreak
	}
	switch at := t.lineStart(closing); {
	case t.startsLine(closing) && (isEmpty || t.startsLine(t.lineEnd(t.previousLine(at)))):
		return []replacement{{at, at, added}}
	case t.startsLine(closing):
		return []replacement{{at, at, lineBreak + added}}
	case isEmpty && lineBreak != "" && t.skip(closing+1, blanks) == t.lineEnd(closing):
		return []replacement{{open, closing, lineBreak + added + outer}}
	default:
		return nil
	}
}

func (t text) previousLine(lineStart int) int {
	return t.lineStart(len(bytes.TrimSuffix(bytes.TrimSuffix(t[:lineStart], []byte("\n")), []byte("\r"))))
}

// setLiteral keeps a comment in its column, where `terraform fmt` has lined it up with a neighbour's.
func (t text) setLiteral(value hcl.Range, literal string) []replacement {
	start, end := value.Start.Byte, value.End.Byte
	if value.Start.Line != value.End.Line {
		return nil
	}
	comment, growth := t.skip(end, blanks), len(literal)-utf8.RuneCount(t[start:end])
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
