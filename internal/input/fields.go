package input

import (
	"iter"
	"math"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Fields reads typed values from one object. A value of the wrong type reads as unset, and the
// first such is kept as Err: unset must never be assumed of what we failed to read.
type Fields struct {
	of  *Object
	Err *FieldError
}

// Fields starts reading the object.
func (o *Object) Fields() *Fields { return &Fields{of: o} }

// FieldsOfKind starts reading a Kubernetes object, whose kind must be spelled exactly.
func (o *Object) FieldsOfKind(kind string) *Fields {
	read := o.Fields()
	switch o.APIKind() {
	case kind:
	case "":
		read.Fail(o.Get("kind"), "is required")
	default:
		read.Fail(o.Get("kind"), "must be spelled "+kind)
	}
	return read
}

// Fail keeps an error at the value, unless there is an earlier one.
func (f *Fields) Fail(v *document.Value, reason string) {
	if f.Err == nil {
		f.Err = &FieldError{f.of.Place(v), reason}
	}
}

func (f *Fields) mismatch(v *document.Value, wanted string) {
	f.Fail(v, "must be "+wanted+", but is "+v.Kind().String())
}

// IsSet reports whether the value is there and not null.
func (f *Fields) IsSet(v *document.Value) bool {
	if obstacle, needed := v.Obstacle(); obstacle != nil {
		f.mismatch(obstacle, needed.String())
	}
	return v.IsSet()
}

// Holds reports whether the value is set and of the kind.
func (f *Fields) Holds(v *document.Value, kind document.Kind) bool {
	if f.IsSet(v) && v.Kind() != kind {
		f.mismatch(v, kind.String())
	}
	return v.Kind() == kind
}

// Text takes any scalar as it is written.
func (f *Fields) Text(v *document.Value) string {
	if f.IsSet(v) && v.Kind() >= document.List {
		f.mismatch(v, "a string")
	}
	return v.Text()
}

// Texts reads a list of scalars.
func (f *Fields) Texts(v *document.Value) []string {
	var values []string
	for item := range f.Items(v) {
		values = append(values, f.Text(item))
	}
	return values
}

// Items yields a list's elements.
func (f *Fields) Items(v *document.Value) iter.Seq[*document.Value] {
	f.Holds(v, document.List)
	return v.Items()
}

// OptionalBool returns nil for an unset value.
func (f *Fields) OptionalBool(v *document.Value) *bool {
	value, ok := v.Bool()
	if ok {
		return &value
	}
	if f.IsSet(v) {
		f.mismatch(v, "true or false, without quotes")
	}
	return nil
}

// IsTrue takes an unset value for false.
func (f *Fields) IsTrue(v *document.Value) bool {
	value := f.OptionalBool(v)
	return value != nil && *value
}

// OptionalInt32 returns nil for an unset value.
func (f *Fields) OptionalInt32(v *document.Value) *int32 {
	value, ok := AsInt32(v)
	if ok {
		return &value
	}
	if f.IsSet(v) {
		f.Fail(v, "must be a whole number of 32 bits, without quotes")
	}
	return nil
}

// AsInt32 reads a whole number of 32 bits.
func AsInt32(v *document.Value) (int32, bool) {
	number, ok := v.Number()
	return int32(number), ok && number == math.Trunc(number) && number >= math.MinInt32 && number <= math.MaxInt32
}

// Timestamp returns nil for an unset value.
func (f *Fields) Timestamp(v *document.Value) *timestamppb.Timestamp {
	text := f.Text(v)
	if text == "" {
		return nil
	}
	// YAML libraries write a timestamp back with a space for the T.
	t, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1))
	if err != nil {
		f.Fail(v, "must be a time such as 2026-09-14T10:00:00Z")
		return nil
	}
	return timestamppb.New(t)
}

// LooksUnrendered reports whether a scalar holds the marks of a template.
func LooksUnrendered(v *document.Value) bool {
	return strings.Contains(v.Text(), "${") || strings.Contains(v.Text(), "{{")
}
