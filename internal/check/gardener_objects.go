package check

// Gardener Machines and their Nodes, as kubectl prints them.

import (
	"cmp"
	"path"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

type machineObject struct {
	*object
	flaw                *flaw
	message             *pb.McmMachine
	namespace, nodeName string
	node                *nodeObject // nil if none matches
}

type nodeObject struct {
	*object
	flaw    *flaw
	message *pb.McmNode
	matched bool
}

func (m *machineObject) name() string { return m.message.GetMetadata().GetName() }
func (n *nodeObject) name() string    { return n.message.GetMetadata().GetName() }

// instanceOf is the end of a providerID. On AWS a Machine's has the region where its Node's has the zone.
func instanceOf(o *object) string {
	if id := o.Get("spec", "providerID").Text(); id != "" {
		return path.Base(id)
	}
	return ""
}

func readMachine(o *object) *machineObject {
	read, spec, status := o.fields(), o.Get("spec"), o.Get("status", "currentStatus")
	message := &pb.McmMachine{
		Metadata: readMetadata(read, o.Get("metadata")),
		Spec: &pb.McmMachineSpec{
			HealthTimeout:        read.text(spec.Get("healthTimeout")),
			CreationTimeout:      read.text(spec.Get("creationTimeout")),
			InPlaceUpdateTimeout: read.text(spec.Get("inPlaceUpdateTimeout")),
			DisableHealthTimeout: read.isTrue(spec.Get("disableHealthTimeout")),
		},
		Status: &pb.McmMachineStatus{CurrentStatus: &pb.McmCurrentStatus{
			Phase:              read.text(status.Get("phase")),
			LastUpdateTime:     read.timestamp(status.Get("lastUpdateTime")),
			PreserveExpiryTime: read.timestamp(status.Get("preserveExpiryTime")),
		}},
	}
	if conditions := spec.Get("nodeConditions"); conditions.IsSet() {
		message.Spec.NodeConditions = new(read.text(conditions))
	}
	if annotations := readKeys(read, spec.Get("nodeTemplate", "metadata", "annotations")); annotations != nil {
		message.Spec.NodeTemplate = &pb.McmNodeTemplate{Metadata: &pb.McmMetadata{Annotations: annotations}}
	}
	m := &machineObject{object: o, message: message, namespace: read.text(o.Get("metadata", "namespace"))}
	m.nodeName = cmp.Or(message.GetMetadata().GetLabels()[machine.NodeLabel], read.text(o.Get("status", "node"))) // the latter before MCM 0.48.0
	m.flaw = read.flaw
	return m
}

func readNode(o *object) *nodeObject {
	read := o.fields()
	message := &pb.McmNode{Metadata: readMetadata(read, o.Get("metadata")), Spec: &pb.McmNodeSpec{}, Status: &pb.McmNodeStatus{}}
	for taint := range read.items(o.Get("spec", "taints")) {
		message.Spec.Taints = append(message.Spec.Taints, &pb.McmTaint{Key: read.text(taint.Get("key")), Effect: read.text(taint.Get("effect"))})
	}
	for condition := range read.items(o.Get("status", "conditions")) {
		message.Status.Conditions = append(message.Status.Conditions,
			&pb.McmNodeCondition{Type: read.text(condition.Get("type")), Status: conditionStatus(read, condition.Get("status"))})
	}
	return &nodeObject{object: o, flaw: read.flaw, message: message}
}

// conditionStatus undoes what converters make of an unquoted True: as "true", a ready Node would be replaced.
func conditionStatus(read *fields, status *document.Value) string {
	switch {
	case status.Kind() != document.Bool:
		return read.text(status)
	case status.IsTrue():
		return "True"
	default:
		return "False"
	}
}

func readMetadata(read *fields, metadata *document.Value) *pb.McmMetadata {
	return &pb.McmMetadata{
		Name:              read.text(metadata.Get("name")),
		Labels:            readKeys(read, metadata.Get("labels")),
		Annotations:       readKeys(read, metadata.Get("annotations")),
		CreationTimestamp: read.timestamp(metadata.Get("creationTimestamp")),
		DeletionTimestamp: read.timestamp(metadata.Get("deletionTimestamp")),
	}
}

// readKeys copies the labels or annotations that can bear on the decision.
func readKeys(read *fields, v *document.Value) map[string]string {
	var keys map[string]string
	read.holds(v, document.Mapping)
	for member := range v.Members() {
		if !machine.ReadsKey(member.Key()) {
			continue
		}
		if member.MarkRead(); !member.IsSet() {
			continue
		}
		if keys == nil {
			keys = map[string]string{}
		}
		keys[member.Key()] = read.text(member)
	}
	return keys
}
