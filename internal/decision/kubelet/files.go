package kubelet

// What a file shows that a request cannot say.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Origin says what kind of file a request was read from.
type Origin struct {
	// FromPlan is true if Terraform has accepted the configuration.
	FromPlan bool
	// ProviderAssumed is true if the provider's release was inferred from the plan's shape.
	ProviderAssumed bool
	// Unknown holds the top-level keys of written values that are not known until apply.
	Unknown []string
	// FromGcloudFile is true for a file that `gcloud --system-config-from-file` will read.
	FromGcloudFile bool
}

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

var gcloudSpellings = map[string]string{quota.name: "cpuCFSQuota", quotaPeriod.name: "cpuCFSQuotaPeriod"}

func checkOrigin(r *request) (found rule.Findings) {
	for _, key := range r.origin.Unknown {
		found.Add(unknownUntilApply, fieldpath.Key(desiredDocument, key),
			quote.Value(key)+" is not known until apply, so only the other values were checked, each on its own.",
			"Check again once it is known.")
	}
	if !r.origin.FromGcloudFile {
		return found
	}
	for _, s := range r.settings {
		w := r.desired.of(s)
		switch {
		case gcloudSpellings[w.key] != "":
			found.Add(gcloudRejects, w.path(),
				"gcloud will refuse this file: it does not know the API's spelling "+w.key+".", "Write "+gcloudSpellings[w.key]+".")
		case s.kind.isInteger() && isString(w.raw) && !w.malformed:
			found.Add(gcloudRejects, w.path(),
				"gcloud will refuse this file: "+s.name+" is a string, "+describe(w.raw)+".", "Write the number without quotes.")
		}
	}
	return found
}
