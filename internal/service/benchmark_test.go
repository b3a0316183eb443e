package service_test

import (
	"context"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func benchmark[Request, Reply proto.Message](b *testing.B, decide func(context.Context, Request) (Reply, error), request proto.Message) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := decide(b.Context(), request.(Request)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkValidateNTH(b *testing.B) {
	benchmark(b, decisions.ValidateNTH, exampleRequest(b, "nth", "ValidateNTH"))
}

func BenchmarkComputeControlPlaneReplicas(b *testing.B) {
	benchmark(b, decisions.ComputeControlPlaneReplicas, exampleRequest(b, "replicas", "ComputeControlPlaneReplicas"))
}

func BenchmarkPlanEKSComputeConfigUpdate(b *testing.B) {
	benchmark(b, decisions.PlanEKSComputeConfigUpdate, exampleRequest(b, "eks", "PlanEKSComputeConfigUpdate"))
}

func BenchmarkNormalizeKubeletConfig(b *testing.B) {
	benchmark(b, decisions.NormalizeKubeletConfig, exampleRequest(b, "kubelet", "NormalizeKubeletConfig"))
}

func BenchmarkEvaluateMachineHealth(b *testing.B) {
	benchmark(b, decisions.EvaluateMachineHealth, exampleRequest(b, "machine", "EvaluateMachineHealth"))
}

func BenchmarkPlanDisruption(b *testing.B) {
	benchmark(b, decisions.PlanDisruption, exampleRequest(b, "disruption", "PlanDisruption"))
}

// BenchmarkBatchOf100OnTheWire is a server's work for a batch, less the transport, with the switches of NTH in every
// combination.
func BenchmarkBatchOf100OnTheWire(b *testing.B) {
	batch := &pb.BatchDecideRequest{}
	for n := range 100 {
		batch.Requests = append(batch.Requests, testkit.Wrap(testkit.NTHSwitches(n)))
	}
	body, err := proto.Marshal(batch)
	testkit.Must(b, err)
	b.ReportAllocs()
	for b.Loop() {
		request := &pb.BatchDecideRequest{}
		testkit.Must(b, proto.Unmarshal(body, request))
		reply, err := decisions.BatchDecide(b.Context(), request)
		testkit.Must(b, err)
		_, err = service.Measure(reply).Marshal()
		testkit.Must(b, err)
	}
}

func BenchmarkBatchOf10000Machines(b *testing.B) {
	item := testkit.Wrap(exampleRequest(b, "machine", "EvaluateMachineHealth"))
	benchmark(b, decisions.BatchDecide, &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{item}, 10_000)})
}
