package diagnose

import (
	"bytes"
	"regexp"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Destruction is a resource that the text of a plan destroys, perhaps to make another in its place.
type Destruction struct {
	Address string
	At      document.Position
	// IsReplaced is true if another is made, and CreatesFirst if that happens before this one is destroyed.
	IsReplaced, CreatesFirst bool
	// Reason is as a plan's action_reason.
	Reason string
	// Causes are the names of the arguments and blocks that force the replacement.
	Causes []string
}

var (
	// destructionHeading catches the address, and the words that say what happens.
	destructionHeading = regexp.MustCompile(`# (\S.*?) (will be destroyed|must be replaced|` +
		`is tainted, so must be replaced|will be replaced, as requested|will be replaced due to changes)`)
	// forcingLine catches the name of an argument or a block.
	forcingLine = regexp.MustCompile(`[~+-] +([a-z]\w*) +[={].*# forces replacement`)
)

var reasonsByHeading = map[string]string{
	"is tainted, so must be replaced": "replace_because_tainted",
	"will be replaced, as requested":  "replace_by_request",
	"will be replaced due to changes": "replace_by_triggers",
}

func findDestructions(text []byte) []Destruction {
	const mostCauses = 100
	var found []Destruction
	var current *Destruction
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !Mentions(line, "# ", "+/-", " resource ") {
			continue
		}
		line = colourCode.ReplaceAll(line, nil)
		heading := destructionHeading.FindSubmatchIndex(line)
		forcing := forcingLine.FindSubmatch(line)
		switch {
		case heading != nil && heading[3]-heading[2] <= longestAddress:
			words := string(line[heading[4]:heading[5]])
			found = append(found, Destruction{
				Address:    string(line[heading[2]:heading[3]]),
				At:         document.Position{Line: number, Column: heading[0] + 1},
				IsReplaced: words != "will be destroyed",
				Reason:     reasonsByHeading[words],
			})
			current = &found[len(found)-1]
		case planHeading.Match(line):
			current = nil
		case current == nil:
		case Mentions(line, "+/- resource"):
			current.CreatesFirst = true
		case forcing != nil && len(current.Causes) < mostCauses:
			current.Causes = append(current.Causes, string(forcing[1]))
		}
	}
	return found
}
