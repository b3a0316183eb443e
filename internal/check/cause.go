package check

// The usual reasons why a file cannot be read, each with its cure.

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

type cause struct {
	at              document.Position
	problem, remedy string
	// wellFormed is true of a sound file that is merely not the one we need.
	wellFormed bool
}

const makeAPlan = "Give a plan as JSON: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`."

// lazily keeps patterns that only broken files need out of the start-up.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	wrapperLine    = lazily(`(?m)^(\[command\]|::debug::|::set-output )`)
	planText       = lazily(`(Terraform|OpenTofu) (will perform the following|used the selected providers)|No changes\..{0,20} Your infrastructure|Refreshing state\.\.\.|Plan:.{0,10} \d+ to add`)
	sourceBlock    = lazily(`(?m)^(resource|data|module|provider|variable|output|terraform|locals)( +"[^"\n]*")* *\{`)
	conflictMarker = lazily(`(?m)^<{7} `)
	templateMarker = lazily(`\{\{|\{%|\$\{|%\{`)
	ourKey         = lazily(`(?m)^[\s{]*"?nodeTerminationHandler"?\s*:|^[{\s]{0,3}"?kubeletConfig"?\s*:|kind"?:\s*["']?(InstanceGroup|Node|NodeList)\b`)
)

// ends returns the start and the end of a text, where the marks of a wrong kind of file are.
func ends(text []byte) []byte {
	const span = 256 << 10
	if len(text) <= 2*span {
		return text
	}
	return slices.Concat(text[:span], []byte("\n"), text[len(text)-span:])
}

func holds(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// namesOurKind reports whether a text that did not parse was probably meant for us.
func namesOurKind(text []byte) bool {
	return holds(text, "kops.k8s.io/v1", "kops/v1alpha2") && holds(text, "Cluster", "InstanceGroup") ||
		holds(text, "machine.sapcloud.io/v1") && holds(text, "Machine") ||
		holds(text, `"resource_changes"`, `"planned_values"`, "aws_eks_cluster", "google_container_", "currentMasterVersion", "/nodePools/") ||
		holds(text, ":eks:") && holds(text, ":cluster/") && holds(text, `"arn"`) ||
		isZip(text) && holds(text, "tfplan") ||
		ourKey().Match(ends(text))
}

func isZip(text []byte) bool { return bytes.HasPrefix(text, []byte("PK\x03\x04")) }

func causeOfError(source *document.Source, err *document.Error) cause {
	c := cause{at: err.Position, problem: err.Problem, remedy: "Correct the file at this place, or write it again with the tool that made it."}
	line := source.Line(err.Line)
	nearby := ends(slices.Concat(ends(source.Line(err.Line-1)), ends(line)))

	if terraform, found := causeFromTerraform(source.Text); found && err.Flag == "" {
		terraform.at = err.Position
		return terraform
	}
	switch {
	case err.Flag == limit.YAMLSizeFlag:
		c.remedy = "Give it as JSON (`-o json`), which takes far less memory, or split it, or raise --" + err.Flag + "."
	case err.Flag != "":
		c.remedy = "Split or simplify the file, or raise --" + err.Flag + "."
	case conflictMarker().Match(ends(source.Text)):
		c.problem, c.remedy = "it holds the markers of an unresolved merge conflict", "Resolve the conflict."
	case bytes.HasPrefix(line, []byte("```")):
		c.problem, c.remedy = "it holds the ``` fence of a Markdown code block", "Delete the fence lines."
	case bytes.HasPrefix(bytes.TrimSpace(source.Text), []byte("//")):
		c.at, c.problem, c.remedy = document.Position{Line: 1, Column: 1}, "it starts with a // comment, which neither JSON nor YAML allows", "Delete the comment."
	case holds(nearby, ":\u00a0"):
		c.problem, c.remedy = "a key is followed by a no-break space (U+00A0), as text pasted from a web page often is", "Replace it with a plain space."
	case err.Truncated:
		c.problem, c.remedy = "it is truncated: "+err.Problem, "Write it again, and check that the command finishes and that every quote and bracket is closed."
	case bytes.Contains(line[:len(line)-len(bytes.TrimLeft(line, " \t"))], []byte("\t")) && !source.IsJSON():
		c.problem, c.remedy = "it is indented with tabs, which YAML forbids", "Indent with spaces."
	case templateMarker().Match(nearby) && len(nearby) < 1<<10:
		c.problem = "it is an unrendered template, with {{…}} or ${…} where a value should be"
		c.remedy = "Render it first (`kops toolbox template`, `helm template`, `envsubst`) and check the result, or exclude it in .plumbline.yaml."
	}
	return c
}

// causeFromTerraform recognises what people give in place of `terraform show -json`.
func causeFromTerraform(text []byte) (cause, bool) {
	switch sample := ends(text); {
	case isZip(text):
		return cause{problem: "it is a binary Terraform plan, or another zip archive", remedy: "Convert it: `terraform show -json PLAN > plan.json`."}, true
	case wrapperLine().Match(sample) && holds(sample, "erraform", "tofu", "Tofu"):
		return cause{
			problem: "it holds the [command] and ::debug:: lines that GitHub's setup-terraform wraps round Terraform's output",
			remedy:  "Set `terraform_wrapper: false` on the setup-terraform step.",
		}, true
	case holds(sample, `"@level"`) && holds(sample, `"@module"`):
		return cause{problem: "it is the log stream of `terraform plan -json`, which does not hold the plan", remedy: makeAPlan}, true
	case planText().Match(sample):
		return cause{problem: "it is the text that `terraform plan` prints", remedy: makeAPlan}, true
	case sourceBlock().Match(sample):
		return cause{problem: "it is Terraform source, which Plumbline does not read", remedy: makeAPlan}, true
	default:
		return cause{}, false
	}
}

// causeOfWrongFile looks at a file that parses but holds nothing of ours. Almost any text is a YAML string.
func causeOfWrongFile(source *document.Source, documents []*document.Value) (cause, bool) {
	if len(documents) == 0 {
		return cause{problem: "it is empty", remedy: "Check that the command which wrote it succeeded.", wellFormed: true}, true
	}
	switch first := documents[0]; {
	case first.Has("terraform_version") && (first.Has("lineage") || first.Has("values") || first.Has("resources")):
		return cause{at: first.Position(), problem: "it is Terraform state, which Plumbline does not read", remedy: makeAPlan, wellFormed: true}, true
	case first.Get("resource").Has("aws_eks_cluster"), first.Get("resource").Has("google_container_cluster"), first.Get("resource").Has("google_container_node_pool"):
		return cause{at: first.Position(), problem: "it is Terraform source, which Plumbline does not read", remedy: makeAPlan, wellFormed: true}, true
	case first.Has("@level"), first.Kind() == document.String, !source.IsJSON() && planText().Match(ends(source.Text)) && first.Has("Plan"):
		c, found := causeFromTerraform(source.Text)
		c.at = first.Position()
		return c, found
	default:
		return cause{}, false
	}
}

// causeOfCutList notices a truncated `kubectl get -o yaml`. That is still valid YAML, but lacks its
// `kind: List`, which comes last; taken for complete, it would make every absent Node a missing one.
func causeOfCutList(doc *document.Value) (cause, bool) {
	if !doc.Has("items") || !doc.Has("apiVersion") || doc.Has("kind") || kubernetesKind(doc.Get("items").Index(0), nil) == notOurs {
		return cause{}, false
	}
	return cause{
		at:      doc.Get("items").Position(),
		problem: "it is truncated: it has items, but not the `kind: List` that kubectl prints after them",
		remedy:  "Write it again, and check that the command finishes.",
	}, true
}
