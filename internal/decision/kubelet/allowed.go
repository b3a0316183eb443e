package kubelet

import (
	"slices"
	"strings"
)

// allowed is the values that GKE accepts for a setting. Its zero accepts all.
type allowed struct {
	description string
	accepts     func(*value) bool
}

func between(k kind, low, high string) allowed {
	least, most := mustParse(k, low).number, mustParse(k, high).number
	return allowed{"from " + low + " to " + high, func(v *value) bool { return least <= v.number && v.number <= most }}
}

func atLeast(k kind, low string) allowed {
	least := mustParse(k, low).number
	return allowed{"of " + low + " or more", func(v *value) bool { return least <= v.number }}
}

func oneOf(choices ...string) allowed {
	return allowed{"among " + strings.Join(choices, ", "), func(v *value) bool { return slices.Contains(choices, v.text) }}
}

var namespacedSysctls = allowed{
	"among kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*",
	func(v *value) bool {
		for sysctl := range strings.SplitSeq(v.text, ",") {
			hasPrefix := func(prefix string) bool { return strings.HasPrefix(sysctl, prefix) }
			if sysctl != "kernel.sem" && sysctl != "fs.mqueue*" &&
				!slices.ContainsFunc([]string{"kernel.shm", "kernel.msg", "fs.mqueue.", "net."}, hasPrefix) {
				return false
			}
		}
		return true
	},
}
