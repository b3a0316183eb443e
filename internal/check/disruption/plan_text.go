package disruption

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// reportPlanText takes what one file destroys. A pool is taken for that of a cluster in the same module call.
func reportPlanText(all []terraform.DestroyedInText, out *reader.Results) {
	type cluster struct{ resourceType, module string }
	isDestroyed := map[cluster]bool{}
	for _, destroyed := range all {
		isDestroyed[cluster{destroyed.Type, destroyed.Module}] = true
	}
	for destroyed := range reader.Each(out, all) {
		if link, isPool := clusterLinks[destroyed.Type]; isPool && isDestroyed[cluster{link.clusterType, destroyed.Module}] {
			continue
		}
		req := &pb.PlanDisruptionRequest{
			Kind:                destroyed.Type,
			Before:              &structpb.Struct{},
			BeforeIsState:       true,
			CreateBeforeDestroy: destroyed.CreatesFirst,
		}
		if destroyed.IsReplaced {
			req.After = &structpb.Struct{}
		}
		_, findings, _ := disruption.Decide(req, disruption.Facts{ // the request is always well-formed
			Address: destroyed.Place.In.Subject,
			Plan: &disruption.Plan{
				Replaces:     destroyed.IsReplaced,
				ReplacePaths: slices.Compact(slices.Sorted(slices.Values(destroyed.Causes))),
				Reason:       destroyed.Reason,
				IsText:       true,
			},
		})
		for _, f := range findings {
			out.Report(f, destroyed.Place)
		}
	}
}
