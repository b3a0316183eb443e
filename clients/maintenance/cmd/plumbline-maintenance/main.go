// Command plumbline-maintenance keeps Gardener's machine-controller-manager from replacing a VM while its Node is
// annotated for maintenance.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/plumbline-k8s/plumbline/clients/maintenance/internal/controller"
	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	f, err := parseFlags(args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return 0
	case err != nil:
		return fail(exitUsage, err)
	case f.printVersion:
		fmt.Fprintln(os.Stdout, controller.Name, buildinfo.Version())
		return 0
	}
	config, err := loadConfig(f)
	if err != nil {
		return fail(exitUsage, err)
	}
	defer func() {
		// No call is in flight by now, so a failure to close loses nothing.
		_ = config.Decisions.Close()
	}()

	logger := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil))
	log.SetLogger(logger)
	klog.SetLogger(logger)
	logger.Info("starting", "version", buildinfo.Version(), "namespace", config.Namespace, "dryRun", config.DryRun)
	ctx := signals.SetupSignalHandler()
	if err := controller.Run(ctx, config); err != nil {
		return fail(exitFailed, err)
	}
	return 0
}

func fail(code int, err error) int {
	fmt.Fprintln(os.Stderr, controller.Name+":", err)
	return code
}
