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

func (c *comparison) canonicalStruct() *structpb.Struct {
	top := map[string]*structpb.Value{}
	for _, f := range c.fields {
		if f.canonical == nil {
			continue
		}
		parent := top
		if f.group != "" {
			if top[f.group] == nil {
				top[f.group] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
			}
			parent = top[f.group].GetStructValue().GetFields()
		}
		parent[f.leaf] = f.canonical.asJSON(f.kind)
	}
	return &structpb.Struct{Fields: top}
}

// updateCall sends all of the configuration, since GKE resets what is left out.
func (c *comparison) updateCall() *pb.KubeletUpdate {
	wrap := func(key string, inner *structpb.Struct) *structpb.Struct {
		return &structpb.Struct{Fields: map[string]*structpb.Value{key: structpb.NewStructValue(inner)}}
	}
	call, config := &pb.KubeletUpdate{Method: "PUT", Path: clusterPath}, c.canonicalStruct()
	switch c.scope {
	case poolDefaults:
		call.Body = wrap("update", wrap("desiredNodeKubeletConfig", config))
	case autoConfig:
		call.Body = wrap("update", wrap("desiredNodePoolAutoConfigKubeletConfig", config))
	case defaultPool:
		call.Path, call.Body = clusterPath+"/nodePools/default-pool", wrap("kubeletConfig", config)
	default:
		call.Path, call.Body = clusterPath+"/nodePools/{node_pool}", wrap("kubeletConfig", config)
	}
	return call
}

func (c *comparison) blockName() string {
	switch c.scope {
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

// attributes are what the block has to say for the plan to be empty once the action is done.
func (c *comparison) attributes() []attribute {
	var attributes []attribute
	for _, f := range c.fields {
		switch {
		case f.kind == opaque, c.providerLacks(f.setting), !c.inPool() && f.setting != port:
		case c.action != noOp:
			if f.canonical != nil {
				attributes = append(attributes, attribute{f.setting, f.canonical.text})
			}
		case f.current.stated: // the provider compares text, so only GKE's own leaves no diff
			attributes = append(attributes, attribute{f.setting, f.current.written})
		case f.setting == quota && c.ambiguousQuota && f.desired.isFalse():
			attributes = append(attributes, attribute{quota, "false"})
		}
	}
	hasPolicy := slices.ContainsFunc(attributes, func(a attribute) bool { return a.setting == cpuManagerPolicy })
	if c.inPool() && !hasPolicy && (len(attributes) == 0 || c.provider.Before(policyOptional)) {
		attributes = append(attributes, attribute{cpuManagerPolicy, ""})
	}
	slices.SortFunc(attributes, func(a, b attribute) int {
		return cmp.Or(strings.Compare(a.groupInHCL, b.groupInHCL), strings.Compare(a.leafInHCL, b.leafInHCL))
	})
	return attributes
}

func (c *comparison) terraformBlock() string {
	attributes := c.attributes()
	if len(attributes) == 0 || c.action == create && !c.desired.hasBlock || c.action == noOp && !c.current.hasKeys {
		return ""
	}
	var b strings.Builder
	b.Grow(64 * len(attributes))
	write := func(parts ...string) {
		for _, part := range parts {
			b.WriteString(part)
		}
	}
	write(c.blockName(), " {\n")
	for i, a := range attributes {
		if a.group == "" {
			write("  ", a.leafInHCL, " = ", a.literal(), "\n")
			continue
		}
		if i == 0 || attributes[i-1].group != a.group {
			write("  ", a.groupInHCL, " {\n")
		}
		write("    ", a.leafInHCL, " = ", a.literal(), "\n")
		if i == len(attributes)-1 || attributes[i+1].group != a.group {
			write("  }\n")
		}
	}
	write("}\n")
	return b.String()
}

func (a attribute) literal() string {
	switch {
	case a.setting == port:
		return portInHCL(a.text)
	case a.kind == boolean, a.kind == integer, a.kind == integerAsString:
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
