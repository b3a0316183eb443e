package terraform

// Values in plans, in state and in the cloud's descriptions.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// jsonValue is a value with its counterparts in the trees that a plan keeps beside the values.
type jsonValue struct {
	object *input.Object
	data   *document.Value
	// unknown is from after_unknown, and marks from before_sensitive or after_sensitive.
	unknown, marks *document.Value
	// written is from the configuration. It is found only when needed, since that reads much of a large plan.
	written func() *document.Value
	// secrets takes the place of marks in state.
	secrets map[string]bool
	// isDescribed is true if the keys are spelt as the cloud's API does.
	isDescribed bool
	fault       *input.FieldError
}

var (
	missing    = &document.Value{}
	absent     = newJSONValue(nil, missing)
	untilApply = &eval.Cause{Reason: "it is not known until apply", Need: eval.NeedsApply}
)

func newJSONValue(object *input.Object, data *document.Value) *jsonValue {
	unwritten := func() *document.Value { return missing }
	return &jsonValue{object: object, data: data, unknown: missing, marks: missing, written: unwritten}
}

// Described returns the cloud's description of a resource as a change in which nothing changes.
// Its values go by the names that Terraform uses.
func Described(object *input.Object, description *document.Value) *Change {
	v := newJSONValue(object, description)
	v.isDescribed = true
	resource := &Resource{Subject: object.Itself(), Basis: FromState}
	return &Change{Resource: resource, Before: v, After: v, Existence: Existing}
}

// child takes the same step in each of the trees.
func (v *jsonValue) child(step func(*document.Value) *document.Value) *jsonValue {
	child := *v
	child.data = step(v.data)
	child.unknown = step(v.unknown)
	child.written = func() *document.Value { return step(v.written()) }
	if !v.marks.IsTrue() { // a mark on a whole block holds for all in it
		child.marks = step(v.marks)
	}
	return &child
}

func (v *jsonValue) member(name string) *jsonValue {
	if v.isDescribed {
		name = fieldpath.Camel(name)
	}
	return v.child(func(tree *document.Value) *document.Value { return tree.Get(name) })
}

func (v *jsonValue) element(i int) *jsonValue {
	return v.child(func(tree *document.Value) *document.Value { return tree.Index(i) })
}

// checked returns the value with the fault that reading it finds, unless it has one already.
func (v *jsonValue) checked(read func(*input.Fields)) *jsonValue {
	if v.object == nil || v.fault != nil {
		return v
	}
	fields := v.object.Fields()
	read(fields)
	if fields.Err == nil || isBlank(fields.Err.At) {
		return v
	}
	result := *v
	result.fault = fields.Err
	return &result
}

// isBlank reports whether the value is the empty string, which some tools write for what is not set.
func isBlank(v *document.Value) bool { return v.Kind() == document.String && v.Text() == "" }

// isList is true of a nested block that was reached as an argument.
func (v *jsonValue) isList() bool {
	return v.data.Kind() == document.List || v.unknown.Kind() == document.List
}

func (v *jsonValue) Get(name string) Value {
	if v.isList() {
		return v.element(0).member(name)
	}
	return v.member(name)
}

func (v *jsonValue) Block(name string) Value {
	block := v.member(name)
	if block.data.Kind() == document.List || !block.IsSet() {
		block = block.element(0) // Terraform writes a block as a list of one object
	}
	return block.checked(func(read *input.Fields) { read.Holds(block.data, document.Mapping) })
}

func (v *jsonValue) Blocks(name string) []Value {
	list := v.member(name)
	if list.data.Kind() != document.List {
		return nil
	}
	written := list.written()
	byName := map[string]*document.Value{}
	for block := range written.Items() {
		byName[block.Get("name", "constant_value").Text()] = block
	}
	delete(byName, "")
	blocks := make([]Value, list.data.Len())
	for i := range blocks {
		block := list.element(i)
		expressions := byName[nameOf(block)]
		switch {
		case expressions != nil:
		case written.Len() == len(blocks):
			// A name from a variable is not in the configuration. Position will do, unless dynamic blocks shifted it.
			expressions = written.Index(i)
		default:
			expressions = missing
		}
		block.written = func() *document.Value { return expressions }
		blocks[i] = block
	}
	return blocks
}

func (v *jsonValue) Names() []string {
	if v.isList() {
		return v.element(0).Names()
	}
	var names []string
	for member := range v.data.Members() {
		names = append(names, member.Key())
	}
	for member := range v.unknown.Members() {
		if !v.data.Has(member.Key()) {
			names = append(names, member.Key())
		}
	}
	return names
}

func (v *jsonValue) Exists() bool             { return v.data.Exists() }
func (v *jsonValue) IsSet() bool              { return v.data.IsSet() && !isBlank(v.data) }
func (v *jsonValue) IsWritten() bool          { return v.written().Exists() }
func (v *jsonValue) Fault() *input.FieldError { return v.fault }
func (v *jsonValue) IsTrue() bool             { return v.data.IsTrue() }
func (v *jsonValue) Text() string             { return v.data.Text() }
func (v *jsonValue) Proto() *structpb.Value   { return v.data.Proto() }
func (v *jsonValue) Name() string             { return v.data.Path() }

func (v *jsonValue) IsSensitive() bool {
	isSecret := func(scalar *document.Value) bool { return v.secrets[scalar.Text()] }
	return anyTrue(v.marks) || len(v.secrets) > 0 && anyPart(v.data, isSecret)
}

func (v *jsonValue) Unknown() *eval.Cause {
	holdsMembers := v.unknown.Kind() == document.Mapping || v.unknown.Index(0).Kind() == document.Mapping
	if holdsMembers || !anyTrue(v.unknown) {
		return nil
	}
	return untilApply
}

func (v *jsonValue) As(t cty.Type) Value {
	return v.checked(func(read *input.Fields) {
		switch t {
		case cty.Bool:
			read.OptionalBool(v.data)
		case cty.String:
			read.Text(v.data)
		default:
			read.Texts(v.data)
		}
	})
}

func (v *jsonValue) Texts() []string {
	var texts []string
	for item := range v.data.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

func (v *jsonValue) Place(path string) input.Place {
	if v.isDescribed {
		path = fieldpath.Camel(path)
	}
	at := *v
	at.data = input.Follow(v.data, path)
	at.marks = marksAt(v.marks, path)
	place := v.object.Place(at.data)
	place.IsSensitive = at.data.Kind() != document.Mapping && at.IsSensitive()
	return place
}

// marksAt stops at a mark on a whole block, which holds for all in it.
func marksAt(marks *document.Value, path string) *document.Value {
	marks = input.Follow(marks, path)
	for outer := marks; outer != nil; outer = outer.Parent() {
		if outer.IsTrue() {
			return outer
		}
	}
	return marks
}

func childrenOf(v *document.Value) []*document.Value {
	return slices.AppendSeq(slices.Collect(v.Items()), v.Members())
}

// anyPart reports whether a value, or any value within it, passes a test.
func anyPart(v *document.Value, test func(*document.Value) bool) bool {
	return test(v) || slices.ContainsFunc(childrenOf(v), func(child *document.Value) bool { return anyPart(child, test) })
}

func anyTrue(v *document.Value) bool { return anyPart(v, (*document.Value).IsTrue) }

// addMarked adds to secrets the scalars of a value that its counterpart among the marks calls sensitive.
func addMarked(secrets map[string]bool, v, marks *document.Value) {
	switch {
	case marks.IsTrue():
		addAll(secrets, v)
	case marks.Exists():
		for member := range v.Members() {
			addMarked(secrets, member, marks.Get(member.Key()))
		}
		for i, item := range slices.Collect(v.Items()) {
			addMarked(secrets, item, marks.Index(i))
		}
	}
}

func addAll(secrets map[string]bool, v *document.Value) {
	if v.Text() != "" {
		secrets[v.Text()] = true
	}
	for _, child := range childrenOf(v) {
		addAll(secrets, child)
	}
}
