package check

// A kOps Cluster's nodeTerminationHandler block.

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	nthKey   = "nodeTerminationHandler"
	v1alpha3 = "kops.k8s.io/v1alpha3"
)

func (r *run) checkFragment(o *object) {
	block := o.Get(nthKey)
	if !block.Exists() {
		block = o.Get("spec", nthKey)
	}
	if spec, typed := r.readNTHBlock(o, block); typed {
		r.validateNTH(o, block, &pb.ValidateNTHRequest{NodeTerminationHandler: spec})
	}
}

// checkClusterNTH returns the cluster's cloud, and NTH's mode if the block could be judged.
func (r *run) checkClusterNTH(o *object, read *fields) (cloud string, mode pb.NTHMode) {
	provider, block := o.Get("spec", "cloudProvider"), o.Get("spec", nthKey)
	wanted := document.String
	if o.apiVersion() == v1alpha3 {
		if block.IsSet() {
			r.report(nth.BlockMisplaced(), o.place(block))
		}
		wanted, block = document.Mapping, provider.Get("aws", nthKey)
	}
	cloud = readCloud(provider, read)
	spec, typed := r.readNTHBlock(o, block)
	if read.set(provider) && provider.Kind() != wanted {
		r.report(nth.WrongType("spec.cloudProvider", wanted.String()+" in "+o.apiVersion(), provider.Kind().String()), o.place(provider))
		return cloud, mode
	}
	read.set(block)
	req := &pb.ValidateNTHRequest{NodeTerminationHandler: spec, CloudProvider: cloud, KarpenterEnabled: read.isTrue(o.Get("spec", "karpenter", "enabled"))}
	if typed && read.flaw == nil {
		mode = r.validateNTH(o, block, req)
	}
	return cloud, mode
}

// readCloud takes either API version's form.
func readCloud(provider *document.Value, read *fields) string {
	if looksUnrendered(provider) {
		read.fail(provider, "must name a cloud")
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
		read.fail(provider, "must name one cloud, but names several")
	}
	return cloud
}

func (r *run) validateNTH(o *object, block *document.Value, req *pb.ValidateNTHRequest) pb.NTHMode {
	req.KopsVersion = o.file.options.GetKopsVersion()
	locate := func(field string) place {
		if rest, inBlock := below(field, nthKey); inBlock {
			return o.place(follow(block, rest))
		}
		return o.itself().ofOption(field)
	}
	resp, err := nth.Decide(req)
	if err != nil {
		r.reportFlaw(flawOfRefusal(err, locate))
		return pb.NTHMode_NTH_MODE_UNSPECIFIED
	}
	if resp.GetEffective() != nil {
		resp.Effective.WebhookTemplate = nil // may hold a token
	}
	r.record(o.itself(), &pb.Decision{Result: &pb.Decision_Nth{Nth: resp}}, &resp.Findings, optionOrNewest(req.GetKopsVersion(), release.Kops), locate)
	return resp.GetMode()
}

// readNTHBlock copies the block key for key, as strictly as kOps reads it. typed is false if kOps would refuse it.
func (r *run) readNTHBlock(o *object, block *document.Value) (spec *pb.NTHSpec, typed bool) {
	if !block.IsSet() {
		return nil, true
	}
	if block.Kind() != document.Mapping {
		r.report(nth.WrongType(nthKey, "a mapping", describeType(block)), o.place(block))
		return nil, false
	}
	spec, typed = &pb.NTHSpec{}, true
	message := spec.ProtoReflect()
	for member := range block.Members() {
		if r.ctx.Err() != nil {
			return nil, false
		}
		field := message.Descriptor().Fields().ByJSONName(member.Key())
		if field == nil {
			r.report(nth.UnknownField(member.Key()), o.place(member))
			continue
		}
		if member.MarkRead(); !member.IsSet() {
			continue
		}
		if value, wanted, ok := nthValue(field, member); ok {
			message.Set(field, value)
		} else {
			typed = false
			r.report(nth.WrongType(member.Key(), wanted, describeType(member)), o.place(member))
		}
	}
	return spec, typed
}

func nthValue(field protoreflect.FieldDescriptor, v *document.Value) (value protoreflect.Value, wanted string, ok bool) {
	boolean, isBoolean := v.Bool()
	switch key := field.JSONName(); {
	case field.Kind() == protoreflect.BoolKind:
		return protoreflect.ValueOfBool(boolean), "true or false", isBoolean
	case field.Kind() == protoreflect.Int32Kind:
		number, whole := asInt32(v)
		return protoreflect.ValueOfInt32(number), "a whole number", whole
	case v.Kind() == document.Number && (key == "cpuRequest" || key == "memoryRequest" || key == "memoryLimit"):
		return protoreflect.ValueOfString(v.Text()), "", true
	default:
		return protoreflect.ValueOfString(v.Text()), "a string in quotes", v.Kind() == document.String && !isBoolean
	}
}

func describeType(v *document.Value) string {
	switch _, isBoolean := v.Bool(); {
	case isBoolean:
		return document.Bool.String()
	case looksUnrendered(v):
		return "an unrendered template"
	default:
		return v.Kind().String()
	}
}
