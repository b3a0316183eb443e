package replicas

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	filterNamesField = "filter.instanceGroups"
	filterRolesField = "filter.instanceGroupRoles"
)

// filter is the flags that limit `kops update cluster` to some groups.
type filter struct {
	names, roleTexts, roles []string // each sorted, without repeats
}

func readFilter(flags *pb.KopsUpdateFilter) filter {
	f := filter{names: splitFlag(flags.GetInstanceGroups()), roleTexts: splitFlag(flags.GetInstanceGroupRoles())}
	for _, text := range f.roleTexts {
		if r := readRole(text); r != noRole {
			f.roles = append(f.roles, string(r))
		}
	}
	f.roles = sortedSet(f.roles)
	return f
}

// splitFlag trims no spaces, for kOps doesn't.
func splitFlag(values []string) []string {
	var pieces []string
	for _, value := range values {
		for piece := range strings.SplitSeq(value, ",") {
			if piece != "" {
				pieces = append(pieces, piece)
			}
		}
	}
	return sortedSet(pieces)
}

func (f *filter) active() bool { return len(f.names) > 0 || len(f.roleTexts) > 0 }

func (f *filter) selects(g *group) bool {
	switch {
	case len(f.names) > 0:
		return inSortedSet(f.names, g.name)
	case len(f.roleTexts) > 0:
		return inSortedSet(f.roles, string(g.role))
	default:
		return true
	}
}

func (f *filter) field() string {
	if len(f.names) > 0 {
		return filterNamesField
	}
	return filterRolesField
}

// flag is the flag that kOps obeys, with its values.
func (f *filter) flag() string {
	if len(f.names) > 0 {
		return "--instance-group " + quote.List(f.names)
	}
	return "--instance-group-roles " + quote.List(f.roleTexts)
}

func (c *cluster) checkFilter() {
	f := &c.filter
	if !f.active() {
		return
	}
	// With a group inferred, others may be missing too, so a name that matches none proves nothing.
	allGroupsGiven := len(c.inferred) == 0

	if len(f.names) > 0 && len(f.roleTexts) > 0 {
		c.findings.Add(filterRolesIgnored, filterRolesField,
			"kOps will ignore --instance-group-roles "+quote.List(f.roleTexts)+", because --instance-group is given too.",
			"Use one of the two flags, or run `kops update cluster` twice.")
	}
	if allGroupsGiven && c.count(isSelected) < len(f.names) {
		all := c.names(func(*group) bool { return true })
		remedy := "Correct the name. The cluster's groups are " + quote.List(all) + "."
		for _, name := range f.names {
			if !inSortedSet(all, name) {
				c.findings.Add(filterUnknownGroup, filterNamesField,
					"kOps will skip --instance-group "+quote.Value(name)+" without a word: the cluster has no such group.", remedy)
			}
		}
	}
	for _, text := range f.roleTexts {
		if len(f.names) == 0 && readRole(text) == noRole {
			c.findings.Add(filterUnknownRole, filterRolesField,
				"kOps will skip --instance-group-roles "+quote.Value(text)+" without a word: there is no such role.",
				"Use control-plane, apiserver, node or bastion.")
		}
	}
	if allGroupsGiven && c.count(isSelected) == 0 {
		c.findings.Add(filterSelectsNothing, f.field(),
			f.flag()+" selects no group, so kOps will update none, yet it will still rewrite the cluster's addons.",
			"Correct the filter, or drop it.")
	}
}
