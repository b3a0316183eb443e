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
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

const (
	machineKind       input.Kind = "Gardener Machine"
	nodeKind          input.Kind = "Node"
	emptyNodeListKind input.Kind = "empty NodeList"
	shootKind         input.Kind = "Gardener Shoot"
	deploymentKind    input.Kind = "Gardener MachineDeployment"
)

// Reader reads them all.
var Reader = reader.Reader{
	RecogniseByKind: recognise, RecogniseByKeys: recogniseWithoutKind, IsMarked: isMarked, Load: load,
	Incidental: []input.Kind{shootKind, deploymentKind},
}

func isOfMCMGroup(o *input.Object) bool {
	group, _, _ := strings.Cut(o.APIVersion(), "/")
	return spelling.IsSlip(group, "machine.sapcloud.io") || spelling.IsSlip(o.APIVersion(), "machine.sapcloud.io/v1alpha1")
}

func hasMachineStatus(o *input.Object) bool { return o.Get("status").Has("currentStatus") }

func recognise(o *input.Object) input.Kind {
	switch {
	case o.HasAPIKind("Machine") && (isOfMCMGroup(o) || !o.Has("apiVersion") && hasMachineStatus(o)):
		return machineKind
	case o.HasAPIKind("Node") && o.APIVersion() == "v1":
		return nodeKind
	case o.APIKind() == "NodeList" && o.Has("items") && o.Get("items").Len() == 0 && o.Get("items").Text() == "":
		return emptyNodeListKind
	case o.Get("kind").IsRepeated(): // a lost object makes a run incomplete, which the kinds below must not
		return ""
	case o.APIKind() == "Shoot" && o.APIVersion() == "core.gardener.cloud/v1beta1":
		return shootKind
	case o.APIKind() == "MachineDeployment" && strings.HasPrefix(o.APIVersion(), "machine.sapcloud.io/"):
		return deploymentKind
	default:
		return ""
	}
}

// recogniseWithoutKind takes a Machine that has lost its kind, so that it is refused and not passed over.
func recogniseWithoutKind(o *input.Object) (input.Kind, string) {
	if isOfMCMGroup(o) && hasMachineStatus(o) {
		return machineKind, "Machine/" + o.Get("metadata", "name").Text()
	}
	return "", ""
}

var (
	machineVersion = regexp.MustCompile(`apiVersion"?\s*:\s*["']?machine\.sapcloud\.io\\?/`)
	machineKindKey = regexp.MustCompile(`kind"?\s*:\s*["']?Machine(List)?\b`)
	// An event's reference to a Node has no metadata, and a template that only labels one no conditions.
	nodeStart = regexp.MustCompile(`kind"?\s*:\s*["']?Node(List)?["']?,?\s*("?apiVersion"?: *"?v1"?,?\s*)?"?(metadata|items)\b`)
)

func isMarked(_ *input.File, text []byte) bool {
	return diagnose.Mentions(text, "machine.sapcloud.io") && machineVersion.Match(text) && machineKindKey.Match(text) ||
		diagnose.Mentions(text, "conditions") && nodeStart.Match(text)
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	f := readFleet(in, out)
	var tasks []*reader.Task
	for _, o := range in.ByKind[machineKind] {
		if len(tasks) == 0 || tasks[len(tasks)-1].Subject.In.File != o.File {
			tasks = append(tasks, &reader.Task{Subject: o.Itself(), Judge: requireNow})
		}
	}
	for m := range reader.Each(out, f.machines) {
		switch {
		case m.err != nil:
			reportUnevaluated(m.err, out)
		case m.node != nil && m.node.err != nil:
			reportUnevaluated(&input.FieldError{Place: m.node.As(m.Subject).Place(m.node.err.At), Reason: m.node.err.Reason}, out)
		case m.node == nil && !f.nodeIsMissing(m):
			out.ReportIncomplete(machine.NotEvaluated(
				quote.Value(m.Subject)+" was not checked: no Node that was given is known to be its Node "+
					quote.Value(m.nodeName)+", and no list is known to be the whole of its cluster's.",
				"Also give the whole of `kubectl get nodes -o yaml` from this shoot's cluster, in the Machine's folder."),
				m.Place(m.Get("metadata", "name")))
		default:
			m.siblings = f.siblingsOf(m)
			tasks = append(tasks, taskForMCM(m.Object, m.judge))
		}
	}
	for o := range reader.Each(out, in.ByKind[deploymentKind]) {
		tasks = append(tasks, deploymentTask(o))
	}
	pools := readShoots(in, out)
	for n := range reader.Each(out, f.nodes.unmatched()) {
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

func taskForMCM(o *input.Object, judge func(*pb.CheckOptions, *reader.Results)) *reader.Task {
	return &reader.Task{Subject: o.Itself(), Tool: release.MCM, Release: release.Assumed(release.MCM.Newest), Judge: judge}
}

// mcmRelease assumes one if none is named: these files come from a real MCM, which would replace an annotated Machine.
func mcmRelease(options *pb.CheckOptions) release.Used {
	return release.Assumed(release.MCM.Newest).OrOption(options.GetMcmVersion())
}

func requireNow(options *pb.CheckOptions, out *reader.Results) {
	if options.GetNow() == nil {
		out.Stop(rule.Refuse("options.now", "is required when the files hold a Machine: a decision reads no clock"))
	}
}

func (m *machineObject) judge(options *pb.CheckOptions, out *reader.Results) {
	used := mcmRelease(options)
	req := &pb.EvaluateMachineHealthRequest{
		Machine: m.message, NodeMissing: m.node == nil, Siblings: m.siblings,
		Settings: options.GetMcmSettings(), Now: options.GetNow(), McmVersion: used.Text,
	}
	if m.node != nil {
		req.Node = m.node.message
	}
	resp, findings, err := machine.Decide(req)
	if err != nil {
		reportUnevaluated(input.Locator(m.locate).Refused(err), out)
		return
	}
	out.Record(reader.Decided{
		Subject:  m.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_MachineHealth{MachineHealth: resp}},
		Findings: findings,
		Release:  used,
		Locate:   m.locate,
	})
}

func (m *machineObject) locate(field string) input.Place {
	if rest, ok := fieldpath.CutPrefix(field, "machine"); ok {
		return m.Place(input.Follow(m.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "node"); ok && m.node != nil {
		return m.node.As(m.Subject).Place(input.Follow(m.node.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "settings"); ok {
		field = "mcmSettings" + rest
	}
	return m.Itself().OfOption(field)
}

func (n *nodeObject) locate(field string) input.Place {
	return n.Place(input.Follow(n.Value, strings.TrimPrefix(field, "node")))
}

func reportLoneSuspension(n *nodeObject, out *reader.Results) {
	out.ReportIncomplete(machine.NotEvaluated(
		quote.Value(n.Subject)+" suspends its health timeout, but its Machine was not given, so what MCM will do with it was not checked.",
		"Also give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster, "+
			"or the Shoot as the garden cluster has it. To join its pool, the Node needs the labels "+poolLabel+" and "+machineNameLabel+
			", and the pool must be whole, with its key machine and no placeholder."), n.Place(n.Get("metadata", "name")))
}

func reportUnevaluated(err *input.FieldError, out *reader.Results) {
	out.ReportIncomplete(machine.NotEvaluated(err.Message(), input.FieldErrorRemedy), err.Place)
}
