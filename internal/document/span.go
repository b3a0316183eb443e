package document

// Where a key or a value stands in the file as it was sent.

import (
	"bytes"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plumbline-k8s/plumbline/internal/text/charset"
)

// Span is the bytes from Start up to End, counting a byte order mark.
type Span struct{ Start, End int }

// KeySpan is the key of a mapping's member, with its quotes; zero for any other value.
func (v *Value) KeySpan() Span {
	if v.node == nil || v.parent == nil || v.index >= 0 {
		return Span{}
	}
	if v.source.json == nil {
		return v.source.spanAsSent(v.source.yamlSpans()[yamlNodeID{v.node.keyAt, false}])
	}
	start := int(v.node.keyAt)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(v.source.Text[start:]), jsontext.AllowInvalidUTF8(true))
	key, _ := decoder.ReadValue() // it was valid before
	return v.source.spanAsSent(Span{start, start + len(key)})
}

// Span is the value with its quotes, brackets, anchor and tag, or the alias that stands for it; zero if it is Missing.
func (v *Value) Span() Span {
	switch {
	case v.node == nil:
		return Span{}
	case v.source.json != nil:
		return v.source.spanAsSent(Span{int(v.node.at), v.node.end})
	default:
		return v.source.spanAsSent(v.source.yamlSpans()[v.node.id()])
	}
}

// IsShared reports whether the value is, or lies within, a YAML anchor, an alias or a merged mapping. An edit there may
// change others.
func (v *Value) IsShared() bool { return v.inShared || v.node != nil && v.node.shared }

// IsRepeated reports whether the value's key, or one above it, is given more than once.
func (v *Value) IsRepeated() bool { return v.inRepeated || v.node != nil && v.node.repeated }

// HasMergeKey reports whether the value is a YAML mapping that takes members from others.
func (v *Value) HasMergeKey() bool { return v.node != nil && v.node.merges }

// spanAsSent maps offsets in Text to those in the file, which is Text behind an optional mark, or else UTF-16.
func (s *Source) spanAsSent(span Span) Span {
	if !charset.IsUTF16(s.data) {
		mark := len(s.data) - len(s.Text)
		return Span{mark + span.Start, mark + span.End}
	}
	offset := func(inText int) int { return 2 + 2*len(utf16.Encode(bytes.Runes(s.Text[:inText]))) }
	return Span{offset(span.Start), offset(span.End)}
}
