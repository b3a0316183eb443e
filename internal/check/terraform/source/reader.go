// Package source joins Terraform's source with its variable files, state and plans, and offers the instances of its
// resources to the readers of EKS and GKE. It reports what they could not judge.
package source

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Provider is what a reader of one provider's resources tells this package.
type Provider struct {
	Tool *release.Tool
	// LastOfMajors are the last releases of the major versions that have ended.
	LastOfMajors []release.Version
	Module       PublicModule
	// StoredTypes are those of the resources that are read from state, beside the judged ones.
	StoredTypes []string
	// Resource returns what is known of an instance of one of those; nil if nothing ever is.
	Resource func(*Environment, syntax.Address) cty.Value
}

// NewReader returns the reader of source, variable files and state. It must come before the providers' own readers.
func NewReader(providers ...*Provider) reader.Reader {
	return reader.Reader{
		ReadFile: readFile, RecogniseByKeys: recogniseState, IsMarked: isMarked,
		Load: func(in *reader.Inputs, out *reader.Results) []*reader.Task {
			in.TerraformSource = load(in, out, providers)
			return nil
		},
		Finish: func(in *reader.Inputs, out *reader.Results) func(*reader.Results) { return Of(in).finish(in, out) },
	}
}

// Of returns what the reader has loaded.
func Of(in *reader.Inputs) *Repository { return in.TerraformSource.(*Repository) }

// The contents of files.
type (
	// downloadedText is parsed only if a call leads to it.
	downloadedText []byte
	variableFile   hclsyntax.Attributes
	manifestText   []byte
)

func isOff(f *input.File) bool { return f.Terraform.GetMode() == pb.TerraformMode_TERRAFORM_MODE_OFF }

func isSource(f *input.File) bool {
	_, isParsed := f.Content.(*syntax.File)
	return isParsed || !f.IsGivenAsVariables && tfname.IsSource(f.Path()) && (!f.Discovered || !tfname.IsHidden(f.Path()))
}

func isVariables(f *input.File) bool { return f.IsGivenAsVariables || tfname.IsVariables(f.Path()) }

var (
	nativeStart = regexp.MustCompile(`\A(\s|(#|//).*|/\*(?s:.*?)\*/)*` +
		`((resource|data|module|provider|variable|output)( +("[^"\n]*"|[\w-]+)){1,2}|terraform|locals|moved|import|removed) *\{`)
	jsonResources = regexp.MustCompile(`"resource"\s*:\s*\[?\s*\{`)
)

// looksLikeSource tells source that has another name, as on standard input.
func looksLikeSource(text []byte) bool {
	if startsAsJSON(text) {
		return len(text) <= syntax.LargestFile && diagnose.Mentions(text, `"resource"`) && diagnose.Mentions(text, terraform.JudgedTypes...) &&
			!diagnose.Mentions(text, `"format_version"`, `"apiVersion"`, `"@level"`, `"lineage"`) && jsonResources.Match(text)
	}
	const head = 16 << 10
	return diagnose.Mentions(text[:min(len(text), head)], "{") && nativeStart.Match(text[:min(len(text), head)])
}

func startsAsJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

var turnedOff = &diagnose.Diagnosis{
	Problem: "it is Terraform source, a variable file or state, and the Terraform mode is off",
	Remedy:  "Choose another mode, or give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`.",
}

func readFile(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	isManifest := tfname.IsManifest(f.Path())
	switch {
	case !isManifest && !isVariables(f) && !tfname.IsSource(f.Path()) && (f.Discovered || !looksLikeSource(text)):
		return nil
	case isOff(f) && f.Discovered:
		return &input.FileResult{Detail: turnedOff.Problem}
	case isOff(f):
		return &input.FileResult{Diagnosis: turnedOff}
	case isManifest:
		return &input.FileResult{Content: manifestText(text), Detail: "the list of a root's downloaded modules"}
	case isVariables(f):
		return parse(f, text, quota, parseVariables)
	case f.Discovered && tfname.IsHidden(f.Path()):
		return &input.FileResult{Detail: "a hidden file, which Terraform does not read"}
	case f.Discovered && tfname.IsDownloaded(f.Path()):
		return &input.FileResult{Content: downloadedText(text), Detail: "downloaded Terraform source that was not needed"}
	default:
		return parse(f, text, quota, parseSource)
	}
}

type parser func(f *input.File, text []byte, isJSON bool) (content any, values int, err *syntax.Error)

func parseSource(f *input.File, text []byte, isJSON bool) (any, int, *syntax.Error) {
	file, err := syntax.ParseSource(f.Name, text, isJSON, terraform.JudgedTypes)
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

// parse holds a value for each byte while it runs, since each may be a token, and afterwards those that it keeps.
func parse(f *input.File, text []byte, quota *limit.Quota, read parser) *input.FileResult {
	tokens := min(len(text), syntax.LargestFile)
	if err := quota.Take(tokens); err != nil {
		return &input.FileResult{Diagnosis: terraform.TooManyValues}
	}
	content, kept, err := read(f, text, strings.HasSuffix(f.Name, ".json") || startsAsJSON(text) && !tfname.IsSource(f.Path()))
	if err != nil {
		quota.Give(tokens)
		return &input.FileResult{Diagnosis: explain(err, text)}
	}
	quota.Give(tokens - min(kept, tokens))
	return &input.FileResult{Content: content}
}

func explain(err *syntax.Error, text []byte) *diagnose.Diagnosis {
	at := document.Position{Line: err.At.Start.Line, Column: err.At.Start.Column}
	if err.IsLimit {
		return &diagnose.Diagnosis{At: at, Problem: err.Problem, Remedy: "Split or simplify the file, or check a plan in its place."}
	}
	return diagnose.HCLError(text, at, err.Problem)
}

func isMarked(f *input.File, _ []byte) bool { return tfname.IsState(f.Path()) }
