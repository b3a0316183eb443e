package check

// EKS clusters, in plans and in `aws eks describe-cluster`.

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// eksClusterIn returns the cluster of a description, wrapped or as `--query cluster` prints it; else nil.
func eksClusterIn(v *document.Value) *document.Value {
	if cluster := v.Get("cluster"); cluster.Has("name") && cluster.Has("arn") {
		return cluster
	}
	if arn := v.Get("arn").Text(); strings.Contains(arn, ":eks:") && strings.Contains(arn, ":cluster/") {
		return v
	}
	return nil
}

func (r *run) checkEKS(plans []*plan) {
	described := map[string][]*pb.EKSClusterConfig{} // by ARN
	for o := range r.each(eksDescription) {
		cluster := eksClusterIn(o.Value)
		if config := r.checkEKSDescription(o, cluster); config != nil && cluster.Get("arn").Text() != "" {
			described[cluster.Get("arn").Text()] = append(described[cluster.Get("arn").Text()], config)
		}
	}
	for _, p := range plans {
		deletedRoles := map[string]string{} // addresses by ARN
		for _, role := range p.resources[iamRoleType] {
			if role.does("delete") {
				deletedRoles[role.before.Get("arn").Text()] = role.address
			}
		}
		for res := range until(r.ctx, p.resources[eksClusterType]) {
			if res.after.IsSet() {
				r.checkPlannedCluster(res, described[res.before.Get("arn").Text()], deletedRoles)
			}
		}
		if p.Get("errored").IsTrue() {
			planned := map[string]bool{}
			for _, res := range p.resources[eksClusterType] {
				planned[res.address] = true
			}
			r.reportUnplannedClusters(p, p.Get("prior_state", "values", "root_module"), planned)
		}
	}
}

// checkEKSDescription judges the cluster against itself, for a description states no intent.
func (r *run) checkEKSDescription(o *object, cluster *document.Value) *pb.EKSClusterConfig {
	read := o.fields()
	config := readEKSConfig(read, cluster, apiSpelling)
	req := &pb.PlanEKSComputeConfigUpdateRequest{Name: read.text(cluster.Get("name")), Current: config, Desired: config}
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
		return nil
	}
	r.planEKS(o.itself(), req, eks.Origin{}, usedRelease{}, func(field string) place {
		return o.place(follow(cluster, strings.TrimPrefix(strings.TrimPrefix(field, "current"), "desired")))
	})
	return config
}

func (r *run) checkPlannedCluster(res *resource, described []*pb.EKSClusterConfig, deletedRoles map[string]string) {
	read, used := res.fields(), res.providerRelease(res.file.options.GetAwsProviderVersion())
	req := &pb.PlanEKSComputeConfigUpdateRequest{
		Name:              cmp.Or(read.text(res.after.Get("name")), res.address),
		Desired:           readEKSConfig(read, res.after, terraformSpelling),
		ProviderVersion:   used.text,
		UnknownUntilApply: unknownEKSPaths(res.unknown),
	}
	var before *pb.EKSClusterConfig
	if res.before.IsSet() {
		before = readEKSConfig(read, res.before, terraformSpelling)
	}
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
		return
	}
	terraform := eks.Origin{FromPlan: true, NoOp: res.does("no-op"), Replaces: res.isReplaced()}
	causes := replacementCauses(res)
	terraform.ReplacesForBootstrap = slices.Contains(causes, bootstrapAttribute)
	forOwnReasons := len(causes) == 0 || slices.ContainsFunc(causes, func(cause string) bool { return cause != bootstrapAttribute && cause != "compute_config" })
	if !terraform.Replaces || !forOwnReasons {
		req.Current = before
	}

	locate := func(field string) place {
		if rest, ok := below(field, "desired"); ok {
			return res.place(follow(res.after, fieldpath.Snake(rest)))
		}
		if rest, ok := below(field, "current"); ok {
			return res.place(follow(res.before, fieldpath.Snake(rest)))
		}
		return res.atAddress().ofOption("awsProviderVersion")
	}
	r.planEKS(res.atAddress(), req, terraform, used, locate)

	if compute := req.GetDesired().GetComputeConfig(); compute.GetEnabled() && compute.GetNodeRoleArn() != "" && deletedRoles[compute.GetNodeRoleArn()] != "" {
		provider, _ := release.AWSProvider.Parse("", used.text)
		deleted := eks.NodeRoleDeleted(req.GetName(), deletedRoles[compute.GetNodeRoleArn()], provider)
		r.report(deleted, locate(deleted.GetField()))
	}
	for _, now := range described {
		if stale := eks.CheckPlanIsFresh(req.GetName(), before, now); stale != nil {
			r.report(stale, locate(stale.GetField()))
			break
		}
	}
}

const bootstrapAttribute = "bootstrap_self_managed_addons"

// replacementCauses are the top-level attributes that force the replacement.
func replacementCauses(res *resource) []string {
	var causes []string
	for path := range res.entry.Get("change", "replace_paths").Items() {
		causes = append(causes, path.Index(0).Text())
	}
	return causes
}

func (r *run) planEKS(subject place, req *pb.PlanEKSComputeConfigUpdateRequest, terraform eks.Origin, used usedRelease, locate locator) {
	resp, err := eks.Decide(req, terraform)
	if err != nil {
		r.reportFlaw(flawOfRefusal(err, locate))
		return
	}
	if resp.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE {
		r.blind = append(r.blind, resp.GetFindings()[0]) // the one that says what is unknown
	}
	r.record(subject, &pb.Decision{Result: &pb.Decision_EksComputeConfig{EksComputeConfig: resp}}, &resp.Findings, used, locate)
}

// unknownEKSPaths passes over a whole block that is unknown: that means unwritten, for AWS to fill in.
func unknownEKSPaths(unknown *document.Value) []string {
	return slices.DeleteFunc(eks.UnknowablePaths(), func(path string) bool { return !anyTrue(follow(unknown, path)) })
}

func anyTrue(v *document.Value) bool {
	for _, children := range []iter.Seq[*document.Value]{v.Items(), v.Members()} {
		for child := range children {
			if anyTrue(child) {
				return true
			}
		}
	}
	return v.IsTrue()
}

func (r *run) reportUnplannedClusters(p *plan, module *document.Value, planned map[string]bool) {
	for res := range module.Get("resources").Items() {
		address := res.Get("address").Text()
		if res.Get("type").Text() == eksClusterType && res.Get("mode").Text() == "managed" && !planned[address] {
			planned[address] = true
			r.reportBlind(eks.PlanErrored(address), p.as(address).place(p.Get("errored")))
		}
	}
	for child := range module.Get("child_modules").Items() {
		r.reportUnplannedClusters(p, child, planned)
	}
}
