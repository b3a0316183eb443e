package report

import (
	"fmt"
	"strings"
)

const upgradeWidth = 80

var (
	adviceStyles  = map[string]style{"now": faint, "recommended": green, "avoid": red}
	verdictStyles = map[string]style{"PASS": green, "WARN": yellow, "FAIL": red, "INCOMPLETE": red}
)

func (p *textPrinter) upgrades(u *Upgrades) {
	for _, upgrade := range u.GetUpgrades() {
		fmt.Fprintln(p.w, p.styled(bold, upgradeHeading(upgrade)))
		p.line("")
		p.way(stepsOf(upgrade))
		for _, s := range sectionsOf(upgrade) {
			p.section(s)
		}
		p.paragraphs(notesOf(upgrade))
	}
	if len(u.GetFindings()) > 0 {
		p.section(section{"About the comparison", u.GetFindings(), true})
	}
	p.paragraphs(u.caveats())
	word, detail := u.outcome()
	p.outcome(verdictStyles[word], word, detail)
}

// way draws a row for each span, and one more for each further change in it.
func (p *textPrinter) way(steps []step) {
	const gap = "   "
	const widestAligned = 30
	var firstWidth, countsWidth, changeWidth int
	for _, s := range steps {
		firstWidth = max(firstWidth, len(s.first))
		countsWidth = max(countsWidth, len(s.counts))
		if len(s.changes) > 0 && s.advice != "" && len(s.changes[0]) <= widestAligned {
			changeWidth = max(changeWidth, len(s.changes[0]))
		}
	}
	for _, s := range steps {
		start := fmt.Sprintf("  %-*s%s%-*s%s", firstWidth, s.first, gap, countsWidth, s.counts, gap)
		indent := strings.Repeat(" ", len(start))
		cells := append([]string{}, s.changes...)
		advice := p.styled(adviceStyles[s.advice], s.advice)
		switch {
		case s.advice == "":
		case len(cells) > 0 && len(start)+max(changeWidth, len(cells[0]))+len(gap)+len(s.advice) <= upgradeWidth:
			cells[0] = fmt.Sprintf("%-*s%s%s", changeWidth, cells[0], gap, advice)
		default:
			cells = append([]string{advice}, cells...)
		}
		for _, cell := range cells {
			fmt.Fprintln(p.w, start+cell)
			start = indent
		}
	}
	p.line("")
}

func (p *textPrinter) section(s section) {
	p.line("%s", s.heading)
	for _, group := range byRule(s.findings) {
		p.ruleHeading("  ", group)
		for _, line := range ruleLines(group, s.withWords, len(group), upgradeWidth-4) {
			p.line("    %s", line)
		}
	}
	p.line("")
}

func (p *textPrinter) paragraphs(texts []string) {
	for _, text := range texts {
		for _, line := range wrap(text, upgradeWidth) {
			p.line("%s", line)
		}
	}
	if len(texts) > 0 {
		p.line("")
	}
}
