// Package eks reads EKS clusters, in Terraform's changes and in the output of `aws eks describe-cluster`.
package eks

import (
	"cmp"
	"regexp"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

const descriptionKind input.Kind = "EKS cluster description"

// Reader recognises descriptions. Open reads them, since they are joined to Terraform's changes.
var Reader = reader.Reader{RecogniseByKeys: recognise, Descriptions: []input.Kind{descriptionKind}, IsMarked: isMarked}

func recognise(o *input.Object) (input.Kind, string) {
	if described := clusterIn(o.Value); described != nil {
		return descriptionKind, "Cluster/" + described.Get(name).Text()
	}
	return "", ""
}

// clusterIn returns the cluster of a description, wrapped or as `--query cluster` prints it; else nil.
func clusterIn(v *document.Value) *document.Value {
	if cluster := v.Get("cluster"); cluster.Has(name) && cluster.Has(arn) {
		return cluster
	}
	if text := v.Get(arn).Text(); strings.Contains(text, ":eks:") && strings.Contains(text, ":cluster/") {
		return v
	}
	return nil
}

var clusterARN = regexp.MustCompile(`arn"?:\s*["']?arn:[a-z-]+:eks:[^\s"]*:cluster\\?/`)

func isMarked(_ *input.File, text []byte) bool {
	return diagnose.Mentions(text, ":eks:") && clusterARN.Match(text)
}

type changeReader struct {
	out *reader.Results
	// byARN and byName hold the described clusters, and tasks the judging of each on its own.
	byARN, byName map[string][]*cluster
	tasks         []*reader.Task
	// deletedRoles holds, for each environment, the addresses of the roles that it deletes by their ARNs.
	deletedRoles map[*terraform.Environment]map[string]string
}

// Open reads the descriptions, and returns the reader of the clusters' changes.
func Open(in *reader.Inputs, out *reader.Results) roots.ChangeReader {
	r := &changeReader{
		out:          out,
		byARN:        map[string][]*cluster{},
		byName:       map[string][]*cluster{},
		deletedRoles: map[*terraform.Environment]map[string]string{},
	}
	for o := range reader.Each(out, in.ByKind[descriptionKind]) {
		change := terraform.Described(o, clusterIn(o.Value))
		c := newCluster(change, change)
		if fault := c.fault(); fault != nil {
			out.ReportInvalid(fault)
			continue
		}
		r.tasks = append(r.tasks, c.task())
		r.byName[c.before[name].Text()] = append(r.byName[c.before[name].Text()], c)
		if text := c.before[arn].Text(); text != "" {
			r.byARN[text] = append(r.byARN[text], c)
		}
	}
	removals := terraform.RemovedInText(in.Files, terraform.EKSCluster, computeBlock, "storage_config")
	for place := range reader.Each(out, removals) {
		out.Report(eks.BlockRemovedInText(place.In.Subject, place.Source.Field), place)
	}
	return r
}

func (r *changeReader) Rest() []*reader.Task { return r.tasks }

func (c *cluster) task() *reader.Task {
	task := &reader.Task{
		Subject:    c.change.Subject,
		Release:    c.change.Provider,
		IsFromPlan: c.facts.IsPlanned,
		Judge:      c.judge,
	}
	if c.change.Basis != terraform.FromState {
		task.Tool = release.AWSProvider
	}
	if c.facts.IsPlanned {
		task.JudgeLater = func(_ release.Version, options *pb.CheckOptions, out *reader.Results) {
			replanned := *c
			replanned.facts.IsReplanned = true
			replanned.judge(options, out)
		}
	}
	return task
}

func (c *cluster) judge(options *pb.CheckOptions, out *reader.Results) {
	used := c.change.Provider
	if c.change.Basis != terraform.FromState {
		used = used.OrOption(options.GetAwsProviderVersion())
	}
	req := proto.CloneOf(c.request)
	req.ProviderVersion = used.Text
	if c.lacksAccessBlock {
		c.storeCreatorAdmin(req, options)
	}
	resp, findings, err := eks.Decide(req, c.facts)
	switch {
	case err != nil:
		out.ReportInvalid(input.Locator(c.locate).Refused(err))
	case c.facts.IsLeftToPlan: // the plan's decision is the one that is recorded
		for _, f := range findings {
			out.Report(f, c.locate(f.Field))
		}
	default:
		out.Record(reader.Decided{
			Subject:  c.change.Subject,
			Decision: &pb.Decision{Result: &pb.Decision_EksComputeConfig{EksComputeConfig: resp}},
			Findings: findings,
			Release:  used,
			Locate:   c.locate,
			HarmOf:   func(f *rule.Finding) *rule.Harm { return c.harmOf(f, req) },
		})
	}
}

// harmOf returns nil unless a finding says that the cluster is replaced.
func (c *cluster) harmOf(f *rule.Finding, req *pb.PlanEKSComputeConfigUpdateRequest) *rule.Harm {
	if !eks.SaysReplaced(f, req) || c.change.Environment == nil || c.change.Environment.IsBase() {
		return nil
	}
	_, path := splitField(f.Field)
	harm := &rule.Harm{Effect: pb.Effect_EFFECT_REPLACE, Cause: path + " changes", Values: []string{path}}
	if clusterName := cmp.Or(c.before[name].Text(), c.after[name].Text()); !c.facts.Sensitive[clusterName] {
		harm.Cluster = clusterName
	}
	for _, side := range []settings{c.before, c.after} {
		if value := side[path]; value != nil {
			harm.Values = append(harm.Values, c.facts.Sensitive.Mask(value.Text()))
		}
	}
	return harm
}

func (c *cluster) locate(field string) input.Place {
	side, path := splitField(field)
	switch side {
	case "desired":
		return c.change.PlaceAfter(path)
	case "current":
		return c.change.PlaceBefore(path)
	default:
		return c.change.Relocated(c.change.Subject).OfOption("awsProviderVersion")
	}
}
