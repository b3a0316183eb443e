package server

import (
	"context"
	"fmt"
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
	"github.com/plumbline-k8s/plumbline/internal/testkit/load"
)

const scale = 16

func smallConfig() Config {
	return Config{MemoryBudget: 1024 * mebibyte / scale, MaxRequestSize: 64 * mebibyte / scale}
}

// onBothPorts gives each run a server of its own.
func onBothPorts(t *testing.T, config Config, run func(t *testing.T, s *running, p *load.Port)) {
	for _, name := range []string{"gRPC", "HTTP"} {
		t.Run(name, func(t *testing.T) {
			s := start(t, config)
			p := load.HTTP(t, s.httpAddr)
			if name == "gRPC" {
				p = load.GRPC(t, s.grpcAddr)
			}
			defer p.Close()
			run(t, s, p)
		})
	}
}

func TestLoads(t *testing.T) {
	for _, l := range load.All {
		t.Run(l.Name, func(t *testing.T) {
			onBothPorts(t, smallConfig(), func(t *testing.T, _ *running, p *load.Port) { t.Log(l.Run(t.Context(), p, scale)) })
		})
	}
}

func TestBodiesAreChargedAsTheyArrive(t *testing.T) {
	onBothPorts(t, smallConfig(), func(t *testing.T, s *running, p *load.Port) {
		ctx, cancel := context.WithCancel(t.Context())
		for range 8 { // twice what the requests' quarter of the budget holds
			p.Stall(ctx, 4*mebibyte, 4*mebibyte-1)
		}
		s.log.Await(t, `"limit":"memory-budget"`)
		everyWay(t, s, "Check", checkOfSize(100_000), 200, "")
		cancel()
		testkit.Eventually(t, "their memory is free again", func() bool {
			_, err := s.client(t).Check(t.Context(), checkOfSize(4*mebibyte-100))
			return err == nil
		})
	})
}

func TestCallersWhoSendNothingKeepNobodyOut(t *testing.T) {
	onBothPorts(t, Config{MaxInFlight: 4}, func(t *testing.T, s *running, p *load.Port) {
		for range 12 {
			p.Stall(t.Context(), 100, 1)
		}
		testkit.Eventually(t, "the oldest have been ended", func() bool {
			return strings.Count(s.log.String(), `"limit":"max-in-flight"`) >= 8
		})
		everyWay(t, s, "ValidateNTH", &pb.ValidateNTHRequest{}, 200, "")
	})
}

func TestUnreadRepliesAreDroppedAtTheWriteTimeout(t *testing.T) {
	config := Config{MemoryBudget: 256 * mebibyte, MaxRequestSize: 32 * mebibyte, WriteTimeout: 2 * time.Second}
	onBothPorts(t, config, func(t *testing.T, _ *running, p *load.Port) {
		// The reply is larger than the kernel's buffers, and more than a third of the replies' eighth of the budget.
		groups := "apiVersion: kops/v1alpha2\nkind: InstanceGroup\n"
		req := &pb.CheckRequest{Waivers: []*pb.Waiver{{Rule: "input/invalid-object", Reason: strings.Repeat("r", 16_000)}}}
		for i := range 800 {
			req.Files = append(req.Files, testkit.TextFiles(fmt.Sprint(i), groups)...)
		}
		ignore := p.Ignorer(t.Context(), req)
		testkit.Eventually(t, "unread replies fill their part of the budget", func() bool { return !ignore() })
		testkit.Eventually(t, "they have been dropped", ignore)
	})
}

func TestAReplyThatWasReadOrCancelledIsNoLongerCharged(t *testing.T) {
	s := start(t, smallConfig())
	conn := s.dial(t)
	for i := range 40 { // together several times what one connection may leave unread
		ctx, cancel := context.WithCancel(t.Context())
		stream, err := conn.NewStream(ctx, &grpc.StreamDesc{}, pb.DecisionService_BatchDecide_FullMethodName)
		testkit.Must(t, err)
		testkit.Must(t, stream.SendMsg(load.Batch(1000)))
		if header, _ := stream.Header(); header == nil || i%2 == 0 {
			testkit.Must(t, stream.RecvMsg(&pb.BatchDecideResponse{}))
		}
		cancel()
	}
}

func TestTheReplyHasALimit(t *testing.T) {
	everyWay(t, start(t, Config{MaxReplySize: mebibyte}), "BatchDecide", load.Batch(5000), 413, "--max-reply-size")
	everyWay(t, start(t, smallConfig()), "BatchDecide", load.Batch(8000), 413, "--memory-budget")
}

func TestTheCapOnFindingsKeepsTheVerdict(t *testing.T) {
	var keys strings.Builder
	for i := range 250 {
		fmt.Fprintf(&keys, "  key%d: 1\n", i)
	}
	files := testkit.TextFiles("a.yaml", "nodeTerminationHandler:\n"+keys.String()+"  enableSpotInterruptionDraining: false\n")
	resp, err := start(t, Config{}).client(t).Check(t.Context(), &pb.CheckRequest{Files: files})
	found := resp.GetFindings()
	if len(found) != 101 || resp.GetVerdict() != pb.Verdict_VERDICT_FAIL || !strings.Contains(found[99].GetMessage(), "150 more") {
		t.Errorf("%d findings, %s, %v", len(found), resp.GetVerdict(), err)
	}
}

func TestCancelledWorkGivesUpItsLane(t *testing.T) {
	s := start(t, Config{})
	// No index helps with this path, so every waiver meets every finding: minutes of work, in the one lane for large calls.
	waiver := &pb.Waiver{Rule: "nth/wrong-type", Path: "**/*a/**/*b", Reason: strings.Repeat("r", 500)}
	req := &pb.CheckRequest{Waivers: slices.Repeat([]*pb.Waiver{waiver}, 10_000)}
	req.Files = testkit.TextFiles("x/y/z.yaml", strings.Repeat("---\nnodeTerminationHandler: {enabled: 1}\n", 50_000))
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := s.client(t).Check(ctx, req); status.Code(err) != codes.DeadlineExceeded {
		t.Fatal(err)
	}
	_, err := s.client(t).Check(t.Context(), checkOfSize(5*mebibyte))
	testkit.Must(t, err)
}

func TestLimitsOnNamesAndLists(t *testing.T) {
	client := start(t, Config{}).client(t)
	long := strings.Repeat("a,", 100_001)
	files := testkit.TextFiles("a", "")
	for says, req := range map[string]proto.Message{
		"files[0].name":          &pb.CheckRequest{Files: testkit.TextFiles(long, "")},
		"waivers[0].reason":      &pb.CheckRequest{Files: files, Waivers: []*pb.Waiver{{Rule: "a", Reason: long}}},
		"waivers[0].path":        &pb.CheckRequest{Files: files, Waivers: []*pb.Waiver{{Rule: "a", Reason: "b", Path: strings.Repeat("{a,a}", 9)}}},
		"options.instanceGroups": &pb.CheckRequest{Files: files, Options: &pb.CheckOptions{InstanceGroups: []string{long}}},
		"filter.instanceGroups":  &pb.ComputeControlPlaneReplicasRequest{Filter: &pb.KopsUpdateFilter{InstanceGroups: []string{long}}},
		"name":                   &pb.PlanEKSComputeConfigUpdateRequest{Name: long},
		"the kubelet":            &pb.NormalizeKubeletConfigRequest{Desired: &structpb.Struct{Fields: map[string]*structpb.Value{"a": structpb.NewStringValue(long)}}},
	} {
		_, err := testkit.Call(t, client, strings.TrimSuffix(string(req.ProtoReflect().Descriptor().Name()), "Request"), req)
		s := status.Convert(err)
		if s.Code() != codes.InvalidArgument || !strings.HasPrefix(s.Message(), says) || !strings.Contains(s.Message(), "the limit of") {
			t.Errorf("%s: %v", says, err)
		}
	}
}
