package testkit

import (
	"reflect"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Decisions are the five RPCs that a batch can hold.
var Decisions = []string{"ValidateNTH", "ComputeControlPlaneReplicas", "PlanEKSComputeConfigUpdate", "NormalizeKubeletConfig", "EvaluateMachineHealth"}

// Call makes an RPC by its name, on a client or straight on the service.
func Call(t testing.TB, target any, rpc string, request proto.Message) (proto.Message, error) {
	t.Helper()
	results := reflect.ValueOf(target).MethodByName(rpc).Call([]reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf(request)})
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	return results[0].Interface().(proto.Message), nil
}

// Replay runs every case through a client.
func Replay(t *testing.T, client pb.DecisionServiceClient) {
	t.Helper()
	for _, c := range Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			reply, err := Call(t, client, c.RPC, c.Message(t))
			if err != nil {
				c.Verify(t, CodeOf(err), []byte(err.Error()))
				return
			}
			c.Verify(t, "OK", JSON(t, reply))
		})
	}
}

// CodeOf names an error's status as the cases do.
func CodeOf(err error) string { return code.Code(int32(status.Code(err))).String() }

// Wrap makes a decision's request an item of a batch.
func Wrap(request proto.Message) *pb.DecisionRequest {
	item := &pb.DecisionRequest{}
	fields := item.ProtoReflect().Descriptor().Fields()
	for i := range fields.Len() {
		if fields.Get(i).Message() == request.ProtoReflect().Descriptor() {
			item.ProtoReflect().Set(fields.Get(i), protoreflect.ValueOfMessage(request.ProtoReflect()))
		}
	}
	return item
}

// TextFiles makes the files of a CheckRequest from pairs of a name and a text.
func TextFiles(namesAndTexts ...string) []*pb.InputFile {
	var files []*pb.InputFile
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = append(files, &pb.InputFile{Name: namesAndTexts[i], Content: &pb.InputFile_Data{Data: []byte(namesAndTexts[i+1])}})
	}
	return files
}
