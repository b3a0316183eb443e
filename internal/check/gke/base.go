package gke

// What state would hold of a kubelet block that only the base's source shows.

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// stateFromBase takes a setting that the base leaves unknown to be as it is written now, since nothing shows that it
// changes.
func stateFromBase(q *question, h holder, former *terraform.Change) *structpb.Struct {
	block := &terraform.Change{Resource: former.Resource, After: q.block.Before}
	if former.Module != nil {
		block = former.ModuleInputs()
	}
	written := q.block
	if h.Module != nil {
		written = h.ModuleInputs()
	}
	before := readSettings(block, block.After, h.scope)
	after := readSettings(written, written.After, h.scope)
	state := cmp.Or(before.values, &structpb.Struct{})
	for _, key := range before.unknownKeys {
		state.Fields[key] = cmp.Or(after.values.GetFields()[key], structpb.NewNullValue())
	}
	switch {
	case former.Module == nil:
		return state
	case former.Module.IgnoresKubeletKeys && h.scope == nodePoolScope:
		return &structpb.Struct{}
	default:
		return kubelet.WrittenByModule(h.scope, state, former.Module.Verified())
	}
}
