package main

// Each decision beside a call that does nothing.

import (
	"context"
	"fmt"
	"os"
	"slices"

	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func example[M proto.Message](request M, name string) M {
	proc.Must(protojson.Unmarshal(proc.Value(os.ReadFile(testkit.Path("examples", "requests", name+".json"))), request))
	return request
}

func measureDistanceToLimit(ctx context.Context) {
	const calls = 40_000
	client := embedded.New()
	decision := func(rpc string, request, reply proto.Message) *load {
		return grpcLoad(rpc, "/plumbline.v1.DecisionService/"+rpc, request, reply, calls, 1)
	}
	nth := example(&pb.ValidateNTHRequest{}, "nth")
	replicas := example(&pb.ComputeControlPlaneReplicasRequest{}, "replicas")
	eks := example(&pb.PlanEKSComputeConfigUpdateRequest{}, "eks")
	kubelet := example(&pb.NormalizeKubeletConfigRequest{}, "kubelet")
	machine := example(&pb.EvaluateMachineHealthRequest{}, "machine")
	disruption := example(&pb.PlanDisruptionRequest{}, "disruption")
	fleet := &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{testkit.Wrap(machine)}, 10_000)}

	empty := grpcLoad("an empty batch, which takes every call's path", pb.DecisionService_BatchDecide_FullMethodName,
		&pb.BatchDecideRequest{}, &pb.BatchDecideResponse{}, calls, 1)
	wholeFleet := grpcLoad("10,000 machines in one batch, one call at a time",
		pb.DecisionService_BatchDecide_FullMethodName, fleet, proc.Value(client.BatchDecide(ctx, fleet)), 30, 10_000)
	wholeFleet.oneAtATime = true
	loads := []*load{
		grpcLoad("gRPC's health check, which skips it", healthpb.Health_Check_FullMethodName,
			&healthpb.HealthCheckRequest{},
			&healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVING}, calls, 1),
		empty,
		decision("ValidateNTH", nth, proc.Value(client.ValidateNTH(ctx, nth))),
		decision("ComputeControlPlaneReplicas", replicas,
			proc.Value(client.ComputeControlPlaneReplicas(ctx, replicas))),
		decision("PlanEKSComputeConfigUpdate", eks, proc.Value(client.PlanEKSComputeConfigUpdate(ctx, eks))),
		decision("NormalizeKubeletConfig", kubelet, proc.Value(client.NormalizeKubeletConfig(ctx, kubelet))),
		decision("EvaluateMachineHealth", machine, proc.Value(client.EvaluateMachineHealth(ctx, machine))),
		decision("PlanDisruption", disruption, proc.Value(client.PlanDisruption(ctx, disruption))),
		wholeFleet,
	}
	measureInTurn(ctx, loads)
	printLoads("Times the empty batch", loads, func(l *load) string {
		return fmt.Sprintf("%.2f", l.over(empty.series, "cpu"))
	})
}
