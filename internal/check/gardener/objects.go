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
	"github.com/plumbline-k8s/plumbline/internal/release"
)

type machineObject struct {
	*input.Object
	message *pb.McmMachine
	// err is the first field that could not be read.
	err      *input.FieldError
	shoot    shootID
	nodeName string
	vm       string
	// node is nil if none matches.
	node     *nodeObject
	siblings []*pb.McmSibling
	// These come from its Shoot and its MachineDeployment, if those were given.
	gardener        release.Version
	autoPreserveMax int32
}

type nodeObject struct {
	*input.Object
	message *pb.McmNode
	// err is the first field that could not be read.
	err *input.FieldError
	vm  string
	// isMatched is true if it is some Machine's Node, or an earlier copy of one.
	isMatched bool
}

func (m *machineObject) name() string { return m.message.GetMetadata().GetName() }
func (n *nodeObject) name() string    { return n.message.GetMetadata().GetName() }

// shootID tells clusters apart: by their namespace in the control cluster, or by folder where that names no shoot.
type shootID struct{ namespace, folder string }

func shootOf(o *input.Object) shootID {
	namespace := o.Get("metadata", "namespace").Text()
	if namespace == "" || namespace == "default" {
		return shootID{folder: o.File.Folder()}
	}
	return shootID{namespace: namespace}
}

// vmOf returns the part of a providerID that a Machine and its Node spell alike, or "" without one. That part is the
// end, because on AWS a Machine's ID has the region where its Node's has the zone. On GCE the end is only the Node's
// name, so the project goes with it.
func vmOf(o *document.Value) string {
	id := o.Get("spec", "providerID").Text()
	rest, isGCE := strings.CutPrefix(id, "gce:")
	switch {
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
	read := o.FieldsOfKind("Machine")
	spec := o.Get("spec")
	status := o.Get("status", "currentStatus")
	message := &pb.McmMachine{
		Metadata: readMetadata(read, o.Get("metadata")),
		Spec: &pb.McmMachineSpec{
			HealthTimeout:          read.Text(spec.Get("healthTimeout")),
			CreationTimeout:        read.Text(spec.Get("creationTimeout")),
			InPlaceUpdateTimeout:   read.Text(spec.Get("inPlaceUpdateTimeout")),
			DrainTimeout:           read.Text(spec.Get("drainTimeout")),
			MachinePreserveTimeout: read.Text(spec.Get("machinePreserveTimeout")),
			DisableHealthTimeout:   read.IsTrue(spec.Get("disableHealthTimeout")),
		},
		Status: &pb.McmMachineStatus{CurrentStatus: &pb.McmCurrentStatus{
			Phase:              read.Text(status.Get("phase")),
			LastUpdateTime:     read.Timestamp(status.Get("lastUpdateTime")),
			PreserveExpiryTime: read.Timestamp(status.Get("preserveExpiryTime")),
		}},
	}
	if message.GetMetadata().GetDeletionTimestamp() != nil {
		// These only word a note, so an error in them is dropped.
		message.Status.Conditions = readConditions(o.Fields(), o.Get("status", "conditions"))
	}
	if conditions := spec.Get("nodeConditions"); conditions.IsSet() {
		message.Spec.NodeConditions = new(read.Text(conditions))
	}
	if annotations := readKeys(read, spec.Get("nodeTemplate", "metadata", "annotations")); annotations != nil {
		message.Spec.NodeTemplate = &pb.McmNodeTemplate{Metadata: &pb.McmMetadata{Annotations: annotations}}
	}
	oldNodeName := read.Text(o.Get("status", "node")) // where old releases of MCM keep it
	return &machineObject{
		Object:   o,
		message:  message,
		err:      read.Err,
		shoot:    shootOf(o),
		nodeName: cmp.Or(message.GetMetadata().GetLabels()[machine.NodeLabel], oldNodeName),
		vm:       vmOf(o.Value),
	}
}

func readNode(o *input.Object) *nodeObject {
	read := o.FieldsOfKind("Node")
	message := &pb.McmNode{
		Metadata: readMetadata(read, o.Get("metadata")),
		Spec:     &pb.McmNodeSpec{},
		Status:   &pb.McmNodeStatus{},
	}
	for taint := range read.Items(o.Get("spec", "taints")) {
		message.Spec.Taints = append(message.Spec.Taints, &pb.McmTaint{
			Key:    read.Text(taint.Get("key")),
			Effect: read.Text(taint.Get("effect")),
		})
	}
	message.Status.Conditions = readConditions(read, o.Get("status", "conditions"))
	return &nodeObject{Object: o, message: message, err: read.Err, vm: vmOf(o.Value)}
}

func readConditions(read *input.Fields, list *document.Value) []*pb.McmNodeCondition {
	var conditions []*pb.McmNodeCondition
	for item := range read.Items(list) {
		conditionType := read.Text(item.Get("type"))
		if conditionType == "" {
			read.Fail(item.Get("type"), "is required")
		}
		status := conditionStatus(read, item.Get("status"))
		conditions = append(conditions, &pb.McmNodeCondition{Type: conditionType, Status: status})
	}
	return conditions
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
