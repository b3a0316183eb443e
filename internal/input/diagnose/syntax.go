package diagnose

// Why a file does not parse.

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

var (
	conflictMarker = regexp.MustCompile(`(?m)^<{7} `)
	templateMarker = regexp.MustCompile(`\{\{|\{%|\$\{|%\{`)
	// templateLine is a line with the mark of a template before any comment. It also knows the marks of ERB and Mako.
	templateLine = regexp.MustCompile(`(?m)^[^#\n]*(\{\{|\{%|\$\{|%\{|<%)`)
)

// IsTemplate reports whether a manifest is yet to be rendered. What an API server has printed never is, whatever its
// values hold.
func IsTemplate(text []byte) bool {
	return !Mentions(text, "resourceVersion") && templateLine.Match(Ends(text))
}

// The causes that are worded the same for every file.
var (
	wrongEncoding = &Diagnosis{
		Problem: "it is neither UTF-8 nor UTF-16 with a byte order mark",
		Remedy:  "Save it as UTF-8.",
	}
	mergeConflict = &Diagnosis{
		Problem: "it holds the markers of an unresolved merge conflict",
		Remedy:  "Resolve the conflict.",
	}
	markdownFence = &Diagnosis{
		Problem: "it holds the ``` fence of a Markdown code block",
		Remedy:  "Delete the fence lines.",
	}
	slashComment = &Diagnosis{
		Problem: "it starts with a // comment, which neither JSON nor YAML allows",
		Remedy:  "Delete the comment.",
	}
	noBreakSpace = &Diagnosis{
		Problem: "a key is followed by a no-break space (U+00A0), as text pasted from a web page often is",
		Remedy:  "Replace it with a plain space.",
	}
	tabIndentation = &Diagnosis{
		Problem: "it is indented with tabs, which YAML forbids",
		Remedy:  "Indent with spaces.",
	}
	carriageReturns = &Diagnosis{
		Problem: "its lines end in a carriage return (CR) alone, which Terraform does not take for the end of a line",
		Remedy:  "Save it with LF or CRLF line ends.",
	}
	unrenderedTemplate = &Diagnosis{
		Problem: "it is an unrendered template, with {{…}} or ${…} where a value should be",
		Remedy: "Render it first (`kops toolbox template`, `helm template`, `envsubst`) and check the result, " +
			"or exclude it in .plumbline.yaml.",
	}
)

// SyntaxError explains a YAML or JSON file that does not parse.
func SyntaxError(source *document.Source, err *document.Error) *Diagnosis {
	if err.Flag != "" {
		return pastLimit(err)
	}
	if found := standIn(source.Text); found != nil {
		return found.at(firstLine)
	}
	if output := terraformOutput(source.Text); output != nil {
		if wrapperLine.Match(Ends(source.Line(1))) || startsWithPrompt(source.Text) {
			return output.at(firstLine)
		}
		return output.at(err.Position)
	}
	line := source.Line(err.Line)
	indentation := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	nearby := Ends(slices.Concat(Ends(source.Line(err.Line-1)), Ends(line)))
	switch {
	case err.NotUTF8, !isText(line):
		return wrongEncoding.at(err.Position)
	case terraformError.Match(source.Text):
		return errorText.at(firstLine)
	case conflictMarker.Match(Ends(source.Text)):
		return mergeConflict.at(err.Position)
	case bytes.HasPrefix(line, []byte("```")):
		return markdownFence.at(err.Position)
	case startsWith(source.Text, "//"):
		return slashComment.at(firstLine)
	case Mentions(nearby, ":\u00a0"):
		return noBreakSpace.at(err.Position)
	case err.Truncated:
		return &Diagnosis{
			At:      err.Position,
			Problem: "it is truncated: " + err.Problem,
			Remedy:  "Write it again, and check that the command finishes and that every quote and bracket is closed.",
		}
	case Mentions(indentation, "\t") && !source.IsJSON():
		return tabIndentation.at(err.Position)
	case len(nearby) < 1<<10 && templateMarker.Match(nearby):
		return unrenderedTemplate.at(err.Position)
	default:
		return &Diagnosis{
			At:      err.Position,
			Problem: err.Problem,
			Remedy:  "Correct the file at this place, or write it again with the tool that made it.",
		}
	}
}

// pastLimit explains a file that is larger or deeper than a flag allows.
func pastLimit(err *document.Error) *Diagnosis {
	remedy := "Split or simplify the file"
	if err.Flag == limit.YAMLSizeFlag {
		remedy = "Give it as JSON (`-o json`), which takes far less memory, or split it"
	}
	return &Diagnosis{At: err.Position, Problem: err.Problem, Remedy: remedy + ", or raise --" + err.Flag + "."}
}

// HCLError explains a file of Terraform's that does not parse.
func HCLError(text []byte, at document.Position, problem string) *Diagnosis {
	if encrypted := Encrypted(text); encrypted != nil {
		return encrypted
	}
	switch {
	case !isText(text):
		return wrongEncoding.at(at)
	case conflictMarker.Match(text):
		return mergeConflict.at(at)
	case startsWith(text, "```"):
		return markdownFence.at(at)
	case isLFSPointer(text):
		return lfsPointer.at(firstLine)
	case Mentions(text, "\r") && !Mentions(bytes.TrimSpace(text), "\n"):
		return carriageReturns.at(at)
	}
	other := &Diagnosis{Problem: problem, Remedy: "Correct the file at this place; `terraform validate` says more."}
	return cmp.Or(planText(text), shellPrompt(text), other).at(at)
}

func isText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

// startsWith overlooks white space before the prefix.
func startsWith(text []byte, prefix string) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte(prefix))
}
