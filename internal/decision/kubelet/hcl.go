package kubelet

// The configuration as a block of HCL.

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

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

// attribute is a setting with a value, as a block writes it.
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
		return quote.HCL(a.value())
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

// value is the attribute's value as a string that the provider takes.
func (a attribute) value() string {
	if a.setting == port {
		return strings.ToUpper(a.text)
	}
	return a.text
}

// field is the attribute's path in a request.
func (a attribute) field() string {
	if a.groupInHCL == "" {
		return fieldpath.Key(desiredDocument, a.leafInHCL)
	}
	return fieldpath.Key(fieldpath.Key(desiredDocument, a.groupInHCL), a.leafInHCL)
}
