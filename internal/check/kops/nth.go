package kops

// A nodeTerminationHandler block, for ValidateNTH.

import (
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// nthBlock is a block as it is written. A nil one stands for a block that is no mapping.
type nthBlock struct {
	input.Place
	spec      *pb.NTHSpec // nil if the cluster has no block
	cloud     string
	karpenter bool
	// mistyped holds the keys for which kOps would refuse it. spec has those that are only quoted, as if they were not.
	mistyped []mistyped
	// isUnusable is true if the rest of the cluster keeps it from being judged.
	isUnusable bool
	// hasUnknownKey is true if its author may have meant another mode.
	hasUnknownKey bool
}

func (b *nthBlock) canBeJudged() bool { return b != nil && !b.isUnusable && len(b.mistyped) == 0 }

func readFragment(o *input.Object, out *reader.Results) *nthBlock {
	if o.Has(nthKey) {
		return readNTHBlock(o, o.Get(nthKey), out)
	}
	return readNTHBlock(o, o.Get("spec", nthKey), out)
}

func readClusterNTH(o *input.Object, cloud string, read *input.Fields, out *reader.Results) *nthBlock {
	provider, holder, wanted := o.Get("spec", "cloudProvider"), o.Get("spec"), document.String
	if o.APIVersion() == v1alpha3 {
		if misplaced := holder.Get(nthKey); misplaced.IsSet() {
			out.Report(nth.BlockMisplaced(), o.Place(misplaced))
		}
		wanted, holder = document.Mapping, provider.Get("aws")
	}
	for member := range reader.Each(out, slices.Collect(holder.Members())) {
		if member.Key() != nthKey && spelling.IsSlip(member.Key(), nthKey) {
			out.Report(nth.BlockMisspelt(member.Key()), o.Place(member))
		}
	}
	written := holder.Get(nthKey)
	block := readNTHBlock(o, written, out)
	isCloudMistyped := read.IsSet(provider) && provider.Kind() != wanted
	karpenter := false
	if isCloudMistyped {
		out.Report(nth.WrongType("spec.cloudProvider", wanted.String()+" in "+o.APIVersion(), provider.Kind().String()), o.Place(provider))
	} else {
		read.IsSet(written)
		karpenter = read.IsTrue(o.Get("spec", "karpenter", "enabled"))
	}
	if block != nil {
		block.cloud, block.karpenter, block.isUnusable = cloud, karpenter, isCloudMistyped || read.Err != nil
	}
	return block
}

// readCloud takes either API version's form.
func readCloud(provider *document.Value, read *input.Fields) string {
	if input.LooksUnrendered(provider) {
		read.Fail(provider, "must name a cloud")
	}
	cloud, configured := provider.Text(), 0
	for member := range provider.Members() {
		if member.IsSet() {
			configured++
		}
		if member.IsSet() || provider.Len() == 1 {
			cloud = member.Key()
		}
	}
	if configured > 1 {
		read.Fail(provider, "must name one cloud, but names several")
	}
	return cloud
}

// readNTHBlock copies the block key for key, as strictly as kOps reads it.
func readNTHBlock(o *input.Object, written *document.Value, out *reader.Results) *nthBlock {
	block := &nthBlock{Place: o.Place(written)}
	if !written.IsSet() {
		return block
	}
	if written.Kind() != document.Mapping {
		out.Report(nth.WrongType(nthKey, "a mapping", describeType(written)), block.Place)
		return nil
	}
	block.spec = &pb.NTHSpec{}
	message := block.spec.ProtoReflect()
	for member := range reader.Each(out, slices.Collect(written.Members())) {
		field := message.Descriptor().Fields().ByJSONName(member.Key())
		if field == nil {
			out.Report(nth.UnknownField(member.Key()), o.Place(member))
			block.hasUnknownKey = true
			continue
		}
		member.MarkRead()
		if value, wanted, ok := nthValue(field, member); ok {
			message.Set(field, value)
		} else if member.IsSet() {
			block.addMistyped(member, nth.WrongType(member.Key(), wanted, describeType(member)))
		}
	}
	return block
}

func nthValue(field protoreflect.FieldDescriptor, v *document.Value) (value protoreflect.Value, wanted string, ok bool) {
	boolean, isBoolean := v.Bool()
	key := field.JSONName()
	switch {
	case field.Kind() == protoreflect.BoolKind:
		return protoreflect.ValueOfBool(boolean), "true or false", isBoolean
	case field.Kind() == protoreflect.Int32Kind:
		number, whole := input.AsInt32(v)
		return protoreflect.ValueOfInt32(number), "a whole number", whole
	case v.Kind() == document.Number && (key == "cpuRequest" || key == "memoryRequest" || key == "memoryLimit"):
		return protoreflect.ValueOfString(v.Text()), "", true
	default:
		return protoreflect.ValueOfString(v.Text()), "a string in quotes", v.Kind() == document.String && !isBoolean
	}
}

func describeType(v *document.Value) string {
	_, isBoolean := v.Bool()
	switch {
	case isBoolean:
		return document.Bool.String()
	case input.LooksUnrendered(v):
		return "an unrendered template"
	default:
		return v.Kind().String()
	}
}

func (b *nthBlock) request(options *pb.CheckOptions, tagKeys []string) *pb.ValidateNTHRequest {
	return &pb.ValidateNTHRequest{
		NodeTerminationHandler: b.spec, CloudProvider: b.cloud, KarpenterEnabled: b.karpenter,
		KopsVersion: options.GetKopsVersion(), GroupTagKeys: tagKeys,
	}
}

// judge returns NTH's mode; unspecified if the block cannot be judged.
func (b *nthBlock) judge(options *pb.CheckOptions, tagKeys []string, out *reader.Results) pb.NTHMode {
	if !b.canBeJudged() {
		return pb.NTHMode_NTH_MODE_UNSPECIFIED
	}
	resp, findings, err := nth.Decide(b.request(options, tagKeys))
	if err != nil {
		out.ReportInvalid(input.Locator(b.locate).Refused(err))
		return pb.NTHMode_NTH_MODE_UNSPECIFIED
	}
	if resp.GetEffective() != nil {
		resp.Effective.WebhookTemplate = nil // may hold a token
	}
	var correct func(rule.Correction) *pb.Fix
	if b.isSureOfMode(findings) {
		correct = b.correct
	}
	out.Record(reader.Decided{
		Subject:  b.In.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_Nth{Nth: resp}},
		Findings: findings,
		Release:  release.Assumed(release.Kops.Newest).OrOption(options.GetKopsVersion()),
		Locate:   b.locate,
		Correct:  correct,
	})
	return resp.GetMode()
}

func (b *nthBlock) locate(field string) input.Place {
	if rest, inBlock := fieldpath.CutPrefix(field, nthKey); inBlock {
		return b.In.Place(input.Follow(b.At, rest))
	}
	return b.In.Itself().OfOption(field)
}
