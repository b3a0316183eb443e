package e2e

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestSIGTERMKeepsServingForTheDelay(t *testing.T) {
	s := serve(t, nil, "--shutdown-delay", "1h")
	testkit.Must(t, s.Process.Signal(syscall.SIGTERM))
	s.Log.Await(t, "stopping")
	for path, want := range map[string]int{"/readyz": 503, "/healthz": 200, "/v1/rules": 200} {
		if got, _, err := fetch(t.Context(), nil, "http://"+s.HTTPAddr+path, ""); got != want {
			t.Errorf("%s: %d, %v", path, got, err)
		}
	}
	testkit.Must(t, askAndVerify(connect(t, s.GRPCAddr))(t.Context(), 1))
	probe := exec.CommandContext(t.Context(), binary, "health", "--server", s.GRPCAddr)
	if out, _ := probe.CombinedOutput(); probe.ProcessState.ExitCode() != 3 || !strings.Contains(string(out), "NOT_SERVING") {
		t.Errorf("health: %s", out)
	}
}

// serveDNS answers every A query with the addresses, and returns its own.
func serveDNS(t *testing.T, addresses ...[4]byte) string {
	conn, err := (&net.ListenConfig{}).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		packet := make([]byte, 1500)
		for {
			n, from, err := conn.ReadFrom(packet)
			var query dnsmessage.Message
			if err == nil {
				err = query.Unpack(packet[:n])
			}
			if err != nil {
				return
			}
			reply := dnsmessage.Message{
				Header:    dnsmessage.Header{ID: query.ID, Response: true, Authoritative: true},
				Questions: query.Questions,
			}
			for _, address := range addresses {
				if q := query.Questions[0]; q.Type == dnsmessage.TypeA {
					reply.Answers = append(reply.Answers, dnsmessage.Resource{
						Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class},
						Body:   &dnsmessage.AResource{A: address},
					})
				}
			}
			packed, _ := reply.Pack()
			_, _ = conn.WriteTo(packed, from)
		}
	}()
	return conn.LocalAddr().String()
}

func TestTwoReplicasSurviveRestartsAndAKill(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs more than one loopback address")
	}
	replica := func(address string) *testkit.Server {
		return serve(t, nil, "--grpc-addr", address, "--shutdown-delay", "50ms")
	}
	first := replica("127.0.0.2:0")
	_, port, _ := net.SplitHostPort(first.GRPCAddr)
	replicas := []*testkit.Server{first, replica("127.0.0.3:" + port)}
	getsLoad := func(s *testkit.Server) {
		testkit.Eventually(t, s.GRPCAddr+" gets load", func() bool {
			_, metrics, _ := fetch(t.Context(), nil, "http://"+s.HTTPAddr+"/metrics", "")
			return strings.Contains(metrics, `plumbline_calls_total{code="OK"`)
		})
	}

	ask := askAndVerify(connect(t, "dns://"+serveDNS(t, [4]byte{127, 0, 0, 2}, [4]byte{127, 0, 0, 3})+"/plumbline.test.:"+port))
	l := startLoad(t, ask, ask, ask, ask)
	for i, s := range slices.Clone(replicas) {
		getsLoad(s)
		if code := s.Terminate(); code != 0 {
			t.Errorf("exit code %d after SIGTERM:\n%s", code, s.Log)
		}
		l.await(t, 200)
		replicas[i] = replica(s.GRPCAddr)
		getsLoad(replicas[i])
	}
	replicas[0].Kill()
	l.await(t, 1000)
	l.stop()
}

func TestAClosedOrFullLogPipeHarmsNothing(t *testing.T) {
	for _, closed := range []bool{true, false} {
		r, w, err := os.Pipe()
		testkit.Must(t, err)
		server := exec.CommandContext(t.Context(), binary, "serve",
			"--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0", "--log-level", "debug")
		server.Env = testkit.CleanEnvironment()
		server.Stderr = w
		testkit.Must(t, server.Start())
		testkit.Must(t, w.Close())
		var serving struct{ GRPC string }
		testkit.Must(t, json.NewDecoder(r).Decode(&serving))
		if closed {
			testkit.Must(t, r.Close())
		}
		ask := askAndVerify(connect(t, serving.GRPC))
		for n := range int64(5000) { // more lines than the pipe and the queue hold
			testkit.Must(t, ask(t.Context(), n))
		}
		testkit.Must(t, server.Process.Signal(syscall.SIGTERM))
		testkit.Must(t, server.Wait())
		_ = r.Close()
	}
}
