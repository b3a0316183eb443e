package kubelet

// The findings that an edit removes. Those of gcloud's files are noted as the file is read.

import (
	"encoding/json"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// MayBeCorrected reports whether a finding is of a rule that Correct knows.
func MayBeCorrected(f *pb.Finding) bool {
	return f.GetRule() == gcloudRejects.ID || f.GetRule() == providerRejects.ID
}

// Correct takes a request that Decide has answered with the findings. It returns nothing if the corrected one has a new error.
func Correct(req *pb.NormalizeKubeletConfigRequest, origin Origin, findings rule.Findings) rule.Corrections {
	r, err := readRequest(req, origin)
	switch {
	case err != nil:
		return nil
	case origin.GcloudFile != nil:
		return readGcloudFile(r).corrections
	case !origin.FromSource || r.desired.name == moduleDocument || len(origin.sensitive) > 0:
		return nil
	}
	corrections, corrected := rule.Corrections{}, proto.CloneOf(req)
	for _, f := range findings {
		if a, isKnown := acceptedAttribute(r, f); isKnown && f.GetRule() == providerRejects.ID {
			a.writeTo(corrected)
			corrections[rule.KeyOf(f)] = rule.Correction{Action: rule.Assign, Field: a.field(), Text: a.literal()}
		}
	}
	after, err := Decide(corrected, origin)
	if err != nil || rule.Findings(after.GetFindings()).HasErrorBeyond(findings) {
		return nil
	}
	return corrections
}

// acceptedAttribute is what the provider takes in place of what a finding is about, if there is only one such thing.
func acceptedAttribute(r *request, f *pb.Finding) (attribute, bool) {
	for _, s := range []*setting{port, memoryPolicy} {
		if w := r.desired.of(s); w.stated && w.path() == f.GetField() {
			return attribute{s, w.text}, true
		}
	}
	return attribute{}, false
}

func (a attribute) field() string {
	if a.groupInHCL == "" {
		return fieldpath.Key(desiredDocument, a.leafInHCL)
	}
	return fieldpath.Key(fieldpath.Key(desiredDocument, a.groupInHCL), a.leafInHCL)
}

func (a attribute) writeTo(req *pb.NormalizeKubeletConfigRequest) {
	if req.GetDesired().GetFields() == nil {
		req.Desired = &structpb.Struct{Fields: map[string]*structpb.Value{}}
	}
	members := req.GetDesired().GetFields()
	if a.groupInHCL != "" {
		if members[a.groupInHCL].GetStructValue().GetFields() == nil {
			members[a.groupInHCL] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
		}
		members = members[a.groupInHCL].GetStructValue().GetFields()
	}
	value := &structpb.Value{}
	if err := json.Unmarshal([]byte(a.literal()), value); err != nil { // HCL has one escape that JSON lacks
		value = structpb.NewStringValue(quote.Cut(a.text))
	}
	members[a.leafInHCL] = value
}
