package nth

// What each kOps release does differently, by design or by defect.

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

var (
	oldestModelled         = release.Of(1, 26, 0) // queue mode became the default
	installedWithoutBlock  = release.Of(1, 28, 0)
	karpenterExcludesNTH   = release.Of(1, 34, 0)
	imdsSeesASGTermination = release.Of(1, 36, 0)
	acceptsScheduledOff    = release.Of(1, 36, 0) // kubernetes/kops#18339, not backported
)

// laterKeys are the keys that older releases drop without a word.
var laterKeys = []struct {
	name    string
	since   release.Version
	matters func(*pb.NTHSpec) bool // set to something other than its default
	drop    func(*pb.NTHSpec)
}{
	{
		"enableOutOfServiceTaint", release.Of(1, 36, 0),
		(*pb.NTHSpec).GetEnableOutOfServiceTaint,
		func(s *pb.NTHSpec) { s.EnableOutOfServiceTaint = nil },
	},
	{
		"taintNode", release.Of(1, 29, 1),
		(*pb.NTHSpec).GetTaintNode,
		func(s *pb.NTHSpec) { s.TaintNode = nil },
	},
	{
		"deleteSQSMsgIfNodeNotFound", release.Of(1, 29, 1),
		(*pb.NTHSpec).GetDeleteSqsMsgIfNodeNotFound,
		func(s *pb.NTHSpec) { s.DeleteSqsMsgIfNodeNotFound = nil },
	},
	{
		"podTerminationGracePeriod", release.Of(1, 29, 1),
		func(s *pb.NTHSpec) bool {
			return s.PodTerminationGracePeriod != nil && s.GetPodTerminationGracePeriod() != defaultGracePeriod
		},
		func(s *pb.NTHSpec) { s.PodTerminationGracePeriod = nil },
	},
	{
		"memoryLimit", release.Of(1, 29, 1),
		func(s *pb.NTHSpec) bool { return s.GetMemoryLimit() != "" },
		func(s *pb.NTHSpec) { s.MemoryLimit = nil },
	},
	{
		"webhookURL", release.Of(1, 29, 0),
		func(s *pb.NTHSpec) bool { return s.GetWebhookUrl() != "" },
		func(s *pb.NTHSpec) { s.WebhookUrl = nil },
	},
	{
		"webhookTemplate", release.Of(1, 29, 1),
		func(s *pb.NTHSpec) bool { return s.GetWebhookTemplate() != "" },
		func(s *pb.NTHSpec) { s.WebhookTemplate = nil },
	},
}

func installedByDefault(kops release.Version, karpenter bool) bool {
	return kops >= installedWithoutBlock && (!karpenter || kops < karpenterExcludesNTH)
}

func (v *validation) chooseRelease() {
	v.kops = release.Kops.OrNewest(v.named)
	if v.kops < oldestModelled {
		v.kops = release.Kops.Newest
		v.findings.Add(kopsTooOld, versionField,
			"kOps "+v.named.String()+" is older than 1.26.0, the oldest release modelled. This answer is for "+v.kops.String()+" and may not hold.",
			"Upgrade kOps. Before 1.26 the default mode was IMDS, and queue mode always drained on a rebalance recommendation.")
	}
}

func (v *validation) checkDroppedKeys() {
	for _, key := range laterKeys {
		if v.written != nil && v.kops < key.since && key.matters(v.written) {
			v.findings.Add(kopsDropsField, blockField+"."+key.name,
				"kOps "+v.kops.String()+" does not know "+key.name+" and will drop it without a word, so the setting has no effect.",
				"Upgrade to kOps "+key.since.String()+" or later, or delete "+key.name+".")
		}
	}
}

func (v *validation) checkScheduledOffIsAccepted() {
	if v.kops < acceptsScheduledOff {
		v.findings.Add(kopsRejectsScheduledDrainingOff, scheduledField,
			"kOps "+v.kops.String()+` will refuse this cluster, although the setting is harmless: "scheduled event draining cannot be disabled in Queue Processor mode".`,
			"Delete enableScheduledEventDraining, which changes no behaviour, or upgrade to kOps 1.36.0 or later.")
	}
}

func (v *validation) noteOtherReleases() {
	if !v.named.Named() && v.scheduledOffInQueueMode() {
		v.findings.Add(kopsVersionUnknown, versionField,
			"No kOps release was named, so "+v.kops.String()+" was assumed. Every release from 1.26.0 to 1.35.x refuses this block.",
			"Name the release that `kops version` prints: kopsVersion, or --kops-version.")
	}
	if v.karpenter && v.kops < karpenterExcludesNTH {
		v.findings.Add(karpenterBlocksUpgrade, blockField,
			"NTH runs beside Karpenter on kOps "+v.kops.String()+". From 1.34.0 kOps refuses a block that enables NTH, and drops NTH where there is no block.",
			"Plan other interruption handling before you upgrade to kOps 1.34.0.")
	}
}
