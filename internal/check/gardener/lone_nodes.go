package gardener

// Nodes without their Machines: they are judged by the pool that they join, or reported as not judged.

import (
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	giveMachines = "give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster."
	giveShoot    = "Give `kubectl get shoot NAME -o yaml` from the garden cluster, or " + giveMachines
	getNodes     = "Run `kubectl get nodes -o yaml` against the shoot again, and check that it succeeds."
)

func (n *nodeObject) label(key string) string { return n.Get("metadata", "labels", key).Text() }

// loneNodeTasks reports what no option changes, and returns the tasks for the rest.
func (f *fleet) loneNodeTasks(shoots *shootIndex, out *reader.Results) []*reader.Task {
	var tasks []*reader.Task
	pages := map[*input.List]bool{} // the lists that were reported as one page of a longer one
	for n := range reader.Each(out, f.nodes.unmatched()) {
		if orphaned := machine.CheckOrphaned(n.message); orphaned != nil {
			out.Report(orphaned, n.locate(orphaned.Field))
		}
		// Any cluster has Nodes. Without a sign of Gardener, one is none of ours.
		if shoots.isEmpty && n.label(poolLabel) == "" && !machine.Suspends(n.message.GetMetadata()) {
			continue
		}
		if n.err != nil {
			out.Add(malformed(n.err))
			continue
		}
		pool, fitting := shoots.poolOf(n.label(poolLabel), n.label(machineNameLabel))
		if fitting != 1 || !pool.IsKnown() {
			tasks = append(tasks, unjoinedNodeTask(n, f.whyUnjoined(n, shoots, fitting)))
			continue
		}
		if !n.Get("status").Has("conditions") {
			n.reportNotEvaluated(quote.Value(n.Subject)+" was not checked: it has no conditions, "+
				"as when its file is cut short.", out)
		}
		if n.List != nil && isOnePage(n.List) && !pages[n.List] {
			pages[n.List] = true
			n.reportNotEvaluated("The list that holds "+quote.Value(n.Subject)+" is one page of a longer one, "+
				"so the other Nodes were not checked.", out)
		}
		tasks = append(tasks, poolNodeTask(n, pool))
	}
	return tasks
}

func (n *nodeObject) reportNotEvaluated(message string, out *reader.Results) {
	out.Report(machine.NotEvaluated(message, getNodes), n.Place(n.Get("metadata", "name")))
}

func poolNodeTask(n *nodeObject, pool *machine.Pool) *reader.Task {
	joined := &machine.PoolNode{Node: n.message, Pool: pool}
	for condition := range n.Get("status", "conditions").Items() {
		var since time.Time
		if stamp := n.Fields().Timestamp(condition.Get("lastTransitionTime")); stamp != nil {
			since = stamp.AsTime()
		}
		joined.Transitions = append(joined.Transitions, since)
	}
	return taskForMCM(n.Object, pool.Gardener, func(options *pb.CheckOptions, mcm release.Used, out *reader.Results) {
		for _, f := range machine.CheckPoolNode(joined, options.GetMcmSettings(), mcm.Text, options.GetNow()) {
			out.Report(f, n.locate(f.Field))
		}
	})
}

// unjoinedNodeTask is a task because an option says which conditions make a Node unhealthy.
func unjoinedNodeTask(n *nodeObject, lone machine.LoneNode) *reader.Task {
	judge := func(options *pb.CheckOptions, out *reader.Results) {
		out.Report(machine.CheckLoneNode(lone, options.GetMcmSettings()), n.Place(n.Get("metadata", "name")))
	}
	return &reader.Task{Subject: n.Itself(), Judge: judge}
}

// whyUnjoined says why a Node that so many pools fit is judged by none of them.
func (f *fleet) whyUnjoined(n *nodeObject, shoots *shootIndex, fitting int) machine.LoneNode {
	lone := machine.LoneNode{Node: n.message, Remedy: giveShoot}
	pool := "pool " + quote.Value(n.label(poolLabel))
	switch {
	case shoots.isEmpty:
		lone.Reason = "neither was its Shoot"
		lone.IsBystander = len(f.machines) > 0
	case n.label(poolLabel) == "" || n.label(machineNameLabel) == "":
		lone.Reason = "it joins no pool without both of the labels " + poolLabel + " and " + machineNameLabel
		lone.Remedy = "Give the Node as kubectl prints it, or " + giveMachines
		lone.IsBystander = n.label(poolLabel) == ""
	case fitting > 1:
		lone.Reason = "its " + pool + " is in more than one of the Shoots"
		lone.Remedy = "Give each Shoot once, or " + giveMachines
	case fitting == 1:
		lone.Reason = "its " + pool + " lacks the key machine, or has a health setting that cannot be read"
	case shoots.hasPoolWithoutStatus(n.label(poolLabel)):
		lone.Reason = "the Shoot with a " + pool + " lacks status.technicalID, which shows whose Node this is"
	default:
		lone.Reason = "no Shoot has a " + pool + " and a status.technicalID that fit the name of that Machine"
		lone.IsBystander = true
	}
	return lone
}

// reportEmptyLists reports the lists that should have held Nodes. kubectl prints an empty List when it fails too.
// Beside Machines nothing is added, because each of those has its own finding.
func reportEmptyLists(in *reader.Inputs, out *reader.Results) {
	hasMachines := map[string]bool{}
	for _, o := range in.ByKind[machineKind] {
		hasMachines[o.File.Folder()] = true
	}
	// A List does not say what it would have held. Its file's name may. Otherwise it stands for the Nodes if it is all
	// that was given, or if it comes with a Shoot and no Node does.
	lacksNodes := len(in.ByKind) == 1 || len(in.ByKind[shootKind]) > 0 && len(in.ByKind[nodeKind]) == 0
	for _, kind := range []input.Kind{emptyNodeListKind, emptyListKind} {
		for o := range reader.Each(out, in.ByKind[kind]) {
			isOfNodes := kind == emptyNodeListKind || diagnose.IsNamedLikeNodeList(o.File.Name) || lacksNodes
			if isOfNodes && !hasMachines[o.File.Folder()] {
				message := "No Node was checked in " + quote.Value(o.File.Name) + ": the list is empty, " +
					"as it is when kubectl fails."
				out.Report(machine.NotEvaluated(message, getNodes), o.Place(o.Get("items")))
			}
		}
	}
}

// locate finds a field that starts at "node" in the Node's file.
func (n *nodeObject) locate(field string) input.Place {
	return n.Place(input.Follow(n.Value, strings.TrimPrefix(field, "node")))
}
