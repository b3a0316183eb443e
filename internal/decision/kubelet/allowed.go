package kubelet

import (
	"cmp"
	"slices"
	"strings"
)

// allowed is the values that GKE accepts for a setting. Its zero accepts all.
type allowed struct {
	// description follows the word "values".
	description string
	// example is one of them.
	example string
	accepts func(*value) bool
}

func between(k kind, low, high string) allowed {
	least := mustParse(k, low).number
	most := mustParse(k, high).number
	return allowed{
		description: "from " + low + " to " + high,
		example:     low,
		accepts:     func(v *value) bool { return least <= v.number && v.number <= most },
	}
}

func atLeast(k kind, low string) allowed {
	least := mustParse(k, low).number
	return allowed{
		description: "of " + low + " or more",
		example:     low,
		accepts:     func(v *value) bool { return least <= v.number },
	}
}

func oneOf(choices ...string) allowed {
	return allowed{
		description: "among " + strings.Join(choices, ", "),
		example:     choices[0],
		accepts:     func(v *value) bool { return slices.Contains(choices, v.text) },
	}
}

var namespacedSysctls = allowed{
	description: "among kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*",
	example:     "net.*",
	accepts: func(v *value) bool {
		for sysctl := range strings.SplitSeq(v.text, ",") {
			if !isNamespaced(sysctl) {
				return false
			}
		}
		return true
	},
}

func isNamespaced(sysctl string) bool {
	for _, prefix := range []string{"kernel.shm", "kernel.msg", "fs.mqueue.", "net."} {
		if strings.HasPrefix(sysctl, prefix) {
			return true
		}
	}
	return sysctl == "kernel.sem" || sysctl == "fs.mqueue*"
}

// example is a value that GKE accepts for the setting. Only the port has neither a default nor a range.
func (s *setting) example() string { return cmp.Or(s.fallback, s.allowed.example, "FALSE") }
