// Package edit turns a decision's corrections into edits of the user's files. Where it is not sure of every byte, it makes none.
package edit

import (
	"bytes"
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
		descriptions, all.Edits = append(descriptions, fix.GetDescription()), append(all.Edits, fix.GetEdits()...)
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

// newFix returns nil if there are no replacements. They are in order.
func newFix(file *input.File, key string, c rule.Correction, replacements []replacement) *pb.Fix {
	if len(replacements) == 0 {
		return nil
	}
	fix := &pb.Fix{Description: describe(quote.Cut(quote.KeyName(key)), c)}
	for _, r := range replacements {
		fix.Edits = append(fix.Edits, &pb.TextEdit{File: file.Name, StartByte: int64(r.start), EndByte: int64(r.end), NewText: r.text})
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

// text is a file as it was sent.
type text []byte

func (t text) lineStart(offset int) int { return bytes.LastIndexAny(t[:offset], "\r\n") + 1 }

// lineEnd is the offset of the line's break, or of the end of the file.
func (t text) lineEnd(offset int) int {
	if i := bytes.IndexAny(t[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(t)
}

func (t text) lineBreak(offset int) string {
	rest := t[t.lineEnd(offset):]
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return "\r\n"
	}
	return string(rest[:min(len(rest), 1)])
}

func (t text) nextLine(offset int) int { return t.lineEnd(offset) + len(t.lineBreak(offset)) }

// skip returns the first offset from the given one whose byte is not among the characters.
func (t text) skip(offset int, characters string) int {
	return len(t) - len(bytes.TrimLeft(t[offset:], characters))
}

// startsLine reports whether only indentation stands before the offset.
func (t text) startsLine(offset int) bool {
	before := bytes.TrimRight(t[:offset], blanks)
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], "\r\n")
}

// has reports whether the byte at the offset is one of the characters.
func (t text) has(offset int, characters string) bool {
	return offset < len(t) && strings.IndexByte(characters, t[offset]) >= 0
}

const (
	blanks     = " \t"
	whitespace = " \t\r\n"
)
