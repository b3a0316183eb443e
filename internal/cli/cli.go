// Package cli is the plumbline command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// The exit codes, whatever the format.
const (
	exitPassed        = 0
	exitFindings      = 1
	exitUsage         = 2
	exitCouldNotCheck = 3
)

// exit is an error with its exit code. Any other error is wrong usage.
type exit struct {
	code  int
	cause error // nil if the output has said it all
}

func (e *exit) Error() string { return fmt.Sprint(e.cause) }

// withExitCode gives an error its exit code. It returns nil for nil.
func withExitCode(code int, err error) error {
	if err == nil {
		return nil
	}
	return &exit{code, err}
}

// Main runs the command on the process's own arguments and streams, and returns its exit code.
func Main() int {
	return Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs the command and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitPassed
	}
	e, hasExitCode := errors.AsType[*exit](err)
	if !hasExitCode {
		printError(stderr, err, "\nRun `"+command.CommandPath()+" --help` for usage.")
		return exitUsage
	}
	if e.cause != nil {
		printError(stderr, e.cause, "")
	}
	return e.code
}

func printError(w io.Writer, err error, hint string) {
	message := strings.TrimSpace(strings.ReplaceAll(err.Error(), "\t", "  "))
	for line := range strings.SplitSeq("plumbline: "+message+hint, "\n") {
		fmt.Fprintln(w, quote.Printable(line))
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "plumbline",
		Short: "Kubernetes cluster-lifecycle decisions for kOps, EKS, GKE and Gardener",
		Long: `Plumbline says what a change will do to your Kubernetes clusters, and where your release of kOps,
Terraform's EKS and GKE providers or Gardener will mishandle it.

Every flag is also PLUMBLINE_<FLAG> in the environment, such as PLUMBLINE_KOPS_VERSION.

Exit codes: 0 passed, 1 a finding at or above --fail-on, 2 wrong usage, 3 could not check.`,
		Example: `  plumbline check --base origin/main .
  kops get all -o yaml | plumbline check --kops-version 1.33.0 -
  plumbline check plan.json
  plumbline serve`,
		Version:           buildinfo.Version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error { return applyEnvironment(command.Flags()) },
	}
	root.SetHelpFunc(helpWith(nil))
	root.AddCommand(
		newCheck(), newUpgrade(), newServe(), newCall(), newRules(), newExplain(), newHealth(), newVersion(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Without something to run, cobra answers an unknown shell with its help and exit code 0.
		completion.RunE = func(*cobra.Command, []string) error {
			return errors.New("name a shell: bash, zsh, fish or powershell")
		}
	}
	return root
}

// applyEnvironment sets each flag that was not given from its variable. An empty variable is unset.
func applyEnvironment(flags *pflag.FlagSet) error {
	var mistakes []error
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := "PLUMBLINE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(variable)
		if value == "" || flag.Changed || flag.Name == "help" || flag.Name == "version" {
			return
		}
		if err := flags.Set(flag.Name, value); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %w", variable, err))
		}
		_ = flags.SetAnnotation(flag.Name, fromEnvironment, []string{variable}) // it fails only for an unknown flag
	})
	return errors.Join(mistakes...)
}

// fromEnvironment is the annotation of a flag that applyEnvironment has set.
const fromEnvironment = "fromEnvironment"

func isFromEnvironment(flag *pflag.Flag) bool { return flag.Annotations[fromEnvironment] != nil }
