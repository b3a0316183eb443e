package cli_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sys/unix"

	"github.com/plumbline-k8s/plumbline/internal/cli"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// openTerminal returns a pseudo-terminal, and what it shows.
func openTerminal(t *testing.T) (*os.File, *testkit.Log) {
	t.Setenv("TERM", "xterm")
	control, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminals here: %v", err)
	}
	testkit.Must(t, unix.IoctlSetPointerInt(int(control.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(control.Fd()), unix.TIOCGPTN)
	testkit.Must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	testkit.Must(t, err)
	t.Cleanup(func() {
		_ = terminal.Close()
		_ = control.Close()
	})
	screen := &testkit.Log{}
	go func() { _, _ = io.Copy(screen, control) }()
	return terminal, screen
}

func TestColourOnATerminal(t *testing.T) {
	for noColour, want := range map[string]string{"": "\x1b[1;32mPASS:\x1b[0m 0 errors", "1": "\nPASS: 0 errors"} {
		terminal, screen := openTerminal(t)
		t.Setenv("NO_COLOR", noColour)
		cli.Run(t.Context(), []string{"check", "-"}, strings.NewReader("nodeTerminationHandler: {}"), terminal, terminal)
		screen.Await(t, "0 warnings")
		if !strings.Contains(screen.String(), want) {
			t.Errorf("NO_COLOR=%s: %q", noColour, screen)
		}
	}
}

func TestProgressOnATerminalIsErased(t *testing.T) {
	terminal, screen := openTerminal(t)
	stdin, slowProducer := io.Pipe()
	go cli.Run(t.Context(), []string{"check", "-"}, stdin, terminal, terminal)
	screen.Await(t, "Reading files… 1s")
	fmt.Fprint(slowProducer, "nodeTerminationHandler: {}")
	testkit.Must(t, slowProducer.Close())
	screen.Await(t, "0 warnings")
	if !strings.Contains(screen.String(), "s\r\x1b[KChecked 1 file") {
		t.Errorf("%q", screen)
	}
}

func TestATerminalGetsWrappedProseAndWholeCommands(t *testing.T) {
	terminal, screen := openTerminal(t)
	t.Setenv("NO_COLOR", "1")
	t.Chdir(testkit.Path())
	testkit.Must(t, unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	args := []string{"check", "--kops-version", "1.33.0", "--instance-group", "nodes", "--now", testkit.MachinesNow, "examples/fleet"}
	cli.Run(t.Context(), args, nil, terminal, terminal)
	screen.Await(t, "3 warnings")
	text := strings.ReplaceAll(screen.String(), "\r\n", "\n")
	for line := range strings.SplitSeq(text, "\n") {
		isCommand := strings.Contains(line, "`") || strings.Contains(line, "--cli-input-json")
		if strings.Count(line, "`")%2 == 1 || utf8.RuneCountInString(line) > 80 && !isCommand {
			t.Errorf("a long line, or a broken command: %s", line)
		}
	}
	testkit.Golden(t, "internal/cli/testdata/terminal.txt", text)
}

func TestHelpFitsTheTerminal(t *testing.T) {
	terminal, screen := openTerminal(t)
	testkit.Must(t, unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 60}))
	cli.Run(t.Context(), []string{"check", "--help"}, nil, terminal, terminal)
	screen.Await(t, "help for check")
	mustFit(t, strings.ReplaceAll(screen.String(), "\r\n", "\n"), 60)
}
