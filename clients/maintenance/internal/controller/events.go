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

// longestNote is in characters, and keeps within the API server's limit of 1,024 bytes for what findings hold.
const longestNote = 900

// announcer writes to the log, and as Events on the Machine.
type announcer struct {
	recorder events.EventRecorder
	// isMuted leaves only the log.
	isMuted func() bool
	// announced holds, by Machine, the rules of its last findings.
	announced sync.Map
}

func (a *announcer) announce(ctx context.Context, machine *unstructured.Unstructured, eventType, reason, note string) {
	logger := log.FromContext(ctx).WithValues("machine", machine.GetName(), "reason", reason)
	if eventType == corev1.EventTypeWarning {
		logger.Error(nil, note)
	} else {
		logger.Info(note)
	}
	if !a.isMuted() {
		a.recorder.Eventf(machine, nil, eventType, reason, "Suspend", "%.*s", longestNote, note)
	}
}

// findings announces each warning and error once while it lasts, such as a suspension that seems forgotten.
func (a *announcer) findings(ctx context.Context, machine *unstructured.Unstructured, findings []*pb.Finding) {
	stored, _ := a.announced.Load(machine.GetName())
	earlier, _ := stored.([]string)
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.GetRule())
		if f.GetSeverity() >= pb.Severity_SEVERITY_WARNING && !slices.Contains(earlier, f.GetRule()) {
			a.announce(ctx, machine, corev1.EventTypeWarning, "Finding", f.GetMessage()+" ["+f.GetRule()+"]")
		}
	}
	a.announced.Store(machine.GetName(), rules)
}

func (a *announcer) forget(machine string) { a.announced.Delete(machine) }
