package report

// A pull request's comment. Users' text stands only in fenced blocks, where nothing is a link, a mention or HTML.

import (
	"strings"
)

// placesInComment keeps a large fleet's comment within the size that GitHub takes.
const placesInComment = 20

func (p *textPrinter) upgradesAsMarkdown(u *Upgrades) {
	word, detail := u.outcome()
	p.line("**Plumbline: %s**: %s.", word, detail)
	for _, upgrade := range u.GetUpgrades() {
		p.line("")
		p.line("### %s", upgradeHeading(upgrade))
		p.line("")
		p.line("| From | Findings | Change | Advice |")
		p.line("|---|---|---|---|")
		for _, s := range stepsOf(upgrade) {
			for i, change := range s.changes {
				s.changes[i] = "`" + change + "`"
			}
			p.line("| %s | %s | %s | %s |", s.first, s.counts, strings.Join(s.changes, "<br>"), s.advice)
		}
		for _, s := range sectionsOf(upgrade) {
			p.sectionAsMarkdown("####", s)
		}
		for _, note := range notesOf(upgrade) {
			p.line("")
			p.line("%s", note)
		}
	}
	if len(u.GetFindings()) > 0 {
		p.sectionAsMarkdown("###", section{"About the comparison", u.GetFindings(), true})
	}
	p.line("")
	p.line("_%s_", strings.Join(u.caveats(), " "))
}

func (p *textPrinter) sectionAsMarkdown(level string, s section) {
	p.line("")
	p.line("%s %s", level, s.heading)
	for _, group := range byRule(s.findings) {
		lines := ruleLines(group, s.withWords, placesInComment, 100)
		text := strings.Join(lines, "\n")
		fence := "```"
		for strings.Contains(text, fence) {
			fence += fence
		}
		p.line("")
		p.line("%s `%s` (%d)", severityName(group[0].GetSeverity()), group[0].GetRule(), total(group))
		p.line("")
		p.line("%stext", fence)
		for _, line := range lines {
			p.line("%s", line)
		}
		p.line("%s", fence)
	}
}
