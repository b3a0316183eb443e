package terraform

import (
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// Value is a resource, a block or an argument, whether a plan, state or source holds it.
// One that is not there is still a Value, with a place, and so are all its members.
//
// Source is evaluated as it is read, which is not safe for concurrent use. Only Place is.
type Value interface {
	// Get returns an argument, or a member of an object.
	Get(name string) Value
	// Block returns a nested block of which there can be only one.
	Block(name string) Value
	// Blocks returns the nested blocks of a type.
	Blocks(name string) []Value
	// Names lists the members that have a value, or will have one.
	Names() []string

	// Exists reports whether a block is there, or may be, even with nothing in it.
	Exists() bool
	// IsSet reports whether the value is other than null, or may be.
	IsSet() bool
	// IsWritten reports whether the author wrote the value. A plan does not show that within a dynamic block.
	IsWritten() bool
	// IsSensitive reports whether any part of the value is marked so. Sensitive source is unknown instead.
	IsSensitive() bool
	// Unknown says why the value is not known; nil if it is. A block or object is known if its presence is.
	Unknown() *eval.Cause
	// Fault says why a value in a plan or state is malformed, or lies within one that is; nil if it is not.
	Fault() *input.FieldError

	// As returns the value as a boolean, a string or a list of strings. Source is converted as Terraform does it,
	// and is unknown if that fails. In a plan or state, a value of another type has a Fault.
	As(t cty.Type) Value
	// IsTrue, Text and Texts return a zero for a value that is not set, not known or of another type.
	IsTrue() bool
	Text() string
	Texts() []string
	// Proto returns the value as JSON, with null for what is unknown.
	Proto() *structpb.Value

	// Name is what the author calls the value: its dotted path, or the input of a public module that gives it.
	Name() string
	// Place returns where the value at a path within this one stands, or else the nearest one that has been read.
	Place(path string) input.Place
}

// UnknownParts returns a member of a block if it is unknown, and else those of its own members that are.
// A nested block does not count as unknown only because the presence of the block round it is.
func UnknownParts(member, block Value) []Value {
	names := member.Names()
	if member.Unknown() != nil && (len(names) == 0 || member.Unknown() != block.Unknown()) {
		return []Value{member}
	}
	var parts []Value
	for _, name := range names {
		parts = append(parts, UnknownParts(member.Get(name), member)...)
	}
	return parts
}
