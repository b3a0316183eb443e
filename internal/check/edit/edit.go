// Package edit turns a decision's corrections into edits of the user's files. Where it is not sure of every byte, it
// makes none.
package edit

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// All joins fixes into one; nil if any of them is.
func All(fixes ...*pb.Fix) *pb.Fix {
	all := &pb.Fix{}
	var descriptions []string
	for _, fix := range fixes {
		if fix == nil {
			return nil
		}
		descriptions = append(descriptions, fix.GetDescription())
		all.Edits = append(all.Edits, fix.GetEdits()...)
	}
	all.Description = strings.Join(descriptions, ". ")
	slices.SortFunc(all.Edits, func(a, b *pb.TextEdit) int { return cmp.Compare(a.GetStartByte(), b.GetStartByte()) })
	return all
}

// replacement is an edit within a known file.
type replacement struct {
	start, end int
	text       string
}

// newFix makes a fix of replacements that are in order; nil if there are none.
func newFix(file *input.File, key string, c rule.Correction, replacements []replacement) *pb.Fix {
	if len(replacements) == 0 {
		return nil
	}
	fix := &pb.Fix{Description: describe(quote.Cut(quote.KeyName(key)), c)}
	for _, r := range replacements {
		fix.Edits = append(fix.Edits, &pb.TextEdit{
			File:      file.Name,
			StartByte: int64(r.start),
			EndByte:   int64(r.end),
			NewText:   r.text,
		})
	}
	return fix
}

func describe(key string, c rule.Correction) string {
	switch c.Action {
	case rule.Delete:
		return "Delete " + key
	case rule.Rename:
		return "Rename " + key + " to " + c.Text
	default:
		return "Write " + key + " as " + c.Text
	}
}
