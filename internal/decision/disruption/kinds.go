package disruption

// The kinds of thing whose changes are judged.

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// kind is what is particular to one kind of cluster or pool.
type kind struct {
	// name is the request's.
	name string
	// noun is what a message calls one.
	noun      string
	isCluster bool
	rules     *platformRules
	// tool is the one whose release the request names; nil if none matters.
	tool *release.Tool
	// namePaths lead to its name and then to any prefix of it, and clusterPath to the name of a pool's cluster.
	namePaths   []string
	clusterPath string
	// pace is the remedy for a roll.
	pace rule.Remedy
	// table is nil for a kind that is no Terraform resource.
	table func() *table
	// manifest is nil for a Terraform resource.
	manifest *manifestKind

	// compare finds the causes, and says whether anything changes.
	compare func(*change)
	// findObstacles comes after the effect is known.
	findObstacles func(*change)
}

var kinds = []*kind{&eksCluster, &eksNodeGroup, &gkeCluster, &gkeNodePool, &shoot, &kopsCluster, &kopsInstanceGroup}

// kindNamed returns nil for an unknown name.
func kindNamed(name string) *kind {
	i := slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name })
	if i < 0 {
		return nil
	}
	return kinds[i]
}

// CanDisrupt reports whether a change to a field of a Terraform resource can roll, replace or be refused.
func CanDisrupt(resourceType, field string) bool {
	isVersion := field == eksVersion || field == gkeFloor
	return isVersion || kindNamed(resourceType).table().canDisrupt(field)
}

// TurningPoints returns the releases of a tool at which the tables change, in no order and with repeats.
func TurningPoints(tool *release.Tool) []release.Version {
	if tool == release.Kops {
		return kopsClusterTable().turningPoints()
	}
	var points []release.Version
	for _, k := range kinds {
		if k.tool == tool && k.table != nil {
			points = append(points, k.table().turningPoints...)
		}
	}
	return points
}

// StoredIfUnwritten returns what a release of a provider stores at a dotted path that nobody wrote; nil if that is
// not known.
func StoredIfUnwritten(resourceType, path, providerRelease string) *structpb.Value {
	return kindNamed(resourceType).storedIfUnwritten(path, providerRelease)
}

func (k *kind) storedIfUnwritten(path, providerRelease string) *structpb.Value {
	version, _ := k.tool.Parse("", providerRelease) // one that is malformed counts as the newest
	a := &k.table().top
	for name := range strings.SplitSeq(path, ".") {
		a = a.member(name)
	}
	return (&tableComparer{change: &change{}, release: k.tool.OrNewest(version)}).rowOf(a, unlisted).cloudDefault
}
