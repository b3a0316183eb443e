package document_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func parse(t *testing.T, text string) *document.Value {
	t.Helper()
	documents, err := document.Open([]byte(text)).Parse(t.Context(), limit.Local())
	testkit.Must(t, err)
	return documents[0]
}

func TestValues(t *testing.T) {
	for name, tc := range map[string]struct{ text, want string }{
		"surrogate pair in JSON":    {`{"a": "\ud83d\ude00"}`, `{"a":"😀"}`},
		"last duplicate wins":       {`{"a": 1, "b": 2, "a": 3}`, `{"a":3,"b":2}`},
		"flow YAML":                 {`{a: [1, x], "b": 0x10}`, `{"a":[1,"x"],"b":16}`},
		"JSON and then a separator": {"{\"a\": 1}\n---\nb: 2\n", `{"a":1}`},
		"own key beats a merged":    {"x: &x {a: 1, b: 1}\ny: {a: 2, <<: *x}", `{"x":{"a":1,"b":1},"y":{"a":2,"b":1}}`},
		"first merged wins":         {"y: {<<: [{a: 1}, {a: 2, b: 2}]}", `{"y":{"a":1,"b":2}}`},
		"quoted << is a key":        {`y: {"<<": 1}`, `{"y":{"\u003c\u003c":1}}`},
		"timestamp stays text":      {"a: 2026-09-14T10:00:00Z", `{"a":"2026-09-14T10:00:00Z"}`},
		"tag that does not fit":     {"a: !!bool maybe", `{"a":"maybe"}`},
		"foreign tag":               {"a: !Ref name", `{"a":"name"}`},
		"int64 keeps its digits":    {`{"a": 9223372036854775807}`, `{"a":"9223372036854775807"}`},
		"mark of a joined file":     {"a: 1\n\ufeffb: 2\n", `{"a":1,"b":2}`},
	} {
		if got, _ := json.Marshal(parse(t, tc.text).Proto().AsInterface()); string(got) != tc.want {
			t.Errorf("%s: %s, want %s", name, got, tc.want)
		}
	}
}

func TestPositionsCountCharacters(t *testing.T) {
	padding := strings.Repeat("é", 100_001) // past the size at which JSON is built lazily, and across checkpoints
	for text, want := range map[string]document.Position{
		"a:\r\n  b:\r\n    c: {é: 1, d: {e: 2}}\r\n":                         {Line: 3, Column: 19},
		"{\"a\": {\"b\":\r\n {\"c\": {\"é\": 1, \"d\": {\"e\": 2}}}}}":       {Line: 2, Column: 23},
		`{"x": "` + padding + `", "a": {"b": {"c": {"d": {"e": 2}}}}}`:       {Line: 1, Column: 100_036},
		"{\"x\": \"" + padding + "\",\n\"a\": {\"b\": {\"c\": {\"d\": 1}}}}": {Line: 2, Column: 19}, // e is missing: the nearest key
	} {
		if v := parse(t, text).Get("a", "b", "c", "d", "e"); v.Position() != want || v.Path() != "a.b.c.d.e" {
			t.Errorf("%.30q: %s at %v, want %v", text, v.Path(), v.Position(), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	samples, err := filepath.Glob(testkit.Path("testdata", "samples", "*", "*.*"))
	testkit.Must(f, err)
	if len(samples) == 0 {
		f.Fatal("there are no samples")
	}
	for _, path := range samples {
		if data, err := os.ReadFile(path); err == nil && len(data) < 1500 {
			f.Add(data)
		}
	}
	f.Add([]byte("a: &a {b: [1, 2]}\nc: {<<: [*a], ? d : !!binary aGk=}\n"))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		limits := limit.Local()
		limits.AliasNodes = 10_000
		original := bytes.Clone(data)
		source := document.Open(data)
		documents, err := source.Parse(t.Context(), limits)
		if _, ok := errors.AsType[*document.Error](err); err != nil && (!ok || !utf8.ValidString(err.Error())) {
			t.Fatalf("%T: %v", err, err)
		}
		if !bytes.Equal(data, original) {
			t.Fatal("the input was changed")
		}
		for _, doc := range documents {
			visit(t, doc, 0)
		}
		// Padded, the same JSON is built lazily, and must come out the same.
		if len(documents) == 1 && source.IsJSON() && json.Valid(source.Text) {
			lazy := parse(t, string(source.Text)+strings.Repeat(" ", 70_000))
			if !reflect.DeepEqual(lazy.Proto().AsInterface(), documents[0].Proto().AsInterface()) {
				t.Fatal("lazy and eager trees differ")
			}
		}
	})
}

func visit(t *testing.T, v *document.Value, depth int) {
	if at := v.Position(); at.Line < 1 || at.Column < 1 || !utf8.ValidString(v.Text()+v.Key()) || depth > limit.Local().Nesting {
		t.Fatalf("%q at %v, %d deep", v.Text(), at, depth)
	}
	key := v.KeySpan()
	span := v.Span()
	if key.Start > key.End || span.Start > span.End || span.End == 0 && v.Text() != "" {
		t.Fatalf("%q has the spans %v and %v", v.Path(), key, span)
	}
	for item := range v.Items() {
		visit(t, item, depth+1)
	}
	for member := range v.Members() {
		visit(t, member, depth+1)
	}
}
