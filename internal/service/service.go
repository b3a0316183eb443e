// Package service implements DecisionService: the one door for gRPC, HTTP, the command line and embedded callers.
package service

import (
	"context"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule/structsize"
	"github.com/plumbline-k8s/plumbline/internal/terraform/needs"
	"github.com/plumbline-k8s/plumbline/internal/upgrade"
)

// Service answers the RPCs. Its errors are Go errors; Status turns one into what a caller sees.
type Service struct {
	pb.UnimplementedDecisionServiceServer
	limits limit.Limits
}

// New returns a service that holds calls to the limits.
func New(limits limit.Limits) *Service {
	return &Service{limits: limits}
}

// ValidateNTH implements DecisionService.
func (*Service) ValidateNTH(_ context.Context, req *pb.ValidateNTHRequest) (*pb.ValidateNTHResponse, error) {
	resp, findings, err := nth.Decide(req)
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// ComputeControlPlaneReplicas implements DecisionService.
func (*Service) ComputeControlPlaneReplicas(
	_ context.Context, req *pb.ComputeControlPlaneReplicasRequest,
) (*pb.ComputeControlPlaneReplicasResponse, error) {
	resp, findings, err := replicas.Decide(req)
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// PlanEKSComputeConfigUpdate implements DecisionService.
func (*Service) PlanEKSComputeConfigUpdate(
	_ context.Context, req *pb.PlanEKSComputeConfigUpdateRequest,
) (*pb.PlanEKSComputeConfigUpdateResponse, error) {
	resp, findings, err := eks.Decide(req, eks.Facts{})
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// NormalizeKubeletConfig implements DecisionService.
func (s *Service) NormalizeKubeletConfig(
	_ context.Context, req *pb.NormalizeKubeletConfigRequest,
) (*pb.NormalizeKubeletConfigResponse, error) {
	giveBack, err := s.admit(kubelet.Measure(req))
	if err != nil {
		return nil, err
	}
	defer giveBack()
	resp, findings, err := kubelet.Decide(req, kubelet.Facts{})
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// EvaluateMachineHealth implements DecisionService.
func (*Service) EvaluateMachineHealth(
	_ context.Context, req *pb.EvaluateMachineHealthRequest,
) (*pb.EvaluateMachineHealthResponse, error) {
	resp, findings, err := machine.Decide(req)
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// PlanDisruption implements DecisionService.
func (s *Service) PlanDisruption(_ context.Context, req *pb.PlanDisruptionRequest) (*pb.PlanDisruptionResponse, error) {
	giveBack, err := s.admit(disruption.Measure(req))
	if err != nil {
		return nil, err
	}
	defer giveBack()
	resp, findings, err := disruption.Decide(req, disruption.Facts{})
	if err != nil {
		return nil, err
	}
	resp.Findings = findings.Protos()
	return resp, nil
}

// admit holds a request's Structs to the call's limits, and takes the memory for deciding on them.
func (s *Service) admit(size structsize.Size) (giveBack func(), err error) {
	if size.Depth > s.limits.Nesting {
		return nil, limit.TooDeep(s.limits.Nesting)
	}
	// While it is decided, each value is there again: as a setting, a result, a part of the update and perhaps
	// a finding.
	const copies = 4
	if err := s.limits.Values.Take(copies * size.Values); err != nil {
		return nil, err
	}
	return func() { s.limits.Values.Give(copies * size.Values) }, nil
}

// Check implements DecisionService.
func (s *Service) Check(ctx context.Context, req *pb.CheckRequest) (*pb.CheckResponse, error) {
	return check.Run(ctx, req, s.limits)
}

// PlanUpgrade implements DecisionService.
func (s *Service) PlanUpgrade(ctx context.Context, req *pb.PlanUpgradeRequest) (*pb.PlanUpgradeResponse, error) {
	return upgrade.Plan(ctx, req, s.limits)
}

// ListNeededFiles implements DecisionService.
func (s *Service) ListNeededFiles(
	ctx context.Context, req *pb.ListNeededFilesRequest,
) (*pb.ListNeededFilesResponse, error) {
	return needs.List(ctx, req, s.limits)
}

// ValidateTargets returns the refusal that PlanUpgrade would give the targets.
func ValidateTargets(targets *pb.UpgradeTargets) error { return upgrade.ValidateTargets(targets) }

// ValidateWaiver returns the refusal that Check would give the waiver, with a field from its root.
func ValidateWaiver(waiver *pb.Waiver) error { return check.ValidateWaiver("", waiver) }

// ValidateOptions returns the refusal that Check would give the options, with a field from their root.
func ValidateOptions(options *pb.CheckOptions) error { return check.ValidateOptions("", options) }

// IsMarked reports whether Check would read a large file that was found in a folder. A caller in this process need not
// keep any other.
func IsMarked(name string, data []byte) bool { return check.IsMarked(name, data) }
