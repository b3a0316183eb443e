package e2e

// Reading the Events of a Machine.

import (
	"maps"
	"testing"

	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// eventsOf returns the notes of a Machine's Events, by reason.
func (l *landscape) eventsOf(t testing.TB, name string) map[string][]string {
	list := &eventsv1.EventList{}
	testkit.Must(t, l.control.List(t.Context(), list, client.InNamespace(namespace)))
	notes := map[string][]string{}
	for _, event := range list.Items {
		if event.Regarding.Name == name {
			notes[event.Reason] = append(notes[event.Reason], event.Note)
		}
	}
	return notes
}

// awaitEvent waits until a Machine has an Event, and returns its note.
func (l *landscape) awaitEvent(t testing.TB, name, reason string) string {
	t.Helper()
	await(t, reason+" on "+name, func() bool {
		return len(l.eventsOf(t, name)[reason]) > 0
	})
	return l.eventsOf(t, name)[reason][0]
}

// expectEvents checks that a Machine has one Event for each reason, and no others. It passes over RenewalLate, which a
// busy machine can cause at any time.
func (l *landscape) expectEvents(t testing.TB, name string, reasons ...string) {
	t.Helper()
	want := map[string]int{}
	for _, reason := range reasons {
		want[reason]++
	}
	events := l.eventsOf(t, name)
	delete(events, "RenewalLate")
	got := map[string]int{}
	for reason, notes := range events {
		got[reason] = len(notes)
	}
	if !maps.Equal(got, want) {
		t.Errorf("%s should have the Events %v, and has %v", name, reasons, events)
	}
}

// suspend does what the manual says to do before a VM is powered off.
func (l *landscape) suspend(t testing.TB, name string) {
	t.Helper()
	l.annotate(t, name)
	l.awaitEvent(t, name, "SuspensionStarted")
}
