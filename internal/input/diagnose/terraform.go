package diagnose

// What people give in place of `terraform show -json`.

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

const makeAPlan = "Give a plan as JSON: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`."

var (
	wrapperLine = regexp.MustCompile(`(?m)^(\[command\]|::debug::|::set-output )`)
	debugLine   = regexp.MustCompile(
		`(?m)^\d{4}[-/]\d\d[-/]\d\d[T ][\d:.+Z-]+ +\[(TRACE|DEBUG|INFO|WARN|ERROR)\] .*([Tt]erraform|[Tt]ofu|provider)`)
	sourceBlock = regexp.MustCompile(
		`(?m)^(resource|data|module|provider|variable|output|terraform|locals)( +"[^"\n]*")* *\{`)
)

var planName = regexp.MustCompile(`(?i)(^|[/\\._-])(tf)?plan([._-][^/\\]*)?\.json$`)

// IsNamedLikePlan reports whether a file is called as plans are. A failed `terraform show` leaves one with no other
// mark.
func IsNamedLikePlan(name string) bool { return planName.MatchString(name) }

// IsZip reports whether a text is a zip archive, as a binary plan is.
func IsZip(text []byte) bool { return bytes.HasPrefix(text, []byte("PK\x03\x04")) }

// terraformOutput explains a text that Terraform or a terminal printed, and that is no plan; nil for any other.
func terraformOutput(text []byte) *Diagnosis {
	sample := Ends(text)
	switch {
	case IsZip(text):
		return &Diagnosis{
			Problem: "it is a binary Terraform plan, or another zip archive",
			Remedy:  "Convert it: `terraform show -json PLAN > plan.json`.",
		}
	case wrapperLine.Match(sample) && Mentions(sample, "erraform", "tofu", "Tofu"):
		return &Diagnosis{
			Problem: "it holds the [command] and debug lines " +
				"that GitHub's setup-terraform wraps round Terraform's output",
			Remedy: "Set `terraform_wrapper: false` on the setup-terraform step.",
		}
	case Mentions(sample, `"@level"`) && Mentions(sample, `"@module"`):
		return &Diagnosis{
			Problem: "it is the log stream of `terraform plan -json`, which does not hold the plan",
			Remedy:  makeAPlan,
		}
	case debugLine.Match(sample) && !planHeading.Match(sample):
		return &Diagnosis{
			Problem: "it holds Terraform's debug log (TF_LOG), which has secrets in it and no plan",
			Remedy:  makeAPlan,
		}
	}
	found := cmp.Or(planText(text), shellPrompt(text))
	if found == nil && sourceBlock.Match(sample) && !startsWith(text, "```") {
		return &Diagnosis{
			Problem: "it holds Terraform source, but is neither named as source is nor begins as source does",
			Remedy:  "Save only the source, under a name that ends in .tf.",
		}
	}
	return found
}

var judgedTypes = []string{
	"aws_eks_cluster", "aws_eks_node_group", "google_container_cluster", "google_container_node_pool",
}

// terraformDocument is terraformOutput for a file that parses. Almost any text does, as a YAML string.
func terraformDocument(source *document.Source, first *document.Value) *Diagnosis {
	switch {
	case slices.ContainsFunc(judgedTypes, first.Get("resource").Has):
		return &Diagnosis{
			Problem:    "it is like Terraform source, but not named as that is",
			Remedy:     "Give it a name that ends in .tf.json.",
			WellFormed: true,
		}
	case first.Has("@level"), first.Kind() == document.String:
		return terraformOutput(source.Text)
	case source.IsJSON():
		return nil
	case first.Index(0).Kind() == document.String, first.Has("Plan"), hasKeyWithSpace(first):
		return terraformOutput(source.Text)
	default:
		return nil
	}
}

func hasKeyWithSpace(v *document.Value) bool {
	for member := range v.Members() {
		if strings.Contains(member.Key(), " ") {
			return true
		}
	}
	return false
}

// BuriedPlan explains a file that holds a plan, but parses as something else.
func BuriedPlan(text []byte) *Diagnosis {
	return cmp.Or(terraformOutput(text), &Diagnosis{
		At: firstLine,
		Problem: "it holds a Terraform plan, but with something round it, " +
			"such as a shell's trace, a log's prefix or another document",
		Remedy: "Write only the standard output of `terraform show -json PLAN` to the file.",
	})
}

// failedShow explains what a failed `terraform show` leaves in a plan's place; nil for another tool's JSON of the same
// name.
func failedShow(source *document.Source, first *document.Value) *Diagnosis {
	isBare := first.Kind() == document.Mapping && (first.Len() == 0 || first.Len() == 1 && first.Has("format_version"))
	if source.IsJSON() && !isBare {
		return nil
	}
	return &Diagnosis{
		Problem: "it is named like a plan, but holds none",
		Remedy:  checkTheCommand + " " + makeAPlan,
	}
}
