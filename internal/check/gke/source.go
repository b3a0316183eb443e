package gke

// The kubelet blocks of the clusters and pools in Terraform source, paired with their state.

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Provider describes hashicorp/google to the reader of source.
var Provider = &source.Provider{Tool: release.GoogleProvider, LastOfMajors: kubelet.LastOfMajors, Module: publicModule}

// plannedName identifies a block in a plan.
type plannedName struct {
	plan          *document.Value
	address, part string
}

func attributesIn(body *eval.Body) attributes {
	return func(name string) string { return body.Argument(name).Text() }
}

func readSource(
	environment *source.Environment, described *observations, planned map[plannedName]*question, out *reader.Results,
) []*question {
	var clusters, pools []*owner
	for instance := range reader.Each(out, environment.Resources(clusterType)) {
		where := clusterTarget(attributesIn(instance.Body))
		instance.Name, clusters = where.cluster, append(clusters, &owner{Instance: instance, where: where})
	}
	for instance := range reader.Each(out, environment.Resources(nodePoolType)) {
		where := poolTarget(attributesIn(instance.Body))
		instance.Name, pools = where.pool, append(pools, (&owner{Instance: instance}).in(instance.Body, nodePoolScope, where))
	}
	for call := range reader.Each(out, environment.Calls(release.GKEModule)) {
		cluster, itsPools := readModuleCall(call)
		clusters, pools = append(clusters, cluster), append(pools, itsPools...)
	}
	pair(environment, clusterType, clusters, out)
	pair(environment, nodePoolType, pools, out)

	owners, clusterNames := pools, map[string]bool{}
	for cluster := range reader.Each(out, clusters) {
		clusterNames[cluster.where.cluster] = true
		owners = append(owners, cluster.partsOfCluster(described, out)...)
	}
	var questions []*question
	for o := range reader.Each(out, owners) {
		out.Take(source.ValuesPerDecision)
		if o.IsLeftToPlan() {
			if q := planned[plannedName{environment.Plan().Value, quote.Cut(o.PlannedAs()), o.part()}]; q != nil {
				q.inSource = o.content.locator(o.Instance)
			}
		} else if q := o.read(described, clusterNames); q != nil {
			questions = append(questions, q)
		}
	}
	return questions
}

func pair(environment *source.Environment, resourceType string, owners []*owner, out *reader.Results) {
	var instances []*source.Instance
	for _, o := range owners {
		instances = append(instances, o.Instance)
	}
	environment.Pair(resourceType, instances)
	for o := range reader.Each(out, owners) {
		if o.IsLeftToPlan() {
			o.NoteLeftToPlan()
		}
		o.existence = o.Existence
		switch {
		case o.Stored == nil:
		case resourceType == nodePoolType:
			o.inState, o.where = o.Stored.Values, poolTarget(attributesOf(o.Stored.Values))
		default:
			o.inState, o.where = o.Stored.Values, clusterTarget(attributesOf(o.Stored.Values)).in(o.where.scope, "")
		}
	}
}

// in returns the owner of the block that a resource, or a node_pool block of it, has in a scope.
func (o owner) in(holder *eval.Body, scope pb.KubeletScope, where target) *owner {
	path := blockPaths[scope]
	o.outer, o.scope, o.where = holder.Block(path[0]), scope, where
	if o.isInline {
		path = slices.Concat([]string{inlinePoolBlock}, path)
	}
	o.content = readContent(o.outer.Block(path[len(path)-1]), strings.Join(path, "."), scope)
	return &o
}

// partsOfCluster returns the owners of a cluster's blocks. Of its node_pool, only the written blocks count.
func (o *owner) partsOfCluster(described *observations, out *reader.Results) []*owner {
	if o.Module != nil {
		return []*owner{o}
	}
	o.autopilot = o.Argument("enable_autopilot").IsTrue() || o.inState != nil && o.inState.Get("enable_autopilot").IsTrue()
	isDescribed := o.MayBeDescribed() && o.where.cluster != "" && described.join(o.where.in(defaultsScope, "")) != nil
	if isDescribed {
		o.Existence, o.existence = source.Existing, source.Existing
	}
	var parts []*owner
	if !o.autopilot {
		if o.existence == source.Existing || !o.Argument("remove_default_node_pool").IsTrue() {
			parts = append(parts, o.in(o.Body, defaultPoolScope, o.where.in(nodePoolScope, "default-pool")))
		}
		parts = append(parts, o.inlinePools(out)...)
	}
	auto := o.in(o.Body, autoConfigScope, o.where.in(autoConfigScope, ""))
	if auto.addsEmptyBlock() {
		out.Report(kubelet.EmptyAutoConfigBlock(), o.Place(auto.outer.Presence(), autoConfigBlock))
	}
	return append(parts, o.in(o.Body, defaultsScope, o.where.in(defaultsScope, "")), auto)
}

func (o *owner) inlinePools(out *reader.Results) []*owner {
	inState := map[string]*document.Value{}
	if o.inState != nil {
		for pool := range o.inState.Get(inlinePoolBlock).Items() {
			inState[pool.Get("name").Text()] = pool
		}
	}
	var pools []*owner
	for block := range reader.Each(out, o.Blocks(inlinePoolBlock)) {
		pool, name := *o, block.Argument("name").Text()
		pool.isInline, pool.inState = true, inState[name]
		switch {
		case o.existence != source.Existing || pool.inState != nil:
		case o.inState != nil && name != "" && !o.Ignores(inlinePoolBlock):
			pool.existence = source.New
		default:
			pool.existence = source.Either
		}
		pools = append(pools, pool.in(block, nodePoolScope, o.where.in(nodePoolScope, name)))
	}
	return pools
}

// addsEmptyBlock reports whether the block round the kubelet's is written with nothing in it, where state has none.
func (o *owner) addsEmptyBlock() bool {
	if o.inState == nil || o.inState.Get(autoConfigBlock).Len() > 0 || !o.outer.Presence().IsTrue() ||
		o.Ignores(autoConfigBlock) || o.IsLeftToPlan() {
		return false
	}
	arguments, blocks := o.outer.Names()
	return !slices.ContainsFunc(arguments, func(name string) bool { return !o.outer.Argument(name).IsNull() }) &&
		!slices.ContainsFunc(blocks, func(name string) bool { return o.outer.Block(name).IsWritten })
}
