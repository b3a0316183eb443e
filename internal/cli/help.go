package cli

// What --help prints. Cobra's own template neither wraps nor groups.

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// defaultHelpWidth is the width of help that does not go to a terminal.
const defaultHelpWidth = 100

// flagGroup is a heading of the help, with the names of the flags under it.
type flagGroup struct {
	title string
	names []string
}

// fileFlagGroups sorts the flags of check and upgrade. A command shows those that it has.
var fileFlagGroups = []flagGroup{
	{"What to judge", []string{"base", "base-dir", "fix", "fail-on", "allow-empty", "config", "now"}},
	{"Output", []string{"format", "group-by", "min-severity", "verbose"}},
	{"Terraform and Terragrunt", []string{
		"aws-provider-version", "to-aws-provider-version", "google-provider-version", "to-google-provider-version",
		"var-file", "var", "workspace", "assume-new", "terraform-mode",
	}},
	{"kOps", []string{"kops-version", "to-kops-version", "instance-group", "instance-group-roles"}},
	{"Gardener's machine-controller-manager (MCM)", []string{
		"mcm-version", "to-mcm-version", "machine-health-timeout", "machine-creation-timeout",
		"machine-inplace-update-timeout", "machine-drain-timeout", "node-conditions", "suspension-warn-after",
	}},
	{"Asking a server", []string{
		"server", "server-tls", "server-ca", "server-name", "client-cert", "client-key", "token", "cleartext-token",
		"cleartext-files", "timeout",
	}},
	{"Limits", []string{"max-json-size", "max-yaml-size", "max-nesting", "max-alias-nodes"}},
}

// helpWith returns a help function that lists flags under the groups' headings, and any others after them.
func helpWith(groups []flagGroup) func(*cobra.Command, []string) {
	return func(command *cobra.Command, _ []string) {
		page := helpPage{out: command.OutOrStdout(), width: widthOf(command.OutOrStdout())}
		if page.width == 0 {
			page.width = defaultHelpWidth
		}
		page.description(command)
		page.usage(command)
		page.flags(command.Flags(), groups)
	}
}

// helpPage writes the parts of one command's help.
type helpPage struct {
	out   io.Writer
	width int
}

// helpRow is a term, such as a flag, and what it means.
type helpRow struct {
	term    string
	meaning string
}

// description fills each paragraph anew. An indented one is a table, and one that begins with a tab is code.
func (p helpPage) description(command *cobra.Command) {
	text := strings.TrimSpace(command.Long)
	if text == "" {
		text = command.Short
	}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		switch {
		case strings.HasPrefix(paragraph, "\t"):
			fmt.Fprintln(p.out, paragraph)
		case strings.HasPrefix(paragraph, " "):
			p.table(rowsOf(paragraph))
		default:
			fmt.Fprintln(p.out, fill(paragraph, p.width))
		}
		fmt.Fprintln(p.out)
	}
}

// usage writes how the command is called. Examples are not wrapped, so that they can be copied.
func (p helpPage) usage(command *cobra.Command) {
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(p.out, "Usage:\n  %s COMMAND [--help]\n", command.CommandPath())
	} else {
		fmt.Fprintf(p.out, "Usage:\n  %s\n", command.UseLine())
	}
	if command.HasExample() {
		fmt.Fprintf(p.out, "\nExamples:\n%s\n", command.Example)
	}
	var rows []helpRow
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			rows = append(rows, helpRow{child.Name(), child.Short})
		}
	}
	p.section("Commands", rows)
}

func (p helpPage) flags(flags *pflag.FlagSet, groups []flagGroup) {
	var grouped []string
	for _, group := range groups {
		var rows []helpRow
		for _, name := range group.names {
			if flag := flags.Lookup(name); flag != nil {
				rows = append(rows, flagRow(flag))
			}
		}
		p.section(group.title, rows)
		grouped = append(grouped, group.names...)
	}
	var others []helpRow
	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && !slices.Contains(grouped, flag.Name) {
			others = append(others, flagRow(flag))
		}
	})
	title := "Flags"
	if len(groups) > 0 {
		title = "Other flags"
	}
	p.section(title, others)
}

func (p helpPage) section(title string, rows []helpRow) {
	if len(rows) > 0 {
		fmt.Fprintf(p.out, "\n%s:\n", title)
		p.table(rows)
	}
}

// table writes rows in two columns. A term that would take too much of the width gets a line of its own.
func (p helpPage) table(rows []helpRow) {
	const margins = 4 // two spaces on each side of a term
	column := 2 * margins
	for _, row := range rows {
		if needed := len(row.term) + margins; needed <= p.width*2/5 {
			column = max(column, needed)
		}
	}
	newLine := "\n" + strings.Repeat(" ", column)
	for _, row := range rows {
		line := fmt.Sprintf("  %-*s", column-2, row.term)
		if len(row.term)+margins > column {
			line = "  " + row.term + newLine
		}
		line += strings.ReplaceAll(fill(row.meaning, p.width-column), "\n", newLine)
		fmt.Fprintln(p.out, strings.TrimRight(line, " \n"))
	}
}

// flagRow takes a flag's row from pflag, which knows the name of its value and whether its default is worth showing.
func flagRow(flag *pflag.Flag) helpRow {
	alone := pflag.NewFlagSet("", pflag.ContinueOnError)
	alone.AddFlag(flag)
	return rowOf(alone.FlagUsages())
}

func rowsOf(lines string) []helpRow {
	var rows []helpRow
	for line := range strings.Lines(lines) {
		rows = append(rows, rowOf(line))
	}
	return rows
}

// rowOf parts a line at its first two spaces.
func rowOf(line string) helpRow {
	term, meaning, _ := strings.Cut(strings.TrimSpace(line), "  ")
	return helpRow{term, meaning}
}

// fill breaks a text into lines of at most a width, wherever it was broken before.
func fill(text string, width int) string {
	return wordwrap.WrapString(strings.Join(strings.Fields(text), " "), uint(width))
}
