package report

// What --fix did, or would do.

import (
	"fmt"
	"slices"
	"strings"
)

// FixLines says what became of each file that had fixes. It never shows a line of one.
func (r *Report) FixLines() []string {
	var fixed, left []string
	count := 0
	for _, outcome := range r.Fixed {
		if outcome.Err != nil {
			left = append(left, fmt.Sprintf("  - %s: %v", outcome.File, outcome.Err))
			continue
		}
		var descriptions []string
		for _, f := range outcome.Fixed {
			descriptions = append(descriptions, strings.Split(f.GetFix().GetDescription(), ". ")...)
		}
		slices.Sort(descriptions)
		count += len(outcome.Fixed)
		fixed = append(fixed, fmt.Sprintf("  - %s: %s", outcome.File, strings.Join(slices.Compact(descriptions), "; ")))
	}
	if len(fixed) > 0 {
		fixed = slices.Insert(fixed, 0, "Fixed "+plural(count, "finding")+" in "+plural(len(fixed), "file"))
	}
	if len(left) > 0 {
		left = slices.Insert(left, 0, "Could not fix "+plural(len(left), "file"))
	}
	return append(fixed, left...)
}

func (p *textPrinter) fixes() {
	for _, line := range p.FixLines() {
		p.line("%s", line)
	}
	fixable := 0
	for _, f := range p.GetFindings() {
		if f.GetFix() != nil && p.PathInRepository(f.GetLocation().GetFile()) != "" {
			fixable++
		}
	}
	if fixable > 0 && len(p.Fixed) == 0 {
		p.line("--fix would fix %s", plural(fixable, "finding"))
	}
}
