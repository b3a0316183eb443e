package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	"github.com/plumbline-k8s/plumbline/clients/maintenance/internal/controller"
)

const about = `Keeps Gardener's machine-controller-manager (MCM) from replacing a VM while its Node has the annotation
node.machine.sapcloud.io/disable-health-timeout=true. It runs beside MCM, and never fails or deletes anything.

Usage: plumbline-maintenance --namespace NAMESPACE --target-kubeconfig FILE [flags]

`

type flags struct {
	controller.Config
	controlKubeconfig, targetKubeconfig string
	server, ca, cert, key               string
	useTLS, cleartextToken, version     bool
}

func parseFlags(args []string) (*flags, error) {
	f, set := &flags{}, pflag.NewFlagSet(controller.Name, pflag.ContinueOnError)
	set.SortFlags = false
	set.Usage = func() { fmt.Fprint(os.Stdout, about, set.FlagUsages()) }
	set.StringVar(&f.Namespace, "namespace", "", "`name` of the control namespace, which holds the Machines")
	set.StringVar(&f.targetKubeconfig, "target-kubeconfig", "", "kubeconfig `file` of the shoot, which holds the Nodes")
	set.StringVar(&f.controlKubeconfig, "control-kubeconfig", "", "kubeconfig `file` of the control cluster (default: the pod's own)")
	set.DurationVar(&f.HealthTimeout, "machine-health-timeout", 10*time.Minute, "MCM's flag, for Machines without a timeout of their own")
	conditions := set.String("node-conditions", "", "MCM's flag, a `list`, for Machines without one of their own (default: MCM's)")
	set.DurationVar(&f.WarnAfter, "suspension-warn-after", 24*time.Hour, "warn of a suspension that has lasted this long; 0s never")
	set.BoolVar(&f.DryRun, "dry-run", false, "log what would be written, and change nothing")
	set.BoolVar(&f.LeaderElect, "leader-elect", true, "write only while this replica holds the Lease")
	set.StringVar(&f.MetricsAddr, "metrics-addr", "127.0.0.1:8081", "`address` of /metrics; 0 for none")
	set.StringVar(&f.ProbeAddr, "probe-addr", "127.0.0.1:8082", "`address` of /healthz and /readyz; 0 for none")
	set.StringVar(&f.server, "server", "", "gRPC `address` of a Plumbline server to ask, in place of deciding in process")
	set.BoolVar(&f.useTLS, "server-tls", false, "connect to it with TLS")
	set.StringVar(&f.ca, "server-ca", "", "connect with TLS, and trust the authorities in this PEM `file`")
	set.StringVar(&f.cert, "client-cert", "", "PEM `file` of a certificate to present to it")
	set.StringVar(&f.key, "client-key", "", "PEM `file` of its key")
	set.BoolVar(&f.cleartextToken, "cleartext-token", false, "send the token in PLUMBLINE_TOKEN without TLS even beyond loopback")
	set.BoolVar(&f.version, "version", false, "print the version")
	if err := set.Parse(args); err != nil {
		return nil, err
	}
	if set.Changed("node-conditions") { // an empty list is a value
		f.NodeConditions = conditions
	}
	if set.NArg() > 0 {
		return nil, errors.New("it takes only flags; see --help")
	}
	return f, nil
}

func (f *flags) config() (config controller.Config, err error) {
	config = f.Config
	switch {
	case f.Namespace == "" || f.targetKubeconfig == "":
		return config, errors.New("--namespace and --target-kubeconfig are required; see --help")
	case f.HealthTimeout <= 0:
		return config, errors.New("--machine-health-timeout must be positive")
	case f.WarnAfter < 0:
		return config, errors.New("--suspension-warn-after cannot be negative")
	}
	if config.Shoot, err = readKubeconfig(f.targetKubeconfig); err != nil {
		return config, fmt.Errorf("--target-kubeconfig: %w", err)
	}
	if config.Control, err = readKubeconfig(f.controlKubeconfig); err != nil {
		return config, fmt.Errorf("--control-kubeconfig: %w", err)
	}
	config.Decisions, err = f.connect()
	return config, err
}

// readKubeconfig takes no path for the pod's own cluster. It never falls back on the user's kubeconfig, which may be any cluster's.
func readKubeconfig(path string) (*rest.Config, error) {
	if path == "" {
		return rest.InClusterConfig()
	}
	loaded, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: path}).Load()
	if err != nil {
		return nil, err
	}
	return clientcmd.NewDefaultClientConfig(*loaded, nil).ClientConfig()
}

func (f *flags) connect() (plumbline.Client, error) {
	if f.server == "" {
		return embedded.New(), nil
	}
	options := []plumbline.Option{
		plumbline.WithToken(os.Getenv("PLUMBLINE_TOKEN")), plumbline.WithCAFile(f.ca), plumbline.WithClientCertificate(f.cert, f.key),
	}
	if f.useTLS {
		options = append(options, plumbline.WithTLS(nil))
	}
	if f.cleartextToken {
		options = append(options, plumbline.WithCleartextToken())
	}
	client, err := plumbline.Connect(f.server, options...)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", errors.Unwrap(err))
	}
	return client, nil
}
