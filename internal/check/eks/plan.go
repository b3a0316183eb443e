package eks

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// readPlan takes the configurations of the described clusters by ARN.
func readPlan(p *terraform.Plan, described map[string][]*pb.EKSClusterConfig, out *reader.Results) []*cluster {
	deletedRoles := map[string]string{} // addresses by ARN
	for _, role := range p.Resources[roleType] {
		if role.Does("delete") {
			deletedRoles[role.Before.Get("arn").Text()] = role.Address
		}
	}
	var clusters []*cluster
	for res := range reader.Each(out, p.Resources[clusterType]) {
		if !res.After.IsSet() {
			continue
		}
		c, err := readResource(res)
		if err != nil {
			out.ReportInvalid(err)
			continue
		}
		if compute := c.request.GetDesired().GetComputeConfig(); compute.GetEnabled() && compute.GetNodeRoleArn() != "" {
			c.origin.DeletedRoles = map[string]string{compute.GetNodeRoleArn(): deletedRoles[compute.GetNodeRoleArn()]}
		}
		for _, now := range described[res.Before.Get("arn").Text()] {
			if stale := eks.CheckPlanIsFresh(c.request.GetName(), c.request.GetCurrent(), now, c.origin); stale != nil {
				out.Report(stale, c.locate(stale.Field))
				break
			}
		}
		if c.origin.ReplacesForOtherReasons() {
			out.Report(eks.ClusterReplaced(c.request.GetName(), c.origin), res.AtAddress())
			c.request.Current = nil
		}
		clusters = append(clusters, c)
	}
	if p.Get("errored").IsTrue() {
		for _, address := range p.Unplanned(clusterType) {
			out.ReportIncomplete(eks.PlanErrored(address), p.As(address).Place(p.Get("errored")))
		}
	}
	return clusters
}

func readResource(res *terraform.Resource) (*cluster, *input.FieldError) {
	read := res.Fields()
	req := &pb.PlanEKSComputeConfigUpdateRequest{
		Name:    cmp.Or(read.Text(res.After.Get("name")), res.Address),
		Desired: readConfig(read, res.After, terraformSpelling),
		// A whole block that is unknown is passed over: that means unwritten, for AWS to fill in.
		UnknownUntilApply: slices.DeleteFunc(eks.UnknowablePaths(), func(path string) bool {
			return !terraform.AnyTrue(input.Follow(res.Unknown, path))
		}),
	}
	if res.Before.IsSet() {
		req.Current = readConfig(read, res.Before, terraformSpelling)
	}
	locate := func(field string) input.Place {
		if rest, ok := fieldpath.CutPrefix(field, "desired"); ok {
			return res.Place(input.Follow(res.After, fieldpath.Snake(rest)))
		}
		if rest, ok := fieldpath.CutPrefix(field, "current"); ok {
			return res.Place(input.Follow(res.Before, fieldpath.Snake(rest)))
		}
		return res.AtAddress().OfOption("awsProviderVersion")
	}
	origin := eks.Facts{
		IsPlanned: true, PlansNothing: res.Does("no-op"), Replaces: res.IsReplaced(),
		ReplacementCauses: res.ReplacementCauses(), Sensitive: res.SensitiveTexts(),
	}
	if origin.Sensitive[req.GetCurrent().GetArn()] {
		req.Current.Arn = ""
	}
	return &cluster{subject: res.AtAddress(), locate: locate, request: req, origin: origin, release: res.ProviderRelease()}, read.Err
}
