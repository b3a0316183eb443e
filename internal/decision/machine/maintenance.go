package machine

// The patches that take a VM through maintenance while MCM itself keeps running.

import (
	"encoding/json"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

const (
	noMethod = pb.MaintenanceMethod_MAINTENANCE_METHOD_UNSPECIFIED
	renew    = pb.MaintenanceMethod_MAINTENANCE_METHOD_RENEW
	preserve = pb.MaintenanceMethod_MAINTENANCE_METHOD_PRESERVE

	preservedCondition = "Preserved"
)

var (
	renewCaveats = []string{
		"If renewals stop, MCM replaces the Machine one health timeout later (observed).",
		"In a pool that autoscales, " +
			"also annotate the Node with cluster-autoscaler.kubernetes.io/scale-down-disabled=true (read).",
	}
	preserveCaveats = []string{
		"Don't power the VM off if the wait for the condition Preserved fails (observed).",
		"Gardener must be " + gardenerHasPreservation.First().Minor() + " or later: " +
			"a new provider beside an older MCM confirms, " +
			"and the VM is still lost (observed).",
		"Protection ends machinePreserveTimeout, 96h by default, after the beginning (observed). " +
			"Beginning again does not extend it (read).",
		"MCM uncordons the Node while its Machine is Running, so keep pods off it with a taint (observed).",
		"Ask again before you end it, a minute after the Node is back: " +
			"lifting it from a Failed Machine deletes the VM at once (observed).",
	}
	commonCaveats = []string{
		"A rollout of the pool, or deleting the Node, takes the VM (observed), " +
			"and so do scale-down and hibernation (read).",
		"Kubernetes still evicts the Node's pods (read).",
	}
)

// maintenancePlan returns nil if there is no method, or no VM that it could keep.
func (m *machine) maintenancePlan() *pb.MaintenancePlan {
	phase := m.next.phase
	hasVMToKeep := m.node != nil && !m.next.replace && (phase == running || phase == unknown || phase == failed)
	if !m.next.watched() || !hasVMToKeep {
		return nil
	}
	node := m.node.GetMetadata().GetName()
	switch {
	case m.method == renew:
		return &pb.MaintenancePlan{
			Begin:   annotate(node, suspendAnnotation, "true"),
			Due:     m.renewal(),
			End:     removeAnnotation(node, suspendAnnotation),
			Caveats: slices.Concat(renewCaveats, commonCaveats),
		}
	case m.method == preserve && m.canPreserve():
		plan := &pb.MaintenancePlan{
			Begin:   beginPreservation(node),
			Caveats: slices.Concat(preserveCaveats, commonCaveats),
		}
		if phase == running {
			plan.End = removeAnnotation(node, preserveAnnotation)
		}
		return plan
	default:
		return nil
	}
}

func beginPreservation(node string) *pb.KubernetesPatch {
	patch := annotationPatch(node, preserveAnnotation, "now", preserveCommand(node))
	patch.AwaitCondition = preservedCondition
	return patch
}

func preserveCommand(node string) string {
	return "kubectl annotate node " + node + " --overwrite " + preserveAnnotation + "=now" +
		" && kubectl wait node/" + node + " --for=condition=" + preservedCondition + " --timeout=2m"
}

func annotate(node, key, value string) *pb.KubernetesPatch {
	return annotationPatch(node, key, value, "kubectl annotate node "+node+" --overwrite "+key+"="+value)
}

func removeAnnotation(node, key string) *pb.KubernetesPatch {
	return annotationPatch(node, key, nil, removalCommand(node, key))
}

func removalCommand(node, key string) string {
	return "kubectl annotate node " + node + " " + key + "-"
}

func annotationPatch(node, key string, value any, command string) *pb.KubernetesPatch {
	return &pb.KubernetesPatch{
		Resource:  "nodes",
		Name:      node,
		PatchType: "merge",
		Command:   command,
		Body:      bodyOf(map[string]any{"metadata": map[string]any{"annotations": map[string]any{key: value}}}),
	}
}

// renewal moves the start of MCM's health timeout to now; nil if that is not due.
func (m *machine) renewal() *pb.KubernetesPatch {
	staysUnknown := m.phase == unknown && m.next.phase == unknown
	isHeld := m.annotated || m.next.action == actionRestart
	if !staysUnknown || !isHeld || !m.updated.Before(m.renewalTime().Time) {
		return nil
	}
	metadata := m.object.GetMetadata()
	target := "machines.machine.sapcloud.io " + metadata.GetName()
	if metadata.GetNamespace() != "" {
		target += " -n " + metadata.GetNamespace()
	}
	patch := m.renewalPatch()
	return &pb.KubernetesPatch{
		Resource:  "machines/status",
		Name:      metadata.GetName(),
		PatchType: "json",
		Body:      bodyOf(json.RawMessage(patch)),
		Command:   renewalCommand(target, patch),
	}
}

// renewalTime is now, in the whole seconds that Kubernetes stores.
func (m *machine) renewalTime() instant { return at(m.now.Truncate(time.Second)) }

// renewalPatch is a JSON patch. Its test keeps it off a Machine that has moved on.
func (m *machine) renewalPatch() string {
	return `[{"op":"test","path":"/status/currentStatus/phase","value":"` + unknown + `"},` +
		`{"op":"replace","path":"/status/currentStatus/lastUpdateTime","value":"` + m.renewalTime().String() + `"}]`
}

func renewalCommand(target, patch string) string {
	return "kubectl patch " + target + " --subresource=status --type=json -p '" + patch + "'"
}

func bodyOf(patch any) *structpb.Value {
	body := &structpb.Value{}
	text, err := json.Marshal(patch)
	if err == nil {
		err = body.UnmarshalJSON(text)
	}
	if err != nil {
		panic("machine: a patch is not JSON")
	}
	return body
}

// longestWithoutRenewal is a third of the health timeout, which leaves time to try a failed renewal again.
func (m *machine) longestWithoutRenewal() time.Duration {
	return max((m.healthTimeout.Duration / 3).Truncate(time.Second), time.Second)
}
