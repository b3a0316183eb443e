package machine

// The requests that cannot be evaluated.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

func validate(req *pb.EvaluateMachineHealthRequest) error {
	metadata := req.GetMachine().GetMetadata()
	status := req.GetMachine().GetStatus().GetCurrentStatus()
	phase := status.GetPhase()
	labelled := metadata.GetLabels()[NodeLabel]
	given := req.GetNode().GetMetadata().GetName()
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
		return rule.Refuse("node", "is empty, as after a failed lookup: "+
			"give the Node, or nodeMissing: true if it does not exist")
	case phase != notCreated && !slices.Contains(phases, phase):
		return rule.Refuse(phaseField, "must be empty or one of "+strings.Join(phases, ", "))
	case phase == pending && metadata.GetCreationTimestamp() == nil:
		return rule.Refuse(createdField, "is required of a Pending Machine: the creation timeout starts there")
	case (phase == updating || isDown(phase)) && status.GetLastUpdateTime() == nil:
		return rule.Refuse(updatedField, "is required in phase "+phase+": its timeout starts there")
	case labelled != "" && given != "" && labelled != given:
		return rule.Refuse("node.metadata.name",
			`differs from the Machine's label "node": this is another Machine's Node`)
	}
	return cmp.Or(validateTimestamps(req), validateMethod(req))
}

func isBlank(node *pb.McmNode) bool {
	if node.GetMetadata().GetName() != "" { // sizing its maps is slow
		return false
	}
	return proto.Size(node.GetMetadata())+proto.Size(node.GetSpec())+proto.Size(node.GetStatus()) == 0
}

func validateTimestamps(req *pb.EvaluateMachineHealthRequest) error {
	const outOfRange = "must lie between the years 1 and 9999"
	object := req.GetMachine()
	status := object.GetStatus().GetCurrentStatus()
	template := object.GetSpec().GetNodeTemplate().GetMetadata()
	timestamps := [...]struct {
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
	}
	for _, t := range timestamps {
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

// LongestName is Kubernetes' limit on the name of any object.
const LongestName = 253

var dnsSubdomain = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

func isKubernetesName(name string) bool {
	return len(name) <= LongestName && dnsSubdomain.MatchString(name)
}

// validateMethod also refuses a name that Kubernetes would, since names go into the plan's commands.
func validateMethod(req *pb.EvaluateMachineHealthRequest) error {
	const reason = "must be a DNS subdomain, as Kubernetes' names are, for a maintenance plan"
	method := req.GetMaintenanceMethod()
	metadata := req.GetMachine().GetMetadata()
	switch {
	case method == noMethod:
		return nil
	case method != renew && method != preserve:
		return rule.Refuse("maintenanceMethod", "must be "+renew.String()+" or "+preserve.String())
	case req.GetNode() != nil && !isKubernetesName(req.GetNode().GetMetadata().GetName()):
		return rule.Refuse("node.metadata.name", reason)
	case method == renew && !isKubernetesName(metadata.GetName()):
		return rule.Refuse("machine.metadata.name", reason)
	case method == renew && metadata.GetNamespace() != "" && !isKubernetesName(metadata.GetNamespace()):
		return rule.Refuse("machine.metadata.namespace", reason)
	default:
		return nil
	}
}
