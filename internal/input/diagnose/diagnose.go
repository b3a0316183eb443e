// Package diagnose knows the usual reasons why a file cannot be read, each with its cure.
package diagnose

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Diagnosis says why a file was not read.
type Diagnosis struct {
	At document.Position
	// Problem is a clause about the file, as in "it is empty". Remedy is whole sentences.
	Problem, Remedy string
	// WellFormed is true of a sound file that is merely not the one we need.
	WellFormed bool
	// IsOpenFailure is true if the caller could not open the file.
	IsOpenFailure bool
	// Removals are what the file shows to be removed, if it is the text of a plan.
	Removals []Removal
	// Destructions are the resources that such a text destroys or replaces.
	Destructions []Destruction
}

const checkTheCommand = "Check that the command which wrote it succeeded."

var firstLine = document.Position{Line: 1, Column: 1}

// at returns a copy of the diagnosis that stands at a position; nil if d is.
func (d *Diagnosis) at(position document.Position) *Diagnosis {
	if d == nil {
		return nil
	}
	placed := *d
	placed.At = position
	return &placed
}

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

// WrongFile explains a file that parses but holds nothing of ours; nil if it is simply another tool's.
func WrongFile(name string, source *document.Source, documents []*document.Value) *Diagnosis {
	if IsFailedNodeList(name, source.Text) {
		return failedNodeList.at(firstLine)
	}
	if len(documents) == 0 {
		return &Diagnosis{Problem: "it is empty", Remedy: checkTheCommand, WellFormed: !IsNamedLikePlan(name)}
	}
	first := documents[0]
	found := cmp.Or(standIn(source.Text), terraformDocument(source, first), shellPrompt(source.Text))
	if found == nil && IsNamedLikePlan(name) {
		found = failedShow(source, first)
	}
	if found == nil && isFailedPull(name, source.Text) {
		found = failedPull
	}
	return found.at(first.Position())
}

// Garbled explains a file of ours that parses, but as something else.
func Garbled(doc *document.Value) *Diagnosis {
	return &Diagnosis{
		At: doc.Position(),
		Problem: "it names what Plumbline judges, but not in its place: " +
			"something may stand before it, or a key may be damaged",
		Remedy: "Write only the tool's own output to the file.",
	}
}
