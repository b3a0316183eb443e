package gardener

// Judging a Machine.

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// clockTasks refuse the call if a file that holds a Machine has no time among its options.
func clockTasks(machines []*input.Object) []*reader.Task {
	requireNow := func(options *pb.CheckOptions, out *reader.Results) {
		if options.GetNow() == nil {
			out.Stop(rule.Refuse("options.now", "is required when the files hold a Machine: a decision reads no clock"))
		}
	}
	var tasks []*reader.Task
	for i, o := range machines {
		if i == 0 || machines[i-1].File != o.File {
			tasks = append(tasks, &reader.Task{Subject: o.Itself(), Judge: requireNow})
		}
	}
	return tasks
}

// whyNotEvaluated returns nil if the Machine can be judged.
func (f *fleet) whyNotEvaluated(m *machineObject) *reader.Finding {
	switch {
	case m.err != nil:
		return malformed(m.err)
	case m.node != nil && m.node.err != nil:
		return malformed(&input.FieldError{Place: m.node.As(m.Subject).Place(m.node.err.At), Reason: m.node.err.Reason})
	case m.node == nil && !f.nodeIsMissing(m):
		finding := machine.NotEvaluated(
			quote.Value(m.Subject)+" was not checked: no Node that was given is known to be its Node "+
				quote.Value(m.nodeName)+", and no list is known to be the whole of its cluster's.",
			"Also give the whole of `kubectl get nodes -o yaml` from this shoot's cluster, in the Machine's folder.")
		return reader.At(finding, m.Place(m.Get("metadata", "name")))
	default:
		return nil
	}
}

// malformed is the finding for an object that cannot be judged because of one of its fields.
func malformed(err *input.FieldError) *reader.Finding {
	return reader.At(machine.NotEvaluated(err.Message(), input.FieldErrorRemedy), err.Place)
}

func (m *machineObject) judge(options *pb.CheckOptions, mcm release.Used, out *reader.Results) {
	req := &pb.EvaluateMachineHealthRequest{
		Machine:     m.message,
		NodeMissing: m.node == nil,
		Siblings:    m.siblings,
		Settings:    options.GetMcmSettings(),
		Now:         options.GetNow(),
		McmVersion:  mcm.Text,

		GardenerVersion:              m.gardener.String(),
		AutoPreserveFailedMachineMax: m.autoPreserveMax,
	}
	if m.node != nil {
		req.Node = m.node.message
	}
	resp, findings, err := machine.Decide(req)
	if err != nil {
		out.Add(malformed(input.Locator(m.locate).Refused(err)))
		return
	}
	out.Record(reader.Decided{
		Subject:  m.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_MachineHealth{MachineHealth: resp}},
		Findings: findings,
		Release:  mcm,
		Locate:   m.locate,
	})
}

// locate finds a field of the request in the files.
func (m *machineObject) locate(field string) input.Place {
	if rest, ok := fieldpath.CutPrefix(field, "machine"); ok {
		return m.Place(input.Follow(m.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "node"); ok && m.node != nil {
		return m.node.As(m.Subject).Place(input.Follow(m.node.Value, rest))
	}
	if rest, ok := fieldpath.CutPrefix(field, "settings"); ok {
		return m.Itself().OfOption("mcmSettings" + rest)
	}
	return m.Itself().OfOption(field)
}
