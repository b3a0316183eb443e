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

// Kubernetes' own controllers use the same.
const (
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
	retryPeriod   = 2 * time.Second
)

// election takes the place of the manager's, which ends the process when the Lease is lost. That would end the metrics too,
// just when an API server is down and renewals are late. Two leaders at once do no harm: a renewal only ever delays.
type election struct {
	// lock is nil if there is no election.
	lock resourcelock.Interface
	// term ends when this replica stops leading; nil before it first leads.
	term atomic.Pointer[context.Context]
}

func newElection(config Config) (*election, error) {
	if !config.LeaderElect || config.DryRun { // a dry run must not take the Lease from a real one
		return &election{}, nil
	}
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	identity := resourcelock.ResourceLockConfig{Identity: host + "_" + string(uuid.NewUUID())}
	lock, err := resourcelock.NewFromKubeconfig(
		resourcelock.LeasesResourceLock, config.Namespace, Name, identity, config.Control, renewDeadline)
	return &election{lock: lock}, err
}

func (e *election) isLeading() bool {
	term := e.term.Load()
	return e.lock == nil || term != nil && (*term).Err() == nil
}

// Start stands for election again and again, and gives up the Lease when the context ends.
func (e *election) Start(ctx context.Context) error {
	if e.lock == nil {
		leading.Set(1)
		return nil
	}
	for ctx.Err() == nil {
		elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
			Lock: e.lock, LeaseDuration: leaseDuration, RenewDeadline: renewDeadline, RetryPeriod: retryPeriod, ReleaseOnCancel: true,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: func(term context.Context) {
					e.term.Store(&term)
					leading.Set(1)
				},
				OnStoppedLeading: func() { leading.Set(0) },
			},
		})
		if err != nil {
			return err
		}
		elector.Run(ctx)
	}
	return nil
}
