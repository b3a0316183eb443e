package edit

// Edits of YAML and JSON.

import (
	"bytes"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// InDocument corrects a member of a mapping in the file; nil if that is not safe.
func InDocument(file *input.File, member *document.Value, c rule.Correction) *pb.Fix {
	if !member.Exists() || member.IsShared() || member.IsRepeated() || member.Parent() == nil || !file.IsEditable() {
		return nil
	}
	t := text(file.Data)
	var replacements []replacement
	switch {
	case c.Action == rule.Assign:
		replacements = t.setScalar(member.Span(), c.Text)
	case member.Parent().HasMergeKey(): // a merged member would take the key's place
	case c.Action == rule.Rename:
		replacements = t.rename(member, c.Text)
	case c.Action == rule.Delete:
		replacements = t.delete(member)
	}
	return newFix(file, member.Key(), c, replacements)
}

// isBare reports whether a span is one word, with or without quotes, and so has no tag, escape or comment.
func (t text) isBare(span document.Span) bool {
	return span.Start < span.End && !bytes.ContainsAny(t[span.Start:span.End], whitespace+`\!`)
}

func (t text) setScalar(value document.Span, literal string) []replacement {
	if !t.isBare(value) {
		return nil
	}
	return []replacement{{value.Start, value.End, literal}}
}

func (t text) rename(member *document.Value, name string) []replacement {
	key := member.KeySpan()
	if !t.isBare(key) {
		return nil
	}
	if t.has(key.Start, `"'`) {
		key.Start++
		key.End--
	}
	return []replacement{{key.Start, key.End, name}}
}

// entry is a member that is to be deleted, from its key to its value.
type entry struct {
	document.Span
	mapping *document.Value
	// previous is nil for the first member.
	previous *document.Value
}

func (t text) delete(member *document.Value) []replacement {
	e := entry{
		Span:    document.Span{Start: member.KeySpan().Start, End: member.Span().End},
		mapping: member.Parent(),
	}
	members := slices.Collect(e.mapping.Members())
	if i := slices.IndexFunc(members, func(m *document.Value) bool { return m.Key() == member.Key() }); i > 0 {
		e.previous = members[i-1]
	}
	hasComment := bytes.ContainsRune(t[e.Start:e.End], '#')
	start := e.mapping.Span().Start
	switch {
	case !t.isBare(member.KeySpan()), !t.isBare(member.Span()), hasComment:
		return nil
	case t.has(start, "!"): // the mapping has a tag
		return nil
	case slices.ContainsFunc(members, (*document.Value).IsRepeated): // the members that lost are not known
		return nil
	case t.has(start, "{"):
		return t.deleteInBraces(e)
	default:
		return t.deleteInBlock(e)
	}
}

// wholeLines returns the lines of a span with their last comment, and reports whether nothing else stands on them.
func (t text) wholeLines(span document.Span) (replacement, bool) {
	rest := t.skip(span.End, blanks)
	if !t.startsLine(span.Start) || rest < len(t) && !t.has(rest, "#\r\n") {
		return replacement{}, false
	}
	lines := replacement{start: t.lineStart(span.Start), end: t.nextLine(rest)}
	return lines, !bytes.ContainsAny(t[rest:lines.end], "\u0085\u2028\u2029") // YAML ends a comment at these too
}

func (t text) deleteInBlock(e entry) []replacement {
	lines, isAlone := t.wholeLines(e.Span)
	switch {
	case !isAlone, e.previous != nil && t.mayAbsorb(e.previous, lines.end):
		return nil
	case e.mapping.Len() > 1:
		return []replacement{lines}
	}
	// Left with nothing, the mapping would be null, which is another value.
	key := e.mapping.KeySpan()
	colon := t.skip(key.End, blanks)
	if key.End == 0 || !t.has(colon, ":") {
		return nil
	}
	return []replacement{{colon + 1, colon + 1, " {}"}, lines}
}

// mayAbsorb reports whether a value may end in a block scalar, which would take in a comment or a blank line at the
// offset.
func (t text) mayAbsorb(value *document.Value, offset int) bool {
	span := value.Span()
	next := t.skip(offset, blanks)
	mayBeBlockScalar := !t.has(span.Start, `"'`) && bytes.ContainsAny(t[span.Start:span.End], "|>")
	return mayBeBlockScalar && (t.has(next, "#\r\n") || next == len(t) && next > offset)
}

func (t text) deleteInBraces(e entry) []replacement {
	next := t.skip(e.End, whitespace)
	hasComma := t.has(next, ",")
	if hasComma {
		e.End = next + 1
	}
	braces := e.mapping.Span()
	if t.skip(braces.Start+1, whitespace) == e.Start && t.skip(e.End, whitespace) == braces.End-1 {
		return []replacement{{braces.Start + 1, braces.End - 1, ""}}
	}
	lines, isAlone := t.wholeLines(e.Span)
	switch {
	case hasComma && isAlone:
		return []replacement{lines}
	case hasComma && !t.has(t.skip(e.End, blanks), "#"):
		return []replacement{{e.Start, t.skip(e.End, blanks), ""}}
	case hasComma || e.previous == nil:
		return nil
	}
	// The last member takes the comma before it.
	comma := t.skip(e.previous.Span().End, whitespace)
	switch {
	case !e.previous.IsSet() || !t.has(comma, ",") || t.has(comma+1, "#"):
		return nil
	case isAlone:
		return []replacement{{comma, comma + 1, ""}, lines}
	case t.skip(comma+1, whitespace) == e.Start && !t.has(e.End, "#"):
		return []replacement{{comma, e.End, ""}}
	default:
		return nil
	}
}
