package report

// The rules themselves, for `rules`, `explain` and the reference in docs/.

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// RuleTable prints a line for each rule.
func RuleTable(w io.Writer, rules []*pb.Rule) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, r := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\n", r.GetId(), severityName(r.GetSeverity()), r.GetSummary())
	}
	return table.Flush()
}

// Explanation prints all that is declared of a rule.
func Explanation(w io.Writer, r *pb.Rule) error {
	text := fmt.Sprintf("%s (%s)\n%s\n\n%s\n", r.GetId(), severityName(r.GetSeverity()), r.GetSummary(), r.GetExplanation())
	text += fmt.Sprintf("\nFor example:\n  %s\n  remedy: %s\n", r.GetExample().GetMessage(), r.GetExample().GetRemedy())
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

| Tool | Newest verified release |
|---|---|
`

// RuleReference prints the catalogue as Markdown.
func RuleReference(w io.Writer, catalogue *pb.ListRulesResponse) error {
	var b strings.Builder
	b.WriteString(referenceHead)
	for _, tool := range catalogue.GetUpstreams() {
		fmt.Fprintf(&b, "| %s | %s |\n", tool.GetName(), tool.GetNewestVerified())
	}
	section := ""
	for _, r := range catalogue.GetRules() {
		if domain, _, _ := strings.Cut(r.GetId(), "/"); domain != section {
			section = domain
			fmt.Fprintf(&b, "\n## %s\n", domain)
		}
		fmt.Fprintf(&b, "\n### %s\n\n**%s.** %s\n\n%s", r.GetId(), severityName(r.GetSeverity()), r.GetSummary(), r.GetExplanation())
		for i, source := range r.GetSources() {
			fmt.Fprintf(&b, " [[%d]](%s)", i+1, source)
		}
		fmt.Fprintf(&b, "\n\n```text\n%s\nremedy: %s\n```\n", r.GetExample().GetMessage(), r.GetExample().GetRemedy())
	}
	_, err := io.WriteString(w, b.String())
	return err
}
