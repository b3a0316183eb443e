package machine

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	phaseField         = "machine.status.currentStatus.phase"
	updatedField       = "machine.status.currentStatus.lastUpdateTime"
	createdField       = "machine.metadata.creationTimestamp"
	disableField       = "machine.spec.disableHealthTimeout"
	healthTimeoutField = "machine.spec.healthTimeout"
	nodeMetaField      = "node.metadata"
	versionField       = "mcmVersion"
	gardenerField      = "gardenerVersion"
)

var phases = []string{
	pending, available, running, terminating, unknown, failed, crashLoopBackOff,
	updating, updateSuccessful, updateFailed,
}

// machine is one request, read, and then what was decided about it.
type machine struct {
	// object is nil if a pool or a template stands in for the Machine. So is node, unless a Node is judged.
	object        *pb.McmMachine
	node          *pb.McmNode
	nodeIsMissing bool
	siblings      []*pb.McmSibling
	method        pb.MaintenanceMethod
	// Either release may not be named.
	mcm, gardener release.Version
	settings
	// autoPreserveMax is how many failed Machines of the pool MCM may preserve by itself.
	autoPreserveMax int32
	// poolName is set if a Shoot's pool stands in for the Machine.
	poolName string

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
		object:          object,
		node:            req.GetNode(),
		nodeIsMissing:   req.GetNodeMissing(),
		autoPreserveMax: req.GetAutoPreserveFailedMachineMax(),
		siblings:        req.GetSiblings(),
		method:          req.GetMaintenanceMethod(),
		now:             req.GetNow().AsTime(),
		phase:           object.GetStatus().GetCurrentStatus().GetPhase(),
		created:         instantOf(object.GetMetadata().GetCreationTimestamp()),
		updated:         instantOf(object.GetStatus().GetCurrentStatus().GetLastUpdateTime()),
		disabledBySpec:  object.GetSpec().GetDisableHealthTimeout(),
		annotated:       Suspends(req.GetNode().GetMetadata()),
	}
	var err error
	m.settings, err = readSettings(req.GetSettings(), object)
	if err != nil {
		return nil, err
	}
	m.mcm, err = release.MCM.Parse(versionField, req.GetMcmVersion())
	if err != nil {
		return nil, err
	}
	m.gardener, err = release.Gardener.Parse(gardenerField, req.GetGardenerVersion())
	if err != nil {
		return nil, rule.Refuse(gardenerField,
			"must be a release of Gardener, as a Shoot has in status.gardener.version")
	}
	if !m.mcm.Named() {
		m.mcm = release.MCMShippedWith(m.gardener)
	}
	conditions := m.node.GetStatus().GetConditions()
	m.healthy = len(conditions) > 0 && !slices.ContainsFunc(conditions, m.isBad)
	m.readRecord(req.GetSuspendedSince())
	return m, nil
}

func (m *machine) readRecord(given *timestamppb.Timestamp) {
	if given != nil {
		m.record = instantOf(given)
		m.recordField = "suspendedSince"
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
	m.record = at(since)
	m.recordField = recordAnnotationField
}
