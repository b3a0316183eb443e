package replicas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	groupsField  = "instanceGroups"
	etcdField    = "etcdMemberGroups"
	versionField = "kopsVersion"
)

type group struct {
	name string
	role role
	// spec is nil for an inferred group: one that only the etcd members name.
	spec     *pb.KopsInstanceGroup
	index    int
	selected bool
}

func (g *group) field(key string) string {
	return fieldpath.Index(groupsField, g.index) + "." + key
}

// cluster is one request, read.
type cluster struct {
	name  string
	onAWS bool
	// groups holds the given groups in their order, and then the inferred ones.
	groups []group
	// inferred names the groups that only the etcd members show.
	inferred []string
	// etcdMembers names the groups of all etcd members, sorted and without repeats.
	etcdMembers []string
	etcd        []etcdCluster
	filter      filter
	addons      *pb.KopsAddons
	// describesCluster is false for groups alone, which say nothing of the addons.
	describesCluster bool
	// externalPermissions is useServiceAccountExternalPermissions, with which controllers run on workers.
	externalPermissions bool
	// named is the release as the caller gave it, and kops the one that the answer follows.
	named, kops release.Version

	findings rule.Findings
}

func readRequest(req *pb.ComputeControlPlaneReplicasRequest) (*cluster, error) {
	named, err := release.Kops.Parse(versionField, req.GetKopsVersion())
	if err != nil {
		return nil, err
	}
	err = cmp.Or(
		checkCount(groupsField, len(req.GetInstanceGroups())),
		checkCount(etcdField, len(req.GetEtcdMemberGroups())),
		checkCount("etcdClusters", len(req.GetEtcdClusters())),
		ValidateFilter("filter", req.GetFilter()),
	)
	if err != nil {
		return nil, err
	}
	etcd, members, err := readEtcd(req)
	if err != nil {
		return nil, err
	}
	if len(req.GetInstanceGroups()) == 0 && len(members) == 0 {
		return nil, rule.Refuse(groupsField, "is empty: give all groups of the cluster, or at least etcdMemberGroups")
	}
	c := &cluster{
		groups:              make([]group, 0, len(req.GetInstanceGroups())),
		etcdMembers:         members,
		etcd:                etcd,
		name:                req.GetClusterName(),
		onAWS:               req.GetCloudProvider() == "" || strings.EqualFold(req.GetCloudProvider(), "aws"),
		filter:              readFilter(req.GetFilter()),
		addons:              req.GetAddons(),
		externalPermissions: req.GetUseServiceAccountExternalPermissions(),
		describesCluster:    req.GetAddons() != nil || len(members) > 0,
		named:               named,
		kops:                release.Kops.OrNewest(named),
	}
	if c.addons == nil {
		c.addons = &pb.KopsAddons{AwsEbsCsiDriver: c.onAWS, NodeTerminationHandler: c.onAWS}
	}
	return c, c.readGroups(req.GetInstanceGroups())
}

// readGroups adds the given groups and the inferred ones, and applies the filter.
func (c *cluster) readGroups(specs []*pb.KopsInstanceGroup) error {
	given := make(map[string]bool, len(specs))
	for i, spec := range specs {
		g := group{name: spec.GetName(), role: readRole(spec.GetRole()), spec: spec, index: i}
		if g.name == "" {
			return rule.Refuse(g.field("name"), "is required")
		}
		if given[g.name] {
			return rule.Refuse(g.field("name"), "repeats the name of an earlier group")
		}
		given[g.name] = true
		c.groups = append(c.groups, g)
	}
	for _, name := range c.etcdMembers {
		if !given[name] {
			c.inferred = append(c.inferred, name)
			c.groups = append(c.groups, group{name: name, role: controlPlaneRole})
		}
	}
	for i := range c.groups {
		c.groups[i].selected = c.filter.selects(&c.groups[i])
	}
	return nil
}

// longestList bounds the lists whose every entry can earn a finding.
const longestList = 10_000

func checkCount(field string, count int) error {
	if count > longestList {
		return rule.Refuse(field, fmt.Sprintf("holds more than the limit of %d", longestList))
	}
	return nil
}

func isControlPlane(g *group) bool { return g.role == controlPlaneRole }

func isSelected(g *group) bool { return g.selected }

// names returns the sorted names of the groups that match.
func (c *cluster) names(match func(*group) bool) []string {
	count := c.count(match)
	if count == 0 {
		return nil
	}
	names := make([]string, 0, count)
	for i := range c.groups {
		if match(&c.groups[i]) {
			names = append(names, c.groups[i].name)
		}
	}
	slices.Sort(names)
	return names
}

func (c *cluster) count(match func(*group) bool) int {
	count := 0
	for i := range c.groups {
		if match(&c.groups[i]) {
			count++
		}
	}
	return count
}

func sortedSet(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}

func inSortedSet(set []string, value string) bool {
	_, found := slices.BinarySearch(set, value)
	return found
}
