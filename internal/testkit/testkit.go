// Package testkit is what the tests share: the cases, golden files, certificates, and the real binary.
package testkit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Path is a path from the repository's root.
func Path(elements ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(here), "..", ".."}, elements...)...)
}

// Command stands in for a test where a command uses these helpers: a failure panics.
var Command testing.TB = command{}

type command struct{ testing.TB }

func (command) Helper()                           {}
func (command) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (command) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Read returns the content of a file of the repository.
func Read(t testing.TB, elements ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(elements...))
	Must(t, err)
	return data
}

func marshal(t testing.TB, value any) []byte {
	data, err := json.Marshal(value)
	Must(t, err)
	return data
}

// UpdatesGolden reports whether this run rewrites golden output in place of comparing with it.
func UpdatesGolden() bool { return os.Getenv("UPDATE_GOLDEN") != "" }

// Golden holds a text to a file of the repository.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if UpdatesGolden() {
		Must(t, os.WriteFile(Path(path), []byte(got), 0o600))
	}
	if diff := cmp.Diff(string(Read(t, path)), got); diff != "" {
		t.Errorf("%s differs; if that is meant, run `make golden` (-want +got):\n%s", path, diff)
	}
}
