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
	"github.com/spf13/pflag"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

func newRules() *cobra.Command {
	var format string
	formats := []string{"text", "json", "markdown"}
	command := &cobra.Command{
		Use:                "rules [PREFIX | WORD...]",
		Short:              "List the rules: all, those with a prefix such as eks/, or those that fit some words",
		Example:            "  plumbline rules eks/\n  plumbline rules draining",
		DisableFlagParsing: true,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 && args[len(args)-1] == "--format" {
				return formats, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			text, err := readText(command, args)
			if err != nil {
				return err
			}
			catalogue, err := findRules(text)
			if err != nil {
				return err
			}
			return withExitCode(exitCouldNotCheck, printRules(command.OutOrStdout(), catalogue, format))
		},
	}
	choiceFlag(command, &format, "format", "output format", formats...)
	return command
}

func printRules(w io.Writer, catalogue *pb.ListRulesResponse, format string) error {
	switch format {
	case "json":
		return report.Message(w, catalogue)
	case "markdown":
		return report.RuleReference(w, catalogue)
	default:
		return report.RuleTable(w, catalogue.GetRules(), widthOf(w))
	}
}

// readText sets the command's own flags, and returns its other arguments as one text. A pasted error may begin with a
// dash, as a line of a plan does, so cobra must not take every such argument for a flag.
func readText(command *cobra.Command, args []string) (string, error) {
	var flags, text []string
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			text = append(text, args[i+1:]...)
			i = len(args)
		case args[i] == "-h" || args[i] == "--help":
			return "", pflag.ErrHelp
		case !strings.HasPrefix(name, "--") || command.Flags().Lookup(name[2:]) == nil:
			text = append(text, args[i])
		case hasValue || i == len(args)-1:
			flags = append(flags, args[i])
		default:
			flags = append(flags, args[i], args[i+1])
			i++
		}
	}
	return strings.Join(text, " "), command.Flags().Parse(flags)
}

var ruleID = regexp.MustCompile(`^[a-z]+/[a-z-]*$`)

// findRules returns an error if it finds nothing. What is written like an identifier is a prefix, and not searched for.
func findRules(text string) (*pb.ListRulesResponse, error) {
	if text == "" || ruleID.MatchString(text) {
		found := service.Catalogue(text)
		if len(found.GetRules()) == 0 {
			return nil, withExitCode(exitUsage, noSuchRule(text))
		}
		return found, nil
	}
	found, err := service.SearchRules(&pb.ListRulesRequest{Query: text})
	if err == nil && len(found.GetRules()) == 0 {
		err = errors.New("no rule has those words; try fewer, or `plumbline rules` for all")
	}
	return found, withExitCode(exitUsage, err)
}

func noSuchRule(id string) error {
	var ids []string
	for _, r := range service.Catalogue("").GetRules() {
		ids = append(ids, r.GetId())
	}
	hint := "`plumbline rules` lists them"
	if nearest := spelling.Nearest(id, ids); nearest != "" {
		hint = "the nearest is " + nearest
	}
	return fmt.Errorf("there is no rule %s; %s", quote.Value(id), hint)
}

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain RULE | ERROR",
		Short: "Say when a rule fires and why that matters, or which rule is behind an error that you saw",
		Example: `  plumbline explain replicas/kops-scales-down
  plumbline explain "The type for cluster update was not provided"`,
		DisableFlagParsing: true,
		ValidArgsFunction:  completeRule,
		RunE: func(command *cobra.Command, args []string) error {
			text, err := readText(command, args)
			if err != nil {
				return err
			}
			if text == "" {
				return errors.New("give a rule, or the error that you saw")
			}
			found, err := findRules(text)
			if err != nil {
				return err
			}
			rules := found.GetRules()
			if ruleID.MatchString(text) { // it names one rule, and is no prefix
				if rules[0].GetId() != text {
					return withExitCode(exitUsage, noSuchRule(text))
				}
				rules = rules[:1]
			}
			return withExitCode(exitCouldNotCheck, explain(command.OutOrStdout(), rules))
		},
	}
}

func completeRule(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	if len(args) == 0 {
		for _, r := range service.Catalogue(prefix).GetRules() {
			ids = append(ids, cobra.CompletionWithDesc(r.GetId(), r.GetSummary()))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// explain prints all that is declared of the rules. It only lists them if
// there are more than a screen or two would hold.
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
			text := fmt.Sprintf("plumbline %s (%s, %s/%s)\nNewest verified releases:\n",
				catalogue.GetVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			for _, tool := range catalogue.GetUpstreams() {
				text += fmt.Sprintf("  %s %s\n", tool.GetName(), tool.GetNewestVerified())
			}
			_, err := fmt.Fprint(command.OutOrStdout(), text)
			return withExitCode(exitCouldNotCheck, err)
		},
	}
}
