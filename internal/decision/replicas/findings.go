package replicas

// Findings about the groups and the filter.

import (
	"fmt"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const passAllGroups = "Pass all of the cluster's groups: `kops get all -o yaml` prints them."

func (c *cluster) checkGroups() {
	given := c.groups[:len(c.groups)-len(c.inferred)]
	for i := range given {
		if g := &given[i]; !isAcceptedRole(g.spec.GetRole()) {
			c.findings = append(c.findings, invalidRole(g.field("role"), g.name, g.spec.GetRole()))
		}
	}
	for i := range given {
		c.checkControlPlaneSize(&given[i])
	}
	c.checkEtcd(given)

	if c.count(isControlPlane) == 0 {
		c.findings.Add(noControlPlane, groupsField,
			"None of the groups is a control-plane group. "+
				"kOps refuses such a cluster; more likely the list was filtered, and the replica count is then wrong.",
			rule.Say("Do not act on replicas. "+passAllGroups))
	}
	switch {
	case len(c.inferred) == 0:
	case c.filter.active():
		c.findings.Add(groupsMissing, groupsField,
			"The etcd members name groups that were not given ("+quote.List(c.inferred)+
				"). Node groups may be missing too, and with them what the filter would do to them.",
			rule.Say(passAllGroups))
	default:
		c.findings.Add(groupsInferred, groupsField,
			"The etcd members name groups that were not given ("+quote.List(c.inferred)+
				"); they were counted as control-plane groups.",
			rule.Say(passAllGroups))
	}
}

func (c *cluster) checkControlPlaneSize(g *group) {
	if !isControlPlane(g) || !limitsControlPlaneSize.In(c.kops) {
		return
	}
	key := "minSize"
	size := g.spec.GetMinSize()
	if g.spec.GetMaxSize() > 1 {
		key = "maxSize"
		size = g.spec.GetMaxSize()
	}
	if size > 1 {
		c.findings.Add(controlPlaneSize, g.field(key),
			fmt.Sprintf(`kOps will refuse control-plane group %s, whose %s is %d: it "must have %[2]s set to 1".`,
				quote.Value(g.name), key, size),
			rule.Say("Make one group with minSize: 1 and maxSize: 1 for each machine, "+
				"each with its own etcd members. The groups may share a zone.").
				Sets(g.field("minSize"), 1).Sets(g.field("maxSize"), 1))
	}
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
			"kOps will ignore --instance-group-roles "+quote.List(f.roleTexts)+
				", because --instance-group is given too.",
			c.selectAlso("Name every group that is meant in one flag:", f.hasRoleOf))
	}
	if allGroupsGiven && c.count(isSelected) < len(f.names) {
		all := c.names(func(*group) bool { return true })
		remedy := rule.Say("Correct the name. The cluster's groups are "+quote.List(all)+".").
			Sets(filterNamesField, all)
		for _, name := range f.names {
			if !inSortedSet(all, name) {
				c.findings.Add(filterUnknownGroup, filterNamesField,
					"kOps will skip --instance-group "+quote.Value(name)+" without a word: "+
						"the cluster has no such group.", remedy)
			}
		}
	}
	for _, text := range f.roleTexts {
		if len(f.names) == 0 && readRole(text) == noRole {
			c.findings.Add(filterUnknownRole, filterRolesField,
				"kOps will skip --instance-group-roles "+quote.Value(text)+" without a word: there is no such role.",
				rule.Say("Use control-plane, apiserver, node or bastion.").
					Sets(filterRolesField, []string{"control-plane", "apiserver", "node", "bastion"}))
		}
	}
	if allGroupsGiven && c.count(isSelected) == 0 {
		c.findings.Add(filterSelectsNothing, f.field(),
			f.flag()+" selects no group, so kOps will update none, yet it will still rewrite the cluster's addons.",
			rule.Say("Correct the filter."),
			rule.Otherwise(rule.Say("To update all groups, drop it.").Deletes("filter")), c.kubernetesUpgradeWarning())
	}
}
