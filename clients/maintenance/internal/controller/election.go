package controller

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// The times of the election are those that Kubernetes' own controllers use.
const (
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
	retryPeriod   = 2 * time.Second
)

// election picks one replica as the leader, which renews first and writes the warnings. That only saves duplicates: no
// hold depends on it. The manager's own election is not used, because it ends the process when the Lease is lost.
type election struct {
	// lock is the Lease. It is nil if there is no election, and this replica then always leads.
	lock resourcelock.Interface
	// term is a context that ends when this replica stops leading. It is nil before the replica first leads.
	term atomic.Pointer[context.Context]
}

func newElection(config Config) (*election, error) {
	// A dry run must not take the Lease from a real one.
	if !config.LeaderElect || config.DryRun {
		return &election{}, nil
	}
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	identity := resourcelock.ResourceLockConfig{Identity: host + "_" + string(uuid.NewUUID())}
	lock, err := resourcelock.NewFromKubeconfig(
		resourcelock.LeasesResourceLock, config.Namespace, Name, identity, config.Control, renewDeadline)
	if err != nil {
		return nil, err
	}
	return &election{lock: lock}, nil
}

func (e *election) isLeading() bool {
	if e.lock == nil {
		return true
	}
	term := e.term.Load()
	return term != nil && (*term).Err() == nil
}

// Start stands for election again and again, and gives up the Lease when the context ends.
func (e *election) Start(ctx context.Context) error {
	if e.lock == nil {
		leading.Set(1)
		return nil
	}
	for ctx.Err() == nil {
		elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
			Lock:            e.lock,
			LeaseDuration:   leaseDuration,
			RenewDeadline:   renewDeadline,
			RetryPeriod:     retryPeriod,
			ReleaseOnCancel: true,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: e.beginTerm,
				OnStoppedLeading: e.endTerm,
			},
		})
		if err != nil {
			return err
		}
		elector.Run(ctx)
	}
	return nil
}

func (e *election) beginTerm(term context.Context) {
	e.term.Store(&term)
	leading.Set(1)
}

func (e *election) endTerm() {
	leading.Set(0)
}
