package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// running is a real server on loopback.
type running struct {
	grpcAddr, httpAddr string
	log                *testkit.Log
	// stop returns when the server has.
	stop func() error
}

// start serves the real service, or wrap's version of it.
func start(t *testing.T, config Config, wrap ...func(pb.DecisionServiceServer) pb.DecisionServiceServer) *running {
	t.Helper()
	r := &running{log: &testkit.Log{}}
	ready := make(chan struct{})
	done := make(chan error, 1)
	config.GRPCAddr = "127.0.0.1:0"
	config.HTTPAddr = "127.0.0.1:0"
	config.Logger = slog.New(slog.NewJSONHandler(r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	config.OnReady = func(grpcAddr, httpAddr net.Addr) {
		r.grpcAddr = grpcAddr.String()
		r.httpAddr = httpAddr.String()
		close(ready)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		if len(wrap) == 0 {
			done <- Run(ctx, config)
			return
		}
		wrapped := wrap[0](service.New(config.withDefaults().limits()))
		done <- run(ctx, config.withDefaults(), func(limit.Limits) pb.DecisionServiceServer { return wrapped })
	}()
	r.stop = sync.OnceValue(func() error {
		cancel()
		return <-done
	})
	select {
	case <-ready:
	case err := <-done:
		t.Fatal(err)
	}
	t.Cleanup(func() { testkit.Must(t, r.stop()) })
	return r
}

func (r *running) dial(t *testing.T) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient(r.grpcAddr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	testkit.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (r *running) client(t *testing.T) pb.DecisionServiceClient {
	return pb.NewDecisionServiceClient(r.dial(t))
}

type httpReply struct {
	status int
	header http.Header
	body   []byte
	// Of an error:
	Code    int
	Message string
	Details []struct {
		FieldViolations []struct{ Field string }
	}
}

func (r httpReply) field() string {
	if len(r.Details) == 0 || len(r.Details[0].FieldViolations) == 0 {
		return ""
	}
	return r.Details[0].FieldViolations[0].Field
}

// send takes headers as pairs of a name and a value.
func (r *running) send(t *testing.T, method, path string, body io.Reader, headers ...string) httpReply {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, "http://"+r.httpAddr+path, body)
	testkit.Must(t, err)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := http.DefaultClient.Do(req)
	testkit.Must(t, err)
	defer func() { _ = resp.Body.Close() }()
	reply := httpReply{status: resp.StatusCode, header: resp.Header}
	reply.body, err = io.ReadAll(resp.Body)
	testkit.Must(t, err)
	if reply.status == http.StatusOK {
		return reply
	}
	err = json.Unmarshal(reply.body, &reply)
	if err != nil || resp.Header.Get("Content-Type") != "application/json" {
		t.Fatalf("HTTP %d is not JSON: %s", reply.status, reply.body)
	}
	return reply
}

func (r *running) post(t *testing.T, rpc, body string, headers ...string) httpReply {
	t.Helper()
	return r.send(t, http.MethodPost, testkit.Routes[rpc], bytes.NewBufferString(body), headers...)
}

func (r *running) get(t *testing.T, path string) httpReply {
	t.Helper()
	return r.send(t, http.MethodGet, path, nil)
}

// held is a service whose Check waits to be released, and whose ListRules panics.
type held struct {
	pb.DecisionServiceServer
	entered, release chan struct{}
}

func newHeld() *held { return &held{entered: make(chan struct{}, 100), release: make(chan struct{})} }

func (h *held) wrap(service pb.DecisionServiceServer) pb.DecisionServiceServer {
	h.DecisionServiceServer = service
	return h
}

func (h *held) Check(ctx context.Context, _ *pb.CheckRequest) (*pb.CheckResponse, error) {
	h.entered <- struct{}{}
	select {
	case <-h.release:
		return &pb.CheckResponse{}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (h *held) ListRules(_ context.Context, req *pb.ListRulesRequest) (*pb.ListRulesResponse, error) {
	panic(req.GetPrefix())
}

// hold starts a Check of the given size, waits until it is in the service, and returns where its outcome will be.
func (h *held) hold(ctx context.Context, client pb.DecisionServiceClient, size int) <-chan error {
	outcome := make(chan error, 1)
	go func() {
		_, err := client.Check(ctx, checkOfSize(size))
		outcome <- err
	}()
	<-h.entered
	return outcome
}

func checkOfSize(size int) *pb.CheckRequest {
	return &pb.CheckRequest{Files: testkit.TextFiles("a.yaml", "a: "+string(bytes.Repeat([]byte("x"), size)))}
}
