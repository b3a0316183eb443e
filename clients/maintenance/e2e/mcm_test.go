package e2e

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// extraCondition is a Node condition that the stand-in has in its --node-conditions, and the controller does not know.
const extraCondition = "DiskBroken"

// witness is the name of a Machine that is never annotated. It goes down no earlier than the held ones, and the
// stand-in looks at it last. So once it has failed, they would have failed too without the controller.
const witness = "witness"

// standIn plays MCM's health check. It knows nothing of the annotation, and fails a Machine that has been Unknown for
// its health timeout. It is stricter than MCM, which looks only once a minute, and freezes during a long outage.
type standIn struct {
	landscape *landscape
	// nodes are the Nodes as they were last seen. Like MCM's cache, they outlast an outage of the shoot.
	nodes []corev1.Node
}

func (l *landscape) startMCM(t testing.TB) {
	mcm := &standIn{landscape: l}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for t.Context().Err() == nil {
			mcm.checkAll(t.Context())
			time.Sleep(300 * time.Millisecond)
		}
	})
}

// checkAll looks at each Machine once, in the order of their names. As in MCM, whatever fails is left to the next look.
func (s *standIn) checkAll(ctx context.Context) {
	machines := newMachineList()
	if err := s.landscape.control.List(ctx, machines, client.InNamespace(namespace)); err != nil {
		return
	}
	nodes := &corev1.NodeList{}
	if err := s.landscape.shoot.List(ctx, nodes); err == nil {
		s.nodes = nodes.Items
	}
	for _, item := range machines.Items {
		m := machine{&item}
		next := s.nextPhase(m)
		if next == m.phase() {
			continue
		}
		m.Object["status"] = map[string]any{"currentStatus": currentStatus(next)}
		_ = s.landscape.control.Status().Update(ctx, m.Unstructured)
	}
}

func (s *standIn) nextPhase(m machine) string {
	switch {
	case m.phase() == "Running" && !s.isHealthy(m.text("metadata", "labels", "node")):
		return "Unknown"
	case m.phase() == "Unknown" && time.Since(m.lastUpdateTime()) > healthTimeout:
		return "Failed"
	default:
		return m.phase()
	}
}

func (s *standIn) isHealthy(nodeName string) bool {
	for _, node := range s.nodes {
		if node.Name == nodeName {
			return !slices.ContainsFunc(node.Status.Conditions, isBad)
		}
	}
	return false
}

func isBad(condition corev1.NodeCondition) bool {
	if condition.Type == corev1.NodeReady {
		return condition.Status != corev1.ConditionTrue
	}
	return condition.Type == extraCondition && condition.Status != corev1.ConditionFalse
}
