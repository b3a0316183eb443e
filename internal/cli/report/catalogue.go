package report

// The rules themselves, for `rules`, `explain` and the reference in docs/.

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// RuleTable prints a line for each rule. Within a width, which may be zero, the summaries go below the rules.
func RuleTable(w io.Writer, rules []*pb.Rule, width int) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, r := range rules {
		if width > 0 && width < widestRuleTable {
			fmt.Fprint(table, ruleHeading(r), paragraph("  ", r.GetSummary(), width))
		} else {
			fmt.Fprintf(table, "%s\t%s\t%s\n", r.GetId(), severityName(r.GetSeverity()), r.GetSummary())
		}
	}
	return table.Flush()
}

const widestRuleTable = 140

func ruleHeading(r *pb.Rule) string { return r.GetId() + " (" + severityName(r.GetSeverity()) + ")\n" }

func paragraph(indent, text string, width int) string {
	lines := []string{text}
	if width > 0 {
		lines = wrap(text, width-len(indent))
	}
	return indent + strings.Join(lines, "\n"+indent) + "\n"
}

// Explanation prints all that is declared of a rule, within a width that may be zero.
func Explanation(w io.Writer, r *pb.Rule, width int) error {
	text := ruleHeading(r)
	text += paragraph("", r.GetSummary(), width)
	text += "\n" + paragraph("", r.GetExplanation(), width)
	text += "\nFor example:\n"
	text += paragraph("  ", r.GetExample().GetMessage(), width)
	text += paragraph("  ", "remedy: "+r.GetExample().GetRemedy(), width)
	if sources := r.GetSources(); len(sources) > 0 {
		text += "\nSources:\n  " + strings.Join(sources, "\n  ") + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

const referenceHead = `# Rules

<!-- Made by ` + "`make generate`" + ` from the declarations in the code. Do not edit. -->

An **error** is a change that is refused, or does harm that nobody asked for. A **warning** goes
through, but may not do what its author expects. **Info** is worth knowing.

Claims about upstream are marked *observed* (the tool was run: kOps against its mock cloud,
Terraform's providers against stand-ins for EKS and GKE), *read* (in source code, documents or public
reports) or *unconfirmed*. Nothing was run against real AWS or GKE.
[releases.md](releases.md) says which releases were run.
`

// RuleReference prints the catalogue as Markdown.
func RuleReference(w io.Writer, catalogue *pb.ListRulesResponse) error {
	var b strings.Builder
	b.WriteString(referenceHead)
	b.WriteString("\n`plumbline explain` takes a rule, or an error as its tool printed it.\n")
	b.WriteString("\n| Rule | Severity | Summary |\n|---|---|---|\n")
	for _, r := range catalogue.GetRules() {
		anchor := strings.ReplaceAll(r.GetId(), "/", "")
		fmt.Fprintf(&b, "| [%s](#%s) | %s | %s |\n", r.GetId(), anchor, severityName(r.GetSeverity()), r.GetSummary())
	}
	section := ""
	for _, r := range catalogue.GetRules() {
		if domain, _, _ := strings.Cut(r.GetId(), "/"); domain != section {
			section = domain
			fmt.Fprintf(&b, "\n## %s\n", domain)
		}
		fmt.Fprintf(&b, "\n### %s\n\n", r.GetId())
		fmt.Fprintf(&b, "**%s.** %s\n\n%s", severityName(r.GetSeverity()), r.GetSummary(), r.GetExplanation())
		for i, source := range r.GetSources() {
			fmt.Fprintf(&b, " [[%d]](%s)", i+1, source)
		}
		fmt.Fprintf(&b, "\n\n```text\n%s\nremedy: %s\n```\n", r.GetExample().GetMessage(), r.GetExample().GetRemedy())
	}
	_, err := io.WriteString(w, b.String())
	return err
}
