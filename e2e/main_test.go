package e2e

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	_ "github.com/plumbline-k8s/plumbline/internal/cli" // so that a change to the binary's code reruns these tests
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "plumbline")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "plumbline")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, testkit.Path("cmd", "plumbline"))
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

func serve(t *testing.T, env []string, flags ...string) *testkit.Server {
	t.Helper()
	s, err := testkit.StartServer(t.Context(), env, append([]string{binary, "serve"}, flags...)...)
	testkit.Must(t, err)
	t.Cleanup(s.Kill)
	return s
}

func connect(t *testing.T, address string, options ...plumbline.Option) plumbline.Client {
	t.Helper()
	client, err := plumbline.Connect(address, options...)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// fetch makes one request on a connection of its own; a POST if there is a body. Headers are pairs of a name and a
// value.
func fetch(ctx context.Context, config *tls.Config, url, body string, headers ...string) (int, string, error) {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := (&http.Transport{TLSClientConfig: config, DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = resp.Body.Close() }()
	reply, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(reply), err
}

// load repeats calls on a few goroutines, until the test ends or two minutes have passed. Any error fails the test.
type load struct {
	calls atomic.Int64
	stop  func()
}

func startLoad(t *testing.T, calls ...func(ctx context.Context, n int64) error) *load {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	var callers sync.WaitGroup
	l := &load{stop: func() {
		cancel()
		callers.Wait()
	}}
	for _, call := range calls {
		callers.Go(func() {
			for ctx.Err() == nil {
				if err := call(ctx, l.calls.Add(1)); err != nil && ctx.Err() == nil {
					t.Errorf("a call failed: %v", err)
					time.Sleep(100 * time.Millisecond)
				}
			}
		})
	}
	t.Cleanup(l.stop)
	return l
}

// await waits for so many more calls.
func (l *load) await(t *testing.T, more int64) {
	t.Helper()
	target := l.calls.Load() + more
	testkit.Eventually(t, "the load has gone on", func() bool { return l.calls.Load() >= target })
}

// askAndVerify asks a question whose answer depends on n, so that a reply to another call would show.
func askAndVerify(client pb.DecisionServiceClient) func(context.Context, int64) error {
	return func(ctx context.Context, n int64) error {
		tag := fmt.Sprint("call-", n)
		spec := &pb.NTHSpec{ManagedAsgTag: &tag, EnableSpotInterruptionDraining: new(n%2 == 0)}
		resp, err := client.ValidateNTH(ctx, &pb.ValidateNTHRequest{NodeTerminationHandler: spec})
		if err == nil && (resp.GetEffective().GetManagedAsgTag() != tag || resp.GetValid() != (n%2 == 0)) {
			err = fmt.Errorf("wrong answer to %s: %v", tag, resp)
		}
		return err
	}
}

func TestCasesThroughTheGoClient(t *testing.T) {
	testkit.Replay(t, connect(t, serve(t, nil).GRPCAddr))
}
