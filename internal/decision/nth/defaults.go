package nth

// How a release completes a block, and which keys it drops.

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	defaultManagedTag    = "aws-node-termination-handler/managed"
	defaultGracePeriod   = int32(-1)
	defaultCPURequest    = "50m"
	defaultMemoryRequest = "64Mi"
)

// withDefaults returns a copy of the block as the release completes it.
func withDefaults(block *pb.NTHSpec, kops release.Version) *pb.NTHSpec {
	flags := make(optionals[bool], 0, 11)
	texts := make(optionals[string], 0, 3)
	numbers := make(optionals[int32], 0, 1)
	spec := &pb.NTHSpec{
		Enabled:                        flags.add(block.Enabled, true),
		EnableSqsTerminationDraining:   flags.add(block.EnableSqsTerminationDraining, true),
		EnableSpotInterruptionDraining: flags.add(block.EnableSpotInterruptionDraining, true),
		EnableScheduledEventDraining:   flags.add(block.EnableScheduledEventDraining, true),
		EnableRebalanceMonitoring:      flags.add(block.EnableRebalanceMonitoring, false),
		EnableRebalanceDraining:        flags.add(block.EnableRebalanceDraining, false),
		EnableOutOfServiceTaint:        flags.add(block.EnableOutOfServiceTaint, false),
		TaintNode:                      flags.add(block.TaintNode, false),
		ExcludeFromLoadBalancers:       flags.add(block.ExcludeFromLoadBalancers, true),
		PrometheusEnable:               flags.add(block.PrometheusEnable, false),
		DeleteSqsMsgIfNodeNotFound:     flags.add(block.DeleteSqsMsgIfNodeNotFound, false),
		ManagedAsgTag:                  texts.add(block.ManagedAsgTag, defaultManagedTag),
		PodTerminationGracePeriod:      numbers.add(block.PodTerminationGracePeriod, defaultGracePeriod),
		CpuRequest:                     texts.add(block.CpuRequest, defaultCPURequest),
		MemoryRequest:                  texts.add(block.MemoryRequest, defaultMemoryRequest),
		MemoryLimit:                    copyOf(block.MemoryLimit),
		Version:                        copyOf(block.Version),
		WebhookUrl:                     copyOf(block.WebhookUrl),
		WebhookTemplate:                copyOf(block.WebhookTemplate),
	}
	for _, key := range laterKeys {
		if !key.knownBy.In(kops) {
			key.drop(spec)
		}
	}
	return spec
}

// optionals holds the values that a message's optional fields point to. One allocation for each would slow a batch by a
// tenth.
type optionals[T any] []T

// add returns a pointer to a copy of the written value, or else of the fallback.
func (o *optionals[T]) add(written *T, fallback T) *T {
	value := fallback
	if written != nil {
		value = *written
	}
	*o = append(*o, value)
	return &(*o)[len(*o)-1]
}

func copyOf(written *string) *string {
	if written == nil {
		return nil
	}
	return new(*written)
}

// laterKey is a key of the block that older releases drop without a word.
type laterKey struct {
	name    string
	knownBy *release.Behaviour
	// matters reports whether the block sets the key to something other than its default.
	matters func(*pb.NTHSpec) bool
	drop    func(*pb.NTHSpec)
}

var laterKeys = []laterKey{
	{
		name:    "enableOutOfServiceTaint",
		knownBy: hasOutOfServiceTaint,
		matters: (*pb.NTHSpec).GetEnableOutOfServiceTaint,
		drop:    func(s *pb.NTHSpec) { s.EnableOutOfServiceTaint = nil },
	},
	{
		name:    "taintNode",
		knownBy: hasTuningKeys,
		matters: (*pb.NTHSpec).GetTaintNode,
		drop:    func(s *pb.NTHSpec) { s.TaintNode = nil },
	},
	{
		name:    "deleteSQSMsgIfNodeNotFound",
		knownBy: hasTuningKeys,
		matters: (*pb.NTHSpec).GetDeleteSqsMsgIfNodeNotFound,
		drop:    func(s *pb.NTHSpec) { s.DeleteSqsMsgIfNodeNotFound = nil },
	},
	{
		name:    "podTerminationGracePeriod",
		knownBy: hasTuningKeys,
		matters: func(s *pb.NTHSpec) bool {
			return s.PodTerminationGracePeriod != nil && s.GetPodTerminationGracePeriod() != defaultGracePeriod
		},
		drop: func(s *pb.NTHSpec) { s.PodTerminationGracePeriod = nil },
	},
	{
		name:    "memoryLimit",
		knownBy: hasTuningKeys,
		matters: func(s *pb.NTHSpec) bool { return s.GetMemoryLimit() != "" },
		drop:    func(s *pb.NTHSpec) { s.MemoryLimit = nil },
	},
	{
		name:    "webhookURL",
		knownBy: hasWebhookURL,
		matters: func(s *pb.NTHSpec) bool { return s.GetWebhookUrl() != "" },
		drop:    func(s *pb.NTHSpec) { s.WebhookUrl = nil },
	},
	{
		name:    "webhookTemplate",
		knownBy: hasTuningKeys,
		matters: func(s *pb.NTHSpec) bool { return s.GetWebhookTemplate() != "" },
		drop:    func(s *pb.NTHSpec) { s.WebhookTemplate = nil },
	},
}
