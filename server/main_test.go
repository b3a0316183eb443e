package server

import (
	"testing"

	"go.uber.org/goleak"
)

// A stopped server leaves no goroutine behind, whatever its callers did.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }
