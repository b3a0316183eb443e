// Package eks reads EKS clusters, in plans, in Terraform's source and state, and in `aws eks describe-cluster`.
package eks

import (
	"cmp"
	"regexp"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	descriptionKind input.Kind = "EKS cluster description"

	clusterType = terraform.EKSCluster
	roleType    = "aws_iam_role"
)

// Reader reads EKS clusters.
var Reader = reader.Reader{RecogniseByKeys: recognise, IsMarked: isMarked, Load: load}

func recognise(o *input.Object) (input.Kind, string) {
	if described := clusterIn(o.Value); described != nil {
		return descriptionKind, "Cluster/" + described.Get("name").Text()
	}
	return "", ""
}

// clusterIn returns the cluster of a description, wrapped or as `--query cluster` prints it; else nil.
func clusterIn(v *document.Value) *document.Value {
	if cluster := v.Get("cluster"); cluster.Has("name") && cluster.Has("arn") {
		return cluster
	}
	if arn := v.Get("arn").Text(); strings.Contains(arn, ":eks:") && strings.Contains(arn, ":cluster/") {
		return v
	}
	return nil
}

var clusterARN = regexp.MustCompile(`arn"?:\s*["']?arn:[a-z-]+:eks:[^\s"]*:cluster\\?/`)

func isMarked(_ *input.File, text []byte) bool {
	return diagnose.Mentions(text, ":eks:") && clusterARN.Match(text)
}

// cluster is a request, without its release, and where it came from.
type cluster struct {
	subject input.Place
	locate  input.Locator
	request *pb.PlanEKSComputeConfigUpdateRequest
	origin  eks.Facts
	release release.Used
}

// descriptions holds the described clusters.
type descriptions struct {
	byARN, byName map[string][]*pb.EKSClusterConfig
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	var clusters []*cluster
	described := descriptions{map[string][]*pb.EKSClusterConfig{}, map[string][]*pb.EKSClusterConfig{}}
	for o := range reader.Each(out, in.ByKind[descriptionKind]) {
		c, err := readDescription(o)
		if err != nil {
			out.ReportInvalid(err)
			continue
		}
		clusters = append(clusters, c)
		if arn := clusterIn(o.Value).Get("arn").Text(); arn != "" {
			described.byARN[arn] = append(described.byARN[arn], c.request.GetCurrent())
		}
		described.byName[c.request.GetName()] = append(described.byName[c.request.GetName()], c.request.GetCurrent())
	}
	planned := map[plannedAddress]*cluster{}
	for _, p := range terraform.Plans(in, out, clusterType, roleType) {
		for _, c := range readPlan(p, described.byARN, out) {
			clusters, planned[plannedAddress{p.Value, c.subject.In.Subject}] = append(clusters, c), c
		}
	}
	for environment := range reader.Each(out, source.Of(in).Environments(out)) {
		clusters = append(clusters, readSource(environment, described, planned, out)...)
	}
	for stored := range reader.Each(out, source.Of(in).LoneInstances(clusterType)) {
		c, err := readLoneState(stored)
		if out.ReportInvalid(err); err == nil {
			clusters = append(clusters, c)
		}
	}
	for _, place := range terraform.RemovedInText(in, out, clusterType, "compute_config", "storage_config") {
		out.Report(eks.BlockRemovedInText(place.In.Subject, place.Source.Field), place)
	}
	tasks := make([]*reader.Task, len(clusters))
	for i, c := range clusters {
		tasks[i] = c.task()
	}
	return tasks
}

// readDescription compares the cluster with itself, for a description states no intent.
func readDescription(o *input.Object) (*cluster, *input.FieldError) {
	read, described := o.Fields(), clusterIn(o.Value)
	config := readConfig(read, described, apiSpelling)
	req := &pb.PlanEKSComputeConfigUpdateRequest{Name: read.Text(described.Get("name")), Current: config, Desired: config}
	locate := func(field string) input.Place {
		return o.Place(input.Follow(described, strings.TrimPrefix(strings.TrimPrefix(field, "current"), "desired")))
	}
	return &cluster{subject: o.Itself(), locate: locate, request: req}, read.Err
}

// readLoneState takes state without source for a description.
func readLoneState(stored *source.Stored) (*cluster, *input.FieldError) {
	read := stored.Fields()
	config := readState(read, stored)
	req := &pb.PlanEKSComputeConfigUpdateRequest{
		Name: cmp.Or(stored.Values.Get("name").Text(), stored.Subject), Current: config, Desired: config,
	}
	locate := func(field string) input.Place { return stored.Place(input.Follow(stored.Values, pathOf(field))) }
	origin := eks.Facts{Sensitive: stored.Sensitive}
	return &cluster{subject: stored.Place(stored.Values), locate: locate, request: req, origin: origin}, read.Err
}

func (c *cluster) task() *reader.Task {
	task := &reader.Task{Subject: c.subject, Release: c.release, IsFromPlan: c.origin.IsPlanned, Judge: c.judge}
	if c.origin.IsPlanned || c.origin.IsAsWritten {
		task.Tool = release.AWSProvider
	}
	if c.origin.IsPlanned {
		task.JudgeLater = func(_ release.Version, options *pb.CheckOptions, out *reader.Results) {
			replanned := *c
			replanned.origin.IsReplanned = true
			replanned.judge(options, out)
		}
	}
	return task
}

func (c *cluster) judge(options *pb.CheckOptions, out *reader.Results) {
	req, used := proto.CloneOf(c.request), c.release
	if c.origin.IsPlanned || c.origin.IsAsWritten {
		used = used.OrOption(options.GetAwsProviderVersion())
	}
	req.ProviderVersion = used.Text
	resp, findings, err := eks.Decide(req, c.origin)
	if err != nil {
		out.ReportInvalid(c.locate.Refused(err))
		return
	}
	if c.origin.IsLeftToPlan { // the plan's decision is the one that is recorded
		for _, f := range findings {
			out.Report(f, c.locate(f.Field))
		}
		return
	}
	out.Record(reader.Decided{
		Subject:  c.subject,
		Decision: &pb.Decision{Result: &pb.Decision_EksComputeConfig{EksComputeConfig: resp}},
		Findings: findings,
		Release:  used,
		Locate:   c.locate,
	})
}
