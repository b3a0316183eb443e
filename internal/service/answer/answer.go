// Package answer lets code treat the six decisions' responses alike.
package answer

import (
	"iter"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Answer is the response of a decision.
type Answer interface {
	GetVerdict() pb.Verdict
	GetFindings() []*pb.Finding
}

// The decisions' names in metrics. The identifiers of the first five's rules begin with them too.
const (
	NTH        = "nth"
	Replicas   = "replicas"
	EKS        = "eks"
	Kubelet    = "kubelet"
	Machine    = "machine"
	Disruption = "disruption"
)

// Domains lists them all.
var Domains = []string{NTH, Replicas, EKS, Kubelet, Machine, Disruption}

// Domain names the decision that a response comes from; empty if it is anything else.
func Domain(response any) string {
	switch response.(type) {
	case *pb.ValidateNTHResponse:
		return NTH
	case *pb.ComputeControlPlaneReplicasResponse:
		return Replicas
	case *pb.PlanEKSComputeConfigUpdateResponse:
		return EKS
	case *pb.NormalizeKubeletConfigResponse:
		return Kubelet
	case *pb.EvaluateMachineHealthResponse:
		return Machine
	case *pb.PlanDisruptionResponse:
		return Disruption
	default:
		return ""
	}
}

// Of unwraps a decision; nil for a refusal.
func Of(decision *pb.Decision) Answer {
	switch result := decision.GetResult().(type) {
	case *pb.Decision_Nth:
		return result.Nth
	case *pb.Decision_ControlPlaneReplicas:
		return result.ControlPlaneReplicas
	case *pb.Decision_EksComputeConfig:
		return result.EksComputeConfig
	case *pb.Decision_KubeletConfig:
		return result.KubeletConfig
	case *pb.Decision_MachineHealth:
		return result.MachineHealth
	case *pb.Decision_Disruption:
		return result.Disruption
	default:
		return nil
	}
}

// In yields the answers in the reply of any RPC.
func In(reply any) iter.Seq[Answer] {
	return func(yield func(Answer) bool) {
		next := func(decision *pb.Decision) bool {
			a := Of(decision)
			return a == nil || yield(a)
		}
		switch reply := reply.(type) {
		case *pb.BatchDecideResponse:
			for _, decision := range reply.GetDecisions() {
				if !next(decision) {
					return
				}
			}
		case *pb.CheckResponse:
			for _, subject := range reply.GetSubjects() {
				if !next(subject.GetDecision()) {
					return
				}
			}
		case *pb.PlanUpgradeResponse: // it carries no decisions
		case Answer:
			yield(reply)
		}
	}
}
