package kubelet

// The configuration as the GKE API takes it, and as HCL.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const clusterPath = "/v1/projects/{project}/locations/{location}/clusters/{cluster}"

func canonicalStruct(d *decision) *structpb.Struct {
	top := map[string]*structpb.Value{}
	for _, s := range d.settings {
		if d.canonical[s] == nil {
			continue
		}
		parent := top
		if s.group != "" {
			if top[s.group] == nil {
				top[s.group] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
			}
			parent = top[s.group].GetStructValue().GetFields()
		}
		parent[s.leaf] = d.canonical[s].asJSON(s.kind)
		if d.isSensitive(s) {
			parent[s.leaf] = structpb.NewStringValue(quote.Sensitive)
		}
	}
	return &structpb.Struct{Fields: top}
}

// updateCall sends all of the configuration, since GKE resets what is left out.
func updateCall(d *decision) *pb.KubeletUpdate {
	wrap := func(key string, inner *structpb.Struct) *structpb.Struct {
		return &structpb.Struct{Fields: map[string]*structpb.Value{key: structpb.NewStructValue(inner)}}
	}
	call, config := &pb.KubeletUpdate{Method: "PUT", Path: clusterPath}, canonicalStruct(d)
	switch d.scope {
	case poolDefaults:
		call.Body = wrap("update", wrap("desiredNodeKubeletConfig", config))
	case autoConfig:
		call.Body = wrap("update", wrap("desiredNodePoolAutoConfigKubeletConfig", config))
	case defaultPool:
		call.Path, call.Body = clusterPath+"/nodePools/default-pool", wrap("kubeletConfig", config)
	default:
		call.Path, call.Body = clusterPath+"/nodePools/{node_pool}", wrap("kubeletConfig", config)
	}
	project, location, cluster, pool := targetWords(d.request)
	path := strings.NewReplacer("{project}", project, "{location}", location, "{cluster}", cluster,
		"{node_pool}", pool).Replace(call.GetPath())
	call.Command = `curl -X PUT -H "Authorization: Bearer $(gcloud auth print-access-token)" -H "Content-Type: application/json" ` +
		"https://container.googleapis.com" + path + " -d " + quote.ShellJSON(call.GetBody().AsMap())
	return call
}

// targetWords has placeholders in capitals, which no name in Google Cloud has.
func targetWords(r *request) (project, location, cluster, pool string) {
	pool = r.target.GetNodePool()
	if r.scope == defaultPool {
		pool = "default-pool"
	}
	return quote.Word(r.target.GetProject(), "PROJECT"), quote.Word(r.target.GetLocation(), "LOCATION"),
		quote.Word(r.target.GetCluster(), "CLUSTER"), quote.Word(pool, "NODE_POOL")
}

func describeCommand(r *request) string {
	project, location, cluster, pool := targetWords(r)
	what := "clusters describe " + cluster
	if r.inPool() {
		what = "node-pools describe " + pool + " --cluster " + cluster
	}
	return "`gcloud container " + what + " --location " + location + " --project " + project + "`"
}

func blockName(scope pb.KubeletScope) string {
	switch scope {
	case poolDefaults:
		return "node_config_defaults"
	case autoConfig:
		return "node_kubelet_config"
	default:
		return "kubelet_config"
	}
}

type attribute struct {
	*setting
	text string
}

// blockAttributes are what the block has to say for the plan to be empty once the action is done.
func blockAttributes(d *decision) []attribute {
	var attributes []attribute
	for _, s := range d.settings {
		switch {
		case s.kind == opaque, d.providerLacks(s), !d.inPool() && s != port:
		case s == cpuManagerPolicy && d.plansUnaskedStatic():
			attributes = append(attributes, attribute{s, ""})
		case d.action != noOp:
			if d.canonical[s] != nil {
				attributes = append(attributes, attribute{s, d.canonical[s].text})
			}
		case d.current.of(s).stated: // the provider compares text, so only GKE's own leaves no diff
			attributes = append(attributes, attribute{s, d.current.of(s).written})
		case s == quota && d.ambiguousQuota && d.desired.of(s).is("false"):
			attributes = append(attributes, attribute{quota, "false"})
		}
	}
	hasPolicy := slices.ContainsFunc(attributes, func(a attribute) bool { return a.setting == cpuManagerPolicy })
	if d.inPool() && !hasPolicy && (len(attributes) == 0 || requiresCPUManagerPolicy.In(d.provider)) {
		attributes = append(attributes, attribute{cpuManagerPolicy, ""})
	}
	slices.SortFunc(attributes, func(a, b attribute) int {
		return cmp.Or(strings.Compare(a.groupInHCL, b.groupInHCL), strings.Compare(a.leafInHCL, b.leafInHCL))
	})
	return attributes
}

func terraformBlock(d *decision) string {
	attributes := blockAttributes(d)
	if len(attributes) == 0 || d.action == create && !d.desired.hasBlock || d.action == noOp && !d.current.hasKeys {
		return ""
	}
	text := blockName(d.scope) + " {\n"
	for i, a := range attributes {
		literal := a.literal()
		if d.isSensitive(a.setting) {
			literal = quote.HCL(quote.Sensitive)
		}
		line := "  " + a.leafInHCL + " = " + literal + "\n"
		switch {
		case a.group == "":
			text += line
		case i > 0 && attributes[i-1].group == a.group:
			text = strings.TrimSuffix(text, "  }\n") + "  " + line + "  }\n"
		default:
			text += "  " + a.groupInHCL + " {\n  " + line + "  }\n"
		}
	}
	return text + "}\n"
}

func (a attribute) literal() string {
	switch {
	case a.setting == port:
		return portInHCL(a.text)
	case a.kind == boolean, a.kind.isInteger():
		return a.text
	case a.kind == set:
		items := strings.Split(a.text, ",")
		for i, item := range items {
			items[i] = quote.HCL(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return quote.HCL(a.text)
	}
}

func portInHCL(text string) string { return `"` + strings.ToUpper(text) + `"` }
