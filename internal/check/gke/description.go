package gke

// Kubelet configurations as gcloud describes them.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// observation is one kubelet configuration that GKE reported.
type observation struct {
	target
	subject   input.Place
	block     *document.Value
	config    *structpb.Struct
	autopilot bool
	// isClaimed is true if it is judged together with what is wanted of it.
	isClaimed bool
}

type observations struct {
	all    []*observation
	byName map[configName][]*observation
	byPool map[string][]*observation
}

// claim returns the one configuration among the candidates, and marks it as judged. A pool that is
// described twice alike, by itself and within its cluster, is still one.
func claim(candidates []*observation) *observation {
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(o *observation) bool {
		return o.target != candidates[0].target || !proto.Equal(o.config, candidates[0].config)
	}) {
		return nil
	}
	for _, o := range candidates {
		o.isClaimed = true
	}
	return candidates[0]
}

func (obs *observations) join(where target) *observation {
	var candidates []*observation
	for _, o := range obs.byName[where.configName] {
		if o.couldBe(where) {
			candidates = append(candidates, o)
		}
	}
	return claim(candidates)
}

// joinByKnownNames is join for source, in which a pool's cluster is often not known. It is then one of the clusters
// that the source makes, if there are any and all have known names.
func (obs *observations) joinByKnownNames(where target, clusters map[string]bool) *observation {
	if where.cluster != "" || where.pool == "" {
		return obs.join(where)
	}
	return claim(slices.DeleteFunc(slices.Clone(obs.byPool[where.pool]), func(o *observation) bool {
		named := where
		named.cluster = o.cluster
		return !o.couldBe(named) || len(clusters) > 0 && !clusters[""] && !clusters[o.cluster]
	}))
}

func readDescriptions(in *reader.Inputs, out *reader.Results) *observations {
	obs := &observations{byName: map[configName][]*observation{}, byPool: map[string][]*observation{}}
	observe := func(subject input.Place, where target, block *document.Value, autopilot bool) {
		read := subject.In.Fields()
		o := &observation{target: where, subject: subject, block: block, config: &structpb.Struct{}, autopilot: autopilot}
		if read.Holds(block, document.Mapping) {
			o.config = block.Proto().GetStructValue()
		}
		if read.Err != nil {
			out.ReportInvalid(read.Err)
			return
		}
		obs.all = append(obs.all, o)
		obs.byName[o.configName] = append(obs.byName[o.configName], o)
		obs.byPool[o.pool] = append(obs.byPool[o.pool], o)
	}
	observePool := func(o *input.Object, pool *document.Value, where target, autopilot bool) {
		subject := o.As("NodePool/" + where.cluster + "/" + where.pool).Place(pool)
		observe(subject, where, pool.Get("config", "kubeletConfig"), autopilot)
	}

	for o := range reader.Each(out, in.ByKind[nodePoolKind]) {
		observePool(o, o.Value, parsePath(o.Get("selfLink").Text()), false)
	}
	for o := range reader.Each(out, in.ByKind[clusterKind]) {
		where := parsePath(o.Get("selfLink").Text())
		where.cluster = cmp.Or(o.Get("name").Text(), where.cluster)
		where.location = cmp.Or(where.location, o.Get("location").Text())
		read := o.Fields()
		autopilot := read.IsTrue(o.Get("autopilot", "enabled"))
		for pool := range read.Items(o.Get("nodePools")) {
			observePool(o, pool, where.in(nodePoolScope, pool.Get("name").Text()), autopilot)
		}
		defaults := o.Get("nodePoolDefaults")
		block := defaults.Get("nodeConfigDefaults", "nodeKubeletConfig")
		observe(o.Place(defaults), where.in(defaultsScope, ""), block, autopilot)
		auto := o.Get("nodePoolAutoConfig")
		observe(o.Place(auto), where.in(autoConfigScope, ""), auto.Get("nodeKubeletConfig"), autopilot)
		out.ReportInvalid(read.Err)
	}
	return obs
}
