package document

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// Value is a node together with the way to it. It may be Missing, and then still has a path, and
// the position of the nearest thing that is there.
type Value struct {
	node   *node
	source *Source
	parent *Value // nil for a root
	key    string
	index  int // of a list's element; negative for a mapping's member
	// inShared and inRepeated are true if a value on the way is shared, or has a repeated key.
	inShared, inRepeated bool
	duplicatesTaken      bool
	// duplicates, of a root, are the repeated keys that were read below it, until they are taken.
	duplicates map[*node]*Value
}

func (v *Value) child(n *node, key string, index int) *Value {
	return &Value{
		node: n, source: v.source, parent: v, key: key, index: index,
		inShared: v.IsShared(), inRepeated: v.IsRepeated(),
	}
}

// Kind is the value's type.
func (v *Value) Kind() Kind {
	if v.node == nil {
		return Missing
	}
	return v.node.kind
}

// Exists reports whether the value is there, even if it is null.
func (v *Value) Exists() bool { return v.node != nil }

// IsSet reports whether the value is there and not null.
func (v *Value) IsSet() bool { return v.Kind() > Null }

// Key is the key under which a mapping's member stands.
func (v *Value) Key() string { return v.key }

func (v *Value) children() []node {
	if v.node == nil {
		return nil
	}
	if v.source.json != nil {
		return v.source.expand(v.node)
	}
	return v.node.children
}

// Len is the number of a list's elements or a mapping's members.
func (v *Value) Len() int { return len(v.children()) }

func (v *Value) find(key string) *node {
	if v.Kind() != Mapping {
		return nil
	}
	members := v.children()
	if len(members) > largestSearched {
		return v.source.indexOf(members)[key]
	}
	for i := range members {
		if members[i].key == key {
			return &members[i]
		}
	}
	return nil
}

// largestSearched is the size of mapping up to which a search beats an index.
const largestSearched = 128

func (s *Source) indexOf(members []node) map[string]*node {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := s.indexes[&members[0]]
	if index == nil {
		index = make(map[string]*node, len(members))
		for i := range members {
			index[members[i].key] = &members[i]
		}
		s.indexes[&members[0]] = index
	}
	return index
}

// Has reports whether a mapping has the key. That does not count as reading it.
func (v *Value) Has(key string) bool { return v.find(key) != nil }

// Get follows keys through mappings.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		v = v.child(v.find(key), key, -1)
		v.MarkRead()
	}
	return v
}

// Index returns a list's element.
func (v *Value) Index(i int) *Value {
	if v.Kind() == List && i < v.Len() {
		return v.child(&v.children()[i], "", i)
	}
	return v.child(nil, "", i)
}

// Items yields a list's elements, and nothing for any other value.
func (v *Value) Items() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for i := 0; v.Kind() == List && i < v.Len(); i++ {
			if !yield(v.Index(i)) {
				return
			}
		}
	}
}

// Members yields a mapping's members, and nothing for any other value. It marks none as read.
func (v *Value) Members() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		if v.Kind() != Mapping {
			return
		}
		members := v.children()
		for i := range members {
			if !yield(v.child(&members[i], members[i].key, -1)) {
				return
			}
		}
	}
}

// AsRoot returns the same value with paths that start at it.
func (v *Value) AsRoot() *Value {
	return &Value{node: v.node, source: v.source, inShared: v.inShared, inRepeated: v.inRepeated}
}

// Parent is the mapping or list that holds the value; nil for a root.
func (v *Value) Parent() *Value { return v.parent }

// MarkRead notes that the member's value matters, so that TakeDuplicates reports it if its key is repeated.
func (v *Value) MarkRead() {
	if v.node == nil || !v.node.repeated {
		return
	}
	root := v
	for root.parent != nil {
		root = root.parent
	}
	if root.duplicatesTaken {
		return
	}
	if root.duplicates == nil {
		root.duplicates = map[*node]*Value{}
	}
	if root.duplicates[v.node] == nil {
		root.duplicates[v.node] = v
	}
}

// TakeDuplicates returns the repeated keys that were read below a root, in the file's order. From then on, reading
// notes nothing.
func (v *Value) TakeDuplicates() []*Value {
	duplicates := v.duplicates
	v.duplicates = nil
	v.duplicatesTaken = true
	return slices.SortedFunc(maps.Values(duplicates), func(a, b *Value) int {
		return cmp.Or(cmp.Compare(a.node.keyAt, b.node.keyAt), cmp.Compare(a.Path(), b.Path()))
	})
}

// Path is the way from the root, as the document spells it.
func (v *Value) Path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.index >= 0:
		return fieldpath.Index(v.parent.Path(), v.index)
	default:
		return fieldpath.Key(v.parent.Path(), v.key)
	}
}

// Position is that of the value's key, or of the nearest one on its path that exists.
func (v *Value) Position() Position {
	for v.node == nil {
		v = v.parent
	}
	if v.source.json != nil {
		return v.source.position(int(v.node.keyAt))
	}
	return v.node.keyAt.inYAML()
}

// Obstacle explains a Missing value whose path runs into something of the wrong kind, as `spec: 5`
// is for spec.role. It returns that thing and the kind that the path needs, or nil.
func (v *Value) Obstacle() (*Value, Kind) {
	for ; v.node == nil; v = v.parent {
		needed := Mapping
		if v.index >= 0 {
			needed = List
		}
		if v.parent.IsSet() && v.parent.Kind() != needed {
			return v.parent, needed
		}
	}
	return nil, Missing
}
