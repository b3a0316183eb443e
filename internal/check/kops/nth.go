package kops

// Reading a nodeTerminationHandler block.

import (
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// nthBlock is a block as it is written.
type nthBlock struct {
	input.Place
	// spec is nil if the cluster has no block. A value that is wrong only for its quotes is in it, without them.
	spec *pb.NTHSpec
	// mistyped holds the keys for whose type kOps would refuse the block.
	mistyped []mistypedKey
	// isUnusable is true if a fault in the rest of the Cluster keeps the block from being judged.
	isUnusable bool
	// mayMeanIMDS is true if the file has a sign that its author wants IMDS mode, which kOps does not read.
	mayMeanIMDS bool
}

func (b *nthBlock) canBeJudged() bool { return b != nil && !b.isUnusable && len(b.mistyped) == 0 }

// readClusterNTH finds the block where the Cluster's API version has it, and reports one that stands elsewhere.
func readClusterNTH(o *input.Object, read *input.Fields, out *reader.Results) *nthBlock {
	provider := o.Get("spec", "cloudProvider")
	providerKind := document.String
	parent := o.Get("spec")
	if o.APIVersion() == v1alpha3 {
		if misplaced := parent.Get(nthKey); misplaced.IsSet() {
			out.Report(nth.BlockMisplaced(), o.Place(misplaced))
		}
		providerKind = document.Mapping
		parent = provider.Get("aws")
	}
	for member := range reader.Each(out, slices.Collect(parent.Members())) {
		if member.Key() != nthKey && spelling.IsSlip(member.Key(), nthKey) {
			out.Report(nth.BlockMisspelt(member.Key()), o.Place(member))
		}
	}
	written := parent.Get(nthKey)
	block := readNTHBlock(o, written, out)

	isProviderMistyped := read.IsSet(provider) && provider.Kind() != providerKind
	if isProviderMistyped {
		wanted := providerKind.String() + " in " + o.APIVersion()
		out.Report(nth.WrongType("spec.cloudProvider", wanted, provider.Kind().String()), o.Place(provider))
	} else {
		// The answer depends on these two, so they are read now for their errors.
		read.IsSet(written)
		read.IsTrue(o.Get("spec", "karpenter", "enabled"))
	}
	if block != nil {
		block.isUnusable = isProviderMistyped || read.Err != nil
	}
	return block
}

// readNTHBlock copies the block key for key, as strictly as kOps reads it. It returns nil if the block is no mapping.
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
			block.mayMeanIMDS = true
			continue
		}
		member.MarkRead()
		value, wanted, ok := readNTHValue(field, member)
		if ok {
			message.Set(field, value)
		} else if member.IsSet() {
			block.addMistyped(member, wanted)
		}
	}
	return block
}

// quantityKeys are the strings that may be written as numbers.
var quantityKeys = []string{"cpuRequest", "memoryRequest", "memoryLimit"}

// readNTHValue also names the type that the field needs, and reports whether the value has it.
func readNTHValue(field protoreflect.FieldDescriptor, v *document.Value) (protoreflect.Value, string, bool) {
	boolean, isBoolean := v.Bool()
	switch {
	case field.Kind() == protoreflect.BoolKind:
		return protoreflect.ValueOfBool(boolean), "true or false", isBoolean
	case field.Kind() == protoreflect.Int32Kind:
		number, isWhole := input.AsInt32(v)
		return protoreflect.ValueOfInt32(number), "a whole number", isWhole
	case v.Kind() == document.Number && slices.Contains(quantityKeys, field.JSONName()):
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

// locate finds a field of ValidateNTH's request in the files.
func (b *nthBlock) locate(field string) input.Place {
	if rest, inBlock := fieldpath.CutPrefix(field, nthKey); inBlock {
		return b.In.Place(input.Follow(b.At, rest))
	}
	return b.In.Itself().OfOption(field)
}
