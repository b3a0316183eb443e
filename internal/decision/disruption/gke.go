package disruption

// What GKE and its provider refuse.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	// gkeFloor is the least version of the control plane, which GKE upgrades by itself.
	gkeFloor = "min_master_version"
	// gkeRunningVersion is only in state.
	gkeRunningVersion = "master_version"
)

var (
	gkeCluster = kind{
		name:      "google_container_cluster",
		noun:      "cluster",
		isCluster: true,
		rules:     &gkeRules,
		tool:      release.GoogleProvider,
		namePaths: []string{"name"},
		pace: rule.Remedy{
			rule.Say("Apply it when the workloads can move. Each pool's upgrade_settings set the pace."),
			rule.Say("For a setting of the whole cluster, GKE waits for the next maintenance window."),
		},
		table:         lazyTable("google_container_cluster", release.GoogleProvider),
		compare:       compareGKECluster,
		findObstacles: findGKEClusterObstacles,
	}
	gkeNodePool = kind{
		name:        "google_container_node_pool",
		noun:        "node pool",
		rules:       &gkeRules,
		tool:        release.GoogleProvider,
		namePaths:   []string{"name", "name_prefix"},
		clusterPath: "cluster",
		pace: rule.Remedy{
			rule.Say("Apply it when the workloads can move: GKE starts at once, whatever the maintenance window."),
			rule.Say("The pool's upgrade_settings set the pace."),
		},
		table:         lazyTable("google_container_node_pool", release.GoogleProvider),
		compare:       compareResource,
		findObstacles: findNodePoolObstacles,
	}
)

func compareGKECluster(c *change) {
	compareResource(c)
	if isTrue(c.before["remove_default_node_pool"]) { // its own node_config then has no nodes to roll
		c.causes = c.causesWhere(func(found *cause) bool {
			return found.effect != roll || !strings.HasPrefix(found.field, "node_config")
		})
	}
	if c.isFromState || !isTrue(c.before["enable_autopilot"]) {
		return
	}
	for _, found := range c.causes { // Autopilot fills in node_config, so what is added there may exist already
		if strings.HasPrefix(found.field, "node_config") && isEmpty(found.values[0]) {
			found.doubt = firstWritten
		}
	}
}

func findGKEClusterObstacles(c *change) {
	c.findLifecycleObstacles("name", "location", "project")
	c.refuseIfProtected(c.isGKEClusterProtected())
	floor := c.written(gkeFloor)
	if c.effect >= replace || !c.isChanged(gkeFloor) {
		return
	}
	running := c.former(gkeRunningVersion)
	if rise, isKnown := minorsBetween(running, floor); isKnown && rise > 1 {
		next := minorAfter(running, 1)
		c.refuse(gkeFloor, "GKE will refuse to take "+c.title()+" from "+c.show(running)+" to "+c.show(floor)+
			": it upgrades a control plane one minor version at a time.",
			rule.Say("Apply "+c.nameNext(running, gkeFloor+" "+next)+" first, and then take the next step.").
				Sets("after."+gkeFloor, next))
	}
	if rise, isKnown := minorsBetween(c.former(gkeFloor), floor); isKnown && rise > 1 && running == "" {
		c.refuse(gkeFloor, "GKE may refuse to take "+c.title()+" to "+c.show(floor)+": it upgrades a control plane "+
			"one minor version at a time, and nothing shows how far it has moved from "+c.show(c.former(gkeFloor))+".",
			rule.Say("Check with the state or a plan, which hold the version that runs.")).isUncertain = true
	}
}

// isGKEClusterProtected looks at what exists, since the provider reads the flag from state.
func (c *change) isGKEClusterProtected() bool {
	const argument = "deletion_protection"
	flag := c.before[argument]
	if !c.isFromState {
		comparer := tableComparer{change: c, release: c.kind.tool.OrNewest(c.release)}
		flag = comparer.rowOf(c.kind.table().top.member(argument), unlisted).orDefault(flag)
	}
	return isTrue(flag)
}

func findNodePoolObstacles(c *change) {
	c.findLifecycleObstacles("name", "cluster", "location", "project")
	version := c.written("version")
	lead, isKnown := minorsBetween(c.facts.ClusterVersion, version)
	rise, _ := minorsBetween(c.former("version"), version)
	if isKnown && lead > 0 && rise != 0 {
		c.refuse("version", "GKE will refuse version "+c.show(version)+" for "+c.title()+
			": that is newer than its control plane, at "+c.show(c.facts.ClusterVersion)+".",
			rule.Say("Raise the cluster's "+gkeFloor+" first."))
	}
}
