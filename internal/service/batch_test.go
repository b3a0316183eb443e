package service_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestBatchItemEqualsTheSingleCall(t *testing.T) {
	cases := testkit.Cases(t, testkit.Decisions...)
	batch := &pb.BatchDecideRequest{}
	for _, c := range cases {
		batch.Requests = append(batch.Requests, testkit.Wrap(c.Message(t)))
	}
	batch.Requests = append(batch.Requests, &pb.DecisionRequest{})
	resp, err := decisions.BatchDecide(t.Context(), batch)
	testkit.Must(t, err)

	for i, c := range cases {
		single, err := testkit.Call(t, decisions, c.RPC, c.Message(t))
		item, _ := answer.Of(resp.GetDecisions()[i]).(proto.Message)
		if refusal, refused := errors.AsType[*rule.Refusal](err); refused {
			single = &pb.Refusal{Field: refusal.Field, Message: refusal.Error()}
			item = resp.GetDecisions()[i].GetRefusal()
		}
		if !proto.Equal(single, item) {
			t.Errorf("%s: alone %v, in a batch %v", c.Name, single, item)
		}
	}
	if last := resp.GetDecisions()[len(cases)]; last.GetRefusal().GetField() != "request" {
		t.Errorf("an empty item got %v", last)
	}
}

func TestAMeasuredBatchIsEncodedAsTheLibraryWould(t *testing.T) {
	batch := &pb.BatchDecideRequest{Requests: []*pb.DecisionRequest{{}}}
	for _, c := range testkit.Cases(t, testkit.Decisions...) {
		batch.Requests = append(batch.Requests, testkit.Wrap(c.Message(t)))
	}
	reply, err := decisions.BatchDecide(t.Context(), batch)
	testkit.Must(t, err)
	measured := service.Measure(reply)
	encoded, err := measured.Marshal()
	testkit.Must(t, err)

	if want := proto.Size(reply); measured.Size != want || len(encoded) != want {
		t.Errorf("measured %d bytes and wrote %d, want %d", measured.Size, len(encoded), want)
	}
	decoded := &pb.BatchDecideResponse{}
	testkit.Must(t, proto.Unmarshal(encoded, decoded))
	if !proto.Equal(decoded, reply) {
		t.Error("the bytes are those of another reply")
	}
}

func batchOf(count int) *pb.BatchDecideRequest {
	return &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{testkit.Wrap(&pb.ValidateNTHRequest{})}, count)}
}

func TestBatchLimit(t *testing.T) {
	resp, err := decisions.BatchDecide(t.Context(), batchOf(10_000))
	if err != nil || len(resp.GetDecisions()) != 10_000 {
		t.Errorf("a full batch: %d decisions, %v", len(resp.GetDecisions()), err)
	}
	_, err = decisions.BatchDecide(t.Context(), batchOf(10_001))
	if s := service.Status(err); s.Code() != codes.ResourceExhausted || !strings.Contains(s.Message(), "10000 (--max-batch)") {
		t.Errorf("one more: %v", s)
	}
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	machines, _ := testkit.Machines(100)
	var batchErr, checkErr error
	batch := batchOf(10_000)
	check := &pb.CheckRequest{Files: testkit.TextFiles("machines.yaml", machines)}
	// Doing either would allocate thousands of times.
	allocations := testing.AllocsPerRun(1, func() {
		_, batchErr = decisions.BatchDecide(ctx, batch)
		_, checkErr = decisions.Check(ctx, check)
	})
	if !errors.Is(batchErr, context.Canceled) || !errors.Is(checkErr, context.Canceled) || allocations > 200 {
		t.Errorf("batch: %v; check: %v; %v allocations", batchErr, checkErr, allocations)
	}
}
