package gke

// From the change of one kubelet block to its question.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

const (
	portAttribute  = "insecure_kubelet_readonly_port_enabled"
	quotaAttribute = "cpu_cfs_quota"
)

// settings is what one side of a kubelet block holds.
type settings struct {
	// values is nil if there is no block. A value that is unknown is null there, or absent.
	values *structpb.Struct
	// unknown holds the unknown values by their top-level keys, and unknownKeys those keys in order.
	unknown     map[string][]terraform.Value
	unknownKeys []string
}

// readSettings reads one side of a change. The inputs of the public module hold much beside the kubelet's keys.
func readSettings(block *terraform.Change, side terraform.Value, scope pb.KubeletScope) settings {
	if !side.Exists() {
		return settings{}
	}
	s := settings{values: &structpb.Struct{Fields: map[string]*structpb.Value{}}, unknown: map[string][]terraform.Value{}}
	isSource := block.Basis == terraform.FromSource && side == block.After
	isInputs := isSource && block.Module != nil
	for _, key := range side.Names() {
		isPortOnly := scope == defaultsScope || isInputs && scope != nodePoolScope
		if isPortOnly && key != portAttribute || isInputs && !kubelet.IsSetting(key) {
			continue
		}
		value := side.Get(key)
		if key == portAttribute && isSource && !isInputs {
			value = value.As(cty.String)
		}
		unknown := terraform.UnknownParts(value, side)
		if len(unknown) > 0 {
			s.unknown[key] = unknown
			s.unknownKeys = append(s.unknownKeys, key)
		}
		switch {
		case isSource && slices.Contains(unknown, value):
			s.values.Fields[key] = structpb.NewNullValue() // the module asks which keys are there
		case isSource || value.Exists():
			s.values.Fields[key] = value.Proto()
		}
	}
	return s
}

// holdsSetting reports whether any value is other than the zero that stands for none.
func holdsSetting(values *structpb.Struct) bool {
	for _, value := range values.AsMap() {
		list, isList := value.([]any)
		if isList && len(list) > 0 || !isList && value != nil && value != false && value != 0.0 && value != "" {
			return true
		}
	}
	return false
}

// read reads what all kinds of file have, and leaves the desired side to the holder's own kind.
func (r *changeReader) read(h holder) roots.Reading {
	path := blockPaths[h.scope]
	q := &question{scope: h.scope, autopilot: h.autopilot, where: h.where, outer: h.Block(path.outer)}
	q.block = h.block()
	q.subject = q.outer.After.Get(path.inner).Place("")
	if fault := cmp.Or(q.block.Before.Fault(), q.block.After.Fault()); fault != nil {
		return roots.Reading{Fault: fault}
	}
	before := readSettings(q.block, q.block.Before, h.scope)
	if h.Existence == terraform.Existing && h.Before.IsSet() {
		q.state = cmp.Or(before.values, &structpb.Struct{})
		if former := h.Former(); former != nil {
			q.state = stateFromBase(q, h, former)
		}
	}
	for _, side := range []terraform.Value{q.block.Before, q.block.After} {
		for _, key := range side.Names() {
			if side.Get(key).IsSensitive() {
				q.facts.MarkSensitive(key)
				q.hasSensitive = true
			}
		}
	}
	if hasSensitiveName(h.Change) || h.cluster != nil && hasSensitiveName(h.cluster) {
		q.where = target{}
	}
	switch h.Basis {
	case terraform.FromPlan:
		return r.completeFromPlan(q, h, before)
	case terraform.FromSource:
		return r.completeFromSource(q, h)
	default:
		q.subject = h.Before.Place("")
		return roots.Reading{Task: q.task()}
	}
}

func hasSensitiveName(change *terraform.Change) bool {
	return slices.ContainsFunc([]string{"name", "cluster", "project", "location"}, func(key string) bool {
		return change.Argument(key).IsSensitive()
	})
}

// completeFromPlan tells what the author wrote from what the plan copied out of state or computes.
func (r *changeReader) completeFromPlan(q *question, h holder, before settings) roots.Reading {
	after := readSettings(q.block, q.block.After, h.scope)
	exists := h.Existence == terraform.Existing
	if !exists && after.values == nil {
		return roots.Reading{}
	}
	if exists {
		q.observed = r.described.join(h.where)
	}
	if written := q.block.Written; written != nil {
		readSettings(written, written.After, h.scope) // a value in source has its place only once it is read
	}
	q.provider = h.Provider
	if assumed := kubelet.AssumeProvider(shapeOf(q)); q.provider.Text == "" && assumed.Named() {
		q.provider = release.Assumed(assumed)
	}
	// A dynamic block leaves no trace in the plan's configuration, so the plan can't show who put a value there.
	showsAuthor := q.block.After.IsWritten()
	q.facts.IsPlanned = true
	q.facts.ModuleSuppliesStatic = moduleSuppliesStatic(h, q.block.After)
	q.facts.BlockIsCopied = exists && after.values != nil && !showsAuthor && len(after.unknown) == 0 &&
		proto.Equal(before.values, after.values)
	if q.facts.BlockIsCopied && isSurelyUnwritten(q, after) {
		later := *q
		later.facts.BlockIsCopied = false
		q.later = &later
	}
	if q.facts.BlockIsCopied || after.values == nil {
		return roots.Reading{Task: q.task()}
	}

	q.desired = after.values
	for key, value := range after.values.GetFields() {
		mayBeCopied := exists && isZeroThatStateFillsIn(key, value) && proto.Equal(value, before.values.GetFields()[key])
		if showsAuthor && !q.block.After.Get(key).IsWritten() || !showsAuthor && mayBeCopied {
			delete(q.desired.GetFields(), key)
		}
	}
	for _, key := range slices.Sorted(slices.Values(after.unknownKeys)) {
		if slices.ContainsFunc(after.unknown[key], terraform.Value.IsWritten) {
			q.facts.Unknown = append(q.facts.Unknown, key)
			forgetValue(q.desired, key)
		} else {
			q.unwritten = append(q.unwritten, key)
		}
	}
	return roots.Reading{Task: q.task()}
}

// isSurelyUnwritten reports whether a planned block is left out of a block round it that is written.
// Without source, one that holds a setting may come from a dynamic block.
func isSurelyUnwritten(q *question, planned settings) bool {
	if written := q.outer.Written; written != nil && written.Module == nil {
		return written.After.Exists() && !q.block.Written.After.Exists() && !q.block.Written.IsIgnored()
	}
	others := proto.CloneOf(planned.values)
	delete(others.GetFields(), portAttribute) // GKE reports it by itself
	return q.outer.After.IsWritten() && !holdsSetting(others)
}

func isZeroThatStateFillsIn(key string, value *structpb.Value) bool {
	return key == quotaAttribute && proto.Equal(value, structpb.NewBoolValue(false)) ||
		strings.HasPrefix(key, "shutdown_grace_period") && proto.Equal(value, structpb.NewNumberValue(0))
}

// shapeOf returns what a planned block shows of the release that planned it.
func shapeOf(q *question) kubelet.ProviderShape {
	block := q.block
	isEmptyList := q.outer.After.Get(blockPaths[q.scope].inner).IsSet() && !block.After.Exists()
	shape := kubelet.ProviderShape{RemovesBlock: block.Before.Exists() && isEmptyList}
	if q.scope != nodePoolScope && q.scope != defaultPoolScope || !block.Before.IsSet() && !block.After.IsSet() {
		return shape
	}
	keys := slices.Concat(block.Before.Names(), block.After.Names())
	shape.HasKey = func(key string) bool { return slices.Contains(keys, key) }
	quota := block.Argument(quotaAttribute)
	shape.NullsQuota = block.After.IsSet() && !quota.After.IsSet() && quota.After.Unknown() == nil &&
		(block.Existence == terraform.New || quota.Before.IsTrue())
	return shape
}

// moduleSuppliesStatic reports whether a planned static policy is the public module's doing, and not its caller's.
// A plan shows that only if the caller wrote node_pools without variables.
func moduleSuppliesStatic(h holder, block terraform.Value) bool {
	const key = "cpu_manager_policy"
	if h.scope != nodePoolScope || block.Get(key).Text() != "static" {
		return false
	}
	call := h.Planned.ModuleCall()
	if !strings.Contains(call.Get("source").Text(), "kubernetes-engine") {
		return false
	}
	for entry := range call.Get("expressions", "node_pools", "constant_value").Items() {
		if entry.Get("name").Text() == cmp.Or(h.where.pool, h.Planned.InstanceKey()) {
			return !entry.Has(key)
		}
	}
	return false
}

// completeFromSource adds what source writes, and says what it leaves unknown.
func (r *changeReader) completeFromSource(q *question, h holder) roots.Reading {
	if h.Module != nil {
		q.block = h.ModuleInputs()
		q.subject = q.block.After.Place("")
	}
	isNamed := h.where.cluster != "" && h.where.scope != nodePoolScope ||
		h.where.pool != "" && (h.where.cluster != "" || h.Type == terraform.GKENodePool)
	if isNamed && h.MayBeDescribed() {
		q.observed = r.described.joinByKnownNames(h.where, r.neighboursIn(h.Environment).clusters)
	}
	if q.observed != nil {
		q.block = q.block.AsExisting()
	}
	q.provider = h.Provider
	q.facts.IsAsWritten = true
	if h.Module != nil {
		q.facts.IsUpdateVariant = new(strings.HasSuffix(h.Module.Submodule, "-update-variant"))
	}
	q.facts.MayExist = q.block.Existence == terraform.MayExist
	q.facts.IgnoresSettings = q.block.IsIgnored() || len(q.block.IgnoredMembers()) > 0
	reading := roots.Reading{Gaps: q.addWritten(), MayExist: q.facts.MayExist && h.cluster == nil}

	reading.DependsOnModuleRelease = holdsKey(q.moduleInputs)

	if q.state == nil && q.observed == nil && q.desired == nil && !holdsKey(q.moduleInputs) {
		return reading
	}
	if err := kubelet.Validate(q.request(release.Used{})); err != nil {
		refusal := input.Locator(q.locate).Refused(err)
		cause := &eval.Cause{Reason: "a value " + refusal.Reason}
		reading.Gaps = append(reading.Gaps, h.Gap(q.subject, refusal.Source.Field, cause))
		return reading
	}
	reading.Task = q.task()
	return reading
}

func holdsKey(inputs *structpb.Struct) bool {
	for key, value := range inputs.AsMap() {
		if value != nil || key != portAttribute {
			return true
		}
	}
	return false
}

var (
	ignoredChange   = &eval.Cause{Reason: "ignore_changes covers it, so what is written need not be in force"}
	ignoredByModule = &eval.Cause{Reason: "in this release only the beta submodules give a pool its kubelet settings"}
)

// addWritten sets the desired side from source, and returns what is not known of it.
func (q *question) addWritten() []terraform.Gap {
	block := q.block
	written := readSettings(block, block.After, q.scope)
	exists := block.Existence == terraform.Existing
	presence := block.After
	if presence.Unknown() == nil && block.Module == nil {
		presence = q.outer.After
	}
	current := q.state
	if q.observed != nil {
		current = q.observed.config
	}
	// Whether an empty block is there makes no difference. An unknown entry, or a block past a limit, may not be empty.
	isEmpty := len(written.unknown) == 0 && !holdsSetting(written.values) && block.Module == nil &&
		!block.After.Unknown().IsLimit()
	q.isLeftAlone = block.Module == nil && !q.outer.After.Exists() || exists && block.IsIgnored() ||
		presence.Unknown() != nil && isEmpty && !holdsSetting(current)
	switch {
	case q.isLeftAlone:
		return nil
	case block.Module != nil && block.Module.IgnoresKubeletKeys && q.scope == nodePoolScope && holdsKey(written.values):
		q.moduleInputs = &structpb.Struct{}
		return []terraform.Gap{block.Gap(q.subject, block.After.Name(), ignoredByModule).Minor()}
	case block.Module != nil:
		q.moduleInputs = written.values
	default:
		q.desired = written.values
	}

	var gaps []terraform.Gap
	unknownKeys := written.unknownKeys
	for _, key := range block.IgnoredMembers() {
		if exists && (q.scope != defaultsScope || key == portAttribute) {
			delete(written.values.GetFields(), key)
			unknownKeys = slices.DeleteFunc(unknownKeys, func(other string) bool { return other == key })
			q.facts.Unknown = append(q.facts.Unknown, key)
			gaps = append(gaps, block.Gap(q.subject, block.After.Get(key).Name(), ignoredChange).Minor())
		}
	}
	q.facts.Unknown = slices.Sorted(slices.Values(append(q.facts.Unknown, unknownKeys...)))
	switch {
	case presence.Unknown() != nil:
		q.facts.Unknown = append(q.facts.Unknown, block.After.Name())
		return append(gaps, block.Gap(presence.Place(""), block.After.Name(), presence.Unknown()))
	case len(unknownKeys) > 0:
		return append(gaps, block.Unknown(written.unknown[unknownKeys[0]][0]))
	default:
		return gaps
	}
}
