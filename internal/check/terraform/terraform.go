// Package terraform reads plans and lock files, and offers their resources to the readers of EKS and GKE.
package terraform

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// PlanKind is that of the output of `terraform show -json PLAN`.
const PlanKind input.Kind = "Terraform plan"

// The types of resource that Plumbline judges.
const (
	EKSCluster  = "aws_eks_cluster"
	GKECluster  = "google_container_cluster"
	GKENodePool = "google_container_node_pool"
)

// JudgedTypes lists them.
var JudgedTypes = []string{EKSCluster, GKECluster, GKENodePool}

func isJudged(resourceType string) bool { return slices.Contains(JudgedTypes, resourceType) }

// Reader reads `terraform show -json` and .terraform.lock.hcl.
var Reader = reader.Reader{
	ReadFile: readLockFile, RecogniseByKeys: recognise, IsMarked: isMarked, CheckFile: checkFile, Load: load,
}

func recognise(o *input.Object) (input.Kind, string) {
	if o.Has("planned_values") || o.Has("resource_changes") || o.Has("format_version") && (o.Has("deferred_changes") || o.Has("errored")) {
		return PlanKind, "plan"
	}
	return "", ""
}

var (
	// Any backslashes are those of a plan that was printed as a JSON string.
	planKey = regexp.MustCompile(`resource_changes\\*"\s*:\s*\[|planned_values\\*"\s*:\s*\{`)
	// A plan that is cut short may have only its first keys.
	planStart  = regexp.MustCompile(`"format_version"\s*:\s*"[\d.]+",\s*"terraform_v`)
	judgedType = regexp.MustCompile(`(?m)("(resource_)?type"\s*:\s*|^resource +)"(` + strings.Join(JudgedTypes, "|") + `)"`)
)

func isMarked(f *input.File, text []byte) bool {
	return diagnose.IsNamedLikePlan(f.Name) || holdsPlanKey(text) || planStart.Match(diagnose.Ends(text)) ||
		diagnose.Mentions(text, JudgedTypes...) && judgedType.Match(text) ||
		diagnose.IsZip(text) && diagnose.Mentions(text, "tfplan")
}

func holdsPlanKey(text []byte) bool {
	return diagnose.Mentions(text, `resource_changes`, `planned_values`) && planKey.Match(text)
}

// checkFile refuses a plan that was not read as one, and a plan of a format that may mean something else.
func checkFile(source *document.Source, objects []*input.Object) *diagnose.Diagnosis {
	plans := slices.DeleteFunc(slices.Clone(objects), func(o *input.Object) bool { return o.Kind != PlanKind })
	if len(plans) == 0 && holdsPlanKey(source.Text) {
		return diagnose.BuriedPlan(source.Text)
	}
	for _, plan := range plans {
		format := plan.Get("format_version")
		if major, _, _ := strings.Cut(format.Text(), "."); major != "" && major != "0" && major != "1" {
			return &diagnose.Diagnosis{
				At: format.Position(), Problem: "it is a plan of format " + quote.Value(format.Text()) + ", and Plumbline knows only format 1",
				Remedy: "Upgrade Plumbline.",
			}
		}
	}
	return nil
}

// load reports what is wrong with a plan as a whole. Its resources are for other readers to judge.
func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	for o := range reader.Each(out, in.ByKind[PlanKind]) {
		read := o.Fields()
		for entry := range read.Items(o.Get("resource_changes")) {
			checkType(entry, read)
		}
		for member := range o.Members() {
			if member.Key() != "resource_changes" && spelling.IsSlip(member.Key(), "resource_changes") {
				read.Fail(member, "must be spelled resource_changes")
			}
		}
		read.Holds(o.Get("deferred_changes"), document.List)
		if !o.Has("resource_changes") && hasResources(o.Get("planned_values", "root_module")) && !o.Has("deferred_changes") &&
			!o.Get("errored").IsTrue() {
			read.Fail(o.Get("resource_changes"), "is missing, although planned_values has resources")
		}
		// Where a cluster is left out, eks/plan-errored says it.
		if read.IsTrue(o.Get("errored")) && len(unplanned(o, EKSCluster)) == 0 {
			out.ReportIncomplete(reader.PlanIncomplete.Finding("",
				"Terraform failed while it made this plan, so the resources that it did not reach were not checked.",
				rule.Say("Fix Terraform's error and plan again.")), o.Place(o.Get("errored")))
		}
		out.ReportInvalid(read.Err)
	}
	return nil
}

func hasResources(module *document.Value) bool {
	return module.Get("resources").Len() > 0 || module.Get("child_modules").Len() > 0
}

// checkType keeps one of our resources from being passed over for a damaged type.
func checkType(entry *document.Value, read *input.Fields) {
	resourceType, address := entry.Get("type"), entry.Get("address").Text()
	if read.Text(resourceType) == "" {
		read.Fail(resourceType, "is required")
	}
	if !isJudged(resourceType.Text()) && address != "" && !strings.Contains(address, resourceType.Text()+".") {
		read.Fail(resourceType, "differs from the type in the resource's address")
	}
}
