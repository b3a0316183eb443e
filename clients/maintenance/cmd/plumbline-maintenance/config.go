package main

import (
	"errors"
	"fmt"
	"os"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	"github.com/plumbline-k8s/plumbline/clients/maintenance/internal/controller"
)

// loadConfig checks the flags, and adds the connections that they name.
func loadConfig(f *flags) (controller.Config, error) {
	if err := f.validate(); err != nil {
		return controller.Config{}, err
	}
	shoot, err := readKubeconfig(f.targetKubeconfig)
	if err != nil {
		return controller.Config{}, fmt.Errorf("--target-kubeconfig: %w", err)
	}
	control, err := readKubeconfig(f.controlKubeconfig)
	if err != nil {
		return controller.Config{}, fmt.Errorf("--control-kubeconfig: %w", err)
	}
	decisions, err := connectToPlumbline(f.server)
	if err != nil {
		return controller.Config{}, err
	}
	config := f.config
	config.Shoot = shoot
	config.Control = control
	config.Decisions = decisions
	return config, nil
}

// readKubeconfig reads the file at a path, or the pod's own credentials if the path is empty. It never falls back on
// the user's kubeconfig, which may be any cluster's.
func readKubeconfig(path string) (*rest.Config, error) {
	if path == "" {
		return rest.InClusterConfig()
	}
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: path}
	loaded, err := rules.Load()
	if err != nil {
		return nil, err
	}
	return clientcmd.NewDefaultClientConfig(*loaded, nil).ClientConfig()
}

func connectToPlumbline(server serverFlags) (plumbline.Client, error) {
	if server.address == "" {
		return embedded.New(), nil
	}
	options := []plumbline.Option{
		plumbline.WithToken(os.Getenv("PLUMBLINE_TOKEN")),
		plumbline.WithCAFile(server.caFile),
		plumbline.WithClientCertificate(server.certFile, server.keyFile),
	}
	if server.useTLS {
		options = append(options, plumbline.WithTLS(nil))
	}
	if server.cleartextToken {
		options = append(options, plumbline.WithCleartextToken())
	}
	client, err := plumbline.Connect(server.address, options...)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", errors.Unwrap(err))
	}
	return client, nil
}
