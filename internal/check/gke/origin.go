package gke

// What a plan shows beside the values of a kubelet block.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

const autoConfigBlock = "node_pool_auto_config"

func originOf(h holder, b *plannedBlock) kubelet.Facts {
	origin := kubelet.Facts{IsPlanned: true, BlockIsCopied: b.isCopiedFromState(), ModuleSuppliesStatic: moduleSuppliesStatic(h, b)}
	for _, side := range []*document.Value{b.Before, b.After} {
		for member := range side.Members() {
			if b.Sensitive.Get(member.Key()).Any() {
				origin.MarkSensitive(member.Key())
			}
		}
	}
	return origin
}

// nameableTarget is the target, unless the plan marks a part of it as sensitive.
func (h holder) nameableTarget() target {
	resource := h.resource.Change().Sensitive
	for _, key := range []string{"name", "cluster", "project", "location"} {
		if resource.Get(key).Any() || h.Sensitive.Get(key).Any() {
			return target{}
		}
	}
	return h.where
}

// moduleSuppliesStatic can tell only where the module's caller wrote node_pools without variables.
func moduleSuppliesStatic(h holder, b *plannedBlock) bool {
	const key = "cpu_manager_policy"
	if h.scope != nodePoolScope || b.After.Get(key).Text() != "static" {
		return false
	}
	call := h.resource.ModuleCall()
	if call == nil || !strings.Contains(call.Get("source").Text(), "kubernetes-engine") {
		return false
	}
	for entry := range call.Get("expressions", "node_pools", "constant_value").Items() {
		if entry.Get("name").Text() == cmp.Or(h.where.pool, h.resource.InstanceKey()) {
			return !entry.Has(key)
		}
	}
	return false
}

func addsEmptyAutoConfig(res *terraform.Resource) bool {
	block := res.Change().Block(autoConfigBlock)
	if !res.Does("update") || block.Before.Exists() || !block.After.Exists() || !isEmpty(block.After) {
		return false
	}
	for member := range block.Unknown.Members() {
		// The provider computes the kubelet block if nobody wrote it.
		if terraform.AnyTrue(member) && (member.Key() != "node_kubelet_config" || !member.IsTrue() || block.Written.Has(member.Key())) {
			return false
		}
	}
	return true
}

func isEmpty(v *document.Value) bool {
	children := slices.AppendSeq(slices.Collect(v.Items()), v.Members())
	return v.Text() == "" && !slices.ContainsFunc(children, func(child *document.Value) bool { return !isEmpty(child) })
}
