package check

import (
	"maps"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (r *run) checkGardener() error {
	for _, o := range r.objects[mcmMachine] {
		if o.file.options.GetNow() == nil {
			return rule.Refuse("options.now", "is required when the files hold a Machine: a decision reads no clock")
		}
	}
	f := r.readFleet()
	for m := range until(r.ctx, f.machines) {
		r.evaluateMachine(f, m)
	}
	for _, name := range slices.Sorted(maps.Keys(f.nodes)) {
		r.checkUnmatchedNode(f.nodes[name])
	}
	return nil
}

func (r *run) evaluateMachine(f *fleet, m *machineObject) {
	options := m.file.options
	// These files come from a real MCM, so one is assumed: it would replace an annotated Machine.
	used := optionOrNewest(options.GetMcmVersion(), release.MCM)
	req := &pb.EvaluateMachineHealthRequest{
		Machine: m.message, NodeMissing: m.node == nil, Siblings: f.siblingsOf(m),
		Settings: options.GetMcmSettings(), Now: options.GetNow(), McmVersion: used.text,
	}
	switch {
	case m.flaw != nil:
		r.reportUnevaluated(m.flaw)
		return
	case m.node != nil && m.node.flaw != nil:
		r.reportUnevaluated(&flaw{m.node.as(m.subject).place(m.node.flaw.at), m.node.flaw.reason})
		return
	case m.node != nil:
		req.Node = m.node.message
	case !f.nodeIsMissing(m):
		r.reportBlind(machine.NotEvaluated(
			quote.Value(m.subject)+" was not checked: the Nodes of its cluster were not given, so nothing is known of its Node "+quote.Value(m.nodeName)+".",
			"Also give the whole of `kubectl get nodes -o yaml` from the shoot cluster."), m.place(m.Get("metadata", "name")))
		return
	}

	resp, err := machine.Decide(req)
	if err != nil {
		r.reportUnevaluated(flawOfRefusal(err, m.locate))
		return
	}
	r.record(m.itself(), &pb.Decision{Result: &pb.Decision_MachineHealth{MachineHealth: resp}}, &resp.Findings, used, m.locate)
}

func (m *machineObject) locate(field string) place {
	if rest, ok := below(field, "machine"); ok {
		return m.place(follow(m.Value, rest))
	}
	if rest, ok := below(field, "node"); ok && m.node != nil {
		return m.node.as(m.subject).place(follow(m.node.Value, rest))
	}
	if rest, ok := below(field, "settings"); ok {
		field = "mcmSettings" + rest
	}
	return m.itself().ofOption(field)
}

func (r *run) reportUnevaluated(f *flaw) {
	r.reportBlind(machine.NotEvaluated(f.message(), flawRemedy), f.place)
}

// checkUnmatchedNode takes the Nodes of one name, of which the last counts.
func (r *run) checkUnmatchedNode(nodes []*nodeObject) {
	if n := nodes[len(nodes)-1]; !n.matched && machine.Suspends(n.message.GetMetadata()) {
		r.reportBlind(machine.NotEvaluated(
			quote.Value(n.subject)+" suspends its health timeout, but its Machine was not given, so what MCM will do with it was not checked.",
			"Also give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster."), n.place(n.Get("metadata", "name")))
	}
}
