package controller

import (
	"context"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/log"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// longestNote is the most characters that an Event's note gets. The API server's limit is 1,024 bytes.
const longestNote = 900

// announcer tells the user about a Machine, in the log and as an Event on the Machine.
type announcer struct {
	recorder events.EventRecorder
	election *election
	isDryRun bool
	// announcedRules maps a Machine's name to the rules of the findings that it had at the last look.
	announcedRules sync.Map
}

// announce tells of something that this replica has done.
func (a *announcer) announce(ctx context.Context, machine *unstructured.Unstructured, eventType, reason, note string) {
	logNote(ctx, machine, eventType, reason, note)
	if !a.isDryRun {
		a.recorder.Eventf(machine, nil, eventType, reason, "Suspend", "%.*s", longestNote, note)
	}
}

// warn tells of something that every replica sees. Each logs it, but only the leader writes the Event.
func (a *announcer) warn(ctx context.Context, machine *unstructured.Unstructured, reason, note string) {
	if !a.election.isLeading() {
		logNote(ctx, machine, corev1.EventTypeWarning, reason, note)
		return
	}
	a.announce(ctx, machine, corev1.EventTypeWarning, reason, note)
}

func logNote(ctx context.Context, machine *unstructured.Unstructured, eventType, reason, note string) {
	logger := log.FromContext(ctx).WithValues("machine", machine.GetName(), "reason", reason)
	if eventType == corev1.EventTypeWarning {
		logger.Error(nil, note)
		return
	}
	logger.Info(note)
}

// announceFindings tells of each of Plumbline's warnings and errors, such as a forgotten suspension, once while it
// lasts. Only the leader does that. Another replica notes nothing, so that it announces them when it takes over.
func (a *announcer) announceFindings(ctx context.Context, machine *unstructured.Unstructured, findings []*pb.Finding) {
	if !a.election.isLeading() {
		return
	}
	stored, _ := a.announcedRules.Load(machine.GetName())
	earlierRules, _ := stored.([]string)
	var currentRules []string
	for _, finding := range findings {
		if finding.GetSeverity() < pb.Severity_SEVERITY_WARNING {
			continue
		}
		currentRules = append(currentRules, finding.GetRule())
		if !slices.Contains(earlierRules, finding.GetRule()) {
			a.warn(ctx, machine, "Finding", finding.GetMessage()+" ["+finding.GetRule()+"]")
		}
	}
	a.announcedRules.Store(machine.GetName(), currentRules)
}

// forgetFindings lets a Machine's findings be announced again in its next suspension.
func (a *announcer) forgetFindings(machine string) {
	a.announcedRules.Delete(machine)
}
