package controller

import (
	"context"
	"slices"
	"strconv"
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
	// announced holds, by Machine, the keys of its last warnings.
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

// warnings announces each once while it lasts: that there is no plan, and findings such as a suspension that seems forgotten.
func (a *announcer) warnings(ctx context.Context, machine *unstructured.Unstructured, reply *pb.EvaluateMachineHealthResponse) {
	stored, _ := a.announced.Load(machine.GetName())
	earlier, _ := stored.([]string)
	var lasting []string
	warn := func(key, reason, note string) {
		lasting = append(lasting, key)
		if !slices.Contains(earlier, key) {
			a.announce(ctx, machine, corev1.EventTypeWarning, reason, note)
		}
	}
	if reply.GetMaintenance() == nil {
		warn("", "NotHeld", "The Node is annotated, but renewals hold only a Machine that is Running or Unknown, and is not being deleted. "+
			"This one is "+strconv.Quote(reply.GetPhase())+": don't power it off.")
	}
	for _, f := range reply.GetFindings() {
		if f.GetSeverity() >= pb.Severity_SEVERITY_WARNING {
			warn(f.GetRule(), "Finding", f.GetMessage()+" ["+f.GetRule()+"]")
		}
	}
	a.announced.Store(machine.GetName(), lasting)
}

func (a *announcer) forget(machine string) { a.announced.Delete(machine) }
