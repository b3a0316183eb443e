package testkit

import (
	"math/rand/v2"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// RequestMutator makes new requests by crossing those of the cases, which stay close enough to real ones to reach every
// branch.
type RequestMutator struct {
	*rand.Rand
	parents []proto.Message
	// seen holds the values that each field has in any case.
	seen map[protoreflect.FieldDescriptor][]protoreflect.Value
}

// NewRequestMutator is seeded, so a failure repeats.
func NewRequestMutator(t testing.TB, rpc string) *RequestMutator {
	t.Helper()
	m := &RequestMutator{
		Rand: rand.New(rand.NewPCG(1, 2)),
		seen: map[protoreflect.FieldDescriptor][]protoreflect.Value{},
	}
	for _, c := range Cases(t, rpc) {
		m.parents = append(m.parents, c.Message(t))
		m.collect(c.Message(t).ProtoReflect())
	}
	return m
}

func descends(field protoreflect.FieldDescriptor) bool {
	return field.Message() != nil && !field.IsMap() && !field.IsList()
}

func (m *RequestMutator) collect(message protoreflect.Message) {
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		if field := fields.Get(i); message.Has(field) {
			m.seen[field] = append(m.seen[field], message.Get(field))
			if descends(field) {
				m.collect(message.Get(field).Message())
			}
		}
	}
}

// Next returns a request that shares nothing with any other.
func (m *RequestMutator) Next() proto.Message {
	child := proto.Clone(m.parents[m.IntN(len(m.parents))])
	m.mutate(child.ProtoReflect())
	return proto.Clone(child)
}

func (m *RequestMutator) mutate(message protoreflect.Message) {
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		donors := m.seen[field]
		roll := m.IntN(100)
		switch {
		case roll < 3:
			message.Clear(field)
		case roll < 30 && field.IsMap() && len(donors) > 0:
			// A few members from another case, which mixes kubelet settings and annotations.
			donors[m.IntN(len(donors))].Map().Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
				if len(key.String())%3 != roll%3 {
					message.Mutable(field).Map().Set(key, value)
				}
				return true
			})
		case roll < 20 && len(donors) > 0:
			message.Set(field, donors[m.IntN(len(donors))])
		case descends(field) && message.Has(field):
			m.mutate(message.Mutable(field).Message())
		}
	}
}
