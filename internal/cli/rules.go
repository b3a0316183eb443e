package cli

// The commands that describe this build: rules, explain and version.

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

func newRules() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:               "rules [PREFIX | WORD...]",
		Short:             "List the rules: all, those that start with a prefix such as eks/, or those that have some words",
		Example:           "  plumbline rules eks/\n  plumbline rules draining",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			text, w := strings.Join(args, " "), command.OutOrStdout()
			catalogue, err := service.Catalogue(text), error(nil)
			if len(catalogue.GetRules()) == 0 {
				catalogue, err = searchRules(text)
			}
			switch {
			case err != nil:
				return err
			case format == "json":
				return withExitCode(exitCouldNotCheck, report.Message(w, catalogue))
			case format == "markdown":
				return withExitCode(exitCouldNotCheck, report.RuleReference(w, catalogue))
			default:
				return withExitCode(exitCouldNotCheck, report.RuleTable(w, catalogue.GetRules(), widthOf(w)))
			}
		},
	}
	choiceFlag(command, &format, "format", "output format", "text", "json", "markdown")
	return command
}

var ruleID = regexp.MustCompile(`^[a-z]+/[a-z-]*$`)

// searchRules returns an error if it finds nothing. What is written like a rule's identifier is not searched for.
func searchRules(text string) (*pb.ListRulesResponse, error) {
	found, err := service.SearchRules(&pb.ListRulesRequest{Query: text})
	switch {
	case err != nil:
		return nil, withExitCode(exitUsage, err)
	case ruleID.MatchString(text):
		var ids []string
		for _, r := range service.Catalogue("").GetRules() {
			ids = append(ids, r.GetId())
		}
		hint := "`plumbline rules` lists them"
		if nearest := spelling.Nearest(text, ids); nearest != "" {
			hint = "the nearest is " + nearest
		}
		return nil, withExitCode(exitUsage, fmt.Errorf("there is no rule %s; %s", quote.Value(text), hint))
	case len(found.GetRules()) == 0:
		return nil, withExitCode(exitUsage, errors.New("no rule has those words; try fewer, or `plumbline rules` for all"))
	default:
		return found, nil
	}
}

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain RULE | ERROR",
		Short: "Say when a rule fires and why that matters, or which rule is behind an error that you saw",
		Example: `  plumbline explain replicas/kops-scales-down
  plumbline explain "The type for cluster update was not provided"`,
		Args: cobra.MinimumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
			for _, r := range service.Catalogue(prefix).GetRules() {
				if len(args) == 0 {
					ids = append(ids, cobra.CompletionWithDesc(r.GetId(), r.GetSummary()))
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			text := strings.Join(args, " ")
			if rules := service.Catalogue(text).GetRules(); len(rules) > 0 && rules[0].GetId() == text {
				return withExitCode(exitCouldNotCheck, explain(command.OutOrStdout(), rules[:1]))
			}
			found, err := searchRules(text)
			if err != nil {
				return err
			}
			return withExitCode(exitCouldNotCheck, explain(command.OutOrStdout(), found.GetRules()))
		},
	}
}

// explain only lists the rules if there are more than a screen or two would hold.
func explain(w io.Writer, rules []*pb.Rule) error {
	const mostExplained = 3
	if len(rules) > mostExplained {
		fmt.Fprintf(w, "%d rules fit; `plumbline explain RULE` says more of one.\n\n", len(rules))
		return report.RuleTable(w, rules, widthOf(w))
	}
	for i, r := range rules {
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := report.Explanation(w, r, widthOf(w)); err != nil {
			return err
		}
	}
	return nil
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
