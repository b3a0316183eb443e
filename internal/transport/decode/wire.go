package decode

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	// deepestMessage is where protobuf's own decoder gives up.
	deepestMessage = 10_000
	// A scalar takes a fraction of a message's memory.
	scalarsPerValue = 4
)

// Wire fills the request from protobuf's wire format.
func Wire(data []byte, request proto.Message, limits limit.Limits) error {
	descriptor := request.ProtoReflect().Descriptor()
	// Shorter bodies can neither hold many values nor nest deeply enough to fail the decoder.
	if limit.Size(len(data)) > 16*limit.KiB {
		var shape wireShape
		shape.add(data, descriptor, 1)
		if shape.tooDeep {
			return limit.TooDeep(limits.Nesting)
		}
		if err := limits.Values.Take(shape.messages + shape.scalars/scalarsPerValue); err != nil {
			return err
		}
	}
	if err := proto.Unmarshal(data, request); err != nil {
		return rule.Refuse("", "the request is not a valid "+string(descriptor.Name())+"; its strings must be UTF-8")
	}
	return nil
}

// wireShape is how much a message in the wire format holds.
type wireShape struct {
	messages, scalars int
	tooDeep           bool
}

func (s *wireShape) add(data []byte, of protoreflect.MessageDescriptor, depth int) {
	s.messages++
	s.tooDeep = depth >= deepestMessage
	for len(data) > 0 && !s.tooDeep {
		number, wireType, length := protowire.ConsumeField(data)
		if length < 0 {
			return // the decoder will say so
		}
		field := of.Fields().ByNumber(number)
		if field != nil && field.Message() != nil && wireType == protowire.BytesType {
			_, _, tagLength := protowire.ConsumeTag(data)
			inner, _ := protowire.ConsumeBytes(data[tagLength:])
			s.add(inner, field.Message(), depth+1)
		} else {
			s.scalars++
		}
		data = data[length:]
	}
}
