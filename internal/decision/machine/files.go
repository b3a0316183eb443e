package machine

// What Check needs to know to build a request from files.

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// ReadsKey reports whether a label or an annotation can bear on the decision.
func ReadsKey(key string) bool {
	return key == NodeLabel || key == DeploymentLabel || key == recordAnnotation || strings.HasPrefix(key, mcmPrefix)
}

// NeedsNode reports whether the Machine's next step depends on its Node's health.
func NeedsNode(object *pb.McmMachine) bool {
	return !isTerminating(object) && object.GetStatus().GetCurrentStatus().GetPhase() != notCreated
}

// WaitsForSiblings reports whether siblings can matter to a Machine in the phase.
func WaitsForSiblings(phase string) bool { return isDown(phase) }

// NotEvaluated reports a Machine or a Node that could not be judged. Only Check meets one.
func NotEvaluated(message, remedy string) *rule.Finding {
	return &rule.Finding{Rule: notEvaluated, Message: message, Remedy: rule.Remedy{rule.Say(remedy)}, Incomplete: true}
}

// ValidateSettings returns the refusal that any request with these settings would get.
func ValidateSettings(flags *pb.McmSettings) error {
	_, err := readSettings(flags, nil)
	return err
}

// CheckOrphaned returns a finding if MCM has marked the Node as having no Machine, and else nil.
func CheckOrphaned(node *pb.McmNode) *rule.Finding {
	if _, marked := node.GetMetadata().GetAnnotations()[orphanAnnotation]; !marked {
		return nil
	}
	return nodeOrphaned.Finding(`node.metadata.annotations["`+orphanAnnotation+`"]`,
		"MCM has found no Machine for Node "+quote.Value(node.GetMetadata().GetName())+", so nothing will repair, "+
			"replace or delete it.",
		rule.Say("Find out whether its VM still exists and runs pods. Only if it is gone, run `kubectl delete node "+
			quote.Word(node.GetMetadata().GetName(), "NODE")+inShoot+"`."))
}

// MayStillJoin reports whether the Machine has yet to learn its Node's name.
func MayStillJoin(object *pb.McmMachine) bool {
	phase := object.GetStatus().GetCurrentStatus().GetPhase()
	return object.GetMetadata().GetLabels()[NodeLabel] == "" && (phase == pending || phase == crashLoopBackOff)
}
