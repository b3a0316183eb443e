package kubelet

// What a file shows that a request cannot say.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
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
func ProviderComputes(provider release.Version, topLevelKey string) bool {
	if g := topLevel.groups[fold(topLevelKey)]; g != nil {
		return g.name == memoryPolicy.group || g.name == topologyPolicy.group
	}
	s := topLevel.settings[fold(topLevelKey)]
	return s != nil && s.kept && (s != quota || !provider.Before(quotaOptional))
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

// AssumeProvider returns the newest release that fits the shape; Unnamed if it fits today's.
func AssumeProvider(shape ProviderShape) release.Version {
	lacks := func(key string) bool { return shape.HasKey != nil && !shape.HasKey(key) }
	switch {
	case lacks(port.leafInHCL):
		return release.Of(5, 43, 1)
	case shape.RemovesBlock:
		return release.Of(6, 6, 0)
	case lacks("container_log_max_size"):
		return release.Of(6, 20, 0)
	case lacks("single_process_oom_kill"):
		return release.Of(6, 47, 0)
	case lacks(memoryPolicy.groupInHCL):
		return release.Of(7, 1, 1)
	case shape.NullsQuota:
		return release.Of(7, 5, 0)
	default:
		return release.Unnamed
	}
}

var gcloudSpellings = map[string]string{quota.name: "cpuCFSQuota", quotaPeriod.name: "cpuCFSQuotaPeriod"}

func (c *comparison) checkOrigin() {
	for _, key := range c.origin.Unknown {
		c.findings.Add(unknownUntilApply, fieldpath.Key(desiredDocument, key),
			quote.Value(key)+" is not known until apply, so only the other values were checked, each on its own.",
			"Check again once it is known.")
	}
	if !c.origin.FromGcloudFile {
		return
	}
	for _, f := range c.fields {
		switch m := &f.desired; {
		case gcloudSpellings[m.key] != "":
			c.findings.Add(gcloudRejects, m.path(),
				"gcloud will refuse this file: it does not know the API's spelling "+m.key+".", "Write "+gcloudSpellings[m.key]+".")
		case (f.kind == integer || f.kind == integerAsString) && isString(m.raw) && !m.malformed:
			c.findings.Add(gcloudRejects, m.path(),
				"gcloud will refuse this file: "+f.name+" is a string, "+describe(m.raw)+".", "Write the number without quotes.")
		}
	}
}
