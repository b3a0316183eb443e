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
	// One allocation in place of fifteen, which were a third of the decision's time.
	values := new(struct {
		switches    [11]bool
		gracePeriod int32
		texts       [3]string
	})
	spec := &pb.NTHSpec{
		Enabled:                        or(&values.switches[0], block.Enabled, true),
		EnableSqsTerminationDraining:   or(&values.switches[1], block.EnableSqsTerminationDraining, true),
		EnableSpotInterruptionDraining: or(&values.switches[2], block.EnableSpotInterruptionDraining, true),
		EnableScheduledEventDraining:   or(&values.switches[3], block.EnableScheduledEventDraining, true),
		EnableRebalanceMonitoring:      or(&values.switches[4], block.EnableRebalanceMonitoring, false),
		EnableRebalanceDraining:        or(&values.switches[5], block.EnableRebalanceDraining, false),
		EnableOutOfServiceTaint:        or(&values.switches[6], block.EnableOutOfServiceTaint, false),
		TaintNode:                      or(&values.switches[7], block.TaintNode, false),
		ExcludeFromLoadBalancers:       or(&values.switches[8], block.ExcludeFromLoadBalancers, true),
		PrometheusEnable:               or(&values.switches[9], block.PrometheusEnable, false),
		DeleteSqsMsgIfNodeNotFound:     or(&values.switches[10], block.DeleteSqsMsgIfNodeNotFound, false),
		ManagedAsgTag:                  or(&values.texts[0], block.ManagedAsgTag, defaultManagedTag),
		PodTerminationGracePeriod:      or(&values.gracePeriod, block.PodTerminationGracePeriod, defaultGracePeriod),
		CpuRequest:                     or(&values.texts[1], block.CpuRequest, defaultCPURequest),
		MemoryRequest:                  or(&values.texts[2], block.MemoryRequest, defaultMemoryRequest),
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

func or[T any](slot, written *T, fallback T) *T {
	if *slot = fallback; written != nil {
		*slot = *written
	}
	return slot
}

func ifSet(written *string) *string {
	if written == nil {
		return nil
	}
	return new(*written)
}
