package replicas

import (
	"cmp"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	filterNamesField = "filter.instanceGroups"
	filterRolesField = "filter.instanceGroupRoles"
)

// filter is the flags that limit `kops update cluster` to some groups.
type filter struct {
	// names and roleTexts are the values of --instance-group and --instance-group-roles. Like roles, they are sorted,
	// without repeats.
	names, roleTexts []string
	// roles are those of roleTexts that kOps knows, in a manifest's spelling.
	roles []string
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

// splitFlag splits a flag's values at commas. It trims no spaces, because kOps doesn't.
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
		return f.hasRoleOf(g)
	default:
		return true
	}
}

func (f *filter) hasRoleOf(g *group) bool { return inSortedSet(f.roles, string(g.role)) }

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

// ValidateFilter returns the refusal of a filter that stands at the given path, if it earns one.
func ValidateFilter(path string, flags *pb.KopsUpdateFilter) error {
	count := func(values []string) int {
		pieces := len(values)
		for _, value := range values {
			pieces += strings.Count(value, ",")
		}
		return pieces
	}
	return cmp.Or(
		checkCount(fieldpath.Key(path, "instanceGroups"), count(flags.GetInstanceGroups())),
		checkCount(fieldpath.Key(path, "instanceGroupRoles"), count(flags.GetInstanceGroupRoles())))
}
