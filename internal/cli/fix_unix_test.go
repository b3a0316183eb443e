//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const (
	unfixedBlock = "nodeTerminationHandler:\n  enableScheduledEventDraining: false\n"
	fixedBlock   = "nodeTerminationHandler: {}\n"
)

func textOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(data)
}

func TestAnInterruptedFixLeavesOnlyWholeFiles(t *testing.T) {
	const count = 500
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		folder := t.TempDir()
		pathOf := func(i int) string { return filepath.Join(folder, fmt.Sprintf("%03d.yaml", i)) }
		for i := range count {
			testkit.Must(t, os.WriteFile(pathOf(i), []byte(unfixedBlock), 0o600))
		}
		command := exec.CommandContext(t.Context(), "plumbline", "check", "--fix", folder)
		testkit.Must(t, command.Start())
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()
		for textOf(t, pathOf(0)) != fixedBlock && len(ended) == 0 { // without a pause, to catch it while it writes
			continue
		}
		_ = command.Process.Signal(signal)               // on a fast disk it may have ended
		if err := <-ended; command.ProcessState == nil { // any exit code will do
			t.Fatal(err)
		}

		entries, err := os.ReadDir(folder)
		testkit.Must(t, err)
		if len(entries) != count || textOf(t, pathOf(0)) != fixedBlock {
			t.Errorf("%v: the folder has %d entries, and the first holds %q", signal, len(entries), textOf(t, pathOf(0)))
		}
		for i := range count {
			if text := textOf(t, pathOf(i)); text != unfixedBlock && text != fixedBlock {
				t.Errorf("%v: file %d holds %q", signal, i, text)
			}
		}
	}
}

func TestFixKeepsAFilesOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as other users")
	}
	const owner, colleague = 4001, 4002
	// The test's own folders, and the command in one of them, are closed to other users.
	folder, err := os.MkdirTemp("", "shared")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, os.RemoveAll(folder)) })
	testkit.Must(t, os.Chmod(folder, 0o777))
	installed, err := exec.LookPath("plumbline")
	testkit.Must(t, err)
	program := filepath.Join(folder, "plumbline")
	testkit.Must(t, os.WriteFile(program, []byte(textOf(t, installed)), 0o755))

	for _, c := range []struct {
		user          uint32
		says, content string
	}{
		{0, "Fixed 1 finding", fixedBlock},
		{owner, "Fixed 1 finding", fixedBlock},
		{colleague, "run --fix as its owner", unfixedBlock},
	} {
		path := filepath.Join(folder, "nth.yaml")
		testkit.Must(t, os.WriteFile(path, []byte(unfixedBlock), 0o600))
		testkit.Must(t, os.Chown(path, owner, owner))
		testkit.Must(t, os.Chmod(path, 0o666))
		command := exec.CommandContext(t.Context(), program, "check", "--fix", "nth.yaml")
		command.Dir = folder
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: c.user, Gid: c.user}}
		output, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(output), c.says) || textOf(t, path) != c.content {
			t.Errorf("as user %d: %v, and the file holds %q\n%s", c.user, err, textOf(t, path), output)
		}
		info, err := os.Stat(path)
		testkit.Must(t, err)
		if stat := info.Sys().(*syscall.Stat_t); stat.Uid != owner || stat.Gid != owner || info.Mode() != 0o666 {
			t.Errorf("as user %d: the file is now of %d:%d, with mode %v", c.user, stat.Uid, stat.Gid, info.Mode())
		}
	}
}
