package kubelet

// What the shape of a plan shows of the release of the provider that made it.

import "github.com/plumbline-k8s/plumbline/internal/release"

// ProviderComputes reports whether the provider leaves a key unknown until apply when nobody wrote
// it. For a group, the answer is about its members.
func ProviderComputes(version release.Version, topLevelKey string) bool {
	if g := topLevel.groups[fold(topLevelKey)]; g != nil {
		return g.name == memoryPolicy.group || g.name == topologyPolicy.group
	}
	s := topLevel.settings[fold(topLevelKey)]
	return s != nil && s.kept && (s != quota || !sendsUnstatedQuotaAsFalse.In(version))
}

// ProviderShape is what a pool's kubelet_config block shows of the release that planned it.
type ProviderShape struct {
	// HasKey reports whether any side of the plan has the key; nil if no side has a pool's block.
	HasKey func(key string) bool
	// RemovesBlock is true if state has the block and the plan an empty list.
	RemovesBlock bool
	// NullsQuota is true if the plan has a null quota where a newer release would compute or keep one.
	NullsQuota bool
}

// AssumeProvider returns the newest release that fits the shape; none if it fits today's.
func AssumeProvider(shape ProviderShape) release.Version {
	lacks := func(key string) bool { return shape.HasKey != nil && !shape.HasKey(key) }
	switch {
	case lacks(port.leafInHCL):
		return lastWithoutPort
	case shape.RemovesBlock:
		return lastToRemoveBlock
	case lacks("container_log_max_size"):
		return lastWithoutLogRotation
	case lacks("single_process_oom_kill"):
		return lastWithoutOOMKill
	case lacks(memoryPolicy.groupInHCL):
		return lastWithoutManagers
	case shape.NullsQuota:
		return lastToNullQuota
	default:
		return release.Version{}
	}
}
