package gke

// From one kubelet block in Terraform source to its question.

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// owner is a resource in source, or one of a cluster's node_pool blocks, as the owner of one kubelet block.
type owner struct {
	*source.Instance
	scope               pb.KubeletScope
	where               target
	autopilot, isInline bool
	existence           source.Existence
	// inState is the resource or node_pool block in state; nil if there is none.
	inState *document.Value

	// outer is the block round the kubelet's; nil for the public module.
	outer   *eval.Body
	content *content
}

// writtenBlock is the source's side of a question.
type writtenBlock struct {
	desired, moduleInputs *structpb.Struct
	module                release.Version
	release               release.Used
	// isPlanned is false if the provider leaves the block as state has it, so that its release does not matter.
	isPlanned bool
	// outer is the block round the kubelet's; nil if no fix may edit it.
	outer *edit.Block
}

func (o *owner) part() string { return partOf(o.scope, o.where, o.isInline) }

var ignoredChange = &eval.Cause{Reason: "ignore_changes covers it, so what is written need not be in force"}

// read returns nil if there is nothing to judge, or nothing can be. It notes what is not known.
func (o *owner) read(described *observations, clusters map[string]bool) *question {
	c := o.content
	q := &question{
		subject: o.Place(c.presence, c.path), scope: o.scope, autopilot: o.autopilot, where: o.where, inSource: c.locator(o.Instance),
		origin:  kubelet.Facts{IsAsWritten: true},
		written: &writtenBlock{release: o.ProviderRelease(Provider), isPlanned: true, outer: o.Editable(o.outer)},
	}
	if o.MayBeDescribed() && (o.where.pool != "" || o.where.cluster != "" && o.where.scope != nodePoolScope) &&
		(o.where.cluster != "" || o.scope == nodePoolScope && !o.isInline) {
		q.observed = described.joinByKnownNames(o.where, clusters)
	}
	if q.observed != nil {
		o.existence = source.Existing
		if !o.isInline {
			o.Existence = source.Existing
		}
	}
	if o.inState != nil {
		if err := q.addState(o.Stored, o.inState); err != nil {
			o.NoteUnseen(o.part(), c.presence.Unknown(source.Refused("in state, "+err.At.Path(), err.Reason)), c.path)
			return nil
		}
	}
	isWhole := o.addDesired(q)
	hasBlock := q.written.desired != nil || holdsKey(q.written.moduleInputs)
	if q.stored != nil || q.observed != nil || hasBlock {
		req, origin, _ := q.request(nil)
		if err := kubelet.Validate(req, origin); err != nil {
			refusal := q.inSource.Refused(err)
			o.NoteUnseen(o.part(), c.presence.Unknown(source.Refused("a value", refusal.Reason)), refusal.Source.Field)
			return nil
		}
	}
	if isWhole {
		o.NoteJudged(o.part())
	}
	if q.stored == nil && q.observed == nil && !hasBlock {
		return nil
	}
	o.NotePartlyJudged()
	return q
}

func holdsKey(inputs *structpb.Struct) bool {
	for key, value := range inputs.GetFields() {
		if _, isNull := value.GetKind().(*structpb.Value_NullValue); !isNull || key != portAttribute {
			return true
		}
	}
	return false
}

// addDesired reports whether all that matters is known.
func (o *owner) addDesired(q *question) bool {
	c, w, exists := o.content, q.written, o.existence == source.Existing
	q.origin.MayExist = o.existence == source.Either
	q.origin.IgnoresSettings = slices.ContainsFunc(o.Ignored, func(path string) bool { return strings.HasPrefix(path, c.path+".") }) ||
		o.Ignores(c.path)
	presenceUnknown := c.presence.Cause() != nil || o.outer != nil && o.outer.PresenceUnknown != nil
	switch {
	case o.outer != nil && !o.outer.IsWritten, exists && o.Ignores(c.path),
		presenceUnknown && !c.isOpaque && len(c.unknown) == 0 && !holdsSetting(c.known) && !q.holdsSetting():
		w.isPlanned = false
		return true
	case o.Module != nil:
		w.moduleInputs, w.module = c.known, o.Module.Release
	default:
		w.desired = c.known
	}

	var ignored []string
	for _, path := range slices.Sorted(maps.Keys(c.all)) {
		if exists && o.Ignores(c.field(path)) {
			ignored = append(ignored, path)
		}
	}
	for _, path := range o.Ignored { // also one that is not written
		if within, isWithin := strings.CutPrefix(path, c.path+"."); isWithin && exists && concerns(o.scope, within) {
			ignored = append(ignored, within)
		}
	}
	for _, key := range topLevelKeys(ignored) {
		delete(c.known.GetFields(), key)
		o.NoteNotChecked(c.presence.Unknown(ignoredChange), c.field(key))
	}
	unknown := slices.DeleteFunc(slices.Clone(c.unknown), func(path string) bool { return slices.Contains(ignored, path) })
	q.origin.Unknown = topLevelKeys(slices.Concat(unknown, ignored))
	switch {
	case presenceUnknown:
		presence := c.presence
		if presence.Cause() == nil {
			presence = o.outer.Presence()
		}
		q.origin.Unknown = append(q.origin.Unknown, c.path)
		o.NoteUnseen(o.part(), presence, c.path)
	case len(unknown) > 0:
		o.NoteUnseen(o.part(), c.all[unknown[0]], c.field(unknown[0]))
	default:
		return true
	}
	return false
}

func (q *question) holdsSetting() bool {
	if q.observed != nil {
		return holdsSetting(q.observed.config)
	}
	return q.stored != nil && holdsSetting(q.stored.values)
}
