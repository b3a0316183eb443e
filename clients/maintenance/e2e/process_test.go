package e2e

import (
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

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// process is a running controller.
type process struct {
	command     *exec.Cmd
	logPath     string
	metricsAddr string
	probeAddr   string
}

func listenOnLoopback(t testing.TB) net.Listener {
	var config net.ListenConfig
	listener, err := config.Listen(t.Context(), "tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	return listener
}

func freeAddress(t testing.TB) string {
	listener := listenOnLoopback(t)
	testkit.Must(t, listener.Close())
	return listener.Addr().String()
}

// controllerArgs returns the arguments for this landscape. A flag that is given overrides them.
func (l *landscape) controllerArgs(flags ...string) []string {
	args := []string{
		"--namespace", namespace,
		"--control-kubeconfig", l.control.accountKubeconfig,
		"--target-kubeconfig", l.shoot.accountKubeconfig,
		"--metrics-addr", "0",
		"--probe-addr", "0",
	}
	return append(args, flags...)
}

// startController starts a controller, and waits until it is ready.
func (l *landscape) startController(t testing.TB, flags ...string) *process {
	t.Helper()
	p := l.launchController(t, flags...)
	p.awaitReady(t)
	return p
}

// launchController starts a controller, and waits for nothing.
func (l *landscape) launchController(t testing.TB, flags ...string) *process {
	p := &process{
		logPath:     filepath.Join(t.TempDir(), "log"),
		metricsAddr: freeAddress(t),
		probeAddr:   freeAddress(t),
	}
	logFile, err := os.Create(p.logPath)
	testkit.Must(t, err)
	args := append(l.controllerArgs(flags...), "--metrics-addr", p.metricsAddr, "--probe-addr", p.probeAddr)
	p.command = exec.CommandContext(t.Context(), binary, args...)
	p.command.Stderr = logFile
	testkit.Must(t, p.command.Start())
	t.Cleanup(func() {
		// The test's context has killed it, unless it had ended before.
		_ = p.command.Wait()
		_ = logFile.Close()
		if t.Failed() {
			log := p.log(t)
			t.Log(log[max(len(log)-6000, 0):])
		}
	})
	return p
}

func (p *process) signal(t testing.TB, signal os.Signal) {
	t.Helper()
	testkit.Must(t, p.command.Process.Signal(signal))
}

// stop ends the controller as Kubernetes does, and wants the exit code 0.
func (p *process) stop(t testing.TB) {
	t.Helper()
	p.signal(t, syscall.SIGTERM)
	testkit.Must(t, p.command.Wait())
}

func (p *process) log(t testing.TB) string {
	data, err := os.ReadFile(p.logPath)
	testkit.Must(t, err)
	return string(data)
}

func (p *process) awaitLog(t testing.TB, text string) {
	t.Helper()
	await(t, "the log to say "+text, func() bool {
		return strings.Contains(p.log(t), text)
	})
}

// get returns the body of a page, or nothing if nobody listens.
func get(t testing.TB, address, path string) string {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
	testkit.Must(t, err)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return ""
	}
	defer func() {
		_ = resp.Body.Close()
	}()
	body, _ := io.ReadAll(resp.Body)
	return string(body)
}

func (p *process) awaitReady(t testing.TB) {
	t.Helper()
	await(t, "the controller to be ready", func() bool {
		return get(t, p.probeAddr, "/readyz") == "ok"
	})
}

// awaitShootOutOfSight waits until both the metric and /readyz say so. The process must count as alive all the same.
func (p *process) awaitShootOutOfSight(t testing.TB) {
	t.Helper()
	await(t, "/readyz to blame the shoot", func() bool {
		return strings.Contains(get(t, p.probeAddr, "/readyz"), "[-]shoot failed")
	})
	p.awaitMetric(t, "shoot_visible", 0)
	health := get(t, p.probeAddr, "/healthz")
	if health != "ok" {
		t.Errorf("/healthz says %q, so Kubernetes would restart the controller", health)
	}
}

// metric returns the sum of the series that begin with a text, and whether there are any.
func (p *process) metric(t testing.TB, prefix string) (sum float64, exists bool) {
	for line := range strings.Lines(get(t, p.metricsAddr, "/metrics")) {
		if !strings.HasPrefix(line, prefix) {
			continue
		}
		fields := strings.Fields(line)
		value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		testkit.Must(t, err)
		sum += value
		exists = true
	}
	return sum, exists
}

func (p *process) awaitMetric(t testing.TB, name string, want float64) {
	t.Helper()
	await(t, name+" to change", func() bool {
		got, exists := p.metric(t, "plumbline_maintenance_"+name)
		return exists && got == want
	})
}

// expectExit runs the command to its end, and checks its exit code and a part of its output.
func expectExit(t *testing.T, args []string, wantCode int, wantText string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), binary, args...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != wantCode || !strings.Contains(string(output), wantText) {
		t.Errorf("%q: want exit code %d and %q, got %v: %s", args, wantCode, wantText, err, output)
	}
}
