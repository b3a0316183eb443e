package replicas

// The etcd clusters, each of which kOps checks by itself.

import (
	"fmt"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

type etcdCluster struct {
	name   string   // empty for etcdMemberGroups
	groups []string // sorted, without repeats
}

// readEtcd also returns the groups of all members.
func readEtcd(req *pb.ComputeControlPlaneReplicasRequest) (clusters []etcdCluster, members []string, err error) {
	const unnamed = "is empty: each etcd member must name its instance group"
	members = slices.Clone(req.GetEtcdMemberGroups())
	if i := slices.Index(members, ""); i >= 0 {
		return nil, nil, rule.Refuse(fieldpath.Index(etcdField, i), unnamed)
	}
	for i, given := range req.GetEtcdClusters() {
		if j := slices.Index(given.GetMemberGroups(), ""); j >= 0 {
			field := fieldpath.Index("etcdClusters", i) + ".memberGroups"
			return nil, nil, rule.Refuse(fieldpath.Index(field, j), unnamed)
		}
		clusters = append(clusters, etcdCluster{given.GetName(), sortedSet(slices.Clone(given.GetMemberGroups()))})
		members = append(members, given.GetMemberGroups()...)
	}
	members = sortedSet(members)
	if clusters == nil {
		clusters = []etcdCluster{{groups: members}}
	}
	return clusters, members, nil
}

func (c *cluster) checkEtcd(given []group) {
	if len(c.etcdMembers) == 0 {
		return
	}
	memberships := map[string]int{}
	for _, etcd := range c.etcd {
		for _, name := range etcd.groups {
			memberships[name]++
		}
	}
	for i := range given {
		if g := &given[i]; isControlPlane(g) && memberships[g.name] < len(c.etcd) {
			c.reportNotInEtcd(g)
		}
	}
	if i := slices.IndexFunc(c.etcd, etcdCluster.isEven); i >= 0 {
		c.findings.Add(etcdEven, etcdField,
			fmt.Sprintf(`kOps will refuse this cluster, whose etcd members%s are in %d groups: `+
				`"Should be an odd number".`,
				c.etcd[i].label(), len(c.etcd[i].groups)),
			rule.Say("Use 1, 3 or 5 control-plane groups, each with a member in every etcd cluster."))
	}
}

func (c *cluster) reportNotInEtcd(g *group) {
	lacking := slices.IndexFunc(c.etcd, func(etcd etcdCluster) bool { return !inSortedSet(etcd.groups, g.name) })
	c.findings.Add(groupNotInEtcd, g.field("name"),
		"kOps will refuse this cluster: control-plane group "+quote.Value(g.name)+
			` "must have a member in etcd cluster"`+c.etcd[lacking].label()+".",
		rule.Say("Add a member for the group to every entry of spec.etcdClusters, keeping their number odd, "+
			"or correct the group's name."))
}

func (e etcdCluster) isEven() bool { return len(e.groups) > 0 && len(e.groups)%2 == 0 }

func (e etcdCluster) label() string {
	if e.name == "" {
		return ""
	}
	return " (" + quote.Value(e.name) + ")"
}
