package plumbline

// Requests from the objects that callers already hold. An object is anything that encoding/json
// can marshal (a typed Kubernetes object, an SDK's struct, a map), or JSON as []byte.

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// MachineRequest builds a request from a Gardener Machine, its Node, and the other Machines of its
// MachineDeployment. If the Node was looked up and does not exist, pass nil and set NodeMissing: a
// nil Node alone is refused, so that a failed lookup is never taken for a missing Node.
func MachineRequest(now time.Time, machine, node any, siblings ...any) (*pb.EvaluateMachineHealthRequest, error) {
	req := &pb.EvaluateMachineHealthRequest{Now: timestamppb.New(now)}
	var machineErr, nodeErr error
	req.Machine, machineErr = convert[pb.McmMachine]("machine", machine)
	req.Node, nodeErr = convert[pb.McmNode]("node", node)
	if err := errors.Join(machineErr, nodeErr); err != nil {
		return nil, err
	}
	if req.GetNode() != nil && req.GetNode().GetMetadata().GetName() == "" {
		// client-go returns an empty object beside an error, and a Node without conditions is unhealthy.
		return nil, errors.New("plumbline: node has no metadata.name, so it is not a Node that was found")
	}
	for _, object := range siblings {
		sibling, err := convert[pb.McmMachine]("sibling", object)
		if err != nil {
			return nil, err
		}
		if sibling == nil {
			return nil, errors.New("plumbline: a sibling is nil")
		}
		status := sibling.GetStatus().GetCurrentStatus()
		req.Siblings = append(req.Siblings, &pb.McmSibling{
			Name:               sibling.GetMetadata().GetName(),
			Phase:              status.GetPhase(),
			PreserveExpiryTime: status.GetPreserveExpiryTime(),
		})
	}
	return req, nil
}

// MaintenanceRequest is MachineRequest for a caller that wants a maintenance plan, on which siblings have no bearing.
func MaintenanceRequest(
	method pb.MaintenanceMethod, now time.Time, machine, node any,
) (*pb.EvaluateMachineHealthRequest, error) {
	req, err := MachineRequest(now, machine, node)
	if err != nil {
		return nil, err
	}
	req.MaintenanceMethod = method
	return req, nil
}

// EKSRequest builds a request from the output of DescribeCluster, or the cluster in it, and the settings wanted.
func EKSRequest(description any, desired *pb.EKSClusterConfig) (*pb.PlanEKSComputeConfigUpdateRequest, error) {
	cluster, err := plain("description", description)
	if err != nil {
		return nil, err
	}
	if inner, wrapped := member(cluster, "cluster").(map[string]any); wrapped {
		cluster = inner
	}
	name, _ := member(cluster, "name").(string)
	if name == "" {
		return nil, errors.New("plumbline: description has no cluster name, so it is not the output of DescribeCluster")
	}
	current, err := convert[pb.EKSClusterConfig]("description", cluster)
	if err != nil {
		return nil, err
	}
	return &pb.PlanEKSComputeConfigUpdateRequest{Name: name, Current: current, Desired: desired}, nil
}

// KubeletRequest builds a request from kubelet blocks in any spelling. Either may be nil, or a
// whole node pool, of which only the kubelet configuration is kept.
func KubeletRequest(desired, observed any) (*pb.NormalizeKubeletConfigRequest, error) {
	wanted, desiredErr := kubeletBlock("desired", desired)
	found, observedErr := kubeletBlock("observed", observed)
	if err := errors.Join(desiredErr, observedErr); err != nil {
		return nil, err
	}
	return &pb.NormalizeKubeletConfigRequest{Desired: wanted, Observed: found}, nil
}

func kubeletBlock(what string, object any) (*structpb.Struct, error) {
	block, err := plain(what, object)
	if block == nil {
		return nil, err
	}
	return structpb.NewStruct(onlyKubelet(block))
}

// onlyKubelet returns a node pool with nothing but its kubelet configuration, since its metadata can hold secrets.
func onlyKubelet(object map[string]any) map[string]any {
	for _, wrapper := range []string{"config", "nodeconfig", "kubeletconfig", "nodekubeletconfig"} {
		for key, value := range object {
			if fold(key) != wrapper {
				continue
			}
			if list, ok := value.([]any); ok && len(list) == 1 {
				value = list[0]
			}
			if config, ok := value.(map[string]any); ok && !strings.Contains(wrapper, "kubelet") {
				value = map[string]any{"kubeletConfig": member(config, "kubeletconfig")}
			}
			return map[string]any{key: value}
		}
	}
	return object
}

// DisruptionRequest builds a request from a manifest, or a Terraform resource's values, before and after a change.
// A side that does not exist is nil. Both are sent whole, since any field may matter.
func DisruptionRequest(kind string, before, after any) (*pb.PlanDisruptionRequest, error) {
	former, beforeErr := wholeObject("before", before)
	wanted, afterErr := wholeObject("after", after)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return nil, err
	}
	return &pb.PlanDisruptionRequest{Kind: kind, Before: former, After: wanted}, nil
}

func wholeObject(what string, object any) (*structpb.Struct, error) {
	members, err := plain(what, object)
	if members == nil {
		return nil, err
	}
	return structpb.NewStruct(members)
}

// plain returns the members of an object's JSON. It returns nil for nil, also a typed one.
func plain(what string, object any) (map[string]any, error) {
	var members map[string]any
	data, err := toJSON(object)
	if err == nil {
		err = json.Unmarshal(data, &members)
	}
	if err != nil {
		return nil, fmt.Errorf("plumbline: %s is not a JSON object", what)
	}
	return members, nil
}

func toJSON(object any) ([]byte, error) {
	switch object := object.(type) {
	case []byte:
		return object, nil
	case proto.Message:
		if !object.ProtoReflect().IsValid() {
			return []byte("null"), nil
		}
		return protojson.Marshal(object)
	default:
		return json.Marshal(object)
	}
}

// convert makes a message from the members of an object that the message has. It returns nil for nil.
func convert[M any, P interface {
	*M
	proto.Message
}](what string, object any) (P, error) {
	members, err := plain(what, object)
	if members == nil {
		return nil, err
	}
	message := P(new(M))
	descriptor := message.ProtoReflect().Descriptor()
	data, err := json.Marshal(prune(members, descriptor))
	if err == nil {
		err = protojson.Unmarshal(data, message)
	}
	if err != nil {
		return nil, fmt.Errorf("plumbline: %s has a value of the wrong type for a %s", what, descriptor.Name())
	}
	return message, nil
}

// fold returns a key without letter case and underscores.
// It lets computeConfig match an SDK's ComputeConfig, which must never be dropped and so read as off.
func fold(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// member returns the value whose key folds to the given one; nil if there is none.
func member(object map[string]any, foldedKey string) any {
	for key, value := range object {
		if fold(key) == foldedKey {
			return value
		}
	}
	return nil
}

// lastApplied is kubectl's annotation that repeats the whole object, secrets included.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// prune keeps the members that the message has.
func prune(object map[string]any, message protoreflect.MessageDescriptor) map[string]any {
	kept := map[string]any{}
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if value := member(object, fold(field.JSONName())); value != nil {
			kept[field.JSONName()] = pruneValue(value, field)
		}
	}
	return kept
}

func pruneValue(value any, field protoreflect.FieldDescriptor) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = pruneValue(value[i], field)
		}
	case map[string]any:
		if field.IsMap() {
			delete(value, lastApplied)
			for key, text := range value {
				if boolean, ok := text.(bool); ok { // what YAML makes of an unquoted true
					value[key] = strconv.FormatBool(boolean)
				}
			}
		} else if field.Message() != nil && field.Message().FullName() != "google.protobuf.Timestamp" {
			return prune(value, field.Message())
		}
	case bool:
		if field.Kind() == protoreflect.StringKind { // a condition's unquoted True
			return map[bool]string{true: "True", false: "False"}[value]
		}
	}
	return value
}
