package disruption

// What EKS refuses.

import (
	"cmp"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	eksVersion      = "version"
	eksImageType    = "ami_type"
	eksImageRelease = "release_version"
	// lastWithAmazonLinux2 is the last minor version for which EKS has such an image.
	lastWithAmazonLinux2 = 32
)

var (
	eksCluster = kind{
		name:          "aws_eks_cluster",
		noun:          "cluster",
		isCluster:     true,
		rules:         &eksRules,
		tool:          release.AWSProvider,
		namePaths:     []string{"name"},
		table:         lazyTable("aws_eks_cluster", release.AWSProvider),
		compare:       compareResource,
		findObstacles: findEKSClusterObstacles,
	}
	eksNodeGroup = kind{
		name:        "aws_eks_node_group",
		noun:        "node group",
		rules:       &eksRules,
		tool:        release.AWSProvider,
		namePaths:   []string{"node_group_name", "node_group_name_prefix"},
		clusterPath: "cluster_name",
		pace: rule.Remedy{
			rule.Say("Apply it when the workloads can move. The group's update_config sets the pace."),
			rule.Say("A disruption budget that allows no eviction fails the update."),
		},
		table:         lazyTable("aws_eks_node_group", release.AWSProvider),
		compare:       compareNodeGroup,
		findObstacles: findNodeGroupObstacles,
	}
)

func compareNodeGroup(c *change) {
	compareResource(c)
	if c.facts.ChangedTemplate != "" {
		c.causes = append(c.causes, &cause{
			effect:  roll,
			happens: "its launch template " + quote.Value(c.facts.ChangedTemplate) + " changes",
		})
	}
}

func findEKSClusterObstacles(c *change) {
	c.findLifecycleObstacles("name", "region")
	c.refuseIfProtected(isTrue(c.before["deletion_protection"]))
	from := c.former(eksVersion)
	to := c.written(eksVersion)
	rise, isKnown := minorsBetween(from, to)
	if !isKnown || c.effect >= replace {
		return
	}
	move := c.title() + " from " + c.show(from) + " to " + c.show(to)
	switch {
	case rise > 1:
		next := minorAfter(from, 1)
		c.refuse(eksVersion, "EKS will refuse to take "+move+": it upgrades one minor version at a time.",
			rule.Say("Apply "+c.nameNext(from, "version "+next)+" first.").Sets("after."+eksVersion, next),
			rule.Say("Upgrade the nodes, and then take the next step."))
	case rise == -1:
		c.refuse(eksVersion, "EKS may refuse to take "+move+": it rolls back only within seven days of an upgrade.",
			rule.Say("If the upgrade is older than that, put the version back.")).isUncertain = true
	case rise < -1:
		c.refuse(eksVersion, "EKS will refuse to take "+move+": it can restore only the previous minor version.",
			putBack(eksVersion))
	}
}

func findNodeGroupObstacles(c *change) {
	c.findLifecycleObstacles("node_group_name", "cluster_name", "region")
	if c.effect == deletion {
		return
	}
	c.doubtRemovedTemplate()
	version := c.written(eksVersion)
	imageType := c.written(eksImageType)
	if c.effect < replace && c.unknown.member(eksImageType) == nil { // it keeps the type that it has
		imageType = cmp.Or(imageType, c.former(eksImageType))
	}
	minor, _ := minorOf(version)
	comesToHaveBoth := c.isChanged(eksVersion) || c.isChanged(eksImageType)
	if comesToHaveBoth && minor > lastWithAmazonLinux2 && strings.HasPrefix(imageType, "AL2_") {
		c.refuse(eksVersion, "EKS will refuse version "+c.show(version)+" for "+c.title()+", which is on "+
			c.show(imageType)+": "+minorName(lastWithAmazonLinux2)+" has the last Amazon Linux 2 image.",
			rule.Say("Add a second node group on AL2023 or Bottlerocket, drain this one, and then remove it."))
	}
	if lead, isKnown := minorsBetween(c.facts.ClusterVersion, version); isKnown && lead > 0 && c.isChanged(eksVersion) {
		c.refuse(eksVersion, "EKS will refuse version "+c.show(version)+" for "+c.title()+
			": that is newer than its control plane, at "+c.show(c.facts.ClusterVersion)+".",
			rule.Say("Upgrade the cluster first."))
	}
	// A plan fills in a version that is not written, and EKS then takes the image's.
	isVersionWritten := c.facts.Plan == nil || c.isChanged(eksVersion)
	gap, isKnown := minorsBetween(version, c.written(eksImageRelease))
	if isKnown && gap != 0 && isVersionWritten && c.isChanged(eksImageRelease) && strings.HasPrefix(imageType, "AL2") {
		c.refuse(eksImageRelease, "EKS will refuse the image "+c.show(c.written(eksImageRelease))+" for "+c.title()+
			": it is for another minor version than "+c.show(version)+".",
			rule.Say("Give an image of that version."),
			rule.Or(rule.Say("Leave "+eksImageRelease+" out.").Deletes("after."+eksImageRelease)))
	}
}

// doubtRemovedTemplate is for a group that loses its launch template. The provider plans an update, and then asks EKS
// for a new version of the group without naming a template. What EKS makes of that is unconfirmed.
func (c *change) doubtRemovedTemplate() {
	const block = "launch_template"
	isRemoved := !isZero(c.before[block]) && isEmpty(c.after[block]) && c.unknown.member(block) == nil
	if isRemoved && c.effect < replace {
		c.refuse(block, "EKS may refuse to update "+c.title()+", or may re-create its nodes: its "+block+
			" is removed, and the provider sends that as an update of its version.",
			rule.Say("Put the template back."),
			rule.Say("To do without one, add a second node group, drain this one, and then remove it.")).isUncertain = true
	}
}
