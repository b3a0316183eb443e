// Package gardener reads Gardener's Shoots, MachineDeployments and Machines, and the Nodes of its shoots.
package gardener

import (
	"regexp"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

const (
	machineKind       input.Kind = "Gardener Machine"
	nodeKind          input.Kind = "Node"
	emptyNodeListKind input.Kind = "empty NodeList"
	shootKind         input.Kind = "Gardener Shoot"
	deploymentKind    input.Kind = "Gardener MachineDeployment"

	mcmGroup = "machine.sapcloud.io"
)

// Reader reads them all.
var Reader = reader.Reader{
	RecogniseByKind: recogniseByKind,
	RecogniseByKeys: recogniseByKeys,
	Incidental:      []input.Kind{shootKind, deploymentKind},
	IsMarked:        isMarked,
	Load:            load,
}

func isOfMCMGroup(o *input.Object) bool {
	group, _, _ := strings.Cut(o.APIVersion(), "/")
	return spelling.IsSlip(group, mcmGroup) || spelling.IsSlip(o.APIVersion(), mcmGroup+"/v1alpha1")
}

func hasMachineStatus(o *input.Object) bool { return o.Get("status").Has("currentStatus") }

func hasNoItems(o *input.Object) bool {
	return o.Has("items") && o.Get("items").Len() == 0 && o.Get("items").Text() == ""
}

func recogniseByKind(o *input.Object) input.Kind {
	switch {
	case o.HasAPIKind("Machine") && (isOfMCMGroup(o) || !o.Has("apiVersion") && hasMachineStatus(o)):
		return machineKind
	case o.HasAPIKind("Node") && o.APIVersion() == "v1":
		return nodeKind
	case o.APIKind() == "NodeList" && hasNoItems(o):
		return emptyNodeListKind
	case o.Get("kind").IsRepeated(): // a lost object makes a run incomplete, which the kinds below must not
		return ""
	case o.APIKind() == "Shoot" && o.APIVersion() == "core.gardener.cloud/v1beta1":
		return shootKind
	case o.APIKind() == "MachineDeployment" && strings.HasPrefix(o.APIVersion(), mcmGroup+"/"):
		return deploymentKind
	default:
		return ""
	}
}

// recogniseByKeys takes a Machine that has lost its kind, so that it is refused and not passed over.
func recogniseByKeys(o *input.Object) (input.Kind, string) {
	if isOfMCMGroup(o) && hasMachineStatus(o) {
		return machineKind, "Machine/" + o.Get("metadata", "name").Text()
	}
	return "", ""
}

var (
	mcmVersionMark = regexp.MustCompile(`apiVersion"?\s*:\s*["']?machine\.sapcloud\.io\\?/`)
	machineMark    = regexp.MustCompile(`kind"?\s*:\s*["']?Machine(List)?\b`)
	// nodeMark passes over an event's reference to a Node, which has no metadata.
	nodeMark = regexp.MustCompile(
		`kind"?\s*:\s*["']?Node(List)?["']?,?\s*("?apiVersion"?: *"?v1"?,?\s*)?"?(metadata|items)\b`)
)

// isMarked looks for a word before it tries a pattern, which is much slower.
func isMarked(_ *input.File, text []byte) bool {
	if diagnose.Mentions(text, mcmGroup) && mcmVersionMark.Match(text) && machineMark.Match(text) {
		return true
	}
	// A template that only labels a Node has no conditions.
	return diagnose.Mentions(text, "conditions") && nodeMark.Match(text)
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	fleet := readFleet(in, out)
	tasks := clockTasks(in.ByKind[machineKind])
	for m := range reader.Each(out, fleet.machines) {
		if unevaluated := fleet.whyNotEvaluated(m); unevaluated != nil {
			out.Add(unevaluated)
			continue
		}
		m.siblings = fleet.siblingsOf(m)
		tasks = append(tasks, taskForMCM(m.Object, m.judge))
	}
	for o := range reader.Each(out, in.ByKind[deploymentKind]) {
		tasks = append(tasks, deploymentTask(o))
	}
	pools := readShoots(in, out)
	for n := range reader.Each(out, fleet.nodes.unmatched()) {
		if orphaned := machine.CheckOrphaned(n.message); orphaned != nil {
			out.Report(orphaned, n.locate(orphaned.Field))
		}
		if pool := pools.poolOf(n); pool != nil {
			tasks = append(tasks, poolNodeTask(n, pool))
		} else if machine.Suspends(n.message.GetMetadata()) {
			reportLoneSuspension(n, out)
		}
	}
	return tasks
}

// assumedMCM is the release without an option. These files come from a real MCM, which would replace an annotated
// Machine, so they are never judged for no release at all.
var assumedMCM = release.Assumed(release.MCM.Newest)

// taskForMCM is a task whose answer depends on MCM's release.
func taskForMCM(o *input.Object, judge func(*pb.CheckOptions, release.Used, *reader.Results)) *reader.Task {
	return &reader.Task{
		Subject: o.Itself(),
		Tool:    release.MCM,
		Release: assumedMCM,
		Judge: func(options *pb.CheckOptions, out *reader.Results) {
			judge(options, assumedMCM.OrOption(options.GetMcmVersion()), out)
		},
	}
}
