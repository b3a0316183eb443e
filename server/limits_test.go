package server

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const mebibyte = 1 << 20

func gzipped(t *testing.T, data []byte) *bytes.Buffer {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data)
	testkit.Must(t, w.Close())
	return &b
}

// everyWay sends a request plain and compressed over gRPC, and plain, compressed and chunked over HTTP.
func everyWay(t *testing.T, s *running, rpc string, request proto.Message, wantHTTP int, flag string) {
	t.Helper()
	wantCode := codes.ResourceExhausted
	conn := s.dial(t)
	if wantHTTP == http.StatusOK {
		wantCode = codes.OK
	}
	for name, option := range map[string]grpc.CallOption{"plain": grpc.EmptyCallOption{}, "gzip": grpc.UseCompressor("gzip")} {
		err := conn.Invoke(t.Context(), "/plumbline.v1.DecisionService/"+rpc, request, testkit.NewMessage(t, rpc+"Response"), option)
		if got := status.Convert(err); got.Code() != wantCode || !strings.Contains(got.Message(), flag) {
			t.Errorf("gRPC %s: %v, want %s %s", name, err, wantCode, flag)
		}
	}
	body := testkit.JSON(t, request)
	route := testkit.Routes[rpc]
	for name, reply := range map[string]httpReply{
		"plain":   s.send(t, "POST", route, bytes.NewReader(body)),
		"gzip":    s.send(t, "POST", route, gzipped(t, body), "Content-Encoding", "gzip"),
		"chunked": s.send(t, "POST", route, io.MultiReader(bytes.NewReader(body))),
	} {
		if reply.status != wantHTTP || !strings.Contains(reply.Message, flag) {
			t.Errorf("HTTP %s: %d %s, want %d %s", name, reply.status, reply.Message, wantHTTP, flag)
		}
	}
}

func nested(depth int) *pb.NormalizeKubeletConfigRequest {
	object := &structpb.Struct{}
	for range depth - 1 {
		object = &structpb.Struct{Fields: map[string]*structpb.Value{"a": structpb.NewStructValue(object)}}
	}
	return &pb.NormalizeKubeletConfigRequest{Observed: object}
}

func TestLimitsHoldOnBothPorts(t *testing.T) {
	s := start(t, Config{MaxRequestSize: 8 * mebibyte, MemoryBudget: 64 * mebibyte, MaxBatch: 3})
	batch := func(count int) proto.Message {
		return &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{testkit.Wrap(nested(200))}, count)}
	}
	everyWay(t, s, "Check", checkOfSize(5*mebibyte), 200, "")
	everyWay(t, s, "Check", checkOfSize(8*mebibyte), 413, "8MiB (--max-request-size)")
	everyWay(t, s, "BatchDecide", batch(3), 200, "")
	everyWay(t, s, "BatchDecide", batch(4), 413, "--max-batch")
	everyWay(t, s, "NormalizeKubeletConfig", nested(201), 413, "--max-nesting")
	everyWay(t, s, "NormalizeKubeletConfig", nested(4000), 413, "--max-nesting")
	oneTooDeep := []*pb.DecisionRequest{testkit.Wrap(nested(1)), testkit.Wrap(nested(201))}
	everyWay(t, s, "BatchDecide", &pb.BatchDecideRequest{Requests: oneTooDeep}, 413, "--max-nesting")
	// Small on the wire, and large in memory.
	emptyGroups := &pb.ComputeControlPlaneReplicasRequest{InstanceGroups: slices.Repeat([]*pb.KopsInstanceGroup{{}}, 200_000)}
	everyWay(t, s, "ComputeControlPlaneReplicas", emptyGroups, 413, "--memory-budget")

	if metrics := string(s.get(t, "/metrics").body); !strings.Contains(metrics, `plumbline_refusals_total{limit="max-request-size"} 5`) {
		t.Errorf("refusals are not counted:\n%s", metrics)
	}
}

func TestAFilePastALimitCostsOnlyItself(t *testing.T) {
	s := start(t, Config{
		MaxRequestSize: 8 * mebibyte, MemoryBudget: 64 * mebibyte, MaxYAMLSize: mebibyte, MaxAliasNodes: 50, MaxNesting: 5,
	})
	for flag, text := range map[string]string{
		"`-o json`":         "a: " + strings.Repeat("x", mebibyte),
		"--memory-budget":   "a: [" + strings.Repeat("1,", 400_000) + "]",
		"--max-alias-nodes": testkit.AliasBomb(),
		"--max-nesting":     "[[[[[[]]]]]]",
	} {
		files := testkit.TextFiles("big", text, "good", "nodeTerminationHandler: {}")
		resp, err := s.client(t).Check(t.Context(), &pb.CheckRequest{Files: files})
		findings := resp.GetFindings()
		if err != nil || len(resp.GetSubjects()) != 1 || len(findings) != 1 || !strings.Contains(findings[0].GetRemedy(), flag) {
			t.Errorf("%s: %v, %v", flag, resp.GetFindings(), err)
		}
	}
}

func TestASkippedFileGivesItsValuesBack(t *testing.T) {
	client := start(t, Config{MaxRequestSize: 8 * mebibyte, MemoryBudget: 64 * mebibyte}).client(t)
	// Each takes most of the 131,072 values of a call.
	other := "a: [" + strings.Repeat("1,", 30_000) + "]\n"
	files := testkit.TextFiles("a", other, "b", other, "c", other+"---\nnodeTerminationHandler: {}")
	if resp, err := client.Check(t.Context(), &pb.CheckRequest{Files: files}); resp.GetVerdict() != pb.Verdict_VERDICT_PASS {
		t.Errorf("%v, %v", resp.GetFiles(), err)
	}
}

// A plan's deeper parts are built only when a decision asks for them.
func TestAPlanThatOutgrowsTheQuotaLateIsNotPassed(t *testing.T) {
	plan := strings.Replace(testkit.Plan(0), `"node_pools":["system"]`, `"node_pools":[`+strings.Repeat(`"a",`, 200_000)+`"a"]`, 1)
	everyWay(t, start(t, smallConfig()), "Check", &pb.CheckRequest{Files: testkit.TextFiles("plan.json", plan)}, 413, "--memory-budget")
}

func TestCallsInFlight(t *testing.T) {
	service := newHeld()
	s := start(t, Config{MaxInFlight: 2}, service.wrap)
	client := s.client(t)
	ctx, cancel := context.WithCancel(t.Context())
	service.hold(ctx, client, 1)
	service.hold(ctx, client, 1)

	everyWay(t, s, "ValidateNTH", &pb.ValidateNTHRequest{}, 429, "--max-in-flight")
	if reply := s.get(t, "/readyz"); reply.status != 200 {
		t.Errorf("a probe got %d", reply.status)
	}
	if metrics := string(s.get(t, "/metrics").body); !strings.Contains(metrics, "plumbline_calls_in_flight 2") {
		t.Errorf("calls in flight are not counted:\n%s", metrics)
	}
	cancel()
	testkit.Eventually(t, "the cancelled calls have left", func() bool { return s.post(t, "ValidateNTH", "{}").status == 200 })
}

func TestLargeCallsCannotStarveSmallOnes(t *testing.T) {
	for flag, config := range map[string]Config{
		"--memory-budget": {MaxRequestSize: 2 * mebibyte, MemoryBudget: 16 * mebibyte, ReadTimeout: time.Second},
		"--max-in-flight": {MaxInFlight: 2},
	} {
		service := newHeld()
		s := start(t, config, service.wrap)
		client := s.client(t)
		first := service.hold(t.Context(), client, 3*mebibyte/2)

		_, err := client.Check(t.Context(), checkOfSize(mebibyte))
		if status.Code(err) != codes.ResourceExhausted || !strings.Contains(err.Error(), flag) {
			t.Errorf("a second large call: %v, want %s", err, flag)
		}
		everyWay(t, s, "ValidateNTH", &pb.ValidateNTHRequest{}, 200, "")
		close(service.release)
		testkit.Must(t, <-first)
		_, err = client.Check(t.Context(), checkOfSize(mebibyte))
		testkit.Must(t, err)
	}
}

func dialTCP(t *testing.T, address string) net.Conn {
	conn, err := (&net.Dialer{}).DialContext(t.Context(), "tcp", address)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	testkit.Must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return conn
}

// Python's urllib, for one, reads nothing until it has sent all.
func TestARefusedUploadStillGetsItsAnswer(t *testing.T) {
	conn := dialTCP(t, start(t, Config{MaxRequestSize: mebibyte}).httpAddr)
	const upload = "POST /v1/files:check HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s"
	_, err := fmt.Fprintf(conn, upload, 32*mebibyte, make([]byte, 32*mebibyte))
	testkit.Must(t, err)
	if line, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(line, "413") {
		t.Errorf("%q, %v", line, err)
	}
}

func TestSlowAndIdlePeersAreDropped(t *testing.T) {
	s := start(t, Config{ReadTimeout: 500 * time.Millisecond, IdleTimeout: 500 * time.Millisecond})
	peers := map[string]net.Conn{"": dialTCP(t, s.httpAddr), "--read-timeout": dialTCP(t, s.httpAddr), "SERVING": dialTCP(t, s.httpAddr)}
	fmt.Fprint(peers["--read-timeout"], "POST /v1/nth:validate HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n{")
	fmt.Fprint(peers["SERVING"], "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
	silent := dialTCP(t, s.grpcAddr)

	stream, err := s.dial(t).NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true}, pb.DecisionService_ValidateNTH_FullMethodName)
	testkit.Must(t, err)
	err = stream.RecvMsg(&pb.ValidateNTHResponse{})
	if status.Code(err) != codes.DeadlineExceeded || !strings.Contains(err.Error(), "--read-timeout") {
		t.Errorf("a gRPC call that sends nothing: %v", err)
	}
	for want, conn := range peers {
		if reply, err := io.ReadAll(conn); err != nil || !strings.Contains(string(reply), want) {
			t.Errorf("want %q and then the end: %q, %v", want, reply, err)
		}
	}
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("a silent gRPC connection: %v", err)
	}
}
