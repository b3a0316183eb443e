package terraform

// Telling Terraform's files from others, and parsing those that are written in HCL.

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// The contents of files, beside *syntax.File for source and lockFile.
type (
	// downloadedText is source that is parsed only if a call leads to it.
	downloadedText []byte
	variableFile   hclsyntax.Attributes
	manifestText   []byte
	// selectedWorkspace is the name that `terraform workspace select` was last given.
	selectedWorkspace string
)

// Untouched is the reason why the files of a root that has not changed are skipped.
const Untouched = "a file of a Terraform root that the change does not touch"

const downloadedNotNeeded = "downloaded Terraform source that was not needed"

var (
	turnedOff = &diagnose.Diagnosis{
		Problem: "it is Terraform source, a variable file or state, and the Terraform mode is off",
		Remedy: "Choose another mode, or give a plan: " +
			"`terraform plan -out=tfplan && terraform show -json tfplan > plan.json`.",
	}
	emptyVariables = &diagnose.Diagnosis{
		Problem: "it is an empty variable file, as a command that failed to write it would leave",
		Remedy:  "Write it again. If it is meant to set nothing, delete it, or put a comment in it.",
	}
	tooManyValues = &diagnose.Diagnosis{
		Problem: "it takes more memory than is left for this call",
		Remedy:  "Send fewer files at a time, or raise --" + limit.MemoryBudgetFlag + ".",
	}
)

// ReadFile reads source, a variable file, a lock file, or what Terraform notes in its data folder.
// It returns nil for other files.
func ReadFile(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	isManifest := tfname.IsManifest(f.Path())
	isWorkspace := tfname.IsSelectedWorkspace(f.Path())
	isTerragrunts := tfname.IsUnit(f.Path()) ||
		tfname.IsTerragrunt(f.Path()) && (f.Discovered || !onlyInSource.Match(text))
	isNamedAsOurs := isManifest || isWorkspace || isTerragrunts || isVariables(f) || tfname.IsSource(f.Path())
	switch {
	case isUntouched(f):
		return &input.FileResult{Detail: Untouched}
	case isLockFile(f.Name, text):
		return readLockFile(f, text, quota)
	case !isNamedAsOurs && (f.Discovered || !looksLikeSource(text)):
		return nil
	case isOff(f) && f.Discovered:
		return &input.FileResult{Detail: turnedOff.Problem}
	case isOff(f):
		return &input.FileResult{Diagnosis: turnedOff}
	case isManifest:
		return &input.FileResult{Content: manifestText(text), Detail: "the list of a root's downloaded modules"}
	case isWorkspace:
		name := selectedWorkspace(bytes.TrimSpace(text))
		return &input.FileResult{Content: name, Detail: "the name of a root's selected workspace"}
	case isVariables(f):
		return readVariables(f, text, quota)
	case tfname.IsUnit(f.Path()):
		return &input.FileResult{Content: terragruntText{}, Detail: "a terragrunt.hcl with no module, which no unit includes"}
	case isTerragrunts:
		return &input.FileResult{Content: terragruntText{}, Detail: terragruntNotNeeded}
	case f.Discovered && tfname.IsHidden(f.Path()):
		return &input.FileResult{Detail: "a hidden file, which Terraform does not read"}
	case f.Discovered && tfname.IsDownloaded(f.Path()):
		return &input.FileResult{Content: downloadedText(text), Detail: downloadedNotNeeded}
	default:
		return parse(f, text, quota, parseSource)
	}
}

func readVariables(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	if len(bytes.TrimSpace(text)) == 0 {
		return &input.FileResult{Diagnosis: emptyVariables}
	}
	// What SOPS writes is valid JSON, so the parser would take its ciphertext for values.
	if encrypted := diagnose.Encrypted(text); encrypted != nil {
		return &input.FileResult{Diagnosis: encrypted}
	}
	return parse(f, text, quota, parseVariables)
}

// Recognise tells a plan and state by their keys, and names the subject. The kind is empty for any other object.
func Recognise(o *input.Object) (kind input.Kind, subject string) {
	switch {
	case isPlan(o):
		return PlanKind, "plan"
	case isState(o):
		return StateKind, "state"
	default:
		return "", ""
	}
}

// IsMarked reports whether a file that could not be read was probably meant to be a plan or state.
func IsMarked(f *input.File, text []byte) bool {
	return isMarkedAsState(f, text) || isMarkedAsPlan(f, text)
}

// DescribeFile says what kind of file a root's file is.
func DescribeFile(f *input.File) string {
	switch {
	case isVariables(f):
		return "Terraform variables"
	case isSource(f):
		return "Terraform source"
	case isTerragrunt(f):
		return "Terragrunt configuration"
	case f.Content == readBySource{}:
		return "a file that Terraform source reads"
	default:
		return string(StateKind)
	}
}

func isOff(f *input.File) bool { return f.Terraform.GetMode() == pb.TerraformMode_TERRAFORM_MODE_OFF }

// isUntouched reports whether a file is left unread, because the change can't bear on its root.
func isUntouched(f *input.File) bool { return f.IsInUntouchedRoot && tfname.IsTerraforms(f.Path()) }

func isNamed(f *input.File) bool { return !f.Discovered }

func hasFault(f *input.File) bool { return f.Fault != nil }

func isVariables(f *input.File) bool { return f.IsGivenAsVariables || tfname.IsVariables(f.Path()) }

func isSource(f *input.File) bool {
	_, isParsed := f.Content.(*syntax.File)
	isPassedOver := f.Discovered && tfname.IsHidden(f.Path())
	return isParsed || tfname.IsSource(f.Path()) && !f.IsGivenAsVariables && !isPassedOver
}

var (
	nativeStart = regexp.MustCompile(`\A(\s|(#|//).*|/\*(?s:.*?)\*/)*` +
		`((resource|data|module|provider|variable|output)( +("[^"\n]*"|[\w-]+)){1,2}|` +
		`terraform|locals|moved|import|removed) *\{`)
	onlyInSource  = regexp.MustCompile(`(?m)^(resource|module)[ \t]+["\w]`)
	jsonResources = regexp.MustCompile(`"resource"\s*:\s*\[?\s*\{`)
)

// looksLikeSource tells source that has another name, as on standard input.
func looksLikeSource(text []byte) bool {
	if !startsAsJSON(text) {
		start := text[:min(len(text), 16<<10)]
		return diagnose.Mentions(start, "{") && nativeStart.Match(start)
	}
	return len(text) <= syntax.LargestFile &&
		diagnose.Mentions(text, `"resource"`) &&
		diagnose.Mentions(text, JudgedTypes...) &&
		!diagnose.Mentions(text, `"format_version"`, `"apiVersion"`, `"@level"`, `"lineage"`) &&
		jsonResources.Match(text)
}

func startsAsJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// parser returns a file's content, and about how many values that keeps in memory.
type parser func(f *input.File, text []byte, isJSON bool) (content any, values int, err *syntax.Error)

func parseSource(f *input.File, text []byte, isJSON bool) (any, int, *syntax.Error) {
	var file *syntax.File
	var err *syntax.Error
	if f.IsCompared { // a change to any resource may give a cluster a new value
		file, err = syntax.ParseWholeSource(f.Name, text, isJSON)
	} else {
		file, err = syntax.ParseSource(f.Name, text, isJSON, writtenTypes)
	}
	if err != nil {
		return nil, 0, err
	}
	file.IsOverride = tfname.IsOverride(f.Path())
	return file, file.Size(), nil
}

func parseVariables(f *input.File, text []byte, isJSON bool) (any, int, *syntax.Error) {
	assignments, err := syntax.ParseVariables(f.Name, text, isJSON)
	return variableFile(assignments), len(text) / 4, err
}

// parse runs a parser within the call's quota. It holds a value for each byte meanwhile, since each may be a token,
// and afterwards those that the content keeps.
func parse(f *input.File, text []byte, quota *limit.Quota, read parser) *input.FileResult {
	tokens := min(len(text), syntax.LargestFile)
	if err := quota.Take(tokens); err != nil {
		return &input.FileResult{Diagnosis: tooManyValues}
	}
	isJSON := strings.HasSuffix(f.Name, ".json") || startsAsJSON(text) && !tfname.IsSource(f.Path())
	content, kept, err := read(f, text, isJSON)
	quota.Give(tokens - min(kept, tokens))
	if err != nil {
		return &input.FileResult{Diagnosis: explain(err, text)}
	}
	return &input.FileResult{Content: content}
}

func explain(err *syntax.Error, text []byte) *diagnose.Diagnosis {
	at := document.Position{Line: err.At.Start.Line, Column: err.At.Start.Column}
	if !err.IsLimit {
		return diagnose.HCLError(text, at, err.Problem)
	}
	const remedy = "Split or simplify the file, or check a plan in its place."
	return &diagnose.Diagnosis{At: at, Problem: err.Problem, Remedy: remedy}
}
