// Package eks reads EKS clusters, in plans and in `aws eks describe-cluster`.
package eks

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	descriptionKind object.Kind = "EKS cluster description"

	clusterType = terraform.EKSCluster
	roleType    = "aws_iam_role"
)

// Reader reads EKS clusters.
var Reader = object.Reader{RecogniseByKeys: recognise, IsMarked: isMarked, Load: load}

func recognise(o *object.Object) (object.Kind, string) {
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

func isMarked(_ *object.File, text []byte) bool {
	return diagnose.Mentions(text, ":eks:") && clusterARN.Match(text)
}

// cluster is a request, without its release, and where it came from.
type cluster struct {
	subject object.Place
	locate  object.Locator
	request *pb.PlanEKSComputeConfigUpdateRequest
	origin  eks.Origin
	release object.Release
	// deletedRole is the address of the node role, if the plan deletes it while it is in use.
	deletedRole string
}

func load(in *object.Inputs, out *object.Results) object.Judge {
	var clusters []*cluster
	described := map[string][]*pb.EKSClusterConfig{} // by ARN
	for o := range object.Each(out, in.ByKind[descriptionKind]) {
		c, err := readDescription(o)
		if err != nil {
			out.ReportInvalid(err)
			continue
		}
		clusters = append(clusters, c)
		if arn := clusterIn(o.Value).Get("arn").Text(); arn != "" {
			described[arn] = append(described[arn], c.request.GetCurrent())
		}
	}
	for _, p := range terraform.Plans(in, out, clusterType, roleType) {
		clusters = append(clusters, readPlan(p, described, out)...)
	}
	return func(options object.Options, out *object.Results) error {
		for c := range object.Each(out, clusters) {
			c.judge(options(c.subject.In.File), out)
		}
		return nil
	}
}

// readDescription compares the cluster with itself, for a description states no intent.
func readDescription(o *object.Object) (*cluster, *object.FieldError) {
	read, described := o.Fields(), clusterIn(o.Value)
	config := readConfig(read, described, apiSpelling)
	req := &pb.PlanEKSComputeConfigUpdateRequest{Name: read.Text(described.Get("name")), Current: config, Desired: config}
	locate := func(field string) object.Place {
		return o.Place(object.Follow(described, strings.TrimPrefix(strings.TrimPrefix(field, "current"), "desired")))
	}
	return &cluster{subject: o.Itself(), locate: locate, request: req}, read.Err
}

func (c *cluster) judge(options *pb.CheckOptions, out *object.Results) {
	req, used := proto.CloneOf(c.request), c.release
	if c.origin.FromPlan {
		used = used.OrOption(options.GetAwsProviderVersion())
	}
	req.ProviderVersion = used.Text
	if c.deletedRole != "" {
		provider, _ := release.AWSProvider.Parse("", used.Text) // options and lock files have been validated
		deleted := eks.NodeRoleDeleted(req.GetName(), c.deletedRole, provider, c.origin)
		out.Report(deleted, c.locate(deleted.GetField()))
	}
	resp, err := eks.Decide(req, c.origin)
	if err != nil {
		out.ReportInvalid(c.locate.Refused(err))
		return
	}
	for _, f := range resp.GetFindings() {
		out.Incomplete[f] = resp.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE && eks.SaysValueIsUnknown(f)
	}
	out.Record(c.subject, &pb.Decision{Result: &pb.Decision_EksComputeConfig{EksComputeConfig: resp}}, &resp.Findings, used, c.locate)
}
