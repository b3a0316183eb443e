package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// binary is the path of the command under test.
var binary string

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	folder, err := os.MkdirTemp("", "maintenance")
	testkit.Must(testkit.Command, err)
	defer func() {
		_ = os.RemoveAll(folder)
	}()
	binary = filepath.Join(folder, "plumbline-maintenance")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "../cmd/plumbline-maintenance")
	build.Stderr = os.Stderr
	testkit.Must(testkit.Command, build.Run())
	m.Run()
}
