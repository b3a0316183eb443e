package e2e

// Machines with their Nodes, and a stand-in for MCM's health check.

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const (
	suspendAnnotation = "node.machine.sapcloud.io/disable-health-timeout"
	recordAnnotation  = "plumbline/suspended-since"
)

type machine struct{ *unstructured.Unstructured }

func newMachine(name string) machine {
	return machine{&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": map[string]any{"name": name, "namespace": namespace},
	}}}
}

func newMachineList() *unstructured.UnstructuredList {
	return &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "MachineList"}}
}

func (m machine) text(path ...string) string {
	text, _, _ := unstructured.NestedString(m.Object, path...)
	return text
}

func (m machine) phase() string { return m.text("status", "currentStatus", "phase") }

func (m machine) updated() time.Time {
	updated, _ := time.Parse(time.RFC3339, m.text("status", "currentStatus", "lastUpdateTime"))
	return updated
}

func (m machine) isRecorded() bool { return m.GetAnnotations()[recordAnnotation] != "" }

func (l *landscape) setPhase(ctx context.Context, m machine, phase string) error {
	m.Object["status"] = map[string]any{"currentStatus": map[string]any{"phase": phase, "lastUpdateTime": time.Now().UTC().Format(time.RFC3339)}}
	return l.control.Status().Update(ctx, m.Unstructured)
}

// add makes a Running Machine and a ready Node of the same name. timeout may be empty.
func (l *landscape) add(ctx context.Context, name, timeout string) error {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	if err := l.shoot.Create(ctx, node); err != nil {
		return err
	}
	m := newMachine(name)
	m.SetLabels(map[string]string{"node": name})
	if timeout != "" {
		m.Object["spec"] = map[string]any{"healthTimeout": timeout}
	}
	if err := l.control.Create(ctx, m.Unstructured); err != nil {
		return err
	}
	return l.setPhase(ctx, m, "Running")
}

func mergePatch(format string, values ...any) client.Patch {
	return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, values...))
}

func nodeNamed(name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// annotate takes the value as JSON; null removes it.
func (l *landscape) annotate(t testing.TB, name, value string) {
	testkit.Must(t, l.shoot.Patch(t.Context(), nodeNamed(name), mergePatch(`{"metadata":{"annotations":{%q:%s}}}`, suspendAnnotation, value)))
}

func (l *landscape) powerOff(t testing.TB, name string) {
	testkit.Must(t, l.shoot.Status().Patch(t.Context(), nodeNamed(name), mergePatch(`{"status":{"conditions":[{"type":"Ready","status":"Unknown"}]}}`)))
}

func (l *landscape) machine(t testing.TB, name string) machine {
	m := newMachine(name)
	testkit.Must(t, l.control.Get(t.Context(), client.ObjectKeyFromObject(m), m.Unstructured))
	return m
}

func (l *landscape) awaitPhase(t testing.TB, name, phase string) (m machine) {
	t.Helper()
	await(t, name+" to be "+phase, func() bool {
		m = l.machine(t, name)
		return m.phase() == phase
	})
	return m
}

// eventsOf counts them by reason.
func (l *landscape) eventsOf(t testing.TB, name string) map[string]int {
	list, counts := &eventsv1.EventList{}, map[string]int{}
	testkit.Must(t, l.control.List(t.Context(), list))
	for _, event := range list.Items {
		if event.Regarding.Name == name {
			counts[event.Reason]++
		}
	}
	return counts
}

// runMCM fails a Machine that has been Unknown for its health timeout, and knows nothing of the annotation.
func (l *landscape) runMCM(t testing.TB, defaultTimeout time.Duration) {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for ctx := t.Context(); ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			list := newMachineList()
			_ = l.control.List(ctx, list) // as in MCM, whatever fails is tried again
			for _, item := range list.Items {
				m, node := machine{&item}, nodeNamed(item.GetName())
				if err := l.shoot.Get(ctx, client.ObjectKeyFromObject(node), node); client.IgnoreNotFound(err) != nil {
					continue
				}
				timeout, err := time.ParseDuration(m.text("spec", "healthTimeout"))
				if err != nil {
					timeout = defaultTimeout
				}
				switch isReady := len(node.Status.Conditions) > 0 && node.Status.Conditions[0].Status == corev1.ConditionTrue; {
				case m.phase() == "Running" && !isReady:
					_ = l.setPhase(ctx, m, "Unknown")
				case m.phase() == "Unknown" && time.Since(m.updated()) > timeout:
					_ = l.setPhase(ctx, m, "Failed")
				}
			}
		}
	})
}
