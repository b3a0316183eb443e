package controller

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// obstacle is the reason why renewals cannot keep a Machine's VM: one of these constants, or else the Machine's phase.
type obstacle string

const (
	noObstacle        obstacle = ""
	notCreated        obstacle = "NotCreated"
	beingDeleted      obstacle = "Terminating"
	deletionRequested obstacle = "DeletionRequested"
)

// obstacleOf goes by the phase that the Machine has, not by the one that Plumbline expects next. MCM may judge the Node
// differently, and leave the Machine Pending or Failed.
func obstacleOf(machine *unstructured.Unstructured, reply *pb.EvaluateMachineHealthResponse) obstacle {
	phase := phaseOf(machine)
	switch {
	case isBeingDeleted(machine):
		return beingDeleted
	case reply.GetReason() == pb.MachineHealthReason_MACHINE_HEALTH_REASON_DELETION_REQUESTED:
		return deletionRequested
	case phase == "":
		return notCreated
	case phase == runningPhase || phase == unknownPhase:
		return noObstacle
	default:
		return obstacle(phase)
	}
}

// note returns the text of the Event NotHeld.
func (o obstacle) note(node string) string {
	switch o {
	case beingDeleted:
		return fmt.Sprintf("Node %s is annotated, but its Machine is being deleted, as in a scale-down or a rollout. "+
			"The annotation does not stop that: the VM will be deleted.", node)
	case deletionRequested:
		return fmt.Sprintf("Node %s is annotated, but it is being deleted, or is marked for deletion by MCM. "+
			"The annotation does not stop that: expect the VM to be deleted.", node)
	default:
		return fmt.Sprintf("Node %s is annotated, but its Machine is %s, and only one that is Running or Unknown "+
			"can be held. Don't power the VM off before the Event SuspensionStarted.", node, o)
	}
}
