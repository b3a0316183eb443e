package nth

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	defaultManagedTag    = "aws-node-termination-handler/managed"
	defaultGracePeriod   = -1
	defaultCPURequest    = "50m"
	defaultMemoryRequest = "64Mi"
)

// withDefaults returns a copy of the block as the release completes it.
func withDefaults(block *pb.NTHSpec, kops release.Version) *pb.NTHSpec {
	if block == nil {
		block = &pb.NTHSpec{}
	}
	spec := &pb.NTHSpec{
		Enabled:                        or(block.Enabled, true),
		EnableSqsTerminationDraining:   or(block.EnableSqsTerminationDraining, true),
		EnableSpotInterruptionDraining: or(block.EnableSpotInterruptionDraining, true),
		EnableScheduledEventDraining:   or(block.EnableScheduledEventDraining, true),
		EnableRebalanceMonitoring:      or(block.EnableRebalanceMonitoring, false),
		EnableRebalanceDraining:        or(block.EnableRebalanceDraining, false),
		EnableOutOfServiceTaint:        or(block.EnableOutOfServiceTaint, false),
		TaintNode:                      or(block.TaintNode, false),
		ExcludeFromLoadBalancers:       or(block.ExcludeFromLoadBalancers, true),
		PrometheusEnable:               or(block.PrometheusEnable, false),
		DeleteSqsMsgIfNodeNotFound:     or(block.DeleteSqsMsgIfNodeNotFound, false),
		ManagedAsgTag:                  or(block.ManagedAsgTag, defaultManagedTag),
		PodTerminationGracePeriod:      or(block.PodTerminationGracePeriod, defaultGracePeriod),
		CpuRequest:                     or(block.CpuRequest, defaultCPURequest),
		MemoryRequest:                  or(block.MemoryRequest, defaultMemoryRequest),
		MemoryLimit:                    ifSet(block.MemoryLimit),
		Version:                        ifSet(block.Version),
		WebhookUrl:                     ifSet(block.WebhookUrl),
		WebhookTemplate:                ifSet(block.WebhookTemplate),
	}
	for _, key := range laterKeys {
		if kops < key.since {
			key.drop(spec)
		}
	}
	return spec
}

func or[T any](written *T, fallback T) *T {
	if written != nil {
		fallback = *written
	}
	return &fallback
}

func ifSet(written *string) *string {
	if written == nil {
		return nil
	}
	return new(*written)
}
