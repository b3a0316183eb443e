package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/plumbline-k8s/plumbline/clients/maintenance/internal/controller"
)

const about = `Keeps Gardener's machine-controller-manager (MCM) from replacing a VM while its Node has the annotation
node.machine.sapcloud.io/disable-health-timeout=true. It runs beside MCM, and never fails or deletes anything.

Usage: plumbline-maintenance --namespace NAMESPACE --target-kubeconfig FILE [flags]

`

// flags is the command line.
type flags struct {
	// config has the flags that the controller takes as they are. The connections are still missing from it.
	config            controller.Config
	controlKubeconfig string
	targetKubeconfig  string
	server            serverFlags
	printVersion      bool
}

// serverFlags say how to reach a Plumbline server. Without an address, none is used.
type serverFlags struct {
	address        string
	useTLS         bool
	caFile         string
	certFile       string
	keyFile        string
	cleartextToken bool
}

func parseFlags(args []string) (*flags, error) {
	f := &flags{}
	set := pflag.NewFlagSet(controller.Name, pflag.ContinueOnError)
	set.SortFlags = false
	set.Usage = func() {
		fmt.Fprint(os.Stdout, about, set.FlagUsages())
	}
	set.StringVar(&f.config.Namespace, "namespace", "", "`name` of the control namespace, which holds the Machines")
	set.StringVar(&f.targetKubeconfig, "target-kubeconfig", "", "kubeconfig `file` of the shoot, which holds the Nodes")
	set.StringVar(&f.controlKubeconfig, "control-kubeconfig", "",
		"kubeconfig `file` of the control cluster (default: the pod's own)")
	set.DurationVar(&f.config.HealthTimeout, "machine-health-timeout", 10*time.Minute,
		"MCM's flag, for Machines without a timeout of their own")
	nodeConditions := set.String("node-conditions", "",
		"MCM's flag, a `list`, for Machines without one of their own; only warnings depend on it (default: MCM's)")
	set.DurationVar(&f.config.WarnAfter, "suspension-warn-after", 24*time.Hour,
		"warn of a suspension that has lasted this long; 0s never")
	set.BoolVar(&f.config.DryRun, "dry-run", false, "log what would be written, and change nothing")
	set.BoolVar(&f.config.LeaderElect, "leader-elect", true,
		"elect one replica to renew first and to write the warnings")
	set.StringVar(&f.config.MetricsAddr, "metrics-addr", "127.0.0.1:8081", "`address` of /metrics; 0 for none")
	set.StringVar(&f.config.ProbeAddr, "probe-addr", "127.0.0.1:8082", "`address` of /healthz and /readyz; 0 for none")
	f.server.addTo(set)
	set.BoolVar(&f.printVersion, "version", false, "print the version")

	if err := set.Parse(args); err != nil {
		return nil, err
	}
	if set.NArg() > 0 {
		return nil, errors.New("it takes only flags; see --help")
	}
	// An empty list is a value, and differs from MCM's default.
	if set.Changed("node-conditions") {
		f.config.NodeConditions = nodeConditions
	}
	return f, nil
}

func (s *serverFlags) addTo(set *pflag.FlagSet) {
	set.StringVar(&s.address, "server", "",
		"gRPC `address` of a Plumbline server to ask, in place of deciding in process")
	set.BoolVar(&s.useTLS, "server-tls", false, "connect to it with TLS")
	set.StringVar(&s.caFile, "server-ca", "", "connect with TLS, and trust the authorities in this PEM `file`")
	set.StringVar(&s.certFile, "client-cert", "", "PEM `file` of a certificate to present to it")
	set.StringVar(&s.keyFile, "client-key", "", "PEM `file` of its key")
	set.BoolVar(&s.cleartextToken, "cleartext-token", false,
		"send the token in PLUMBLINE_TOKEN without TLS even beyond loopback")
}

func (f *flags) validate() error {
	switch {
	case f.config.Namespace == "" || f.targetKubeconfig == "":
		return errors.New("--namespace and --target-kubeconfig are required; see --help")
	case f.config.HealthTimeout <= 0:
		return errors.New("--machine-health-timeout must be positive")
	case f.config.WarnAfter < 0:
		return errors.New("--suspension-warn-after cannot be negative")
	default:
		return nil
	}
}
