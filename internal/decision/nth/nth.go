// Package nth decides what a kOps cluster's AWS Node Termination Handler (NTH) block will do.
package nth

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	disabled  = pb.NTHMode_NTH_MODE_DISABLED
	imdsMode  = pb.NTHMode_NTH_MODE_IMDS
	queueMode = pb.NTHMode_NTH_MODE_QUEUE_PROCESSOR

	ignore = pb.NTHAction_NTH_ACTION_IGNORE
	cordon = pb.NTHAction_NTH_ACTION_CORDON
	drain  = pb.NTHAction_NTH_ACTION_DRAIN

	blockField   = "nodeTerminationHandler"
	versionField = "kopsVersion"
)

// validation is one block, as one kOps release reads it.
type validation struct {
	written   *pb.NTHSpec // nil without a block
	spec      *pb.NTHSpec // after defaults, without the keys that the release lacks
	karpenter bool
	named     release.Version // as the caller gave it
	kops      release.Version // the release whose design the answer follows
	mode      pb.NTHMode
	findings  rule.Findings
}

// Validate says whether the block is sound, which mode it selects and what happens on each event.
func Validate(req *pb.ValidateNTHRequest) (*pb.ValidateNTHResponse, error) {
	named, err := release.Kops.Parse(versionField, req.GetKopsVersion())
	if err != nil {
		return nil, err
	}
	v := validation{written: req.GetNodeTerminationHandler(), karpenter: req.GetKarpenterEnabled(), named: named, mode: disabled}

	if cloud := req.GetCloudProvider(); OnAWS(cloud) {
		v.chooseRelease()
		v.spec = withDefaults(v.written, v.kops)
		v.mode = v.selectMode()
		v.check()
	} else if v.written != nil {
		v.findings.Add(awsOnly, blockField,
			"kOps will refuse this cluster, which runs on "+quote.Value(cloud)+`: "node termination handler supports only AWS".`,
			"Delete the nodeTerminationHandler block; enabled: false is not enough.")
	}
	release.Kops.NoteUnverified(&v.findings, versionField, named)

	resp := &pb.ValidateNTHResponse{Valid: v.valid(), Mode: v.mode, Events: v.events(), Findings: v.findings, Verdict: v.findings.Verdict()}
	if v.mode != disabled {
		resp.Effective = v.spec
		resp.Effective.WebhookUrl = nil // often a secret
	}
	return resp, nil
}

// OnAWS reports whether a cluster's cloudProvider means AWS.
func OnAWS(cloud string) bool {
	return cloud == "" || strings.EqualFold(cloud, "aws")
}

func (v *validation) selectMode() pb.NTHMode {
	switch {
	case !v.spec.GetEnabled(), v.written == nil && !installedByDefault(v.kops, v.karpenter):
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
			AsgTermination:          drainIf(v.kops >= imdsSeesASGTermination),
			InstanceStateChange:     ignore,
		}
	default:
		return &pb.NTHEventActions{
			SpotInterruption: ignore, ScheduledEvent: ignore, RebalanceRecommendation: ignore,
			AsgTermination: ignore, InstanceStateChange: ignore,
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

// valid blames the configuration only: the nth/kops-… rules blame a release.
func (v *validation) valid() bool {
	for _, f := range v.findings {
		if f.GetSeverity() == pb.Severity_SEVERITY_ERROR && !strings.HasPrefix(f.GetRule(), "nth/kops-") {
			return false
		}
	}
	return true
}
