package e2e

import (
	"testing"
	"time"
)

// patience is how long a test waits for anything. It only ends a hung test: after an outage, Kubernetes' client alone
// can back off for a minute.
const patience = 2 * time.Minute

// await polls until a condition holds. It polls slowly, since most conditions cost an API server a request.
func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
		time.Sleep(200 * time.Millisecond)
	}
}
