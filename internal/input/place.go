package input

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Place is where a finding points.
type Place struct {
	In *Object
	At *document.Value
	// option replaces the path where the value came from CheckOptions and not from the file.
	option string
	// Source, if set, is where the finding stands instead. Without At, In is then only a file and a subject.
	Source *SourcePlace
	// IsSensitive is true if a plan or state marks the value at At so.
	IsSensitive bool
}

// SourcePlace is a place in Terraform source.
type SourcePlace struct {
	File *File
	document.Position
	// Field is the argument's dotted path.
	Field string
	// Value is the argument's, as Place.Value gives it.
	Value string
	// Environment is the variable file that the source was evaluated with, if it is one of several.
	Environment string
	// IsDefault is true if nobody gave the value there.
	IsDefault bool
	// AssumedModule names the release of the public module that makes the resource, if that is only assumed.
	AssumedModule string
	// IsShared is true if the place lies outside the root's folder, and the request has other roots.
	IsShared bool
}

// Place is the place of a value in the object.
func (o *Object) Place(at *document.Value) Place { return Place{In: o, At: at} }

// Itself is the place of the object as a whole.
func (o *Object) Itself() Place { return o.Place(o.Value) }

// OfOption is the same place, for a finding about an option.
func (p Place) OfOption(name string) Place {
	p.option = name
	return p
}

// Value is the text of a scalar, or those of a list's scalars in order. It is empty for any other value, and for one
// that is unknown or sensitive. It may be a secret, so it is only compared or hashed.
func (p Place) Value() string {
	switch {
	case p.IsSensitive || p.option != "":
		return ""
	case p.At != nil:
		texts := []string{p.At.Text()}
		for item := range p.At.Items() {
			texts = append(texts, item.Text())
		}
		return JoinValues(texts)
	case p.Source != nil:
		return p.Source.Value
	default:
		return ""
	}
}

// JoinValues makes one text of several, whatever their order.
func JoinValues(texts []string) string {
	return strings.TrimLeft(strings.Join(slices.Sorted(slices.Values(texts)), "\n"), "\n")
}

// Field is the path of the value, or the name of the option that gave it.
func (p Place) Field() string {
	if p.At == nil {
		return cmp.Or(p.option, p.Source.Field)
	}
	return cmp.Or(p.option, p.At.Path())
}

// Location is the place as a reply gives it.
func (p Place) Location() *pb.SourceLocation {
	at := p.Source
	if at == nil {
		at = &SourcePlace{File: p.In.File, Position: p.At.Position()}
	}
	location := &pb.SourceLocation{
		File:    at.File.Name,
		Line:    int32(at.Line),
		Column:  int32(at.Column),
		Subject: p.In.Subject,
	}
	if at.File.IsInBase {
		location.InBase = new(true)
	}
	return location
}

// Locator finds the place that a field of a request was read from.
type Locator func(field string) Place

// Follow walks a path of a request through the document that it was copied from. It steps into
// Terraform's blocks, which are lists of one.
func Follow(v *document.Value, path string) *document.Value {
	for _, step := range fieldpath.Split(path) {
		switch {
		case step.Index >= 0:
			v = v.Index(step.Index)
		case v.Kind() == document.List:
			v = v.Index(0).Get(step.Key)
		default:
			v = v.Get(step.Key)
		}
	}
	return v
}

// FieldError is why an object cannot be judged.
type FieldError struct {
	Place
	// Reason continues a sentence that begins with the field.
	Reason string
}

// FieldErrorRemedy goes with a FieldError's message.
const FieldErrorRemedy = "Correct the field, or write the file again with the tool that made it."

// Message says what was not checked, and why.
func (e *FieldError) Message() string {
	text := quote.Value(e.In.Subject) + " was not checked: " + strings.TrimSpace(e.Field()+" "+e.Reason) + "."
	if e.At != nil && LooksUnrendered(e.At) {
		text += " It looks like an unrendered template."
	}
	return text
}

// Refused places a decision's refusal in the files.
func (locate Locator) Refused(err error) *FieldError {
	refusal, ok := errors.AsType[*rule.Refusal](err)
	if !ok {
		panic("check: a decision failed with something other than a refusal")
	}
	return &FieldError{locate(refusal.Field), refusal.Reason}
}
