package eks

// The findings that an edit removes.

import (
	"strconv"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Correct writes what state has for the attributes that matter only at creation. It takes a request that Decide has answered
// with the findings, and returns nothing if the corrected one has a new error.
func Correct(req *pb.PlanEKSComputeConfigUpdateRequest, origin Origin, findings rule.Findings) rule.Corrections {
	corrections, corrected := rule.Corrections{}, req
	for _, f := range findings {
		if f.GetRule() != providerNeedlessReplacement.ID {
			continue
		}
		var inState *bool
		corrected = proto.CloneOf(corrected)
		switch current, desired := req.GetCurrent(), corrected.GetDesired(); {
		case f.GetField() == bootstrapField:
			inState = current.BootstrapSelfManagedAddons
			desired.BootstrapSelfManagedAddons = inState
		case f.GetField() == creatorAdminField && current.GetAccessConfig() != nil && desired.GetAccessConfig() != nil:
			inState = current.GetAccessConfig().BootstrapClusterCreatorAdminPermissions
			desired.AccessConfig.BootstrapClusterCreatorAdminPermissions = inState
		}
		if inState != nil {
			corrections[rule.KeyOf(f)] = rule.Correction{
				Action: rule.Assign, Field: f.GetField(), Text: strconv.FormatBool(*inState), DependsOnState: true,
			}
		}
	}
	if len(corrections) == 0 {
		return nil
	}
	after, err := Decide(corrected, origin)
	if err != nil || rule.Findings(after.GetFindings()).HasErrorBeyond(findings) {
		return nil
	}
	return corrections
}
