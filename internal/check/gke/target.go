package gke

import (
	"cmp"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

const (
	nodePoolScope    = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL
	defaultPoolScope = pb.KubeletScope_KUBELET_SCOPE_DEFAULT_NODE_POOL
	defaultsScope    = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_DEFAULTS
	autoConfigScope  = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG
)

// configName tells apart the kubelet configurations within one project and location.
type configName struct {
	cluster, pool string
	scope         pb.KubeletScope // NODE_POOL for the default pool too
}

// target is where a kubelet configuration lives. Project and location may be unstated.
type target struct {
	configName
	project, location string
}

func (t target) isPool() bool { return t.cluster != "" && t.pool != "" }

func (t target) in(scope pb.KubeletScope, pool string) target {
	t.scope = scope
	t.pool = pool
	return t
}

func (t target) couldBe(other target) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return t.configName == other.configName && agree(t.project, other.project) && agree(t.location, other.location)
}

// parsePath reads a selfLink or a resource name.
func parsePath(link string) target {
	t := target{configName: configName{scope: nodePoolScope}}
	parts := map[string]*string{
		"projects": &t.project, "locations": &t.location, "zones": &t.location,
		"clusters": &t.cluster, "nodePools": &t.pool,
	}
	var next *string
	for segment := range strings.SplitSeq(link, "/") {
		if next != nil {
			*next = segment
			next = nil
		} else {
			next = parts[segment]
		}
	}
	return t
}

// poolTarget reads a google_container_node_pool, whose cluster may be a name or a whole ID.
func poolTarget(pool terraform.Value) target {
	cluster := pool.Get("cluster").Text()
	t := parsePath(cluster)
	t.cluster = cluster[strings.LastIndex(cluster, "/")+1:]
	t.pool = pool.Get("name").Text()
	t.project = cmp.Or(pool.Get("project").Text(), t.project)
	t.location = cmp.Or(pool.Get("location").Text(), t.location)
	return t
}

// clusterTarget reads a google_container_cluster.
func clusterTarget(cluster terraform.Value) target {
	name := configName{cluster: cluster.Get("name").Text()}
	return target{name, cluster.Get("project").Text(), cluster.Get("location").Text()}
}
