// Package controller applies Plumbline's maintenance plans to the Machines of one shoot.
package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
)

// Name is that of the command, of its Lease, and of the source of its Events.
const Name = "plumbline-maintenance"

const (
	// workers also bounds the requests in flight, so the clients need no rate limit, behind which a renewal could come late.
	workers        = 16
	longestStep    = 10 * time.Second
	longestStop    = 15 * time.Second
	longestBackoff = 5 * time.Second
)

// Config is all that the controller needs.
type Config struct {
	Control, Shoot *rest.Config
	Namespace      string
	Decisions      plumbline.Client

	// HealthTimeout and NodeConditions are MCM's flags. NodeConditions is nil for its default.
	HealthTimeout  time.Duration
	NodeConditions *string
	WarnAfter      time.Duration

	DryRun, LeaderElect    bool
	MetricsAddr, ProbeAddr string
}

// Run works until the context ends.
func Run(ctx context.Context, config Config) error {
	mgr, shoot, err := newManager(config)
	if err != nil {
		return err
	}
	if err := checkAccess(ctx, config.Namespace, mgr.GetAPIReader(), shoot.GetAPIReader()); err != nil {
		return err
	}
	if err := indexMachines(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	if _, err := shoot.GetCache().GetInformer(ctx, &corev1.Node{}); err != nil { // so that readiness waits for it
		return err
	}
	leader, err := newElection(config)
	if err != nil {
		return err
	}
	r := &reconciler{
		Config: config, machines: mgr.GetClient(), nodes: shoot.GetCache(), liveNodes: shoot.GetAPIReader(), leader: leader,
		events: &announcer{recorder: mgr.GetEventRecorder(Name), isMuted: func() bool { return config.DryRun || !leader.isLeading() }},
	}
	dog := &watchdog{machines: mgr.GetCache(), nodes: shoot.GetCache(), defaultTimeout: config.HealthTimeout, events: r.events}
	watching := builder.ControllerManagedBy(mgr).Named("maintenance").
		For(newMachine(), builder.WithPredicates(machineChanges)).
		WatchesRawSource(source.Kind(shoot.GetCache(), &corev1.Node{}, handler.TypedEnqueueRequestsFromMapFunc(r.machinesOf), nodeChanges)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers, ReconciliationTimeout: longestStep,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](100*time.Millisecond, longestBackoff),
		})
	if err := errors.Join(
		watching.Complete(r), mgr.Add(shoot), mgr.Add(leader), mgr.Add(dog),
		mgr.AddHealthzCheck("process", healthz.Ping), mgr.AddReadyzCheck("caches", cachesAreFilled(mgr.GetCache(), shoot.GetCache())),
	); err != nil {
		return err
	}
	return runUntilStopped(ctx, mgr)
}

// checkAccess makes a wrong namespace, kubeconfig or right an error at the start. The caches would try for ever.
func checkAccess(ctx context.Context, namespace string, control, shoot client.Reader) error {
	ctx, cancel := context.WithTimeout(ctx, longestStep)
	defer cancel()
	if err := control.List(ctx, newMachineList(), client.InNamespace(namespace), client.Limit(1)); err != nil {
		return fmt.Errorf("the control cluster's Machines: %w", err)
	}
	if err := shoot.List(ctx, &corev1.NodeList{}, client.Limit(1)); err != nil {
		return fmt.Errorf("the shoot's Nodes: %w", err)
	}
	return nil
}

// runUntilStopped does not wait long for the manager, which ignores a stop for as long as a cache has not been filled.
func runUntilStopped(ctx context.Context, mgr manager.Manager) error {
	ended := make(chan error, 1)
	go func() { ended <- mgr.Start(ctx) }()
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

func newManager(config Config) (manager.Manager, cluster.Cluster, error) {
	mgr, err := manager.New(unthrottled(config.Control), manager.Options{
		Cache: cache.Options{
			DefaultNamespaces: map[string]cache.Config{config.Namespace: {}}, DefaultTransform: cache.TransformStripManagedFields(),
		},
		Client:                 client.Options{Cache: &client.CacheOptions{Unstructured: true}, DryRun: &config.DryRun},
		Metrics:                metricsserver.Options{BindAddress: config.MetricsAddr},
		HealthProbeBindAddress: config.ProbeAddr,
	})
	if err != nil {
		return nil, nil, err
	}
	shoot, err := cluster.New(unthrottled(config.Shoot), func(o *cluster.Options) { o.Cache.DefaultTransform = trimNode })
	return mgr, shoot, err
}

func unthrottled(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.QPS, config.UserAgent = -1, Name
	return config
}

func cachesAreFilled(caches ...cache.Cache) healthz.Checker {
	return func(req *http.Request) error {
		ctx, cancel := context.WithTimeout(req.Context(), time.Second)
		defer cancel()
		for _, c := range caches {
			if !c.WaitForCacheSync(ctx) {
				return errors.New("the Machines or the Nodes have not been listed yet")
			}
		}
		return nil
	}
}
