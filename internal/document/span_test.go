package document_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSpansAreBytesOfTheFileAsSent(t *testing.T) {
	encodings := map[string]func(string) string{
		"UTF-8":      func(text string) string { return text },
		"with a BOM": func(text string) string { return text },
		"CRLF":       func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
			return encoded
		},
	}
	marks := map[string]string{"with a BOM": "\ufeff", "UTF-16": "\xff\xfe"}
	for name, tc := range map[string]struct {
		text, key, value string
		shared           bool
	}{
		"plain":            {"é😀: 1\na:\n  b: two words  # note\n", "b", "two words", false},
		"folded plain":     {"a:\n  b: one\n    two\nc: one\n", "b", "one\n    two", false},
		"double quotes":    {`a: {é: 1, "b": "x \" }"}`, `"b"`, `"x \" }"`, false},
		"single quotes":    {"a:\n  'b': 'it''s'\n", "'b'", "'it''s'", false},
		"literal":          {"a:\n  b: |- # x\n    x\n    y\n  c: x\n", "b", "|- # x\n    x\n    y", false},
		"empty":            {"a:\n  b:\n  c: 1\n", "b", "", false},
		"tagged":           {"a:\n  b: !!str 5\n", "b", "!!str 5", false},
		"block mapping":    {"a:\n  b:\n    c: 1\n    d: [2]\n  # e\nf: 1\n", "b", "c: 1\n    d: [2]", false},
		"block list":       {"a:\n  b:\n  - 1\n  - {}\n", "b", "- 1\n  - {}", false},
		"flow":             {"a:\n  b: [it's, c: d, # ]\n    ] # end\n", "b", "[it's, c: d, # ]\n    ]", false},
		"joined files":     {"x: 1\n\ufeffa: {b: 2}\n", "b", "2", false},
		"anchor":           {"a:\n  b: &x {c: 1}\n", "b", "&x {c: 1}", true},
		"alias":            {"x: &x {c: 1}\na:\n  b: *x\n", "b", "*x", true},
		"within an alias":  {"x: &x {b: 1}\na: *x\n", "b", "1", true},
		"merged":           {"a: {<<: {b: 1}}\n", "b", "1", true},
		"beside a merge":   {"x: &x {b: 1}\na: {<<: *x, b: 2}\n", "b", "2", false},
		"ends in a merge":  {"x: &x {c: 1}\na:\n  b:\n    d: 2\n    <<: *x\n", "b", "d: 2\n    <<: *x", false},
		"under a lost key": {"x: &x {b: 1}\nx: 2\na: *x\n", "b", "1", true},
		"alias as a key":   {"x: &key b\na: {*key : 1}\n", "*key", "1", true},
		"JSON":             {"{\"é\": 1,\n \"a\": {\"\\u0062\" : [1, {}] }}", `"\u0062"`, "[1, {}]", false},
		"lazily read JSON": {`{"x": "` + strings.Repeat("é", 70_000) + `", "a": {"b": {"c": {"d": [1]}}}}`, `"b"`, `{"c": {"d": [1]}}`, false},
	} {
		for encoding, encode := range encodings {
			t.Run(name+"/"+encoding, func(t *testing.T) {
				file := marks[encoding] + encode(tc.text)
				v := parse(t, file).Get("a", "b")
				key := file[v.KeySpan().Start:v.KeySpan().End]
				value := file[v.Span().Start:v.Span().End]
				if key != encode(tc.key) || value != encode(tc.value) || v.IsShared() != tc.shared || v.AsRoot().IsShared() != tc.shared {
					t.Errorf("key %q, value %q, shared %t", key, value, v.IsShared())
				}
			})
		}
	}
}
