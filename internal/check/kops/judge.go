package kops

// Judging a cluster: NTH first, since its mode bears on the replicas.

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

func (c *cluster) task() *reader.Task {
	task := &reader.Task{
		Subject:    c.subject.Itself(),
		Tool:       release.Kops,
		Release:    c.pin.used(),
		Judge:      c.judge,
		JudgeLater: c.judgeLater,
	}
	for _, g := range c.groups {
		task.Parts = append(task.Parts, g.Object)
	}
	return task
}

func (c *cluster) judge(options *pb.CheckOptions, out *reader.Results) {
	c.reportUnusablePin(options, out)
	c.reportMistyped(options, out)
	mode := c.judgeNTH(options, out)
	if c.subject.Kind != fragmentKind {
		c.judgeReplicas(options, mode, out)
	}
	if former, isUpgraded := c.upgradedFrom(options); isUpgraded {
		c.judgeUpgrade(former, options, out)
	}
}

func (c *cluster) judgeLater(inUse release.Version, options *pb.CheckOptions, out *reader.Results) {
	c.judge(options, out)
	c.judgeUpgrade(inUse, options, out)
}

func (c *cluster) judgeUpgrade(inUse release.Version, options *pb.CheckOptions, out *reader.Results) {
	if c.nth.canBeJudged() {
		out.Report(nth.CheckUpgrade(inUse, c.nthRequest(options)), c.nth.Place)
	}
}

func (c *cluster) nthRequest(options *pb.CheckOptions) *pb.ValidateNTHRequest {
	return &pb.ValidateNTHRequest{
		NodeTerminationHandler: c.nth.spec,
		CloudProvider:          c.request.GetCloudProvider(),
		KarpenterEnabled:       c.request.GetAddons().GetKarpenter(),
		KopsVersion:            c.release(options).Stated(),
		GroupTagKeys:           c.tagKeys,
	}
}

// judgeNTH returns NTH's mode, which is unspecified if the block cannot be judged.
func (c *cluster) judgeNTH(options *pb.CheckOptions, out *reader.Results) pb.NTHMode {
	if !c.nth.canBeJudged() {
		return pb.NTHMode_NTH_MODE_UNSPECIFIED
	}
	resp, findings, err := nth.Decide(c.nthRequest(options))
	if err != nil {
		out.ReportInvalid(input.Locator(c.nth.locate).Refused(err))
		return pb.NTHMode_NTH_MODE_UNSPECIFIED
	}
	if resp.GetEffective() != nil {
		resp.Effective.WebhookTemplate = nil // it may hold a token
	}
	decided := reader.Decided{
		Subject:  c.subject.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_Nth{Nth: resp}},
		Findings: findings,
		Release:  c.release(options),
		Locate:   c.nth.locate,
	}
	if c.nth.isSureOfMode(findings) {
		decided.Correct = c.nth.correct
	}
	out.Record(decided)
	return resp.GetMode()
}

func (c *cluster) judgeReplicas(options *pb.CheckOptions, mode pb.NTHMode, out *reader.Results) {
	filter := &pb.KopsUpdateFilter{
		InstanceGroups:     options.GetInstanceGroups(),
		InstanceGroupRoles: options.GetInstanceGroupRoles(),
	}
	// Only some of a cluster's files is the normal case in CI, and never an error in itself.
	if !c.hasEtcdMembers && !c.isInvalid {
		out.Report(replicas.CheckPartialCluster(filter), c.locate("instanceGroups"))
	}
	if !c.showsControlPlane {
		return
	}
	req := proto.CloneOf(c.request)
	req.KopsVersion = c.release(options).Stated()
	req.Filter = filter
	if req.GetAddons() != nil {
		req.Addons.NodeTerminationHandler = mode == pb.NTHMode_NTH_MODE_QUEUE_PROCESSOR
	}
	resp, findings, err := replicas.Decide(req)
	if err != nil {
		out.ReportInvalid(input.Locator(c.locate).Refused(err))
		return
	}
	out.Record(reader.Decided{
		Subject:  c.subject.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_ControlPlaneReplicas{ControlPlaneReplicas: resp}},
		Findings: findings,
		Release:  c.release(options),
		Locate:   c.locate,
	})
}

// locate finds a field of the request for the replica count in the files.
func (c *cluster) locate(field string) input.Place {
	steps := fieldpath.Split(field)
	first := steps[0].Key
	last := steps[len(steps)-1].Key
	switch {
	case first == "addons" && c.manifest != nil:
		return c.manifest.Itself()
	case first == "filter", first == "kopsVersion":
		return c.subject.Itself().OfOption(last)
	case first == "instanceGroups" && len(steps) == 3:
		g := c.groups[steps[1].Index]
		if last == "name" {
			return g.Place(g.Get("metadata", "name"))
		}
		return g.Place(g.Get("spec", last))
	case c.manifest != nil:
		return c.manifest.Place(c.manifest.Get("spec", "etcdClusters"))
	default:
		return c.subject.Place(c.subject.Get("metadata", "name"))
	}
}
