package gke

// The places in a cluster or pool that can hold a kubelet block.

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

const (
	inlinePoolBlock = "node_pool"
	autoConfigBlock = "node_pool_auto_config"
)

// blockPaths holds the name of the kubelet's block in each scope, and that of the block round it.
var blockPaths = map[pb.KubeletScope]struct{ outer, inner string }{
	nodePoolScope:    {"node_config", "kubelet_config"},
	defaultPoolScope: {"node_config", "kubelet_config"},
	defaultsScope:    {"node_pool_defaults", "node_config_defaults"},
	autoConfigScope:  {autoConfigBlock, "node_kubelet_config"},
}

// holder is a resource, or one of a cluster's node_pool blocks, as the owner of one kubelet block.
type holder struct {
	*terraform.Change
	scope     pb.KubeletScope
	where     target
	autopilot bool
	// cluster is set for a node_pool block.
	cluster *terraform.Change
}

// part names the holder's kubelet block within its resource.
func (h holder) part() string {
	if h.cluster != nil {
		return inlinePoolBlock + "." + h.where.pool
	}
	return blockPaths[h.scope].outer
}

// neighbours are the other clusters and pools of an environment.
type neighbours struct {
	environment *terraform.Environment
	// pools holds those that are resources of their own, also if they are being deleted.
	pools map[configName][]target
	// clusters holds the names of those that source makes. An empty one stands for any that is unknown.
	clusters map[string]bool
}

func (r *changeReader) neighboursIn(environment *terraform.Environment) *neighbours {
	if r.neighbours != nil && r.neighbours.environment == environment {
		return r.neighbours
	}
	n := &neighbours{environment, map[configName][]target{}, map[string]bool{}}
	for _, pool := range environment.Changes(terraform.GKENodePool) {
		where := poolTarget(identityOf(pool))
		n.pools[where.configName] = append(n.pools[where.configName], where)
	}
	for _, cluster := range environment.Changes(terraform.GKECluster) {
		if cluster.After.IsSet() {
			n.clusters[clusterTarget(identityOf(cluster)).cluster] = true
		}
	}
	r.neighbours = n
	return n
}

// identityOf returns the side of a change that names it best. Source often leaves a name unknown, and state never does.
func identityOf(change *terraform.Change) terraform.Value {
	if !change.After.IsSet() || change.Basis == terraform.FromSource && change.Before.IsSet() {
		return change.Before
	}
	return change.After
}

func (r *changeReader) Read(change *terraform.Change) []roots.Reading {
	var holders []holder
	switch {
	case !change.After.IsSet():
	case change.Type == terraform.GKENodePool:
		holders = []holder{{Change: change, scope: nodePoolScope, where: poolTarget(identityOf(change))}}
	case change.Type == terraform.GKECluster:
		holders = r.holdersIn(change)
	}
	var readings []roots.Reading
	for _, h := range holders {
		reading := r.read(h)
		reading.Part = h.part()
		readings = append(readings, reading)
		if written := h.sourceIfPlanIsOutdated(); written != nil {
			readings = append(readings, roots.Reading{Task: r.read(*written).Task})
		}
	}
	return readings
}

// sourceIfPlanIsOutdated returns a planned holder's source, if that says something else of the kubelet's block.
func (h holder) sourceIfPlanIsOutdated() *holder {
	block := h.block()
	if block.Written == nil {
		return nil
	}
	isOutdated := block.Written.Module == nil && block.IsOutdated()
	for _, key := range slices.Concat(block.Written.After.Names(), block.After.Names()) {
		isOutdated = isOutdated || kubelet.IsSetting(key) && block.Argument(key).IsOutdated()
	}
	if !isOutdated {
		return nil
	}
	h.Change = h.Written
	return &h
}

// block returns the change of the holder's kubelet block. Beside a plan, its source may be the inputs of a module.
func (h holder) block() *terraform.Change {
	path := blockPaths[h.scope]
	block := h.Block(path.outer).Block(path.inner)
	if written := h.Written; written != nil && written.Module != nil {
		block.Written = nil
		if h.Type == terraform.GKENodePool || h.scope == moduleScope(h.autopilot) {
			block.Written = written.ModuleInputs()
		}
	}
	return block
}

// moduleScope is the only scope of a cluster that the public module has an input for.
func moduleScope(autopilot bool) pb.KubeletScope {
	if autopilot {
		return autoConfigScope
	}
	return defaultsScope
}

func (r *changeReader) holdersIn(cluster *terraform.Change) []holder {
	where := clusterTarget(identityOf(cluster))
	autopilotFlag := cluster.Argument("enable_autopilot")
	exists := cluster.Existence == terraform.Existing
	autopilot := autopilotFlag.After.IsTrue() || exists && autopilotFlag.Before.IsTrue()
	in := func(scope pb.KubeletScope) holder {
		return holder{Change: cluster, scope: scope, where: where.in(scope, ""), autopilot: autopilot}
	}
	if cluster.Module != nil {
		return []holder{in(moduleScope(autopilot))}
	}
	if addsEmptyAutoConfig(cluster) {
		r.out.Report(kubelet.EmptyAutoConfigBlock(), cluster.After.Get(autoConfigBlock).Place(""))
	}
	if cluster.Basis == terraform.FromSource && cluster.MayBeDescribed() && where.cluster != "" {
		if described := r.described.join(where.in(defaultsScope, "")); described != nil {
			cluster = cluster.AsExisting()
		}
	}

	var holders []holder
	isOnlyState := cluster.Basis == terraform.FromState
	keepsDefaultPool := cluster.Existence == terraform.Existing || !cluster.After.Get("remove_default_node_pool").IsTrue()
	if !autopilot && !isOnlyState && keepsDefaultPool { // state lists it among the others
		defaultPool := where.in(nodePoolScope, "default-pool")
		holders = append(holders, holder{Change: cluster, scope: defaultPoolScope, where: defaultPool})
	}
	if !autopilot || isOnlyState {
		for _, pool := range cluster.NamedBlocks(inlinePoolBlock) {
			inline := where.in(nodePoolScope, pool.After.Get("name").Text())
			// A plan and state list every pool in its cluster, also one that is a resource of its own.
			ownResources := r.neighboursIn(cluster.Environment).pools[inline.configName]
			if cluster.Basis == terraform.FromSource || !slices.ContainsFunc(ownResources, inline.couldBe) {
				holders = append(holders, holder{pool, nodePoolScope, inline, autopilot, cluster})
			}
		}
	}
	return append(holders, in(defaultsScope), in(autoConfigScope))
}

// addsEmptyAutoConfig reports whether a cluster that exists gets a node_pool_auto_config with nothing in it.
func addsEmptyAutoConfig(cluster *terraform.Change) bool {
	block := cluster.Block(autoConfigBlock)
	isAdded := !block.Before.Exists() && block.After.Exists() && block.After.Unknown() == nil && !block.IsIgnored()
	if cluster.Existence != terraform.Existing || !isAdded {
		return false
	}
	return !slices.ContainsFunc(block.After.Names(), func(name string) bool {
		member := block.After.Get(name)
		if cluster.Basis == terraform.FromSource {
			return member.IsSet()
		}
		isComputed := name == blockPaths[autoConfigScope].inner && member.Unknown() != nil && !member.IsWritten()
		return !isComputed && holdsValue(member)
	})
}

func holdsValue(v terraform.Value) bool {
	return v.Unknown() != nil || v.Text() != "" || strings.Join(v.Texts(), "") != "" ||
		slices.ContainsFunc(v.Names(), func(name string) bool { return holdsValue(v.Get(name)) })
}
