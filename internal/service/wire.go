package service

// A reply in protobuf's wire format, for which each message is sized only once.

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

var (
	// sizedBefore is for a message that has not changed since proto.Size measured it.
	sizedBefore    = proto.MarshalOptions{UseCachedSize: true}
	decisionsField = (&pb.BatchDecideResponse{}).ProtoReflect().Descriptor().Fields().ByName("decisions").Number()
)

// Measured is a reply with its size in the wire format. Nothing may change the reply any more.
type Measured struct {
	Reply proto.Message
	Size  int
}

// Measure takes a reply as the service gave it. BatchDecide has sized each of its decisions already, to stop at the
// limit on a reply, so those sizes are only added up.
func Measure(reply proto.Message) Measured {
	batch, isBatch := reply.(*pb.BatchDecideResponse)
	if !isBatch {
		return Measured{Reply: reply, Size: proto.Size(reply)}
	}
	size := 0
	for _, decision := range batch.GetDecisions() {
		size += protowire.SizeTag(decisionsField) + protowire.SizeBytes(sizedBefore.Size(decision))
	}
	return Measured{Reply: reply, Size: size}
}

// Marshal returns the reply in the wire format.
func (m Measured) Marshal() (encoded []byte, err error) {
	batch, isBatch := m.Reply.(*pb.BatchDecideResponse)
	if !isBatch {
		return sizedBefore.Marshal(m.Reply)
	}
	encoded = make([]byte, 0, m.Size)
	for _, decision := range batch.GetDecisions() {
		encoded = protowire.AppendTag(encoded, decisionsField, protowire.BytesType)
		encoded = protowire.AppendVarint(encoded, uint64(sizedBefore.Size(decision)))
		encoded, err = sizedBefore.MarshalAppend(encoded, decision)
		if err != nil {
			return nil, err
		}
	}
	return encoded, nil
}
