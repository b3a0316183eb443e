// Package gardener reads Gardener's Machines and the Nodes of their shoots.
package gardener

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	machineKind       object.Kind = "Gardener Machine"
	nodeKind          object.Kind = "Node"
	emptyNodeListKind object.Kind = "empty NodeList"
)

// Reader reads Machines and Nodes.
var Reader = object.Reader{RecogniseByKind: recognise, IsMarked: isMarked, Load: load}

func recognise(o *object.Object) object.Kind {
	switch {
	case o.HasAPIKind("Machine") && strings.HasPrefix(o.APIVersion(), "machine.sapcloud.io/"):
		return machineKind
	case o.HasAPIKind("Node") && o.APIVersion() == "v1":
		return nodeKind
	case o.APIKind() == "NodeList" && o.Has("items") && o.Get("items").Len() == 0 && o.Get("items").Text() == "":
		return emptyNodeListKind
	default:
		return ""
	}
}

var nodeKindKey = regexp.MustCompile(`kind"?:\s*["']?Node(List)?\b`)

func isMarked(text []byte) bool {
	return diagnose.Mentions(text, "machine.sapcloud.io/v1") && diagnose.Mentions(text, "Machine") || nodeKindKey.Match(diagnose.Ends(text))
}

func load(in *object.Inputs, out *object.Results) object.Judge {
	f := readFleet(in, out)
	var machines []*machineObject
	for m := range object.Each(out, f.machines) {
		switch {
		case m.err != nil:
			reportUnevaluated(m.err, out)
		case m.node != nil && m.node.err != nil:
			reportUnevaluated(&object.FieldError{Place: m.node.As(m.Subject).Place(m.node.err.At), Reason: m.node.err.Reason}, out)
		case m.node == nil && !f.nodeIsMissing(m):
			out.ReportIncomplete(machine.NotEvaluated(
				quote.Value(m.Subject)+" was not checked: the Nodes of its cluster were not given, so nothing is known of its Node "+
					quote.Value(m.nodeName)+".",
				"Also give the whole of `kubectl get nodes -o yaml` from the shoot cluster."), m.Place(m.Get("metadata", "name")))
		default:
			m.siblings, machines = f.siblingsOf(m), append(machines, m)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.nodes)) {
		checkUnmatchedNode(f.nodes[name], out)
	}
	return func(options object.Options, out *object.Results) error {
		if slices.ContainsFunc(in.ByKind[machineKind], func(o *object.Object) bool { return options(o.File).GetNow() == nil }) {
			return rule.Refuse("options.now", "is required when the files hold a Machine: a decision reads no clock")
		}
		for m := range object.Each(out, machines) {
			m.judge(options(m.File), out)
		}
		return nil
	}
}

func (m *machineObject) judge(options *pb.CheckOptions, out *object.Results) {
	// These files come from a real MCM, so one is assumed: it would replace an annotated Machine.
	used := object.Newest(release.MCM).OrOption(options.GetMcmVersion())
	req := &pb.EvaluateMachineHealthRequest{
		Machine: m.message, NodeMissing: m.node == nil, Siblings: m.siblings,
		Settings: options.GetMcmSettings(), Now: options.GetNow(), McmVersion: used.Text,
	}
	if m.node != nil {
		req.Node = m.node.message
	}
	resp, err := machine.Decide(req)
	if err != nil {
		reportUnevaluated(object.Locator(m.locate).Refused(err), out)
		return
	}
	out.Record(m.Itself(), &pb.Decision{Result: &pb.Decision_MachineHealth{MachineHealth: resp}}, &resp.Findings, used, m.locate)
}

func (m *machineObject) locate(field string) object.Place {
	if rest, ok := fieldpath.CutPrefix(field, "machine"); ok {
		return m.Place(object.Follow(m.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "node"); ok && m.node != nil {
		return m.node.As(m.Subject).Place(object.Follow(m.node.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "settings"); ok {
		field = "mcmSettings" + rest
	}
	return m.Itself().OfOption(field)
}

// checkUnmatchedNode takes the Nodes of one name, of which the last counts.
func checkUnmatchedNode(nodes []*nodeObject, out *object.Results) {
	if n := nodes[len(nodes)-1]; !n.matched && machine.Suspends(n.message.GetMetadata()) {
		out.ReportIncomplete(machine.NotEvaluated(
			quote.Value(n.Subject)+" suspends its health timeout, but its Machine was not given, so what MCM will do with it was not checked.",
			"Also give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster."), n.Place(n.Get("metadata", "name")))
	}
}

func reportUnevaluated(err *object.FieldError, out *object.Results) {
	out.ReportIncomplete(machine.NotEvaluated(err.Message(), object.FieldErrorRemedy), err.Place)
}
