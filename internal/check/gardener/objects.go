package gardener

// Machines and their Nodes, as kubectl prints them.

import (
	"cmp"
	"path"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

type machineObject struct {
	*input.Object
	err                           *input.FieldError
	message                       *pb.McmMachine
	namespace, nodeName, instance string
	node                          *nodeObject // nil if none matches
	siblings                      []*pb.McmSibling
}

type nodeObject struct {
	*input.Object
	err      *input.FieldError
	message  *pb.McmNode
	instance string
	matched  bool
}

func (m *machineObject) name() string { return m.message.GetMetadata().GetName() }
func (n *nodeObject) name() string    { return n.message.GetMetadata().GetName() }

// instanceOf is the part of a providerID that a Machine and its Node spell alike. That is the end: on AWS a Machine's has the
// region where its Node's has the zone. On GCE the end is only the Node's name, so the project goes with it.
func instanceOf(o *document.Value) string {
	id := o.Get("spec", "providerID").Text()
	switch rest, isGCE := strings.CutPrefix(id, "gce:"); {
	case id == "":
		return ""
	case isGCE:
		project, _, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
		return project + ":" + path.Base(id)
	default:
		return path.Base(id)
	}
}

func readMachine(o *input.Object) *machineObject {
	read, spec, status := o.FieldsOfKind("Machine"), o.Get("spec"), o.Get("status", "currentStatus")
	message := &pb.McmMachine{
		Metadata: readMetadata(read, o.Get("metadata")),
		Spec: &pb.McmMachineSpec{
			HealthTimeout:        read.Text(spec.Get("healthTimeout")),
			CreationTimeout:      read.Text(spec.Get("creationTimeout")),
			InPlaceUpdateTimeout: read.Text(spec.Get("inPlaceUpdateTimeout")),
			DrainTimeout:         read.Text(spec.Get("drainTimeout")),
			DisableHealthTimeout: read.IsTrue(spec.Get("disableHealthTimeout")),
		},
		Status: &pb.McmMachineStatus{CurrentStatus: &pb.McmCurrentStatus{
			Phase:              read.Text(status.Get("phase")),
			LastUpdateTime:     read.Timestamp(status.Get("lastUpdateTime")),
			PreserveExpiryTime: read.Timestamp(status.Get("preserveExpiryTime")),
		}},
	}
	if conditions := spec.Get("nodeConditions"); conditions.IsSet() {
		message.Spec.NodeConditions = new(read.Text(conditions))
	}
	if annotations := readKeys(read, spec.Get("nodeTemplate", "metadata", "annotations")); annotations != nil {
		message.Spec.NodeTemplate = &pb.McmNodeTemplate{Metadata: &pb.McmMetadata{Annotations: annotations}}
	}
	m := &machineObject{Object: o, message: message, namespace: read.Text(o.Get("metadata", "namespace"))}
	// the latter before MCM 0.48.0
	m.nodeName = cmp.Or(message.GetMetadata().GetLabels()[machine.NodeLabel], read.Text(o.Get("status", "node")))
	m.instance, m.err = instanceOf(o.Value), read.Err
	return m
}

func readNode(o *input.Object) *nodeObject {
	read := o.FieldsOfKind("Node")
	message := &pb.McmNode{Metadata: readMetadata(read, o.Get("metadata")), Spec: &pb.McmNodeSpec{}, Status: &pb.McmNodeStatus{}}
	for taint := range read.Items(o.Get("spec", "taints")) {
		message.Spec.Taints = append(message.Spec.Taints, &pb.McmTaint{Key: read.Text(taint.Get("key")), Effect: read.Text(taint.Get("effect"))})
	}
	for condition := range read.Items(o.Get("status", "conditions")) {
		if read.Text(condition.Get("type")) == "" {
			read.Fail(condition.Get("type"), "is required")
		}
		message.Status.Conditions = append(message.Status.Conditions,
			&pb.McmNodeCondition{Type: read.Text(condition.Get("type")), Status: conditionStatus(read, condition.Get("status"))})
	}
	return &nodeObject{Object: o, err: read.Err, message: message, instance: instanceOf(o.Value)}
}

// conditionStatus undoes what converters make of an unquoted True: as "true", a ready Node would be replaced.
func conditionStatus(read *input.Fields, status *document.Value) string {
	switch {
	case status.Kind() != document.Bool:
		return read.Text(status)
	case status.IsTrue():
		return "True"
	default:
		return "False"
	}
}

func readMetadata(read *input.Fields, metadata *document.Value) *pb.McmMetadata {
	return &pb.McmMetadata{
		Name:              read.Text(metadata.Get("name")),
		Namespace:         read.Text(metadata.Get("namespace")),
		Labels:            readKeys(read, metadata.Get("labels")),
		Annotations:       readKeys(read, metadata.Get("annotations")),
		CreationTimestamp: read.Timestamp(metadata.Get("creationTimestamp")),
		DeletionTimestamp: read.Timestamp(metadata.Get("deletionTimestamp")),
	}
}

// readKeys copies the labels or annotations that can bear on the decision.
func readKeys(read *input.Fields, v *document.Value) map[string]string {
	var keys map[string]string
	read.Holds(v, document.Mapping)
	for member := range v.Members() {
		if !machine.ReadsKey(member.Key()) {
			continue
		}
		member.MarkRead()
		if !member.IsSet() {
			continue
		}
		if keys == nil {
			keys = map[string]string{}
		}
		keys[member.Key()] = read.Text(member)
	}
	return keys
}
