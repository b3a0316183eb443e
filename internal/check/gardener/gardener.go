// Package gardener reads Gardener's Shoots, MachineDeployments and Machines, and the Nodes of its shoots.
package gardener

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

const (
	machineKind       input.Kind = "Gardener Machine"
	nodeKind          input.Kind = "Node"
	emptyNodeListKind input.Kind = "empty NodeList"
	emptyListKind     input.Kind = "empty List"
	shootKind         input.Kind = "Gardener Shoot"
	deploymentKind    input.Kind = "Gardener MachineDeployment"

	mcmGroup      = "machine.sapcloud.io"
	gardenerGroup = "core.gardener.cloud"
)

// Reader reads them all.
var Reader = reader.Reader{
	RecogniseByKind: recogniseByKind,
	RecogniseByKeys: recogniseByKeys,
	Descriptions:    []input.Kind{machineKind, nodeKind, emptyNodeListKind, emptyListKind, deploymentKind},
	IsMarked:        isMarked,
	Load:            load,
}

func isOfMCMGroup(o *input.Object) bool {
	group, _, _ := strings.Cut(o.APIVersion(), "/")
	return spelling.IsSlip(group, mcmGroup) || spelling.IsSlip(o.APIVersion(), mcmGroup+"/v1alpha1")
}

func hasMachineStatus(o *input.Object) bool { return o.Get("status").Has("currentStatus") }

// isShootsNode knows a Node of Gardener's whatever its kind says, so that a damaged kind is refused and not passed
// over.
func isShootsNode(o *input.Object) bool {
	hasLabel := o.Get("metadata", "labels").Has(machineNameLabel)
	return hasLabel && o.Get("status").Has("conditions") && !o.Get("spec").Has("containers")
}

func hasNoItems(o *input.Object) bool {
	return o.Has("items") && o.Get("items").Len() == 0 && o.Get("items").Text() == ""
}

func recogniseByKind(o *input.Object) input.Kind {
	switch {
	case o.HasAPIKind("Machine") && (isOfMCMGroup(o) || !o.Has("apiVersion") && hasMachineStatus(o)):
		return machineKind
	case o.APIVersion() == "v1" && (o.HasAPIKind("Node") || isShootsNode(o)):
		return nodeKind
	case o.APIKind() == "NodeList" && hasNoItems(o):
		return emptyNodeListKind
	case o.APIKind() == "List" && hasNoItems(o) && (!o.File.Discovered || diagnose.IsNamedLikeNodeList(o.File.Name)):
		return emptyListKind
	case o.HasAPIKind("Shoot") && o.APIVersion() == gardenerGroup+"/v1beta1":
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

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	fleet := readFleet(in, out)
	shoots := readShoots(in, out)
	tasks := clockTasks(in.ByKind[machineKind])
	for m := range reader.Each(out, fleet.machines) {
		if unevaluated := fleet.whyNotEvaluated(m); unevaluated != nil {
			out.Add(unevaluated)
			continue
		}
		m.siblings = fleet.siblingsOf(m)
		m.gardener = shoots.gardenerOf(m.Object)
		m.autoPreserveMax = fleet.autoPreserveMaxOf(m, shoots)
		tasks = append(tasks, taskForMCM(m.Object, m.gardener, m.judge))
	}
	for o := range reader.Each(out, in.ByKind[deploymentKind]) {
		tasks = append(tasks, deploymentTask(o, shoots.gardenerOf(o)))
	}
	reportEmptyLists(in, out)
	tasks = append(tasks, changeTasks(in, out)...)
	return append(tasks, fleet.loneNodeTasks(shoots, out)...)
}

// judgeForMCM judges an object for a release of MCM.
type judgeForMCM func(options *pb.CheckOptions, mcm release.Used, out *reader.Results)

// taskForMCM is a task whose answer depends on MCM's release. Without an option it assumes the one that the Shoot's
// Gardener ships, or else the newest. It always assumes one, because these files come from a real MCM, which would
// replace an annotated Machine.
func taskForMCM(o *input.Object, gardener release.Version, judge judgeForMCM) *reader.Task {
	assumed := release.Assumed(release.MCM.OrNewest(release.MCMShippedWith(gardener)))
	return &reader.Task{
		Subject: o.Itself(),
		Tool:    release.MCM,
		Release: assumed,
		Judge: func(options *pb.CheckOptions, out *reader.Results) {
			judge(options, assumed.OrOption(options.GetMcmVersion()), out)
		},
	}
}
