// Probe plans every attribute of a provider's clusters and node pools with the real Terraform, and prints how
// Plumbline's tables differ. CONTRIBUTING.md says how to run it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/offline"
)

const usage = `usage:
  probe plan [-terraform BINARY] [-only REGEXP] PROVIDER-BINARY ROWS.jsonl
  probe compare ROWS.jsonl...

plan writes what the provider makes of each change, and then compares.
compare prints each row that only one of the provider and Plumbline takes for a replacement.
The exit code is 1 if there is such a row, and 2 if the probe failed.`

var (
	errUsage   = errors.New("wrong arguments")
	errDiffers = errors.New("the tables differ from the provider")
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	os.Exit(report(err))
}

func run(ctx context.Context, arguments []string) error {
	if len(arguments) < 2 {
		return errUsage
	}
	switch arguments[0] {
	case "plan":
		return planCommand(ctx, arguments[1:])
	case "compare":
		return compareCommand(ctx, arguments[1:])
	default:
		return errUsage
	}
}

// report prints an error that has not been printed yet, and returns the exit code.
func report(err error) int {
	exit, isFromCopy := errors.AsType[offline.ExitError](err)
	switch {
	case err == nil:
		return 0
	case isFromCopy:
		return exit.Code
	case errors.Is(err, errDiffers):
		return 1
	case errors.Is(err, errUsage):
		fmt.Fprintln(os.Stderr, usage)
		return 2
	default:
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
}
