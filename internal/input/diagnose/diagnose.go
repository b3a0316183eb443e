// Package diagnose knows the usual reasons why a file cannot be read, each with its cure.
package diagnose

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// Diagnosis says why a file was not read.
type Diagnosis struct {
	At              document.Position
	Problem, Remedy string
	// WellFormed is true of a sound file that is merely not the one we need.
	WellFormed bool
	// IsOpenFailure is true if the caller could not open the file.
	IsOpenFailure bool
	// Removals are what the file shows to be removed, if it is the text of a plan.
	Removals []Removal
}

var (
	conflictMarker = regexp.MustCompile(`(?m)^<{7} `)
	templateMarker = regexp.MustCompile(`\{\{|\{%|\$\{|%\{`)
)

// Ends returns the start and the end of a text, where the marks of a wrong kind of file are.
func Ends(text []byte) []byte {
	const span = 256 << 10
	if len(text) <= 2*span {
		return text
	}
	return slices.Concat(text[:span], []byte("\n"), text[len(text)-span:])
}

// Mentions reports whether a text holds any of the words.
func Mentions(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// SyntaxError explains a file that does not parse.
func SyntaxError(source *document.Source, err *document.Error) *Diagnosis {
	c := &Diagnosis{
		At: err.Position, Problem: err.Problem, Remedy: "Correct the file at this place, or write it again with the tool that made it.",
	}
	line := source.Line(err.Line)
	nearby := Ends(slices.Concat(Ends(source.Line(err.Line-1)), Ends(line)))

	if terraform := terraformOutput(source.Text); terraform != nil && err.Flag == "" {
		terraform.At = err.Position
		if wrapperLine.Match(Ends(source.Line(1))) || startsWithPrompt(source.Text) {
			terraform.At = document.Position{Line: 1, Column: 1}
		}
		return terraform
	}
	switch {
	case err.Flag == limit.YAMLSizeFlag:
		c.Remedy = "Give it as JSON (`-o json`), which takes far less memory, or split it, or raise --" + err.Flag + "."
	case err.Flag != "":
		c.Remedy = "Split or simplify the file, or raise --" + err.Flag + "."
	case err.NotUTF8, bytes.IndexByte(line, 0) >= 0, !utf8.Valid(line):
		c.Problem, c.Remedy = "it is neither UTF-8 nor UTF-16 with a byte order mark", "Save it as UTF-8."
	case conflictMarker.Match(Ends(source.Text)):
		c.Problem, c.Remedy = "it holds the markers of an unresolved merge conflict", "Resolve the conflict."
	case bytes.HasPrefix(line, []byte("```")):
		c.Problem, c.Remedy = "it holds the ``` fence of a Markdown code block", "Delete the fence lines."
	case bytes.HasPrefix(bytes.TrimSpace(source.Text), []byte("//")):
		c.At, c.Problem, c.Remedy = document.Position{Line: 1, Column: 1}, "it starts with a // comment, which neither JSON nor YAML allows",
			"Delete the comment."
	case Mentions(nearby, ":\u00a0"):
		c.Problem, c.Remedy = "a key is followed by a no-break space (U+00A0), as text pasted from a web page often is",
			"Replace it with a plain space."
	case err.Truncated:
		c.Problem, c.Remedy = "it is truncated: "+err.Problem,
			"Write it again, and check that the command finishes and that every quote and bracket is closed."
	case bytes.Contains(line[:len(line)-len(bytes.TrimLeft(line, " \t"))], []byte("\t")) && !source.IsJSON():
		c.Problem, c.Remedy = "it is indented with tabs, which YAML forbids", "Indent with spaces."
	case templateMarker.Match(nearby) && len(nearby) < 1<<10:
		c.Problem = "it is an unrendered template, with {{…}} or ${…} where a value should be"
		c.Remedy = "Render it first (`kops toolbox template`, `helm template`, `envsubst`) and check the result, " +
			"or exclude it in .plumbline.yaml."
	}
	return c
}

// HCLError explains a file of Terraform's that does not parse.
func HCLError(text []byte, at document.Position, problem string) *Diagnosis {
	d := &Diagnosis{At: at, Problem: problem, Remedy: "Correct the file at this place; `terraform validate` says more."}
	switch pasted := cmp.Or(planText(text), shellPrompt(text)); {
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		d.Problem, d.Remedy = "it is neither UTF-8 nor UTF-16 with a byte order mark", "Save it as UTF-8."
	case conflictMarker.Match(text):
		d.Problem, d.Remedy = "it holds the markers of an unresolved merge conflict", "Resolve the conflict."
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		d.Problem, d.Remedy = "it holds the ``` fence of a Markdown code block", "Delete the fence lines."
	case pasted != nil:
		pasted.At = at
		return pasted
	}
	return d
}

// WrongFile explains a file that parses but holds nothing of ours; nil if it is simply another tool's.
func WrongFile(name string, source *document.Source, documents []*document.Value) *Diagnosis {
	if len(documents) == 0 {
		return &Diagnosis{Problem: "it is empty", Remedy: "Check that the command which wrote it succeeded.", WellFormed: !IsNamedLikePlan(name)}
	}
	found := terraformDocument(source, documents[0])
	if found == nil {
		found = shellPrompt(source.Text)
	}
	if found == nil && IsNamedLikePlan(name) {
		found = failedShow(source, documents[0])
	}
	if found != nil {
		found.At = documents[0].Position()
	}
	return found
}

// CutList explains a truncated `kubectl get -o yaml`. That is still valid YAML, but lacks its
// `kind: List`, which comes last; taken for complete, it would make every absent Node a missing one.
func CutList(items *document.Value) *Diagnosis {
	return &Diagnosis{
		At:      items.Position(),
		Problem: "it is truncated: it has items, but not the `kind: List` that kubectl prints after them",
		Remedy:  "Write it again, and check that the command finishes.",
	}
}

// Garbled explains a file of ours that parses, but as something else.
func Garbled(doc *document.Value) *Diagnosis {
	return &Diagnosis{
		At:      doc.Position(),
		Problem: "it names what Plumbline judges, but not in its place: something may stand before it, or a key may be damaged",
		Remedy:  "Write only the tool's own output to the file.",
	}
}
