package check

// GKE kubelet configurations as gcloud describes and takes them.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
)

const (
	nodePoolScope    = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL
	defaultPoolScope = pb.KubeletScope_KUBELET_SCOPE_DEFAULT_NODE_POOL
	defaultsScope    = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_DEFAULTS
	autoConfigScope  = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG
)

// gkeName tells apart the kubelet configurations within one project and location.
type gkeName struct {
	cluster, pool string
	scope         pb.KubeletScope // NODE_POOL for the default pool too
}

// gkeTarget is where a kubelet configuration lives. Project and location may be unstated.
type gkeTarget struct {
	gkeName
	project, location string
}

func (t gkeTarget) isPool() bool { return t.cluster != "" && t.pool != "" }

func (t gkeTarget) in(scope pb.KubeletScope, pool string) gkeTarget {
	t.scope, t.pool = scope, pool
	return t
}

func (t gkeTarget) couldBe(other gkeTarget) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return t.gkeName == other.gkeName && agree(t.project, other.project) && agree(t.location, other.location)
}

// parseGKEPath reads a selfLink or a resource name.
func parseGKEPath(link string) gkeTarget {
	t := gkeTarget{gkeName: gkeName{scope: nodePoolScope}}
	parts := map[string]*string{"projects": &t.project, "locations": &t.location, "zones": &t.location, "clusters": &t.cluster, "nodePools": &t.pool}
	var next *string
	for segment := range strings.SplitSeq(link, "/") {
		if next != nil {
			*next, next = segment, nil
		} else {
			next = parts[segment]
		}
	}
	return t
}

// isGcloudConfig passes over OpenShift's files, which have the same top-level key.
func isGcloudConfig(v *document.Value) bool {
	config := v.Get("kubeletConfig")
	return config.Exists() && !config.Has("systemReserved") && !config.Has("topologyManagerPolicy")
}

// observation is one kubelet configuration that GKE reported.
type observation struct {
	gkeTarget
	subject   place
	block     *document.Value
	config    *structpb.Struct
	autopilot bool
	joined    bool
}

type observations struct {
	all    []*observation
	byName map[gkeName][]*observation
}

// claim returns the one configuration among the candidates, and marks it as judged. A pool that is
// described twice alike, by itself and within its cluster, is still one.
func claim(candidates []*observation) *observation {
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(o *observation) bool {
		return o.gkeTarget != candidates[0].gkeTarget || !proto.Equal(o.config, candidates[0].config)
	}) {
		return nil
	}
	for _, o := range candidates {
		o.joined = true
	}
	return candidates[0]
}

func (obs *observations) join(target gkeTarget) *observation {
	var candidates []*observation
	for _, o := range obs.byName[target.gkeName] {
		if o.couldBe(target) {
			candidates = append(candidates, o)
		}
	}
	return claim(candidates)
}

func (r *run) checkGKE(plans []*plan) {
	obs := r.readGKEDescriptions()
	for _, p := range plans {
		r.checkGKEPlan(p, obs)
	}
	if len(r.objects[gcloudConfig]) > 0 {
		onlyPool := claim(slices.DeleteFunc(slices.Clone(obs.all), func(o *observation) bool { return o.scope != nodePoolScope }))
		for o := range r.each(gcloudConfig) {
			desired := &structpb.Struct{Fields: map[string]*structpb.Value{"kubeletConfig": o.Get("kubeletConfig").Proto()}}
			r.normalize(kubeletQuestion{
				subject: o.itself(), desired: o.Value, observed: onlyPool, origin: kubelet.Origin{FromGcloudFile: true},
				request: &pb.NormalizeKubeletConfigRequest{Desired: desired},
			})
		}
	}
	for o := range until(r.ctx, obs.all) {
		if !o.joined {
			r.normalize(kubeletQuestion{subject: o.subject, observed: o, request: &pb.NormalizeKubeletConfigRequest{Scope: o.scope, Autopilot: o.autopilot}})
		}
	}
}

func (r *run) readGKEDescriptions() *observations {
	obs := &observations{byName: map[gkeName][]*observation{}}
	observe := func(subject place, target gkeTarget, block *document.Value, autopilot bool) {
		read := subject.in.fields()
		o := &observation{gkeTarget: target, subject: subject, block: block, config: &structpb.Struct{}, autopilot: autopilot}
		if read.holds(block, document.Mapping) {
			o.config = block.Proto().GetStructValue()
		}
		if read.flaw != nil {
			r.reportFlaw(read.flaw)
			return
		}
		obs.all, obs.byName[o.gkeName] = append(obs.all, o), append(obs.byName[o.gkeName], o)
	}
	observePool := func(o *object, pool *document.Value, target gkeTarget, autopilot bool) {
		observe(o.as("NodePool/"+target.cluster+"/"+target.pool).place(pool), target, pool.Get("config", "kubeletConfig"), autopilot)
	}

	for o := range r.each(gkeNodePool) {
		observePool(o, o.Value, parseGKEPath(o.Get("selfLink").Text()), false)
	}
	for o := range r.each(gkeCluster) {
		read, target := o.fields(), parseGKEPath(o.Get("selfLink").Text())
		target.cluster, target.location = cmp.Or(o.Get("name").Text(), target.cluster), cmp.Or(target.location, o.Get("location").Text())
		autopilot := read.isTrue(o.Get("autopilot", "enabled"))
		for pool := range read.items(o.Get("nodePools")) {
			observePool(o, pool, target.in(nodePoolScope, pool.Get("name").Text()), autopilot)
		}
		defaults, auto := o.Get("nodePoolDefaults"), o.Get("nodePoolAutoConfig")
		observe(o.place(defaults), target.in(defaultsScope, ""), defaults.Get("nodeConfigDefaults", "nodeKubeletConfig"), autopilot)
		observe(o.place(auto), target.in(autoConfigScope, ""), auto.Get("nodeKubeletConfig"), autopilot)
		if read.flaw != nil {
			r.reportFlaw(read.flaw)
		}
	}
	return obs
}

// kubeletQuestion is a request with the places that its documents came from.
type kubeletQuestion struct {
	subject        place
	request        *pb.NormalizeKubeletConfigRequest
	origin         kubelet.Origin
	release        usedRelease
	desired, state *document.Value
	observed       *observation
}

func (r *run) normalize(q kubeletQuestion) {
	q.request.ProviderVersion = q.release.text
	if q.observed != nil {
		q.request.Observed = q.observed.config
	}
	if cost, _ := workload.Kubelet(q.request); !r.afford(cost + workload.Finding) {
		return
	}
	resp, err := kubelet.Decide(q.request, q.origin)
	if err != nil {
		r.reportFlaw(flawOfRefusal(err, q.locate))
		return
	}
	r.record(q.subject, &pb.Decision{Result: &pb.Decision_KubeletConfig{KubeletConfig: resp}}, &resp.Findings, q.release, q.locate)
}

func (q *kubeletQuestion) locate(field string) place {
	if rest, ok := below(field, "desired"); ok && q.desired != nil {
		return q.subject.in.place(follow(q.desired, rest))
	}
	if rest, ok := below(field, "state"); ok && q.state != nil {
		return q.subject.in.place(follow(q.state, rest))
	}
	if rest, ok := below(field, "observed"); ok && q.observed != nil {
		return q.observed.subject.in.as(q.subject.in.subject).place(follow(q.observed.block, rest))
	}
	return q.subject.ofOption("googleProviderVersion")
}
