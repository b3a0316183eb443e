package cli

// Kinds of flag that several commands have.

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// choice is the value of a choiceFlag.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.choices, "|") }

func (c choice) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return errors.New("want one of " + strings.Join(c.choices, ", "))
	}
	*c.value = text
	return nil
}

// choiceFlag adds a flag that takes one of some words. The first is its default.
func choiceFlag(command *cobra.Command, value *string, name, usage string, choices ...string) {
	*value = choices[0]
	command.Flags().Var(choice{value, choices}, name, usage)
	completions := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, completions))
}

// count and period are flags for a positive number and a positive duration. They refuse zero, which people write for
// "no limit" and which would mean the default.
type (
	count  int
	period time.Duration
)

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (*count) Type() string     { return "int" }

func (c *count) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n <= 0 {
		return errors.New("want a positive whole number")
	}
	*c = count(n)
	return nil
}

func (p *period) String() string { return phrase.Duration(time.Duration(*p)) }
func (*period) Type() string     { return "duration" }

func (p *period) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("want a positive duration, such as 30s")
	}
	*p = period(d)
	return nil
}

func documentLimitFlags(flags *pflag.FlagSet, yamlSize *limit.Size, nesting, aliasNodes *int) {
	flags.Var(yamlSize, limit.YAMLSizeFlag, "largest YAML file")
	flags.Var((*count)(nesting), limit.NestingFlag, "deepest nesting of a document")
	flags.Var((*count)(aliasNodes), limit.AliasNodesFlag, "most nodes that a YAML file's aliases may reach")
}
