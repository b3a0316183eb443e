package diagnose

// The text that `terraform plan` prints. It hides what is unchanged, so it never passes. Some of its lines
// still prove a fault.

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
	planWords  = regexp.MustCompile(`(Terraform|OpenTofu) (will perform the following|used the selected providers)` +
		`|No changes\..{0,20} Your infrastructure|Refreshing state\.\.\.` +
		`|Plan:.{0,10} \d+ to add|[~+-] +resource "\w+" "`)
	// planHeading catches a resource's address, and the words that follow if it is updated in place.
	planHeading = regexp.MustCompile(
		`# (\S.*?) (?:(?:will|must) be|has (?:been|changed|moved)|is tainted)( updated in-place)?`)
	// removedBlock catches the minus sign and the block's name.
	removedBlock = regexp.MustCompile(`(?m)(?:^|\s)(-) +(compute_config|storage_config|kubelet_config) \{`)
)

var planHeadings = []string{" will be updated in-place", " must be replaced\n", " will be destroyed\n"}

// rulesByBlock names the rule that a removed block points to.
var rulesByBlock = map[string]string{
	"compute_config": "eks/provider-incomplete-request",
	"storage_config": "eks/provider-incomplete-request",
	"kubelet_config": "kubelet/permadiff",
}

// planText explains the text of a plan; nil for any other.
func planText(text []byte) *Diagnosis {
	sample := colourCode.ReplaceAll(Ends(text), nil)
	if !planWords.Match(sample) && !removedBlock.Match(sample) && !Mentions(sample, planHeadings...) {
		return nil
	}
	removals, headless := findRemovals(text)
	remedy := makeAPlan
	if headless != "" {
		remedy += " Without the heading above them, these lines may be a destroy's. " +
			"If it says \"will be updated in-place\", see `plumbline explain " + rulesByBlock[headless] + "`."
	}
	return &Diagnosis{
		Problem:      "it is the text that `terraform plan` prints, which hides what is unchanged",
		Remedy:       remedy,
		Removals:     removals,
		Destructions: findDestructions(text),
	}
}

// findRemovals also names the last block that is removed before any heading, as in an excerpt.
func findRemovals(text []byte) (removals []Removal, headless string) {
	var updated string // the address in the last heading, if that resource is updated in place
	hasHeading := false
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !Mentions(line, "# ", "_config") {
			continue
		}
		line = colourCode.ReplaceAll(line, nil)
		if heading := planHeading.FindSubmatch(line); heading != nil {
			hasHeading = true
			updated = ""
			if len(heading[2]) > 0 && len(heading[1]) <= longestAddress {
				updated = string(heading[1])
			}
			continue
		}
		removed := removedBlock.FindSubmatchIndex(line)
		if removed == nil {
			continue
		}
		block := string(line[removed[4]:removed[5]])
		if updated != "" {
			at := document.Position{Line: number, Column: removed[2] + 1}
			removals = append(removals, Removal{Address: updated, Block: block, At: at})
		} else if !hasHeading {
			headless = block
		}
	}
	return removals, headless
}
