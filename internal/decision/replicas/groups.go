package replicas

// What is wrong with the groups themselves, whatever the filter.

import (
	"fmt"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const passAllGroups = "Pass all of the cluster's groups: `kops get all -o yaml` prints them."

func (c *cluster) checkGroups() {
	given := c.groups[:len(c.groups)-len(c.inferred)]
	for i := range given {
		if f := CheckRole(given[i].name, given[i].spec.GetRole()); f != nil {
			f.Field = given[i].field("role")
			c.findings = append(c.findings, f)
		}
	}
	for i := range given {
		c.checkControlPlaneSize(&given[i])
	}
	c.checkEtcd(given)

	if c.count(isControlPlane) == 0 {
		c.findings.Add(noControlPlane, groupsField,
			"None of the groups is a control-plane group. kOps refuses such a cluster; more likely the list was filtered, and the replica count is then wrong.",
			"Do not act on replicas. "+passAllGroups)
	}
	switch {
	case len(c.inferred) == 0:
	case c.filter.active():
		c.findings.Add(groupsMissing, groupsField,
			"The etcd members name groups that were not given ("+quote.List(c.inferred)+"). Node groups may be missing too, and with them what the filter would do to them.",
			passAllGroups)
	default:
		c.findings.Add(groupsInferred, groupsField,
			"The etcd members name groups that were not given ("+quote.List(c.inferred)+"); they were counted as control-plane groups.",
			passAllGroups)
	}
}

// CheckRole returns a finding if no API version of kOps accepts the role as it is spelled, and else nil.
func CheckRole(groupName, roleText string) *pb.Finding {
	meant := readRole(roleText)
	if roleText == oldControlPlaneSpelling || meant != noRole && string(meant) == roleText {
		return nil
	}
	remedy := "Write role: ControlPlane, APIServer, Node or Bastion."
	if meant != noRole {
		remedy = "Write role: " + string(meant) + "."
	}
	return roleInvalid.Finding("", "kOps will refuse group "+quote.Value(groupName)+": "+quote.Value(roleText)+" is not a role that it accepts in a manifest.", remedy)
}

// CheckV1alpha3Role returns a finding if the role has the spelling that only v1alpha2 accepts, and else nil.
func CheckV1alpha3Role(groupName, roleText string) *pb.Finding {
	if roleText != oldControlPlaneSpelling {
		return nil
	}
	return roleInvalid.Finding("", "kOps will refuse group "+quote.Value(groupName)+": the role Master exists only in v1alpha2.", "Write role: ControlPlane.")
}

// CheckPartialCluster returns a finding if a filter is to be judged on groups that came without
// their Cluster's etcd members, and else nil.
func CheckPartialCluster(flags *pb.KopsUpdateFilter) *pb.Finding {
	if f := readFilter(flags); f.active() {
		return groupsMissing.Finding("",
			"These groups came without a Cluster that lists its etcd members, so other groups may be missing, and with them what "+f.flag()+" would do to them.",
			passAllGroups)
	}
	return nil
}

func (c *cluster) checkControlPlaneSize(g *group) {
	if !isControlPlane(g) || c.kops < limitsControlPlaneSize {
		return
	}
	key, size := "minSize", g.spec.GetMinSize()
	if g.spec.GetMaxSize() > 1 {
		key, size = "maxSize", g.spec.GetMaxSize()
	}
	if size > 1 {
		c.findings.Add(controlPlaneSize, g.field(key),
			fmt.Sprintf(`kOps will refuse control-plane group %s, whose %s is %d: it "must have %[2]s set to 1".`, quote.Value(g.name), key, size),
			"Make one group with minSize: 1 and maxSize: 1 for each machine, each with its own etcd members. The groups may share a zone.")
	}
}

func (c *cluster) checkEtcd(given []group) {
	if len(c.etcdMembers) == 0 {
		return
	}
	for i := range given {
		if g := &given[i]; isControlPlane(g) && !inSortedSet(c.etcdMembers, g.name) {
			c.findings.Add(groupNotInEtcd, g.field("name"),
				"kOps will refuse this cluster: control-plane group "+quote.Value(g.name)+` "must have a member in etcd cluster".`,
				"Add a member for the group to every entry of spec.etcdClusters, or correct the group's name.")
		}
	}
	if len(c.etcdMembers)%2 == 0 {
		c.findings.Add(etcdEven, etcdField,
			fmt.Sprintf(`kOps will refuse this cluster, whose etcd members are in %d groups: "Should be an odd number".`, len(c.etcdMembers)),
			"Use 1, 3 or 5 control-plane groups.")
	}
}
