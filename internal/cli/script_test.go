package cli_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/plumbline-k8s/plumbline/internal/cli"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/server"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"plumbline": func() { os.Exit(cli.Main()) }})
}

// startServer returns the gRPC address of a server that runs until the test ends.
func startServer(t *testing.T) string {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan string)
	done := make(chan error)
	go func() {
		done <- server.Run(ctx, server.Config{
			GRPCAddr: "127.0.0.1:0", HTTPAddr: "127.0.0.1:0", Logger: slog.New(slog.DiscardHandler),
			OnReady: func(grpcAddr, _ net.Addr) { ready <- grpcAddr.String() },
		})
	}()
	select {
	case address := <-ready:
		t.Cleanup(func() {
			cancel()
			testkit.Must(t, <-done)
		})
		return address
	case err := <-done:
		cancel()
		t.Fatal(err)
		return ""
	}
}

func TestScripts(t *testing.T) {
	address := startServer(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts", UpdateScripts: testkit.UpdatesGolden(), RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SERVER", address)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(testkit.Path("examples")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "wellformed": wellFormed, "unescape": unescape},
	})
}

// exits CODE ARG... runs plumbline, and requires that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("plumbline", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// wellformed json|xml requires that of the last standard output.
func wellFormed(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile("stdout")
	if args[0] == "json" {
		ts.Check(json.Unmarshal([]byte(text), new(any)))
		return
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		_, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		ts.Check(err)
	}
}

// unescape FILE NAME copies a file to a name written with Go's escapes.
func unescape(ts *testscript.TestScript, _ bool, args []string) {
	name, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(ts.ReadFile(args[0])), 0o600))
}
