package diagnose

// The text that `terraform plan` prints. It hides what is unchanged, so it never passes, but some of its lines are proof.

import (
	"bytes"
	"regexp"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Removal is a block that the text of a plan removes from a resource which it updates in place.
type Removal struct {
	Address, Block string
	At             document.Position
}

// longestAddress is checked after a match, since a counted repetition takes milliseconds to compile at every start.
const longestAddress = 500

var (
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	planWords  = regexp.MustCompile(`(Terraform|OpenTofu) (will perform the following|used the selected providers)|No changes\..{0,20} ` +
		`Your infrastructure|Refreshing state\.\.\.|Plan:.{0,10} \d+ to add|[~+-] +resource "\w+" "`)
	planHeading  = regexp.MustCompile(`# (\S.*?) ((will|must) be|has (been|changed|moved)|is tainted)( updated in-place)?`)
	removedBlock = regexp.MustCompile(`(?m)(?:^|\s)(-) +(compute_config|storage_config|kubelet_config) \{`)
)

// rulesByBlock names the rule that a removed block points to.
var rulesByBlock = map[string]string{
	"compute_config": "eks/provider-incomplete-request", "storage_config": "eks/provider-incomplete-request",
	"kubelet_config": "kubelet/permadiff",
}

// planText returns nil for any other text.
func planText(text []byte) *Diagnosis {
	if sample := colourCode.ReplaceAll(Ends(text), nil); !planWords.Match(sample) && !removedBlock.Match(sample) &&
		!Mentions(sample, " will be updated in-place") {
		return nil
	}
	d := &Diagnosis{Problem: "it is the text that `terraform plan` prints, which hides what is unchanged", Remedy: makeAPlan}
	var updated string // the address under whose heading a line stands, if that is updated in place
	var underHeading bool
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !Mentions(line, "# ", "_config") {
			continue
		}
		line = colourCode.ReplaceAll(line, nil)
		heading, removed := planHeading.FindSubmatch(line), removedBlock.FindSubmatchIndex(line)
		switch {
		case heading != nil:
			updated, underHeading = "", true
			if len(heading[5]) > 0 && len(heading[1]) <= longestAddress {
				updated = string(heading[1])
			}
		case removed == nil:
		case updated != "":
			at := document.Position{Line: number, Column: removed[2] + 1}
			d.Removals = append(d.Removals, Removal{updated, string(line[removed[4]:removed[5]]), at})
		case !underHeading:
			d.Remedy = makeAPlan + " Without the heading above them, these lines may be a destroy's. If it says \"will be updated in-place\", " +
				"see `plumbline explain " + rulesByBlock[string(line[removed[4]:removed[5]])] + "`."
		}
	}
	return d
}
