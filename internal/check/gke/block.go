package gke

// Telling what was written in a kubelet block from what a plan copied out of state.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	portAttribute  = "insecure_kubelet_readonly_port_enabled"
	quotaAttribute = "cpu_cfs_quota"
)

var blockPaths = map[pb.KubeletScope][]string{
	nodePoolScope:    {"node_config", "kubelet_config"},
	defaultPoolScope: {"node_config", "kubelet_config"},
	defaultsScope:    {"node_pool_defaults", "node_config_defaults"},
	autoConfigScope:  {"node_pool_auto_config", "node_kubelet_config"},
}

// plannedBlock is one kubelet block in a plan.
type plannedBlock struct {
	terraform.Change
	// list is the block's list in after.
	list *document.Value
	// before and after are nil if that side has no block.
	before, after *structpb.Struct
	scope         pb.KubeletScope
	// part tells it from the resource's other blocks.
	part     string
	creating bool
	// release is the provider's, as the files show it or as assumed from the block's shape.
	release release.Used
}

func readBlock(h holder) (*plannedBlock, *input.FieldError) {
	outer, name, read := h.Block(blockPaths[h.scope][0]), blockPaths[h.scope][1], h.resource.Fields()
	b := &plannedBlock{Change: outer.Block(name), list: outer.After.Get(name), scope: h.scope, creating: h.creating}
	b.part = partOf(h.scope, h.where, h.isInline)
	b.before, b.after, b.release = valuesIn(read, b.Before, b.scope), valuesIn(read, b.After, b.scope), h.resource.ProviderRelease()
	if assumed := kubelet.AssumeProvider(b.shape()); b.release.Text == "" && assumed.Named() {
		b.release = release.Used{Text: assumed.String(), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED}
	}
	return b, read.Err
}

// state is what Terraform holds of the block; nil for a new object.
func (b *plannedBlock) state() *structpb.Struct {
	if b.creating {
		return nil
	}
	return cmp.Or(b.before, &structpb.Struct{})
}

// isCopiedFromState reports whether the block is neither written nor changed, so that nothing is planned.
func (b *plannedBlock) isCopiedFromState() bool {
	return b.after != nil && !b.Written.Exists() && !b.creating && proto.Equal(b.before, b.after) && !terraform.AnyTrue(b.Unknown)
}

// valuesIn returns nil if there is no block. Terraform writes an empty one as [null].
func valuesIn(read *input.Fields, view *document.Value, scope pb.KubeletScope) *structpb.Struct {
	if !read.Holds(view, document.Mapping) && view.Kind() != document.Null {
		return nil
	}
	values := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for member := range view.Members() {
		if concerns(scope, member.Key()) {
			member.MarkRead()
			values.Fields[member.Key()] = member.Proto()
		}
	}
	return values
}

// concerns reports whether a key is the kubelet's. In node_config_defaults only the port is.
func concerns(scope pb.KubeletScope, key string) bool {
	return scope != defaultsScope || key == portAttribute
}

// desired returns what the author wrote, and the keys of it that are not known until apply.
func (b *plannedBlock) desired(used release.Used) (*structpb.Struct, []string) {
	if b.after == nil {
		return nil, nil
	}
	provider, _ := release.GoogleProvider.Parse("", used.Text) // options and lock files have been validated
	desired := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for key, value := range b.after.GetFields() {
		switch {
		case b.Written.Exists() && !b.Written.Has(key):
		case !b.Written.Exists() && !b.creating && mayBeCopiedZero(key, value) && proto.Equal(value, b.before.GetFields()[key]):
			// A dynamic block leaves no trace in the configuration, so the plan cannot show who put it there.
		default:
			desired.Fields[key] = value
		}
	}

	var unknown []string
	for member := range b.Unknown.Members() {
		key := member.Key()
		switch {
		case !terraform.AnyTrue(member) || !concerns(b.scope, key):
		case !kubelet.ProviderComputes(provider, key) || isWritten(member, b.Written.Get(key)):
			unknown = append(unknown, key)
			if member.Index(0).Kind() != document.Mapping { // a group's other members are still known
				delete(desired.Fields, key)
			}
		}
	}
	slices.Sort(unknown)
	return desired, unknown
}

func mayBeCopiedZero(key string, value *structpb.Value) bool {
	return key == quotaAttribute && proto.Equal(value, structpb.NewBoolValue(false)) ||
		strings.HasPrefix(key, "shutdown_grace_period") && proto.Equal(value, structpb.NewNumberValue(0))
}

// isWritten reports whether the configuration has an expression for something that is unknown.
func isWritten(unknown, written *document.Value) bool {
	if unknown.Index(0).Kind() != document.Mapping {
		return written.Exists()
	}
	for member := range unknown.Index(0).Members() {
		if terraform.AnyTrue(member) && written.Index(0).Has(member.Key()) {
			return true
		}
	}
	return false
}

func (b *plannedBlock) shape() kubelet.ProviderShape {
	shape := kubelet.ProviderShape{RemovesBlock: b.Before.Exists() && b.list.Kind() == document.List && b.list.Len() == 0}
	if b.scope != nodePoolScope && b.scope != defaultPoolScope || !b.Before.IsSet() && !b.After.IsSet() {
		return shape
	}
	shape.HasKey = func(key string) bool { return b.Before.Has(key) || b.After.Has(key) || b.Unknown.Has(key) }
	shape.NullsQuota = b.After.IsSet() && !b.After.Get(quotaAttribute).IsSet() && !b.Unknown.Get(quotaAttribute).IsTrue() &&
		(b.creating || b.Before.Get(quotaAttribute).IsTrue())
	return shape
}
