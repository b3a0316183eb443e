package testkit

import (
	"strings"
	"sync"
	"testing"
	"time"
)

// Eventually waits for a condition. The bound is only there to end a hung test: nothing is timed.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Log collects what a server writes.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits until the log holds the text.
func (l *Log) Await(t testing.TB, text string) {
	t.Helper()
	Eventually(t, "the log says "+text, func() bool { return strings.Contains(l.String(), text) })
}
