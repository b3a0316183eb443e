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

// CanBeCorrected reports whether the corrections of the findings that Decide gave would raise no new error.
// It costs as much as a decision, so ask only when a fix is wanted.
func CanBeCorrected(req *pb.NormalizeKubeletConfigRequest, facts Facts, findings rule.Findings) bool {
	if facts.GcloudFile != nil {
		return true // a key is corrected only if gcloud would take all that is under it
	}
	r, err := readRequest(req, facts)
	if err != nil {
		return false
	}
	corrected := proto.CloneOf(req)
	for _, f := range findings {
		a, isKnown := acceptedAttribute(r, f)
		if isKnown && f.Correction != nil {
			a.writeTo(corrected)
		}
	}
	r, err = readRequest(corrected, facts)
	if err != nil {
		return false
	}
	_, after := decide(r)
	return !after.HasErrorBeyond(findings)
}

// respelling is the correction of a value that the provider takes only in another spelling; nil if none may be made.
func respelling(r *request, s *setting) *rule.Correction {
	if !r.facts.IsAsWritten || len(r.facts.sensitive) > 0 {
		return nil
	}
	a := attribute{s, r.desired.of(s).text}
	return &rule.Correction{Action: rule.Assign, Field: a.field(), Text: a.literal()}
}

// acceptedAttribute is what the provider takes in place of what a finding is about, if there is only one such thing.
func acceptedAttribute(r *request, f *rule.Finding) (attribute, bool) {
	for _, s := range []*setting{port, memoryPolicy} {
		if w := r.desired.of(s); w.stated && w.path() == f.Field {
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
