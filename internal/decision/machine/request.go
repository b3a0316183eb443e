package machine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	phaseField         = "machine.status.currentStatus.phase"
	updatedField       = "machine.status.currentStatus.lastUpdateTime"
	createdField       = "machine.metadata.creationTimestamp"
	disableField       = "machine.spec.disableHealthTimeout"
	healthTimeoutField = "machine.spec.healthTimeout"
	nodeMetaField      = "node.metadata"
	versionField       = "mcmVersion"
)

var phases = []string{pending, available, running, terminating, unknown, failed, crashLoopBackOff, updating, updateSuccessful, updateFailed}

// machine is one request, read, and then what was decided about it.
type machine struct {
	object   *pb.McmMachine
	node     *pb.McmNode // nil if it is missing
	siblings []*pb.McmSibling
	mcm      release.Version
	method   pb.MaintenanceMethod
	settings
	// isFromShoot is true if there is no Machine, and a Shoot's pool stands in for it.
	isFromShoot bool
	// gardener is named only where that Shoot's status gives it.
	gardener release.Version

	now              time.Time
	phase            string
	created, updated instant
	healthy          bool
	disabledBySpec   bool
	// annotated is true while the Node's annotation suspends the health timeout.
	annotated bool
	// record is when the annotation was first seen, as the caller stored it.
	record      instant
	recordField string

	next     outcome
	findings rule.Findings
}

func readRequest(req *pb.EvaluateMachineHealthRequest) (*machine, error) {
	if err := validate(req); err != nil {
		return nil, err
	}
	object := req.GetMachine()
	m := &machine{
		object:         object,
		node:           req.GetNode(),
		siblings:       req.GetSiblings(),
		method:         req.GetMaintenanceMethod(),
		now:            req.GetNow().AsTime(),
		phase:          object.GetStatus().GetCurrentStatus().GetPhase(),
		created:        instantOf(object.GetMetadata().GetCreationTimestamp()),
		updated:        instantOf(object.GetStatus().GetCurrentStatus().GetLastUpdateTime()),
		disabledBySpec: object.GetSpec().GetDisableHealthTimeout(),
		annotated:      Suspends(req.GetNode().GetMetadata()),
	}
	var err error
	if m.settings, err = readSettings(req.GetSettings(), object); err != nil {
		return nil, err
	}
	if m.mcm, err = release.MCM.Parse(versionField, req.GetMcmVersion()); err != nil {
		return nil, err
	}
	m.healthy = len(m.node.GetStatus().GetConditions()) > 0 && !slices.ContainsFunc(m.node.GetStatus().GetConditions(), m.isBad)
	m.readRecord(req.GetSuspendedSince())
	return m, nil
}

func (m *machine) readRecord(given *timestamppb.Timestamp) {
	if given != nil {
		m.record, m.recordField = instantOf(given), "suspendedSince"
		return
	}
	text, stored := m.object.GetMetadata().GetAnnotations()[recordAnnotation]
	if !stored {
		return
	}
	since, err := time.Parse(time.RFC3339, text)
	if err != nil || !timestamppb.New(since).IsValid() {
		since = m.now // a garbled record still proves that there was a suspension
	}
	m.record, m.recordField = at(since), recordAnnotationField
}

func validate(req *pb.EvaluateMachineHealthRequest) error {
	metadata, status := req.GetMachine().GetMetadata(), req.GetMachine().GetStatus().GetCurrentStatus()
	phase := status.GetPhase()
	labelled, given := metadata.GetLabels()[NodeLabel], req.GetNode().GetMetadata().GetName()
	switch {
	case req.GetMachine() == nil:
		return rule.Refuse("machine", "is required")
	case req.GetNow() == nil:
		return rule.Refuse("now", "is required: a decision reads no clock")
	case req.GetNode() == nil && !req.GetNodeMissing():
		return rule.Refuse("node", "is required, or nodeMissing: true if the Node was looked up and does not exist")
	case req.GetNode() != nil && req.GetNodeMissing():
		return rule.Refuse("nodeMissing", "cannot be true when node is given")
	case req.GetNode() != nil && isBlank(req.GetNode()):
		return rule.Refuse("node", "is empty, as after a failed lookup: give the Node, or nodeMissing: true if it does not exist")
	case phase != notCreated && !slices.Contains(phases, phase):
		return rule.Refuse(phaseField, "must be empty or one of "+strings.Join(phases, ", "))
	case phase == pending && metadata.GetCreationTimestamp() == nil:
		return rule.Refuse(createdField, "is required of a Pending Machine: the creation timeout starts there")
	case (phase == updating || isDown(phase)) && status.GetLastUpdateTime() == nil:
		return rule.Refuse(updatedField, "is required in phase "+phase+": its timeout starts there")
	case labelled != "" && given != "" && labelled != given:
		return rule.Refuse("node.metadata.name", `differs from the Machine's label "node": this is another Machine's Node`)
	}
	return cmp.Or(validateTimestamps(req), validateMethod(req))
}

func isBlank(node *pb.McmNode) bool {
	return proto.Size(node.GetMetadata())+proto.Size(node.GetSpec())+proto.Size(node.GetStatus()) == 0
}

func validateTimestamps(req *pb.EvaluateMachineHealthRequest) error {
	const outOfRange = "must lie between the years 1 and 9999"
	object, status := req.GetMachine(), req.GetMachine().GetStatus().GetCurrentStatus()
	template := object.GetSpec().GetNodeTemplate().GetMetadata()
	for _, t := range [...]struct {
		field string
		value *timestamppb.Timestamp
	}{
		{"now", req.GetNow()},
		{"suspendedSince", req.GetSuspendedSince()},
		{createdField, object.GetMetadata().GetCreationTimestamp()},
		{"machine.metadata.deletionTimestamp", object.GetMetadata().GetDeletionTimestamp()},
		{"machine.spec.nodeTemplate.metadata.creationTimestamp", template.GetCreationTimestamp()},
		{"machine.spec.nodeTemplate.metadata.deletionTimestamp", template.GetDeletionTimestamp()},
		{updatedField, status.GetLastUpdateTime()},
		{"machine.status.currentStatus.preserveExpiryTime", status.GetPreserveExpiryTime()},
		{"node.metadata.creationTimestamp", req.GetNode().GetMetadata().GetCreationTimestamp()},
		{"node.metadata.deletionTimestamp", req.GetNode().GetMetadata().GetDeletionTimestamp()},
	} {
		if t.value != nil && !t.value.IsValid() {
			return rule.Refuse(t.field, outOfRange)
		}
	}
	for i, sibling := range req.GetSiblings() {
		if t := sibling.GetPreserveExpiryTime(); t != nil && !t.IsValid() {
			return rule.Refuse(fieldpath.Index("siblings", i)+".preserveExpiryTime", outOfRange)
		}
	}
	return nil
}
