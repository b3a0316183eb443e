package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const mebibyte = 1 << 20

type heavy struct {
	name string
	*request
	compressed bool
	// The outcomes, under mu.
	answered, tooLarge, busy int
}

func checkOf(text string) *request {
	options := &pb.CheckOptions{Now: timestamppb.New(proc.Value(time.Parse(time.RFC3339, testkit.MachinesNow)))}
	return newRequest("Check", &pb.CheckRequest{Files: testkit.TextFiles("file", text), Options: options}, &pb.CheckResponse{})
}

func checkOfSource(text string) *request {
	return newRequest("Check", &pb.CheckRequest{Files: testkit.TextFiles("main.tf", text)}, &pb.CheckResponse{})
}

const plannedCluster = `{"type":"google_container_cluster","mode":"managed","change":{"actions":["no-op"],"before":{},"after":{}}}`

func manySettings() *request {
	settings := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for i := range 99_000 {
		settings.Fields[strconv.Itoa(i)] = structpb.NewNumberValue(1)
	}
	one := testkit.Wrap(&pb.NormalizeKubeletConfigRequest{Desired: settings, Observed: &structpb.Struct{}})
	return newRequest("BatchDecide", &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{one}, 2)}, &pb.BatchDecideResponse{})
}

func heavyRequests() []*heavy {
	machines, nodes := testkit.Machines(33_300)
	largestJSON := checkOf(testkit.Plan(64*mebibyte - 10_000))
	largestJSON.json = checkOf(testkit.Plan(48*mebibyte - 10_000)).json // base64 makes it 64 MiB
	tiny := &pb.ComputeControlPlaneReplicasRequest{InstanceGroups: slices.Repeat([]*pb.KopsInstanceGroup{{}}, 3_000_000)}
	return []*heavy{
		{name: "16 MiB of Machines and Nodes in YAML", request: checkOf(machines + "---\n" + nodes)},
		{name: "a plan that fills 64 MiB", request: largestJSON},
		{name: "the densest YAML that the budget allows", request: checkOf("a: [" + strings.Repeat("1,", 520_000) + "]")},
		{name: "16 MiB of the densest YAML", request: checkOf("a: [" + strings.Repeat("1,", 8*mebibyte-10) + "]")},
		{name: "65 MiB", request: checkOf(strings.Repeat(" ", 65*mebibyte))},
		{name: "65 MiB, compressed over gRPC", request: checkOf(strings.Repeat(" ", 65*mebibyte)), compressed: true},
		{name: "a million levels of nesting", request: checkOf(strings.Repeat("[", 1_000_000))},
		{name: "aliases that reach a billion nodes", request: checkOf(testkit.AliasBomb())},
		{name: "the most files",
			request: newRequest("Check", &pb.CheckRequest{Files: slices.Repeat([]*pb.InputFile{{}}, 230_000)}, &pb.CheckResponse{})},
		{name: "the most planned clusters",
			request: checkOf(`{"resource_changes":[` + strings.Repeat(plannedCluster+",", 24_000) + plannedCluster + "]}")},
		{name: "7,800 negations", request: checkOfSource(testkit.ClusterSource(strings.Repeat("!", 7800) + "true"))},
		{name: "the deepest evaluation", request: checkOfSource(testkit.DeepestSource())},
		{name: "the longest heredoc", request: checkOfSource(testkit.ClusterSource(testkit.Heredoc(9900, 80)))},
		{name: "a heredoc of 500,000 lines", request: checkOfSource(testkit.ClusterSource(testkit.Heredoc(500_000, 1)))},
		{name: "the most kubelet settings", request: manySettings()},
		{name: "three million empty messages",
			request: newRequest("ComputeControlPlaneReplicas", tiny, &pb.ComputeControlPlaneReplicasResponse{})},
	}
}

// storm has 20 callers, half on each port, go round the heavy requests, while two more make small calls.
func storm(ctx context.Context, server *testkit.Server) {
	requests := heavyRequests()
	if size := len(requests[0].message.(*pb.CheckRequest).GetFiles()[0].GetData()); size > 16*mebibyte || size < 15*mebibyte {
		log.Panicf("the largest YAML has %d bytes", size)
	}
	var (
		mu        sync.Mutex
		callers   sync.WaitGroup
		failures  []error
		latencies []float64
	)
	end := time.Now().Add(*stormTime)
	repeat := func(pause time.Duration, call func(conn *grpc.ClientConn, turn int) error) {
		callers.Go(func() {
			conn := dial(server)
			defer func() { _ = conn.Close() }()
			for turn := 0; time.Now().Before(end) && ctx.Err() == nil; turn++ {
				if err := call(conn, turn); err != nil {
					mu.Lock()
					failures = append(failures, err)
					mu.Unlock()
					return
				}
				time.Sleep(pause)
			}
		})
	}
	for caller := range 20 {
		repeat(0, func(conn *grpc.ClientConn, turn int) error {
			return requests[(caller+turn)%len(requests)].send(ctx, server, conn, caller%2 == 0, &mu)
		})
	}
	small := []*request{newRequest("ValidateNTH", &pb.ValidateNTHRequest{}, &pb.ValidateNTHResponse{}), checkOf("nodeTerminationHandler: {}")}
	for caller := range 2 {
		repeat(10*time.Millisecond, func(conn *grpc.ClientConn, turn int) error {
			start := time.Now()
			err := small[turn%2].verify(ctx, server, conn, caller == 0)
			mu.Lock()
			defer mu.Unlock()
			latencies = append(latencies, time.Since(start).Seconds()*1000)
			return err
		})
	}
	callers.Wait()
	if len(failures) > 0 {
		log.Panic(failures)
	}

	fmt.Print("\n| Request | Answered | Refused as too large | Refused as busy |\n|---|---|---|---|\n")
	for _, r := range requests {
		fmt.Printf("| %s | %d | %d | %d |\n", r.name, r.answered, r.tooLarge, r.busy)
	}
	fmt.Printf("\n%d small calls were all answered: p50 %.0f ms, p99 %.0f ms, slowest %.0f ms. "+
		"Peak memory was %.0f MB, and %.0f goroutines were left.\n",
		len(latencies), proc.Quantile(latencies, 0.5), proc.Quantile(latencies, 0.99), proc.Quantile(latencies, 1),
		proc.PeakMB(server.Process.Pid), usageOf(ctx, server).goroutines)
	conn := dial(server)
	defer func() { _ = conn.Close() }()
	for _, largest := range requests[:2] {
		reply := &pb.CheckResponse{}
		proc.Must(conn.Invoke(ctx, pb.DecisionService_Check_FullMethodName, largest.message, reply))
		if reply.GetVerdict() != pb.Verdict_VERDICT_FAIL && reply.GetVerdict() != pb.Verdict_VERDICT_WARN {
			log.Panicf("after the storm, %s: %v", largest.name, reply.GetFiles())
		}
	}
}

func (h *heavy) send(ctx context.Context, server *testkit.Server, conn *grpc.ClientConn, overHTTP bool, mu *sync.Mutex) error {
	var answered, exhausted bool
	var outcome string
	if overHTTP {
		code, reply, err := h.overHTTP(ctx, server)
		answered, exhausted = code == http.StatusOK, code == http.StatusRequestEntityTooLarge || code == http.StatusTooManyRequests
		outcome = fmt.Sprintf("HTTP %d %.300s %v", code, reply, err)
	} else {
		var options []grpc.CallOption
		if h.compressed {
			options = append(options, grpc.UseCompressor(gzip.Name))
		}
		err := h.overGRPC(ctx, conn, options...)
		answered, exhausted, outcome = err == nil, status.Code(err) == codes.ResourceExhausted, fmt.Sprint(err)
	}
	mu.Lock()
	defer mu.Unlock()
	switch {
	case answered:
		h.answered++
	case exhausted && strings.Contains(outcome, "try again"):
		h.busy++
	case exhausted:
		h.tooLarge++
	default:
		return fmt.Errorf("%s: %s", h.name, outcome)
	}
	return nil
}
