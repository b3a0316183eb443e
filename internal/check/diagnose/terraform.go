package diagnose

// What people give in place of `terraform show -json`.

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

const makeAPlan = "Give a plan as JSON: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`."

var (
	wrapperLine = regexp.MustCompile(`(?m)^(\[command\]|::debug::|::set-output )`)
	planText    = regexp.MustCompile(`(Terraform|OpenTofu) (will perform the following|used the selected providers)|No changes\..{0,20} ` +
		`Your infrastructure|Refreshing state\.\.\.|Plan:.{0,10} \d+ to add`)
	sourceBlock = regexp.MustCompile(`(?m)^(resource|data|module|provider|variable|output|terraform|locals)( +"[^"\n]*")* *\{`)
)

var planName = regexp.MustCompile(`(?i)(^|[/\\._-])(tf)?plan([._-][^/\\]*)?\.json$`)

// IsNamedLikePlan reports whether a file is called as plans are. A failed `terraform show` leaves one with no other mark.
func IsNamedLikePlan(name string) bool { return planName.MatchString(name) }

// IsZip reports whether a text is a zip archive, as a binary plan is.
func IsZip(text []byte) bool { return bytes.HasPrefix(text, []byte("PK\x03\x04")) }

func terraformOutput(text []byte) *Diagnosis {
	sample := Ends(text)
	switch {
	case IsZip(text):
		return &Diagnosis{
			Problem: "it is a binary Terraform plan, or another zip archive", Remedy: "Convert it: `terraform show -json PLAN > plan.json`.",
		}
	case wrapperLine.Match(sample) && Mentions(sample, "erraform", "tofu", "Tofu"):
		return &Diagnosis{
			Problem: "it holds the [command] and ::debug:: lines that GitHub's setup-terraform wraps round Terraform's output",
			Remedy:  "Set `terraform_wrapper: false` on the setup-terraform step.",
		}
	case Mentions(sample, `"@level"`) && Mentions(sample, `"@module"`):
		return &Diagnosis{Problem: "it is the log stream of `terraform plan -json`, which does not hold the plan", Remedy: makeAPlan}
	case planText.Match(sample):
		return &Diagnosis{Problem: "it is the text that `terraform plan` prints", Remedy: makeAPlan}
	case sourceBlock.Match(sample):
		return &Diagnosis{Problem: "it is Terraform source, which Plumbline does not read", Remedy: makeAPlan}
	default:
		return nil
	}
}

// terraformDocument looks at a file that parses. Almost any text is a YAML string.
func terraformDocument(source *document.Source, first *document.Value) *Diagnosis {
	switch {
	case first.Has("terraform_version") && (first.Has("lineage") || first.Has("values") || first.Has("resources")):
		return &Diagnosis{Problem: "it is Terraform state, which Plumbline does not read", Remedy: makeAPlan, WellFormed: true}
	case slices.ContainsFunc([]string{"aws_eks_cluster", "google_container_cluster", "google_container_node_pool"}, first.Get("resource").Has):
		return &Diagnosis{Problem: "it is Terraform source, which Plumbline does not read", Remedy: makeAPlan, WellFormed: true}
	case first.Has("@level"), first.Kind() == document.String, !source.IsJSON() && first.Has("Plan") && planText.Match(Ends(source.Text)):
		return terraformOutput(source.Text)
	default:
		return nil
	}
}

// BuriedPlan explains a file that holds a plan, but parses as something else.
func BuriedPlan(text []byte) *Diagnosis {
	return cmp.Or(terraformOutput(text), &Diagnosis{
		At:      document.Position{Line: 1, Column: 1},
		Problem: "it holds a Terraform plan, but with something round it, such as a shell's trace, a log's prefix or another document",
		Remedy:  "Write only the standard output of `terraform show -json PLAN` to the file.",
	})
}

// failedShow explains what a failed `terraform show` leaves in a plan's place; nil for another tool's JSON of the same name.
func failedShow(source *document.Source, first *document.Value) *Diagnosis {
	isBare := first.Kind() == document.Mapping && (first.Len() == 0 || first.Len() == 1 && first.Has("format_version"))
	if source.IsJSON() && !isBare {
		return nil
	}
	return &Diagnosis{Problem: "it is named like a plan, but holds none", Remedy: "Check that the command which wrote it succeeded. " + makeAPlan}
}
