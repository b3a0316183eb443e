// Package nth decides what a kOps cluster's AWS Node Termination Handler (NTH) block will do.
package nth

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	disabled  = pb.NTHMode_NTH_MODE_DISABLED
	imdsMode  = pb.NTHMode_NTH_MODE_IMDS
	queueMode = pb.NTHMode_NTH_MODE_QUEUE_PROCESSOR

	ignore = pb.NTHAction_NTH_ACTION_IGNORE
	cordon = pb.NTHAction_NTH_ACTION_CORDON
	drain  = pb.NTHAction_NTH_ACTION_DRAIN
)

// Decide says whether the block is sound, which mode it selects and what happens on each event.
func Decide(req *pb.ValidateNTHRequest) (*pb.ValidateNTHResponse, rule.Findings, error) {
	v, err := readRequest(req)
	if err != nil {
		return nil, nil, err
	}
	v.mode = v.selectMode()
	v.check()
	release.Kops.NoteUnverified(&v.findings, versionField, v.named)

	resp := &pb.ValidateNTHResponse{
		Valid:   v.valid(),
		Mode:    v.mode,
		Events:  v.events(),
		Verdict: v.findings.Verdict(),
	}
	if v.mode != disabled {
		resp.Effective = v.spec
		resp.Effective.WebhookUrl = nil // often a secret
	}
	return resp, v.findings, nil
}

func (v *validation) selectMode() pb.NTHMode {
	installedByDefault := installsWithoutBlock.In(v.kops) && (!v.karpenter || !excludesKarpenter.In(v.kops))
	switch {
	case !OnAWS(v.cloud), !v.spec.GetEnabled(), v.written == nil && !installedByDefault:
		return disabled
	case v.spec.GetEnableSqsTerminationDraining():
		return queueMode
	default:
		return imdsMode
	}
}

func (v *validation) events() *pb.NTHEventActions {
	switch v.mode {
	case queueMode:
		// NTH drains on every message in its queue, and kOps always subscribes the queue to four
		// kinds of event. Only the rebalance subscription depends on a switch.
		return &pb.NTHEventActions{
			SpotInterruption:        drain,
			ScheduledEvent:          drain,
			RebalanceRecommendation: drainIf(v.spec.GetEnableRebalanceDraining()),
			AsgTermination:          drain,
			InstanceStateChange:     drain,
		}
	case imdsMode:
		rebalance := drainIf(v.spec.GetEnableRebalanceDraining())
		if v.onlyMonitorsRebalance() {
			rebalance = cordon
		}
		return &pb.NTHEventActions{
			SpotInterruption:        drainIf(v.spec.GetEnableSpotInterruptionDraining()),
			ScheduledEvent:          drainIf(v.spec.GetEnableScheduledEventDraining()),
			RebalanceRecommendation: rebalance,
			AsgTermination:          drainIf(drainsASGTerminationInIMDSMode.In(v.kops)),
			InstanceStateChange:     ignore,
		}
	default:
		return &pb.NTHEventActions{
			SpotInterruption:        ignore,
			ScheduledEvent:          ignore,
			RebalanceRecommendation: ignore,
			AsgTermination:          ignore,
			InstanceStateChange:     ignore,
		}
	}
}

func (v *validation) onlyMonitorsRebalance() bool {
	return v.spec.GetEnableRebalanceMonitoring() && !v.spec.GetEnableRebalanceDraining()
}

func drainIf(enabled bool) pb.NTHAction {
	if enabled {
		return drain
	}
	return ignore
}

// valid reports whether no error blames the configuration. The nth/kops-… rules blame a release.
func (v *validation) valid() bool {
	for _, f := range v.findings {
		if f.Rule.Severity == rule.Error && !strings.HasPrefix(f.Rule.ID, "nth/kops-") {
			return false
		}
	}
	return true
}
