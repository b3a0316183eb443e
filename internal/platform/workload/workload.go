// Package workload estimates the memory that a request will take, before it is taken. Size alone
// is no guide: two bytes on the wire can become a hundred in memory, and then earn a finding.
package workload

import (
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

const (
	// Finding is the cost of one finding, in memory and again in the encoded reply.
	Finding = 2 * limit.KiB

	message = limit.Size(256)
	scalar  = limit.Size(48)
	// usual is how many groups or settings a decision may have before they are worth counting.
	usual = 64
	// deepestMessage is where protobuf's own decoder gives up.
	deepestMessage = 10_000
)

// JSON is the cost of decoding a request from JSON, and whether it passes the limit on nesting.
func JSON(data []byte, maxDepth int) (cost limit.Size, tooDeep bool) {
	shape := document.MeasureJSON(data, maxDepth)
	return limit.Size(shape.Containers+shape.Commas) * message, shape.TooDeepAt >= 0
}

// Wire is the cost of decoding a request from protobuf's wire format, and whether it nests too deeply to decode at all.
func Wire(data []byte, of protoreflect.MessageDescriptor) (cost limit.Size, tooDeep bool) {
	return wire(data, of, 1)
}

func wire(data []byte, of protoreflect.MessageDescriptor, depth int) (cost limit.Size, tooDeep bool) {
	if depth >= deepestMessage {
		return 0, true
	}
	for len(data) > 0 && !tooDeep {
		number, wireType, length := protowire.ConsumeField(data)
		if length < 0 {
			break // the decoder will say so
		}
		cost += scalar
		if field := of.Fields().ByNumber(number); field != nil && field.Message() != nil && wireType == protowire.BytesType {
			_, _, tagLength := protowire.ConsumeTag(data)
			inner, _ := protowire.ConsumeBytes(data[tagLength:])
			var innerCost limit.Size
			innerCost, tooDeep = wire(inner, field.Message(), depth+1)
			cost += message - scalar + innerCost
		}
		data = data[length:]
	}
	return cost, tooDeep
}

func countAboveAllowance(count int) limit.Size { return limit.Size(max(count-usual, 0)) }

// Replicas is the cost of deciding: each group, and each piece of the filter, may earn a finding.
func Replicas(req *pb.ComputeControlPlaneReplicasRequest) limit.Size {
	pieces := 0
	for _, values := range [][]string{req.GetFilter().GetInstanceGroups(), req.GetFilter().GetInstanceGroupRoles()} {
		for _, value := range values {
			pieces += 1 + strings.Count(value, ",")
		}
	}
	return countAboveAllowance(len(req.GetInstanceGroups())+2*pieces)*Finding + countAboveAllowance(len(req.GetEtcdMemberGroups()))*message
}

// Kubelet is the cost of deciding, and the depth of the deepest document. Those documents are the
// only parts of the contract that can nest without end.
func Kubelet(req *pb.NormalizeKubeletConfigRequest) (cost limit.Size, depth int) {
	var s structure
	for _, doc := range [...]*structpb.Struct{req.GetDesired(), req.GetModuleInputs(), req.GetObserved(), req.GetState()} {
		s.addObject(doc, 1)
	}
	return countAboveAllowance(s.members)*Finding + countAboveAllowance(s.items)*2*message, s.depth
}

type structure struct{ members, items, depth int }

func (s *structure) addObject(object *structpb.Struct, level int) {
	s.members, s.depth = s.members+len(object.GetFields()), max(s.depth, level)
	for _, member := range object.GetFields() {
		s.add(member, level+1)
	}
}

func (s *structure) add(v *structpb.Value, level int) {
	if level > deepestMessage { // a caller in the same process can build a cycle
		return
	}
	switch given := v.GetKind().(type) {
	case *structpb.Value_StructValue:
		s.addObject(given.StructValue, level)
	case *structpb.Value_ListValue:
		s.items, s.depth = s.items+len(given.ListValue.GetValues()), max(s.depth, level)
		for _, item := range given.ListValue.GetValues() {
			s.add(item, level+1)
		}
	case *structpb.Value_StringValue:
		s.items += strings.Count(given.StringValue, ",") // a set may be written as one string
	}
}
