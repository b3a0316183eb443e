package service

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// batchChunk is enough decisions to be worth waking another core for.
const batchChunk = 128

// BatchDecide implements DecisionService.
func (s *Service) BatchDecide(ctx context.Context, req *pb.BatchDecideRequest) (*pb.BatchDecideResponse, error) {
	requests := req.GetRequests()
	if len(requests) > s.limits.Batch {
		return nil, &limit.Exceeded{
			Flag:    limit.BatchFlag,
			Problem: fmt.Sprintf("the batch holds %d requests, and the limit is %d", len(requests), s.limits.Batch),
		}
	}
	decisions := make([]*pb.Decision, len(requests))
	var replySize atomic.Int64
	chunks := (len(requests) + batchChunk - 1) / batchChunk
	err := parallel.Each(ctx, chunks, runtime.GOMAXPROCS(0), func(chunk int) error {
		end := min((chunk+1)*batchChunk, len(requests))
		for i := chunk * batchChunk; i < end && ctx.Err() == nil; i++ {
			decision, err := s.decide(ctx, requests[i])
			if err != nil {
				return err
			}
			decisions[i] = decision
			size := replySize.Add(int64(proto.Size(decision)))
			if err := s.limits.CheckReply(limit.Size(size)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &pb.BatchDecideResponse{Decisions: decisions}, nil
}

// decide answers one request. It returns an error only for what ends the whole call, as a passed limit does.
func (s *Service) decide(ctx context.Context, req *pb.DecisionRequest) (*pb.Decision, error) {
	decision := &pb.Decision{}
	var err error
	switch request := req.GetRequest().(type) {
	case *pb.DecisionRequest_Nth:
		result := &pb.Decision_Nth{}
		result.Nth, err = s.ValidateNTH(ctx, request.Nth)
		decision.Result = result
	case *pb.DecisionRequest_ControlPlaneReplicas:
		result := &pb.Decision_ControlPlaneReplicas{}
		result.ControlPlaneReplicas, err = s.ComputeControlPlaneReplicas(ctx, request.ControlPlaneReplicas)
		decision.Result = result
	case *pb.DecisionRequest_EksComputeConfig:
		result := &pb.Decision_EksComputeConfig{}
		result.EksComputeConfig, err = s.PlanEKSComputeConfigUpdate(ctx, request.EksComputeConfig)
		decision.Result = result
	case *pb.DecisionRequest_KubeletConfig:
		result := &pb.Decision_KubeletConfig{}
		result.KubeletConfig, err = s.NormalizeKubeletConfig(ctx, request.KubeletConfig)
		decision.Result = result
	case *pb.DecisionRequest_MachineHealth:
		result := &pb.Decision_MachineHealth{}
		result.MachineHealth, err = s.EvaluateMachineHealth(ctx, request.MachineHealth)
		decision.Result = result
	case *pb.DecisionRequest_Disruption:
		result := &pb.Decision_Disruption{}
		result.Disruption, err = s.PlanDisruption(ctx, request.Disruption)
		decision.Result = result
	default:
		err = rule.Refuse("request", "is required: set one of "+
			"nth, controlPlaneReplicas, eksComputeConfig, kubeletConfig, machineHealth and disruption")
	}
	if refused, ok := errors.AsType[*rule.Refusal](err); ok {
		refusal := &pb.Refusal{Field: refused.Field, Message: refused.Error()}
		return &pb.Decision{Result: &pb.Decision_Refusal{Refusal: refusal}}, nil
	}
	return decision, err
}
