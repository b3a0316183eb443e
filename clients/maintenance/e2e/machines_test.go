package e2e

// Making and reading Machines. Each has the name of its Node.

import (
	"context"
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const recordAnnotation = "plumbline/suspended-since"

// healthTimeout is short enough to wait for, and leaves a busy machine time for the first renewal.
const healthTimeout = 12 * time.Second

type machine struct {
	*unstructured.Unstructured
}

func newMachine(name string) machine {
	object := &unstructured.Unstructured{}
	object.SetAPIVersion("machine.sapcloud.io/v1alpha1")
	object.SetKind("Machine")
	object.SetNamespace(namespace)
	object.SetName(name)
	return machine{object}
}

func newMachineList() *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion("machine.sapcloud.io/v1alpha1")
	list.SetKind("MachineList")
	return list
}

func (m machine) text(path ...string) string {
	text, _, _ := unstructured.NestedString(m.Object, path...)
	return text
}

func (m machine) phase() string {
	return m.text("status", "currentStatus", "phase")
}

func (m machine) lastUpdateTime() time.Time {
	updated, _ := time.Parse(time.RFC3339, m.text("status", "currentStatus", "lastUpdateTime"))
	return updated
}

func (m machine) record() string {
	return m.GetAnnotations()[recordAnnotation]
}

// currentStatus returns what MCM writes when a Machine enters a phase.
func currentStatus(phase string) map[string]any {
	return map[string]any{
		"phase":          phase,
		"lastUpdateTime": time.Now().UTC().Format(time.RFC3339),
	}
}

// writePhase sets a Machine's phase, whoever else has written the Machine.
func (l *landscape) writePhase(ctx context.Context, name, phase string) error {
	now := time.Now().UTC().Format(time.RFC3339)
	body := fmt.Appendf(nil, `{"status":{"currentStatus":{"phase":%q,"lastUpdateTime":%q}}}`, phase, now)
	return l.control.Status().Patch(ctx, newMachine(name).Unstructured, client.RawPatch(types.MergePatchType, body))
}

func (l *landscape) setPhase(t testing.TB, name, phase string) {
	testkit.Must(t, l.writePhase(t.Context(), name, phase))
}

// createMachine makes a Running Machine with a health timeout of its own, and its ready Node.
func (l *landscape) createMachine(ctx context.Context, name string, timeout time.Duration) error {
	if err := l.shoot.Create(ctx, readyNode(name)); err != nil {
		return err
	}
	m := newMachine(name)
	m.SetLabels(map[string]string{"node": name})
	m.SetFinalizers([]string{"machine.sapcloud.io/machine-controller-manager"})
	m.Object["spec"] = map[string]any{"healthTimeout": timeout.String()}
	if err := l.control.Create(ctx, m.Unstructured); err != nil {
		return err
	}
	return l.writePhase(ctx, name, "Running")
}

func (l *landscape) addMachines(t testing.TB, names ...string) {
	for _, name := range names {
		testkit.Must(t, l.createMachine(t.Context(), name, healthTimeout))
	}
}

func (l *landscape) machine(t testing.TB, name string) machine {
	m := newMachine(name)
	testkit.Must(t, l.control.Get(t.Context(), client.ObjectKeyFromObject(m), m.Unstructured))
	return m
}

func (l *landscape) awaitPhase(t testing.TB, name, phase string) machine {
	t.Helper()
	await(t, name+" to be "+phase, func() bool {
		return l.machine(t, name).phase() == phase
	})
	return l.machine(t, name)
}

// awaitRenewal waits until the timeout of a Machine that is Unknown starts later than it does now.
func (l *landscape) awaitRenewal(t testing.TB, name string) {
	t.Helper()
	before := l.machine(t, name).lastUpdateTime()
	await(t, "a renewal of "+name, func() bool {
		return l.machine(t, name).lastUpdateTime().After(before)
	})
	l.expectHeld(t, name)
}

func (l *landscape) expectHeld(t testing.TB, name string) {
	t.Helper()
	phase := l.machine(t, name).phase()
	if phase != "Unknown" {
		t.Fatalf("the Machine %s is %s, and not held", name, phase)
	}
}
