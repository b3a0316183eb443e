// Package machine makes one step of the health state machine of Gardener's
// machine-controller-manager (MCM), with a Node annotation that suspends the health timeout.
package machine

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// The phases of a Machine.
const (
	notCreated       = ""
	pending          = "Pending"
	available        = "Available"
	running          = "Running"
	terminating      = "Terminating"
	unknown          = "Unknown"
	failed           = "Failed"
	crashLoopBackOff = "CrashLoopBackOff"
	updating         = "InPlaceUpdating"
	updateSuccessful = "InPlaceUpdateSuccessful"
	updateFailed     = "InPlaceUpdateFailed"
)

// isDown reports whether the health timeout runs in the phase.
func isDown(phase string) bool { return phase == unknown || phase == updateFailed }

const (
	actionNone     = pb.MachineHealthAction_MACHINE_HEALTH_ACTION_NONE
	actionSetPhase = pb.MachineHealthAction_MACHINE_HEALTH_ACTION_SET_PHASE
	actionRestart  = pb.MachineHealthAction_MACHINE_HEALTH_ACTION_RESTART_TIMEOUT
	actionDelete   = pb.MachineHealthAction_MACHINE_HEALTH_ACTION_DELETE

	reasonHealthy            = pb.MachineHealthReason_MACHINE_HEALTH_REASON_HEALTHY
	reasonNodeUnhealthy      = pb.MachineHealthReason_MACHINE_HEALTH_REASON_NODE_UNHEALTHY
	reasonNodeMissing        = pb.MachineHealthReason_MACHINE_HEALTH_REASON_NODE_MISSING
	reasonCriticalComponents = pb.MachineHealthReason_MACHINE_HEALTH_REASON_CRITICAL_COMPONENTS_NOT_READY
	reasonCreationTimeout    = pb.MachineHealthReason_MACHINE_HEALTH_REASON_CREATION_TIMEOUT
	reasonHealthTimeout      = pb.MachineHealthReason_MACHINE_HEALTH_REASON_HEALTH_TIMEOUT
	reasonWaitingForSiblings = pb.MachineHealthReason_MACHINE_HEALTH_REASON_WAITING_FOR_SIBLINGS
	reasonDisabledBySpec     = pb.MachineHealthReason_MACHINE_HEALTH_REASON_DISABLED_BY_SPEC
	reasonSuspended          = pb.MachineHealthReason_MACHINE_HEALTH_REASON_SUSPENDED
	reasonSuspensionEnded    = pb.MachineHealthReason_MACHINE_HEALTH_REASON_SUSPENSION_ENDED
	reasonUpdating           = pb.MachineHealthReason_MACHINE_HEALTH_REASON_IN_PLACE_UPDATING
	reasonUpdateSuccessful   = pb.MachineHealthReason_MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_SUCCESSFUL
	reasonUpdateFailed       = pb.MachineHealthReason_MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_FAILED
	reasonUpdateTimeout      = pb.MachineHealthReason_MACHINE_HEALTH_REASON_IN_PLACE_UPDATE_TIMEOUT
	reasonDeletionRequested  = pb.MachineHealthReason_MACHINE_HEALTH_REASON_DELETION_REQUESTED
	reasonTerminating        = pb.MachineHealthReason_MACHINE_HEALTH_REASON_TERMINATING
	reasonNotCreated         = pb.MachineHealthReason_MACHINE_HEALTH_REASON_NOT_CREATED
)

// step is what to do with the Machine, and its phase afterwards.
type step struct {
	action pb.MachineHealthAction
	reason pb.MachineHealthReason
	phase  string
}

// outcome is a step with all that follows from it.
type outcome struct {
	step
	lastUpdate, deadline instant
	replace              bool
}

// Decide gives the Machine's next step, and what the caller has to store for the next call.
func Decide(req *pb.EvaluateMachineHealthRequest) (*pb.EvaluateMachineHealthResponse, rule.Findings, error) {
	m, err := readRequest(req)
	if err != nil {
		return nil, nil, err
	}
	m.next.step = m.nextStep()
	m.next.lastUpdate = m.lastUpdateAfterStep()
	m.next.deadline = m.deadlineAfterStep()
	m.next.replace = m.givesUpVM()

	m.check()
	release.MCM.NoteUnverified(&m.findings, versionField, m.mcm)

	resp := &pb.EvaluateMachineHealthResponse{
		Action:         m.next.action,
		Reason:         m.next.reason,
		Phase:          m.next.phase,
		LastUpdateTime: m.next.lastUpdate.proto(),
		Deadline:       m.next.deadline.proto(),
		RecheckAfter:   durationpb.New(m.recheckAfter()),
		Replace:        m.next.replace,
		Maintenance:    m.maintenancePlan(),
		Verdict:        m.findings.Verdict(),
	}
	if m.annotated {
		resp.SuspendedSince = timestamppb.New(m.record.or(m.now))
	}
	if m.annotated && m.method == renew {
		resp.RecheckAfter = durationpb.New(min(m.recheckAfter(), m.longestWithoutRenewal()))
	}
	return resp, m.findings, nil
}

func (m *machine) givesUpVM() bool {
	if m.next.action == actionDelete {
		return true
	}
	return m.next.phase == failed && m.next.reason != reasonTerminating && !m.preserved()
}

func (m *machine) stay(reason pb.MachineHealthReason) step { return step{actionNone, reason, m.phase} }

func moveTo(phase string, reason pb.MachineHealthReason) step {
	return step{actionSetPhase, reason, phase}
}

// nextStep is the state machine. The order of the cases is its precedence.
func (m *machine) nextStep() step {
	updateResult := m.node.GetMetadata().GetLabels()[updateResultLabel]
	switch {
	case isTerminating(m.object):
		return m.stay(reasonTerminating)
	case m.nodeIsBeingDeleted() || m.nodeTriggersDeletion():
		return step{actionDelete, reasonDeletionRequested, m.phase}
	case m.phase == notCreated:
		return m.stay(reasonNotCreated)

	case (m.phase == updating || m.phase == updateFailed) && updateResult == "successful":
		return moveTo(updateSuccessful, reasonUpdateSuccessful)
	case m.phase == updating && updateResult == "failed":
		return moveTo(updateFailed, reasonUpdateFailed)
	case m.phase == updating && m.expired(m.updated, m.updateTimeout):
		return moveTo(updateFailed, reasonUpdateTimeout)
	case m.phase == updating:
		return m.stay(reasonUpdating)

	case m.phase == running && m.healthy:
		return m.stay(reasonHealthy)
	case m.phase == running:
		return moveTo(unknown, m.trouble())
	case m.healthy && m.phase != updateFailed && (m.phase != pending || !m.awaitsCriticalComponents()):
		return moveTo(running, reasonHealthy) // even from Failed, and whatever has expired

	case m.phase == pending && m.expired(m.created, m.creationTimeout):
		return moveTo(failed, reasonCreationTimeout)
	case m.phase == pending && m.healthy:
		return m.stay(reasonCriticalComponents)

	case isDown(m.phase):
		return m.nextStepWhileDown()
	default:
		return m.stay(m.trouble())
	}
}

func (m *machine) nextStepWhileDown() step {
	expired := m.expired(m.updated, m.healthTimeout)
	switch {
	case m.record.set && !m.annotated:
		return step{actionRestart, reasonSuspensionEnded, m.phase}
	case m.disabledBySpec:
		return m.stay(reasonDisabledBySpec)
	case m.annotated:
		return m.stay(reasonSuspended)
	case !expired && m.phase == updateFailed:
		return m.stay(reasonUpdateFailed)
	case !expired:
		return m.stay(m.trouble())
	case len(m.blockers()) > 0:
		return m.stay(reasonWaitingForSiblings)
	default:
		return moveTo(failed, reasonHealthTimeout)
	}
}

func (m *machine) trouble() pb.MachineHealthReason {
	if m.node == nil {
		return reasonNodeMissing
	}
	return reasonNodeUnhealthy
}

// expired is strict, as in MCM: at the deadline itself nothing has expired.
func (m *machine) expired(start instant, t timeout) bool {
	return start.set && m.now.After(start.Add(t.Duration))
}

func (m *machine) lastUpdateAfterStep() instant {
	switch m.next.action {
	case actionSetPhase:
		return at(m.now)
	case actionRestart:
		// The latest of the three, so that a clock that ran backwards shortens nothing.
		return at(later(m.now, later(m.updated.Time, m.record.Time)))
	default:
		return m.updated
	}
}

// watched reports whether the health check looks at the Machine at all.
func (s step) watched() bool {
	return s.reason != reasonTerminating && s.reason != reasonDeletionRequested && s.reason != reasonNotCreated
}

func (m *machine) deadlineAfterStep() instant {
	next := m.next
	switch {
	case !next.watched():
		return instant{}
	case next.phase == pending:
		return m.created.plus(m.creationTimeout)
	case next.phase == updating:
		return next.lastUpdate.plus(m.updateTimeout)
	case isDown(next.phase) && !m.annotated && !m.disabledBySpec:
		return next.lastUpdate.plus(m.healthTimeout)
	default:
		return instant{}
	}
}

func (m *machine) recheckAfter() time.Duration {
	next := m.next
	switch {
	case next.action == actionSetPhase, next.action == actionDelete, next.reason == reasonWaitingForSiblings:
		return 5 * time.Second
	case next.deadline.set:
		justPastDeadline := next.deadline.Add(time.Second).Sub(m.now)
		return min(max(justPastDeadline, time.Second), time.Minute)
	case m.annotated:
		return time.Minute
	default:
		return 10 * time.Minute
	}
}
