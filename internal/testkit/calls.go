package testkit

import (
	"errors"
	"reflect"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Decisions are the six RPCs that a batch can hold.
var Decisions = []string{
	"ValidateNTH",
	"ComputeControlPlaneReplicas",
	"PlanEKSComputeConfigUpdate",
	"NormalizeKubeletConfig",
	"EvaluateMachineHealth",
	"PlanDisruption",
}

// Routes are the HTTP routes that take a body, by RPC.
var Routes = map[string]string{
	"ValidateNTH":                 "/v1/nth:validate",
	"ComputeControlPlaneReplicas": "/v1/control-plane-replicas:compute",
	"PlanEKSComputeConfigUpdate":  "/v1/eks-compute-config:plan",
	"NormalizeKubeletConfig":      "/v1/kubelet-config:normalize",
	"EvaluateMachineHealth":       "/v1/machine-health:evaluate",
	"PlanDisruption":              "/v1/disruption:plan",
	"BatchDecide":                 "/v1/decisions:batch",
	"Check":                       "/v1/files:check",
	"PlanUpgrade":                 "/v1/upgrade:plan",
	"ListNeededFiles":             "/v1/needed-files:list",
}

// Call makes an RPC by its name, on a client or straight on the service.
func Call(t testing.TB, target any, rpc string, request proto.Message) (proto.Message, error) {
	t.Helper()
	arguments := []reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf(request)}
	results := reflect.ValueOf(target).MethodByName(rpc).Call(arguments)
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	return results[0].Interface().(proto.Message), nil
}

// Replay runs every case through a client.
func Replay(t *testing.T, client pb.DecisionServiceClient) {
	for _, c := range Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			reply, err := Call(t, client, c.RPC, c.Message(t))
			c.VerifyResult(t, reply, err)
		})
	}
}

// ReplayFunc runs the cases of one RPC through the function that answers it.
func ReplayFunc[Request, Reply proto.Message](t *testing.T, rpc string, decide func(Request) (Reply, error)) {
	for _, c := range Cases(t, rpc) {
		t.Run(c.Name, func(t *testing.T) {
			reply, err := decide(c.Message(t).(Request))
			c.VerifyResult(t, reply, err)
		})
	}
}

// ReplayDecision runs the cases of one RPC through a decision, and puts its findings into its response.
func ReplayDecision[Request, Reply proto.Message](
	t *testing.T, rpc string, decide func(Request) (Reply, rule.Findings, error),
) {
	ReplayFunc(t, rpc, func(request Request) (Reply, error) {
		reply, findings, err := decide(request)
		if err != nil {
			return reply, err
		}
		message := reply.ProtoReflect()
		list := message.Mutable(message.Descriptor().Fields().ByName("findings")).List()
		for _, f := range findings.Protos() {
			list.Append(protoreflect.ValueOfMessage(f.ProtoReflect()))
		}
		return reply, nil
	})
}

// VerifyResult holds what a call returned to the case.
func (c Case) VerifyResult(t testing.TB, reply proto.Message, err error) {
	t.Helper()
	if err != nil {
		c.Verify(t, CodeOf(err), []byte(err.Error()))
		return
	}
	c.Verify(t, "OK", JSON(t, reply))
}

// NewMessage returns an empty message of the contract, by its name.
func NewMessage(t testing.TB, name string) proto.Message {
	messageType, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName("plumbline.v1." + name))
	Must(t, err)
	return messageType.New().Interface()
}

// JSON is a message as the server writes it.
func JSON(t testing.TB, message proto.Message) []byte {
	t.Helper()
	data, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
	Must(t, err)
	return data
}

// CodeOf names an error's status as the cases do.
func CodeOf(err error) string {
	if _, refused := errors.AsType[*rule.Refusal](err); refused {
		return code.Code_INVALID_ARGUMENT.String()
	}
	return code.Code(int32(status.Code(err))).String()
}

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
		content := &pb.InputFile_Data{Data: []byte(namesAndTexts[i+1])}
		files = append(files, &pb.InputFile{Name: namesAndTexts[i], Content: content})
	}
	return files
}
