package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "maintenance")
	testkit.Must(testkit.Command, err)
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "plumbline-maintenance")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "../cmd/plumbline-maintenance")
	build.Stderr = os.Stderr
	testkit.Must(testkit.Command, build.Run())
	m.Run()
}

func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// process is a running controller.
type process struct {
	*exec.Cmd
	logPath, metricsAddr, probeAddr string
}

func freeAddress(t testing.TB) string {
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	testkit.Must(t, listener.Close())
	return listener.Addr().String()
}

func (l *landscape) startController(t testing.TB, flags ...string) *process {
	p := &process{logPath: filepath.Join(t.TempDir(), "log"), metricsAddr: freeAddress(t), probeAddr: freeAddress(t)}
	logFile, err := os.Create(p.logPath)
	testkit.Must(t, err)
	p.Cmd = exec.CommandContext(t.Context(), binary, append([]string{
		"--namespace", namespace, "--control-kubeconfig", l.control.restricted, "--target-kubeconfig", l.shoot.restricted,
		"--metrics-addr", p.metricsAddr, "--probe-addr", p.probeAddr,
	}, flags...)...)
	p.Stderr = logFile
	testkit.Must(t, p.Start())
	t.Cleanup(func() {
		_ = p.Wait() // the test's context has killed it, unless it had ended
		_ = logFile.Close()
		if t.Failed() {
			log := p.log(t)
			t.Log(log[max(len(log)-6000, 0):])
		}
	})
	await(t, "the controller to be ready", func() bool { return get(t, p.probeAddr, "/readyz") == "ok" })
	return p
}

func (p *process) stop(t testing.TB) {
	testkit.Must(t, p.Process.Signal(syscall.SIGTERM))
	testkit.Must(t, p.Wait())
}

func (p *process) log(t testing.TB) string {
	data, err := os.ReadFile(p.logPath)
	testkit.Must(t, err)
	return string(data)
}

// get returns nothing if nobody listens.
func get(t testing.TB, address, path string) string {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
	testkit.Must(t, err)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return ""
	}
	defer func() { _ = resp.Body.Close() }()
	body, _ := io.ReadAll(resp.Body)
	return string(body)
}

// metric adds up the series that begin with a text.
func (p *process) metric(t testing.TB, prefix string) (sum float64) {
	for line := range strings.Lines(get(t, p.metricsAddr, "/metrics")) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			testkit.Must(t, err)
			sum += value
		}
	}
	return sum
}

func (p *process) awaitMetric(t testing.TB, name string, want float64) {
	t.Helper()
	await(t, name+" to change", func() bool { return p.metric(t, "plumbline_maintenance_"+name) == want })
}
