package gke

// The places in a plan's resources that can hold a kubelet block.

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

const (
	clusterType  = terraform.GKECluster
	nodePoolType = terraform.GKENodePool
)

// holder is a resource, or one of a cluster's node_pool blocks, as the owner of one kubelet block.
type holder struct {
	terraform.Change
	resource            *terraform.Resource
	where               target
	scope               pb.KubeletScope
	autopilot, creating bool
	// isInline is true of a node_pool block.
	isInline bool
}

func holderOf(res *terraform.Resource) holder {
	return holder{Change: res.Change(), resource: res, creating: !res.Before.IsSet() || res.IsReplaced()}
}

func (h holder) in(scope pb.KubeletScope, where target) holder {
	h.scope, h.where = scope, where
	return h
}

func readPlan(p *terraform.Plan, described *observations, out *reader.Results) []*question {
	var holders []holder
	ownResources := map[configName][]target{}
	for res := range reader.Each(out, p.Resources[nodePoolType]) {
		where := poolTarget(attributesOf(res.Before))
		if res.After.IsSet() {
			where = poolTarget(attributesOf(res.After))
			holders = append(holders, holderOf(res).in(nodePoolScope, where))
		}
		ownResources[where.configName] = append(ownResources[where.configName], where)
	}
	for res := range reader.Each(out, p.Resources[clusterType]) {
		if res.After.IsSet() {
			holders = append(holders, holdersInCluster(res, ownResources, out)...)
		}
		if addsEmptyAutoConfig(res) {
			out.Report(kubelet.EmptyAutoConfigBlock(), res.Place(res.After.Get(autoConfigBlock)))
		}
	}

	var questions []*question
	for h := range reader.Each(out, holders) {
		b, err := readBlock(h)
		out.ReportInvalid(err)
		if err != nil || h.creating && b.after == nil {
			continue
		}
		q := &question{subject: h.resource.Place(b.list), scope: h.scope, autopilot: h.autopilot, planned: b, where: h.nameableTarget(),
			origin: originOf(h, b)}
		if !h.creating {
			q.observed = described.join(h.where)
		}
		questions = append(questions, q)
	}
	return questions
}

// holdersInCluster leaves out the pools that the plan has as resources of their own.
func holdersInCluster(res *terraform.Resource, ownResources map[configName][]target, out *reader.Results) []holder {
	cluster, after := holderOf(res), res.After
	cluster.autopilot = after.Get("enable_autopilot").IsTrue()
	cluster.where = clusterTarget(attributesOf(after))

	var holders []holder
	if !cluster.autopilot {
		if !cluster.creating || !after.Get("remove_default_node_pool").IsTrue() {
			holders = append(holders, cluster.in(defaultPoolScope, cluster.where.in(nodePoolScope, "default-pool")))
		}
		for pool := range reader.Each(out, inlinePools(cluster)) {
			if !slices.ContainsFunc(ownResources[pool.where.configName], pool.where.couldBe) {
				holders = append(holders, pool)
			}
		}
	}
	return append(holders,
		cluster.in(defaultsScope, cluster.where.in(defaultsScope, "")), cluster.in(autoConfigScope, cluster.where.in(autoConfigScope, "")))
}

// inlinePools pairs a cluster's node_pool blocks with their earlier selves, and with what was written, by name.
func inlinePools(cluster holder) []holder {
	byName := func(pools *document.Value, keys ...string) map[string]*document.Value {
		named := map[string]*document.Value{}
		for pool := range pools.Items() {
			named[pool.Get(keys...).Text()] = pool
		}
		delete(named, "")
		return named
	}
	before, after, written := cluster.Before.Get("node_pool"), cluster.After.Get("node_pool"), cluster.Written.Get("node_pool")
	beforeByName, writtenByName := byName(before, "name"), byName(written, "name", "constant_value")
	positionBefore := map[string]int{}
	for i, pool := range slices.Collect(before.Items()) {
		positionBefore[pool.Get("name").Text()] = i
	}

	var pools []holder
	for planned := range after.Items() {
		i, name := len(pools), planned.Get("name").Text()
		pool := cluster.in(nodePoolScope, cluster.where.in(nodePoolScope, name))
		pool.isInline = true
		pool.creating = cluster.creating || beforeByName[name] == nil
		pool.Change = terraform.Change{
			Sensitive: cluster.Sensitive.Get("node_pool").Index(positionBefore[name], i),
			Before:    cmp.Or(beforeByName[name], before.Index(before.Len())), After: planned,
			Unknown: cluster.Unknown.Get("node_pool").Index(i), Written: cmp.Or(writtenByName[name], written.Index(written.Len())),
		}
		// A name from a variable is not in the configuration. Position will do, unless dynamic blocks have shifted it.
		if !pool.Written.Exists() && written.Len() == after.Len() {
			pool.Written = written.Index(i)
		}
		pools = append(pools, pool)
	}
	return pools
}
