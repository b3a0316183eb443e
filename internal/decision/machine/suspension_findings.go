package machine

// Findings about the annotation that suspends the health timeout.

import (
	"fmt"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (m *machine) checkSuspension() {
	if m.annotated {
		condition := "for a controller that obeys Plumbline, such as plumbline-maintenance"
		if m.method == renew {
			condition = "while each renewal that is due is applied"
		}
		m.findings.Add(suspended, suspendField,
			"The health timeout of "+m.title()+" is suspended, since "+at(m.record.or(m.now)).String()+
				", but only "+condition+". MCM itself, up to "+release.MCM.Newest.String()+
				", ignores the annotation, and replaces the Machine if a health timeout is running and runs out.",
			rule.Say("After the maintenance: "+m.liftCommand()+"."))
	}
	m.checkSuspendedTooLong()
	if m.record.set && m.node == nil {
		m.findings.Add(suspendedNodeGone, "machine.metadata.labels.node",
			"The Node of "+m.title()+" vanished during its suspension, which ends the suspension. "+
				"From "+deletesMachineWithNode.First().String()+" MCM deletes a Machine with its Node.",
			rule.Say("Bring the Node back. Stop whatever deletes the Nodes of stopped VMs."))
	}
	m.checkAnnotation()
	if Suspends(m.object.GetSpec().GetNodeTemplate().GetMetadata()) {
		m.findings.Add(annotationInTemplate, "machine.spec.nodeTemplate.metadata.annotations"+suspendKey,
			"The node template of "+m.title()+" suspends the health timeout. "+
				"MCM puts the annotation on every Node of the pool, replacements too, "+
				"and restores it when it is removed.",
			after(rule.Say("Take it out of the template.").Deletes(rule.AtFault), m.howToSuspend())...)
	}
	if phase := m.next.phase; m.annotated && (phase == pending || phase == updating || phase == failed) {
		consequence := "it is too late for the annotation to hold anything"
		// The command names it: lifting preserve from a Failed Machine would delete the VM.
		remedy := "To remove the annotation, run " + m.liftCommand() +
			". Next time, set it while the Machine is Running."
		if m.next.deadline.set {
			consequence = "another timeout runs, until " + m.next.deadline.String()
		}
		if phase != failed {
			remedy = "Raise the timeout that runs (creationTimeout or inPlaceUpdateTimeout), and remove the annotation."
		}
		m.findings.Add(annotationDoesNotApply, suspendField,
			"The annotation holds only the health timeout. "+m.title()+" is "+phase+", so "+consequence+".",
			rule.Say(remedy).Deletes(rule.AtFault))
	}
}

func (m *machine) checkSuspendedTooLong() {
	tooLong := func(start instant) bool { return m.warnAfter.Duration > 0 && m.expired(start, m.warnAfter) }
	held := m.next.reason == reasonDisabledBySpec || m.next.reason == reasonSuspended
	var state string
	switch {
	case m.annotated && tooLong(m.record):
		state = "has had no health timeout since " + m.record.String()
	case held && tooLong(m.updated):
		state = "has been down without a health timeout since " + m.updated.String()
	default:
		return
	}
	field := suspendField
	lift := "run " + m.liftCommand()
	holder := "While a controller obeys the annotation, nothing"
	if m.next.reason == reasonDisabledBySpec {
		field = disableField
		lift = "set disableHealthTimeout: false"
		holder = "Nothing"
	}
	m.findings.Add(suspendedTooLong, field,
		fmt.Sprintf("%s %s, for more than %s. %s will replace it, however broken it is.",
			m.title(), state, m.warnAfter, holder),
		rule.Say("If that was forgotten, "+lift+"."),
		rule.Otherwise(rule.Say("Otherwise raise suspensionWarnAfter, or --suspension-warn-after.").
			Sets("settings.suspensionWarnAfter", "87600h")))
}

func (m *machine) checkAnnotation() {
	if value, present := m.node.GetMetadata().GetAnnotations()[suspendAnnotation]; present {
		if v := normalised(value); v != "true" && v != "false" {
			m.findings.Add(annotationValue, suspendField,
				"The annotation's value "+quote.Value(value)+" counts as true, so the health timeout of "+m.title()+
					" is suspended.",
				rule.Say(`Write "true" or "false".`).Sets(rule.AtFault, "true"))
		}
		return
	}
	if field, place := misplacedKey(m.object, m.node); field != "" {
		m.findings.Add(annotationMisplaced, field+suspendKey,
			"The health timeout of "+m.title()+" is not suspended: disable-health-timeout is "+place+
				", and works only as an annotation of the Node.",
			after(rule.Say("Remove it from there.").Deletes(rule.AtFault), m.howToSuspend())...)
	}
}

func misplacedKey(object *pb.McmMachine, node *pb.McmNode) (field, place string) {
	has := func(keys map[string]string) bool {
		_, present := keys[suspendAnnotation]
		return present
	}
	switch {
	case has(node.GetMetadata().GetLabels()):
		return "node.metadata.labels", "a label of its Node"
	case has(object.GetMetadata().GetLabels()):
		return "machine.metadata.labels", "a label of the Machine"
	case has(object.GetMetadata().GetAnnotations()):
		return "machine.metadata.annotations", "an annotation of the Machine"
	default:
		return "", ""
	}
}
