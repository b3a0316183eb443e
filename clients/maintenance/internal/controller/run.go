// Package controller keeps machine-controller-manager (MCM) from replacing the VMs of one shoot's annotated Nodes.
//
// A suspension is the time during which a Node is annotated. Three parts deal with it. The reconciler starts and ends
// it, and records it on the Machine. The renewer keeps MCM's health timeout from running out. The watchdog reports
// renewals that are late. Each runs by itself, so that whatever holds up one does not hold up the others.
package controller

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Name is the name of the command, of its Lease, and of the source of its Events.
const Name = "plumbline-maintenance"

// longestStop is how long the controller waits for its parts once it has been told to stop.
const longestStop = 15 * time.Second

// Run works until the context ends.
func Run(ctx context.Context, config Config) error {
	mgr, err := newManager(config)
	if err != nil {
		return err
	}
	shoot, err := newShoot(unthrottled(config.Shoot))
	if err != nil {
		return err
	}
	if err := checkAccess(ctx, config.Namespace, mgr.GetAPIReader(), shoot); err != nil {
		return err
	}
	if err := indexMachines(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	if err := addParts(mgr, shoot, config); err != nil {
		return err
	}
	return runUntilStopped(ctx, mgr)
}

func newManager(config Config) (manager.Manager, error) {
	return manager.New(unthrottled(config.Control), manager.Options{
		Cache: cache.Options{
			DefaultNamespaces: map[string]cache.Config{config.Namespace: {}},
			DefaultTransform:  cache.TransformStripManagedFields(),
		},
		Client: client.Options{
			Cache:  &client.CacheOptions{Unstructured: true},
			DryRun: &config.DryRun,
		},
		Metrics:                metricsserver.Options{BindAddress: config.MetricsAddr},
		HealthProbeBindAddress: config.ProbeAddr,
	})
}

// unthrottled turns off a client's rate limit, behind which a renewal could come late. The number of workers bounds
// the requests in flight instead.
func unthrottled(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.QPS = -1
	config.UserAgent = Name
	return config
}

// addParts gives the manager all that it is to run.
func addParts(mgr manager.Manager, shoot *shoot, config Config) error {
	election, err := newElection(config)
	if err != nil {
		return err
	}
	events := &announcer{
		recorder: mgr.GetEventRecorder(Name),
		election: election,
		isDryRun: config.DryRun,
	}
	suspensions := &reconciler{
		config:   config,
		machines: mgr.GetClient(),
		shoot:    shoot,
		events:   events,
	}
	renewals := &renewer{
		config:       config,
		machines:     mgr.GetClient(),
		liveMachines: mgr.GetAPIReader(),
		shoot:        shoot,
		election:     election,
	}
	lateRenewals := &watchdog{
		config:   config,
		machines: mgr.GetCache(),
		shoot:    shoot,
		events:   events,
	}
	return errors.Join(
		mgr.Add(shoot),
		mgr.Add(election),
		mgr.Add(lateRenewals),
		callOnChanges(mgr, shoot, "maintenance", suspensions),
		callOnChanges(mgr, shoot, "renewal", renewals),
		mgr.AddHealthzCheck("process", healthz.Ping),
		mgr.AddReadyzCheck("machines", machinesAreListed(mgr.GetCache())),
		mgr.AddReadyzCheck("shoot", shoot.checkVisible),
	)
}

func machinesAreListed(machines cache.Cache) healthz.Checker {
	return func(req *http.Request) error {
		ctx, cancel := context.WithTimeout(req.Context(), time.Second)
		defer cancel()
		if !machines.WaitForCacheSync(ctx) {
			return errors.New("the Machines have not been listed yet")
		}
		return nil
	}
}

// runUntilStopped runs the manager. It does not wait long for it to end, because the manager ignores a stop for as
// long as its cache has not been filled.
func runUntilStopped(ctx context.Context, mgr manager.Manager) error {
	ended := make(chan error, 1)
	go func() {
		ended <- mgr.Start(ctx)
	}()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-ended:
		return err
	case <-time.After(longestStop):
		return nil
	}
}
