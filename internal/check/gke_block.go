package check

// Telling what was written in a kubelet block from what a plan copied out of state.

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	portAttribute  = "insecure_kubelet_readonly_port_enabled"
	quotaAttribute = "cpu_cfs_quota"
)

// plannedBlock is the four views of one kubelet block.
type plannedBlock struct {
	plannedScope
	// outer is the block's list in after.
	outer *document.Value
}

func (s plannedScope) block() plannedBlock {
	names := blockPaths[s.scope]
	b := plannedBlock{s, block(s.after, names[0]).Get(names[1])}
	b.before, b.after, b.unknown, b.written = block(s.before, names...), block(s.after, names...), block(s.unknown, names...), block(s.written, names...)
	return b
}

func (r *run) checkPlannedScope(res *resource, s plannedScope, obs *observations) {
	b, read := s.block(), res.fields()
	before, after := b.values(read, b.before), b.values(read, b.after)
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
		return
	}
	if b.creating && after == nil {
		return
	}

	q := kubeletQuestion{
		subject: res.place(b.outer), desired: b.after, state: b.before, origin: kubelet.Origin{FromPlan: true},
		request: &pb.NormalizeKubeletConfigRequest{Scope: b.scope, Autopilot: b.autopilot},
		release: res.providerRelease(res.file.options.GetGoogleProviderVersion()),
	}
	if q.release.text == "" {
		if assumed := kubelet.AssumeProvider(b.shape()); assumed.Named() {
			q.release, q.origin.ProviderAssumed = usedRelease{assumed.String(), pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED}, true
		}
	}
	if !b.creating {
		q.request.State, q.observed = before, obs.join(b.target)
		if before == nil {
			q.request.State = &structpb.Struct{}
		}
	}

	switch {
	case after == nil:
	case !b.written.Exists() && !b.creating && proto.Equal(before, after) && !anyTrue(b.unknown):
		q.release, q.origin.ProviderAssumed = usedRelease{}, false // all copied from state: nothing is planned
	default:
		provider, _ := release.GoogleProvider.Parse("", q.release.text)
		q.request.Desired, q.origin.Unknown = b.desired(before, after, provider)
	}
	r.normalize(q)
}

// values returns nil if there is no block. Terraform writes an empty one as [null].
func (b *plannedBlock) values(read *fields, view *document.Value) *structpb.Struct {
	if !read.holds(view, document.Mapping) && view.Kind() != document.Null {
		return nil
	}
	values := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for member := range view.Members() {
		if b.concerns(member.Key()) {
			member.MarkRead()
			values.Fields[member.Key()] = member.Proto()
		}
	}
	return values
}

// concerns is false for the keys of node_config_defaults that are not the kubelet's.
func (b *plannedBlock) concerns(key string) bool {
	return b.scope != defaultsScope || key == portAttribute
}

// desired returns what the author wrote, and the keys of it that are not known until apply.
func (b *plannedBlock) desired(before, after *structpb.Struct, provider release.Version) (*structpb.Struct, []string) {
	desired := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for key, value := range after.GetFields() {
		switch {
		case b.written.Exists() && !b.written.Has(key):
		case !b.written.Exists() && !b.creating && mayBeCopiedZero(key, value) && proto.Equal(value, before.GetFields()[key]):
			// A dynamic block leaves no trace in the configuration, so the plan cannot show who put it there.
		default:
			desired.Fields[key] = value
		}
	}

	var unknown []string
	for member := range b.unknown.Members() {
		key := member.Key()
		switch {
		case !anyTrue(member) || !b.concerns(key):
		case !kubelet.ProviderComputes(provider, key) || isWritten(member, b.written.Get(key)):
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
		if anyTrue(member) && written.Index(0).Has(member.Key()) {
			return true
		}
	}
	return false
}

func (b *plannedBlock) shape() kubelet.ProviderShape {
	shape := kubelet.ProviderShape{RemovesBlock: b.before.Exists() && b.outer.Kind() == document.List && b.outer.Len() == 0}
	if b.scope != nodePoolScope && b.scope != defaultPoolScope || !b.before.IsSet() && !b.after.IsSet() {
		return shape
	}
	shape.HasKey = func(key string) bool { return b.before.Has(key) || b.after.Has(key) || b.unknown.Has(key) }
	shape.NullsQuota = b.after.IsSet() && !b.after.Get(quotaAttribute).IsSet() && !b.unknown.Get(quotaAttribute).IsTrue() &&
		(b.creating || b.before.Get(quotaAttribute).IsTrue())
	return shape
}
