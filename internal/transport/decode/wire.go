package decode

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// A scalar takes a fraction of a message's memory.
const scalarsPerValue = 4

// deepestMessage is the depth of messages past which a request surely passes the limit on nesting. The decoder stops
// there, since its own limit allows megabytes of stack.
func deepestMessage(limits limit.Limits) int {
	const messagesPerLevel = 3 // a Struct, an entry of its map and a Value
	const decodersLimit = 10_000
	return min(messagesPerLevel*(min(limits.Nesting, decodersLimit)+envelopeDepth), decodersLimit)
}

// Wire fills the request from protobuf's wire format.
func Wire(data []byte, request proto.Message, limits limit.Limits) error {
	descriptor := request.ProtoReflect().Descriptor()
	deepest := deepestMessage(limits)
	if limit.Size(len(data)) > 16*limit.KiB { // a shorter body cannot hold many values
		shape := measureWire(data, descriptor, deepest)
		if shape.tooDeep {
			return limit.TooDeep(limits.Nesting)
		}
		if err := limits.Values.Take(shape.messages + shape.scalars/scalarsPerValue); err != nil {
			return err
		}
	}
	err := proto.UnmarshalOptions{RecursionLimit: deepest}.Unmarshal(data, request)
	switch {
	case err == nil:
		return nil
	case measureWire(data, descriptor, deepest).tooDeep:
		return limit.TooDeep(limits.Nesting)
	default:
		return rule.Refuse("", "the request is not a valid "+string(descriptor.Name())+"; its strings must be UTF-8")
	}
}

// wireShape is how much a message in the wire format holds.
type wireShape struct {
	messages, scalars int
	tooDeep           bool
}

func measureWire(data []byte, of protoreflect.MessageDescriptor, deepest int) wireShape {
	var shape wireShape
	shape.add(data, of, deepest)
	return shape
}

func (s *wireShape) add(data []byte, of protoreflect.MessageDescriptor, levelsLeft int) {
	s.messages++
	s.tooDeep = levelsLeft <= 1
	for len(data) > 0 && !s.tooDeep {
		number, wireType, length := protowire.ConsumeField(data)
		if length < 0 {
			return // the decoder will say so
		}
		field := of.Fields().ByNumber(number)
		if field != nil && field.Message() != nil && wireType == protowire.BytesType {
			_, _, tagLength := protowire.ConsumeTag(data)
			inner, _ := protowire.ConsumeBytes(data[tagLength:])
			s.add(inner, field.Message(), levelsLeft-1)
		} else {
			s.scalars++
		}
		data = data[length:]
	}
}
