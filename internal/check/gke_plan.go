package check

// GKE kubelet configurations in a Terraform plan.

import (
	"cmp"
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

// plannedScope is one place in a resource that can hold a kubelet block.
type plannedScope struct {
	scope     pb.KubeletScope
	target    gkeTarget
	autopilot bool
	creating  bool
	// The four views of the resource, or of one of a cluster's node_pool blocks.
	before, after, unknown, written *document.Value
}

var blockPaths = map[pb.KubeletScope][]string{
	nodePoolScope:    {"node_config", "kubelet_config"},
	defaultPoolScope: {"node_config", "kubelet_config"},
	defaultsScope:    {"node_pool_defaults", "node_config_defaults"},
	autoConfigScope:  {"node_pool_auto_config", "node_kubelet_config"},
}

func (r *run) checkGKEPlan(p *plan, obs *observations) {
	ownResources := map[gkeName][]gkeTarget{}
	for res := range until(r.ctx, p.resources[gkeNodePoolType]) {
		if !res.after.IsSet() {
			target := poolTarget(res.before)
			ownResources[target.gkeName] = append(ownResources[target.gkeName], target)
			continue
		}
		s := scopeOf(res)
		s.scope, s.target = nodePoolScope, poolTarget(res.after)
		ownResources[s.target.gkeName] = append(ownResources[s.target.gkeName], s.target)
		r.checkPlannedScope(res, s, obs)
	}
	for res := range until(r.ctx, p.resources[gkeClusterType]) {
		if res.after.IsSet() {
			r.checkPlannedGKECluster(res, ownResources, obs)
		}
	}
}

func scopeOf(res *resource) plannedScope {
	return plannedScope{
		creating: !res.before.IsSet() || res.isReplaced(),
		before:   res.before, after: res.after, unknown: res.unknown, written: res.configuration().Get("expressions"),
	}
}

// poolTarget reads a google_container_node_pool, whose cluster may be a name or a whole ID.
func poolTarget(pool *document.Value) gkeTarget {
	cluster := pool.Get("cluster").Text()
	t := parseGKEPath(cluster)
	t.cluster, t.pool = path.Base(cluster), pool.Get("name").Text()
	t.project, t.location = cmp.Or(pool.Get("project").Text(), t.project), cmp.Or(pool.Get("location").Text(), t.location)
	return t
}

func (r *run) checkPlannedGKECluster(res *resource, ownResources map[gkeName][]gkeTarget, obs *observations) {
	cluster, after := scopeOf(res), res.after
	cluster.autopilot = after.Get("enable_autopilot").IsTrue()
	cluster.target = gkeTarget{gkeName{cluster: after.Get("name").Text()}, after.Get("project").Text(), after.Get("location").Text()}
	check := func(scope pb.KubeletScope, target gkeTarget) {
		s := cluster
		s.scope, s.target = scope, target
		r.checkPlannedScope(res, s, obs)
	}

	if !cluster.autopilot {
		if !cluster.creating || !after.Get("remove_default_node_pool").IsTrue() {
			check(defaultPoolScope, cluster.target.in(nodePoolScope, "default-pool"))
		}
		for _, s := range inlinePools(cluster) {
			if !slices.ContainsFunc(ownResources[s.target.gkeName], s.target.couldBe) {
				r.checkPlannedScope(res, s, obs)
			}
		}
	}
	check(defaultsScope, cluster.target.in(defaultsScope, ""))
	check(autoConfigScope, cluster.target.in(autoConfigScope, ""))
}

// inlinePools pairs a cluster's node_pool blocks with their earlier selves, and with what was written, by name.
func inlinePools(cluster plannedScope) []plannedScope {
	byName := func(pools *document.Value, keys ...string) map[string]*document.Value {
		named := map[string]*document.Value{}
		for pool := range pools.Items() {
			named[pool.Get(keys...).Text()] = pool
		}
		delete(named, "")
		return named
	}
	before, after, written := cluster.before.Get("node_pool"), cluster.after.Get("node_pool"), cluster.written.Get("node_pool")
	beforeByName, writtenByName := byName(before, "name"), byName(written, "name", "constant_value")

	var pools []plannedScope
	for pool := range after.Items() {
		i, name := len(pools), pool.Get("name").Text()
		s := plannedScope{
			scope: nodePoolScope, target: cluster.target.in(nodePoolScope, name), creating: cluster.creating || beforeByName[name] == nil,
			before: cmp.Or(beforeByName[name], before.Index(before.Len())), after: pool, unknown: cluster.unknown.Get("node_pool").Index(i),
			written: cmp.Or(writtenByName[name], written.Index(written.Len())),
		}
		// A name from a variable is not in the configuration. Position will do, unless dynamic blocks have shifted it.
		if !s.written.Exists() && written.Len() == after.Len() {
			s.written = written.Index(i)
		}
		pools = append(pools, s)
	}
	return pools
}
