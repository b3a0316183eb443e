package gke

// The clusters and pools that terraform-google-modules/kubernetes-engine makes, from its inputs.

import (
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

var (
	standardSubmodule  = regexp.MustCompile(`^(modules/(beta-)?(private|public)-cluster(-update-variant)?)?$`)
	autopilotSubmodule = regexp.MustCompile(`^modules/beta-autopilot-(private|public)-cluster$`)
)

var publicModule = source.PublicModule{
	Tool: release.GKEModule, Releases: kubelet.ModuleReleases,
	Registry: "terraform-google-modules/kubernetes-engine/google", Repository: "terraform-google-modules/terraform-google-kubernetes-engine",
	Judges: func(v release.Version, submodule string) bool {
		return kubelet.ModuleIsKnown.In(v) &&
			(standardSubmodule.MatchString(submodule) || autopilotSubmodule.MatchString(submodule) && kubelet.AutopilotModuleIsKnown.In(v))
	},
	Requires: func(v release.Version, submodule string) (provider, constraint string) {
		provider = "google"
		if strings.HasPrefix(submodule, "modules/beta-") {
			provider = "google-beta"
		}
		for _, hold := range kubelet.ModuleHolds {
			if hold.Releases.In(v) {
				return provider, hold.Constraint
			}
		}
		return provider, ""
	},
}

// poolInputs are the module's lists of pools, with the resource that each makes and the pool that it has by default.
var poolInputs = []struct{ input, resource, defaultPool string }{
	{"node_pools", "pools", "default-node-pool"},
	{"windows_node_pools", "windows_pools", ""},
}

// readModuleCall returns the cluster and the pools of one instance of a call.
func readModuleCall(call *source.Instance) (cluster *owner, pools []*owner) {
	isAutopilot := autopilotSubmodule.MatchString(call.Module.Submodule)
	where := target{configName: configName{cluster: call.Argument("name").Text()}, project: call.Argument("project_id").Text()}
	cluster = &owner{Instance: call.Makes(syntax.Step{Type: clusterType, Name: "primary"}), scope: defaultsScope, autopilot: isAutopilot}
	if isAutopilot {
		cluster.scope = autoConfigScope
	}
	cluster.Name, cluster.where = where.cluster, where.in(cluster.scope, "")
	cluster.content = readInputs(call.Presence(), "", []string{portAttribute}, call.Argument)
	if isAutopilot {
		return cluster, nil
	}
	for _, list := range poolInputs {
		entries := call.Argument(list.input)
		if entries.IsNull() && list.defaultPool != "" {
			entries = entries.With(cty.TupleVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(list.defaultPool)})}))
		}
		pools = append(pools, readEntries(call, entries, list.input, list.resource, where)...)
	}
	return cluster, pools
}

var unnamedEntry = &eval.Cause{Reason: "it is not a list of entries that each have a name"}

func readEntries(call *source.Instance, entries eval.Value, input, resource string, where target) []*owner {
	items, isList := entries.Items()
	if !isList && !entries.IsNull() {
		items = []eval.Value{entries.Unknown(entries.Cause().Or(unnamedEntry))}
	}
	var pools []*owner
	positions := map[string]int{}
	for _, entry := range items {
		name, step := entry.Get("name"), syntax.Step{Type: nodePoolType, Name: resource}
		if name.Text() != "" {
			step.Key = syntax.KeyOf(cty.StringVal(name.Text()))
		}
		pool := &owner{Instance: call.Makes(step), scope: nodePoolScope}
		if name.Text() == "" {
			pool.Uncertain = pool.Uncertain.Or(name.Cause()).Or(unnamedEntry)
		}
		if !strings.HasSuffix(call.Module.Submodule, "-update-variant") { // which adds a random suffix
			pool.Name = name.Text()
		}
		pool.where = where.in(nodePoolScope, pool.Name)
		keys, isObject := entry.Keys()
		pool.content = readInputs(entry.With(cty.True), input, keys, entry.Get)
		if !isObject {
			pool.content.presence, pool.content.isOpaque = entry.Unknown(entry.Cause().Or(unnamedEntry)), true
		}
		if i, isRepeated := positions[step.Key]; isRepeated && step.Key != "" {
			pools[i] = pool // the last entry of a name wins
			continue
		}
		positions[step.Key], pools = len(pools), append(pools, pool)
	}
	return pools
}
