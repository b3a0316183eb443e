package kubelet

// The findings that an edit removes. Those of gcloud's files are made as the file is read.

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// respelling is the correction of a value that the provider takes only in another spelling; nil if none may be made.
func respelling(r *request, accepted attribute) *rule.Correction {
	if !r.facts.IsAsWritten || len(r.facts.sensitive) > 0 {
		return nil
	}
	return &rule.Correction{Action: rule.Assign, Field: accepted.field(), Text: accepted.literal()}
}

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
	for _, s := range []*setting{port, memoryPolicy} {
		if r.isMisspelt(s) {
			attribute{s, r.desired.of(s).text}.writeTo(corrected.GetDesired())
		}
	}
	_, after, err := Decide(corrected, facts)
	return err == nil && !after.HasErrorBeyond(findings)
}

// writeTo replaces the attribute's value in a block that has it.
func (a attribute) writeTo(block *structpb.Struct) {
	if a.groupInHCL != "" {
		block = asObject(block.GetFields()[a.groupInHCL])
	}
	if block.GetFields()[a.leafInHCL] != nil {
		block.Fields[a.leafInHCL] = structpb.NewStringValue(a.value())
	}
}
