package main

// The worst requests that are known, and what became of each.

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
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
	// These count the outcomes.
	answered, tooLarge, busy atomic.Int64
}

func checkOf(text string) *request {
	options := &pb.CheckOptions{Now: timestamppb.New(proc.Value(time.Parse(time.RFC3339, testkit.MachinesNow)))}
	check := &pb.CheckRequest{Files: testkit.TextFiles("file", text), Options: options}
	return newRequest("Check", check, &pb.CheckResponse{})
}

func checkOfSource(text string) *request {
	return newRequest("Check", &pb.CheckRequest{Files: testkit.TextFiles("main.tf", text)}, &pb.CheckResponse{})
}

const plannedCluster = `{"type":"google_container_cluster","mode":"managed",` +
	`"change":{"actions":["no-op"],"before":{},"after":{}}}`

func manySettings() *request {
	settings := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for i := range 99_000 {
		settings.Fields[strconv.Itoa(i)] = structpb.NewNumberValue(1)
	}
	one := testkit.Wrap(&pb.NormalizeKubeletConfigRequest{Desired: settings, Observed: &structpb.Struct{}})
	batch := &pb.BatchDecideRequest{Requests: []*pb.DecisionRequest{one, one}}
	return newRequest("BatchDecide", batch, &pb.BatchDecideResponse{})
}

// heavyRequests begins with the two largest that must be answered.
func heavyRequests() []*heavy {
	machines, nodes := testkit.Machines(33_300)
	largestYAML := machines + "---\n" + nodes
	if size := len(largestYAML); size > 16*mebibyte || size < 15*mebibyte {
		log.Panicf("the largest YAML has %d bytes", size)
	}
	largestJSON := checkOf(testkit.Plan(64*mebibyte - 10_000))
	largestJSON.json = checkOf(testkit.Plan(48*mebibyte - 10_000)).json // base64 makes it 64 MiB
	denseYAML := func(values int) *request { return checkOf("a: [" + strings.Repeat("1,", values) + "]") }
	cluster := func(enabled string) *request { return checkOfSource(testkit.ClusterSource(enabled)) }
	emptyFiles := &pb.CheckRequest{Files: slices.Repeat([]*pb.InputFile{{}}, 230_000)}
	plannedClusters := `{"resource_changes":[` + strings.Repeat(plannedCluster+",", 24_000) + plannedCluster + "]}"
	emptyGroups := &pb.ComputeControlPlaneReplicasRequest{
		InstanceGroups: slices.Repeat([]*pb.KopsInstanceGroup{{}}, 3_000_000),
	}
	return []*heavy{
		{name: "16 MiB of Machines and Nodes in YAML", request: checkOf(largestYAML)},
		{name: "a plan that fills 64 MiB", request: largestJSON},
		{name: "the densest YAML that the budget allows", request: denseYAML(520_000)},
		{name: "16 MiB of the densest YAML", request: denseYAML(8*mebibyte - 10)},
		{name: "65 MiB", request: checkOf(strings.Repeat(" ", 65*mebibyte))},
		{name: "65 MiB, compressed over gRPC", request: checkOf(strings.Repeat(" ", 65*mebibyte)), compressed: true},
		{name: "a million levels of nesting", request: checkOf(strings.Repeat("[", 1_000_000))},
		{name: "aliases that reach a billion nodes", request: checkOf(testkit.AliasBomb())},
		{name: "the most files", request: newRequest("Check", emptyFiles, &pb.CheckResponse{})},
		{name: "the most planned clusters", request: checkOf(plannedClusters)},
		{name: "7,800 negations", request: cluster(strings.Repeat("!", 7800) + "true")},
		{name: "the deepest evaluation", request: checkOfSource(testkit.DeepestSource())},
		{name: "the longest heredoc", request: cluster(testkit.Heredoc(9900, 80))},
		{name: "a heredoc of 500,000 lines", request: cluster(testkit.Heredoc(500_000, 1))},
		{name: "the most kubelet settings", request: manySettings()},
		{
			name:    "three million empty messages",
			request: newRequest("ComputeControlPlaneReplicas", emptyGroups, &pb.ComputeControlPlaneReplicasResponse{}),
		},
	}
}

func (h *heavy) send(ctx context.Context, server *testkit.Server, conn *grpc.ClientConn, overHTTP bool) error {
	var answered, exhausted bool
	var outcome string
	if overHTTP {
		code, reply, err := h.overHTTP(ctx, server)
		answered = code == http.StatusOK
		exhausted = code == http.StatusRequestEntityTooLarge || code == http.StatusTooManyRequests
		outcome = fmt.Sprintf("HTTP %d %.300s %v", code, reply, err)
	} else {
		var options []grpc.CallOption
		if h.compressed {
			options = append(options, grpc.UseCompressor(gzip.Name))
		}
		err := h.overGRPC(ctx, conn, options...)
		answered = err == nil
		exhausted = status.Code(err) == codes.ResourceExhausted
		outcome = fmt.Sprint(err)
	}
	switch {
	case answered:
		h.answered.Add(1)
	case exhausted && strings.Contains(outcome, "try again"):
		h.busy.Add(1)
	case exhausted:
		h.tooLarge.Add(1)
	default:
		return fmt.Errorf("%s: %s", h.name, outcome)
	}
	return nil
}
