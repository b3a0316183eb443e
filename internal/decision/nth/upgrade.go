package nth

// What a later kOps release does differently with the same block, where neither release says a word.

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

var nthChanges = rule.Declare(rule.Rule{
	ID:       "upgrade/nth-changes",
	Severity: rule.Warning,
	Summary:  "A later kOps release runs the Node Termination Handler differently.",
	Explanation: "Its mode, or what it does on an event, is not that of the release in use, and kOps says nothing. " +
		"PlanUpgrade reports this, and so does Check where a change raises the release. " +
		installsWithoutBlock.Describe() + " " + excludesKarpenter.Describe() +
		" " + drainsASGTerminationInIMDSMode.Describe(),
	Sources: []string{kopsDocs},
})

// CheckUpgrade returns a finding if the request's release runs NTH differently from the one in use, and else nil.
func CheckUpgrade(inUse release.Version, req *pb.ValidateNTHRequest) *rule.Finding {
	later, err := readRequest(req)
	if err != nil || defaultsToQueueMode.MissingFrom(later.named) {
		return nil
	}
	now := *later
	now.kops = inUse
	if defaultsToQueueMode.MissingFrom(inUse) {
		now.kops = defaultsToQueueMode.First() // the nearest that is modelled
	}
	now.mode = now.selectMode()
	later.mode = later.selectMode()

	switch {
	case now.mode == disabled && later.mode != disabled:
		return nthChanges.Finding(blockField,
			"kOps "+installsWithoutBlock.First().String()+" will install the Node Termination Handler, "+
				"with an SQS queue and EventBridge rules, since the cluster has no nodeTerminationHandler block. "+
				"Nodes are then drained on Spot, maintenance and Auto Scaling events.",
			rule.Say("To stay without it, add nodeTerminationHandler with enabled: false. "+
				"To have it, let kOps manage SQS and EventBridge, and waive this rule."))
	case now.mode != disabled && later.mode == disabled:
		return nthChanges.Finding(blockField,
			"kOps "+excludesKarpenter.First().String()+" will remove the Node Termination Handler without a word, "+
				"since Karpenter is enabled. "+
				"Nothing then drains a node on a Spot, maintenance or Auto Scaling event.",
			rule.Say("No setting keeps NTH beside Karpenter. First give Karpenter an interruption queue, "+
				"then add nodeTerminationHandler with enabled: false."))
	case now.events().GetAsgTermination() != later.events().GetAsgTermination():
		return nthChanges.Finding(blockField,
			"From kOps "+drainsASGTerminationInIMDSMode.First().String()+" the Node Termination Handler, "+
				"in IMDS mode, will also drain a node that its Auto Scaling group terminates.",
			rule.Say("No setting turns that off but enabled: false, which ends all draining. "+
				"To accept it, waive this rule."))
	default:
		return nil
	}
}
