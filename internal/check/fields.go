package check

import (
	"iter"
	"math"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// fields reads typed values from one object. A value of the wrong type reads as unset, and the
// first such is kept as the object's flaw: unset must never be assumed of what we failed to read.
type fields struct {
	of   *object
	flaw *flaw
}

func (o *object) fields() *fields {
	read := &fields{of: o}
	if kind := typeOf(o.Value, o.list, "kind"); kind != properKind(kind) {
		read.fail(o.Get("kind"), "must be spelled "+properKind(kind))
	}
	return read
}

func (f *fields) fail(v *document.Value, reason string) {
	if f.flaw == nil {
		f.flaw = &flaw{f.of.place(v), reason}
	}
}

func (f *fields) mismatch(v *document.Value, wanted string) {
	f.fail(v, "must be "+wanted+", but is "+v.Kind().String())
}

// set reports whether the value is there and not null.
func (f *fields) set(v *document.Value) bool {
	if obstacle, needed := v.Obstacle(); obstacle != nil {
		f.mismatch(obstacle, needed.String())
	}
	return v.IsSet()
}

// holds reports whether the value is set and of the kind.
func (f *fields) holds(v *document.Value, kind document.Kind) bool {
	if f.set(v) && v.Kind() != kind {
		f.mismatch(v, kind.String())
	}
	return v.Kind() == kind
}

// text takes any scalar as it is written.
func (f *fields) text(v *document.Value) string {
	if f.set(v) && v.Kind() >= document.List {
		f.mismatch(v, "a string")
	}
	return v.Text()
}

func (f *fields) texts(v *document.Value) []string {
	var values []string
	for item := range f.items(v) {
		values = append(values, f.text(item))
	}
	return values
}

func (f *fields) items(v *document.Value) iter.Seq[*document.Value] {
	f.holds(v, document.List)
	return v.Items()
}

func (f *fields) optionalBool(v *document.Value) *bool {
	value, ok := v.Bool()
	if ok {
		return &value
	}
	if f.set(v) {
		f.mismatch(v, "true or false, without quotes")
	}
	return nil
}

func (f *fields) isTrue(v *document.Value) bool {
	value := f.optionalBool(v)
	return value != nil && *value
}

func (f *fields) optionalInt32(v *document.Value) *int32 {
	value, ok := asInt32(v)
	if ok {
		return &value
	}
	if f.set(v) {
		f.fail(v, "must be a whole number of 32 bits, without quotes")
	}
	return nil
}

func asInt32(v *document.Value) (int32, bool) {
	number, ok := v.Number()
	return int32(number), ok && number == math.Trunc(number) && number >= math.MinInt32 && number <= math.MaxInt32
}

func (f *fields) timestamp(v *document.Value) *timestamppb.Timestamp {
	text := f.text(v)
	if text == "" {
		return nil
	}
	// YAML libraries write a timestamp back with a space for the T.
	t, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1))
	if err != nil {
		f.fail(v, "must be a time such as 2026-09-14T10:00:00Z")
		return nil
	}
	return timestamppb.New(t)
}

func looksUnrendered(v *document.Value) bool {
	return strings.Contains(v.Text(), "${") || strings.Contains(v.Text(), "{{")
}
