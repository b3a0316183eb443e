// Package input describes what a user gives to be checked: files, the objects in them, and the places of their values.
package input

import (
	"strings"
	"unicode"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// Kind is what an object is, in the words of a file's report.
type Kind string

// Object is one mapping in a file.
type Object struct {
	*document.Value
	Kind    Kind
	File    *File
	Subject string
	List    *List // nil outside a Kubernetes list
}

// List is a Kubernetes list, whose items may leave their type to it.
type List struct {
	*document.Value
	APIVersion, ItemKind string
}

// As returns the object under another subject, for a part of it that is judged on its own.
func (o *Object) As(subject string) *Object {
	part := *o
	part.Subject = quote.Cut(subject)
	return &part
}

// APIVersion is the object's Kubernetes API version, or else its list's.
func (o *Object) APIVersion() string {
	if own := o.Get("apiVersion").Text(); own != "" || o.List == nil {
		return own
	}
	return o.List.APIVersion
}

// APIKind is the object's Kubernetes kind, or else that of its list's items.
func (o *Object) APIKind() string {
	if own := o.Get("kind").Text(); own != "" || o.List == nil {
		return own
	}
	return o.List.ItemKind
}

// HasAPIKind reports whether the object is of a kind, even with a slip in its spelling.
// If it were passed over for that, a Cluster would go unchecked, and a Node would count as missing.
func (o *Object) HasAPIKind(kind string) bool {
	return spelling.IsSlip(strings.TrimFunc(o.APIKind(), func(r rune) bool { return !unicode.IsLetter(r) }), kind)
}
