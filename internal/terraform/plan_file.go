package terraform

// Whether a file is a plan, and whether the plan is whole.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// PlanKind is that of the output of `terraform show -json PLAN`.
const PlanKind input.Kind = "Terraform plan"

func isPlan(o *input.Object) bool {
	return o.Has("planned_values") || o.Has("resource_changes") ||
		o.Has("format_version") && (o.Has("deferred_changes") || o.Has("errored"))
}

var (
	// Any backslashes are those of a plan that was printed as a JSON string.
	planKey = regexp.MustCompile(`resource_changes\\*"\s*:\s*\[|planned_values\\*"\s*:\s*\{`)
	// A plan that is cut short may have only its first keys.
	planStart  = regexp.MustCompile(`"format_version"\s*:\s*"[\d.]+",\s*"terraform_v`)
	judgedType = regexp.MustCompile(
		`(?m)("(resource_)?type"\s*:\s*|^resource +)"(` + strings.Join(JudgedTypes, "|") + `)"`)
)

func isMarkedAsPlan(f *input.File, text []byte) bool {
	return diagnose.IsNamedLikePlan(f.Name) || holdsPlanKey(text) || planStart.Match(diagnose.Ends(text)) ||
		diagnose.Mentions(text, JudgedTypes...) && judgedType.Match(text) ||
		diagnose.IsZip(text) && diagnose.Mentions(text, "tfplan")
}

func holdsPlanKey(text []byte) bool {
	return diagnose.Mentions(text, `resource_changes`, `planned_values`) && planKey.Match(text)
}

// CheckFile refuses a plan that was not read as one, and a plan of a format that may mean something else.
func CheckFile(source *document.Source, objects []*input.Object) *diagnose.Diagnosis {
	plans := slices.DeleteFunc(slices.Clone(objects), func(o *input.Object) bool { return o.Kind != PlanKind })
	if len(plans) == 0 && holdsPlanKey(source.Text) {
		return diagnose.BuriedPlan(source.Text)
	}
	for _, plan := range plans {
		format := plan.Get("format_version")
		major, _, _ := strings.Cut(format.Text(), ".")
		if major != "" && major != "0" && major != "1" {
			return &diagnose.Diagnosis{
				At:      format.Position(),
				Problem: "it is a plan of format " + quote.Value(format.Text()) + ", and Plumbline knows only format 1",
				Remedy:  "Upgrade Plumbline.",
			}
		}
	}
	return nil
}

// faultOfPlan returns the first damage to a plan as a whole that could hide a resource; nil if there is none.
func faultOfPlan(plan *input.Object) *input.FieldError {
	read := plan.Fields()
	for entry := range read.Items(plan.Get("resource_changes")) {
		resourceType := read.Text(entry.Get("type"))
		address := entry.Get("address").Text()
		if resourceType == "" {
			read.Fail(entry.Get("type"), "is required")
		}
		if !isJudged(resourceType) && address != "" && !strings.Contains(address, resourceType+".") {
			read.Fail(entry.Get("type"), "differs from the type in the resource's address")
		}
	}
	for member := range plan.Members() {
		if member.Key() != "resource_changes" && spelling.IsSlip(member.Key(), "resource_changes") {
			read.Fail(member, "must be spelled resource_changes")
		}
	}
	read.Holds(plan.Get("deferred_changes"), document.List)
	mayLackChanges := plan.Has("deferred_changes") || read.IsTrue(plan.Get("errored"))
	if !plan.Has("resource_changes") && !mayLackChanges {
		planned := plan.Get("planned_values", "root_module")
		if planned.Get("resources").Len() > 0 || planned.Get("child_modules").Len() > 0 {
			read.Fail(plan.Get("resource_changes"), "is missing, although planned_values has resources")
		}
	}
	return read.Err
}
