package report

// What --fix did, or would do.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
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
		fixed = slices.Insert(fixed, 0, "Fixed "+phrase.Count(count, "finding")+" in "+phrase.Count(len(fixed), "file"))
	}
	if len(left) > 0 {
		left = slices.Insert(left, 0, "Could not fix "+phrase.Count(len(left), "file"))
	}
	return append(fixed, left...)
}

func (p *textPrinter) fixes() {
	for _, line := range p.FixLines() {
		text := strings.TrimLeft(line, " ")
		p.prose(line[:len(line)-len(text)], text)
	}
	fixable := 0
	for _, f := range p.GetFindings() {
		if f.GetFix() != nil && p.PathInRepository(f.GetLocation().GetFile()) != "" {
			fixable++
		}
	}
	if fixable > 0 && len(p.Fixed) == 0 {
		p.line("--fix would fix %s", phrase.Count(fixable, "finding"))
	}
}
