package cli

// The commands that describe this build: rules, explain and version.

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

func newRules() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:               "rules [PREFIX]",
		Short:             "List the rules, or those that start with a prefix such as eks/",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			prefix, w := strings.Join(args, ""), command.OutOrStdout()
			catalogue := service.Catalogue(prefix)
			switch {
			case len(catalogue.GetRules()) == 0:
				return fmt.Errorf("no rule starts with %s", quote.Value(prefix))
			case format == "json":
				return withExitCode(exitCouldNotCheck, report.Message(w, catalogue))
			case format == "markdown":
				return withExitCode(exitCouldNotCheck, report.RuleReference(w, catalogue))
			default:
				return withExitCode(exitCouldNotCheck, report.RuleTable(w, catalogue.GetRules()))
			}
		},
	}
	choiceFlag(command, &format, "format", "output format", "text", "json", "markdown")
	return command
}

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:     "explain RULE",
		Short:   "Say when a rule fires, why that matters, and which releases are affected",
		Example: "  plumbline explain replicas/kops-scales-down",
		Args:    cobra.ExactArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
			for _, r := range service.Catalogue(prefix).GetRules() {
				if len(args) == 0 {
					ids = append(ids, cobra.CompletionWithDesc(r.GetId(), r.GetSummary()))
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			var ids []string
			for _, r := range service.Catalogue("").GetRules() {
				if r.GetId() == args[0] {
					return withExitCode(exitCouldNotCheck, report.Explanation(command.OutOrStdout(), r))
				}
				ids = append(ids, r.GetId())
			}
			hint := "`plumbline rules` lists them"
			if nearest := spelling.Nearest(args[0], ids); nearest != "" {
				hint = "the nearest is " + nearest
			}
			return withExitCode(exitUsage, fmt.Errorf("there is no rule %s; %s", quote.Value(args[0]), hint))
		},
	}
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the build, and the newest upstream releases that it was verified against",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			catalogue := service.Catalogue("")
			text := fmt.Sprintf("plumbline %s (%s, %s/%s)\nNewest verified releases:\n", catalogue.GetVersion(), runtime.Version(), runtime.GOOS,
				runtime.GOARCH)
			for _, tool := range catalogue.GetUpstreams() {
				text += fmt.Sprintf("  %s %s\n", tool.GetName(), tool.GetNewestVerified())
			}
			_, err := fmt.Fprint(command.OutOrStdout(), text)
			return withExitCode(exitCouldNotCheck, err)
		},
	}
}
