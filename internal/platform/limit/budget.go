package limit

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// budgetWait is how long a large call queues for memory: enough to outlast a burst, too short to pile up.
const budgetWait = 2 * time.Second

// Pool is memory that calls share.
type Pool struct {
	size Size
	// allowance is what each call may use without asking, so that small calls never queue behind large ones.
	allowance Size
	free      *semaphore.Weighted
}

// NewPool returns a pool of the given size.
func NewPool(size, allowance Size) *Pool {
	return &Pool{size: size, allowance: allowance, free: semaphore.NewWeighted(int64(size))}
}

// Lease is one call's share of a pool. A nil Lease grants everything.
type Lease struct {
	Pool *Pool

	mu         sync.Mutex
	used, held Size
}

// Capacity is the most that a lease can ever take; false if there is no bound.
func (l *Lease) Capacity() (Size, bool) {
	if l == nil {
		return 0, false
	}
	return l.Pool.size, true
}

// Take adds to the lease, waiting briefly for other calls to give memory back.
func (l *Lease) Take(ctx context.Context, size Size) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	total := l.used + size
	if total > l.Pool.size {
		return &Exceeded{Flag: MemoryBudgetFlag, Problem: fmt.Sprintf(
			"the request needs about %s of memory, and one call can get at most %s: send less at a time", total/MiB*MiB, l.Pool.size/MiB*MiB)}
	}
	if total > l.Pool.allowance && total > l.held {
		waiting, cancel := context.WithTimeout(ctx, budgetWait)
		defer cancel()
		if l.Pool.free.Acquire(waiting, int64(total-l.held)) != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return &Exceeded{
				Flag: MemoryBudgetFlag, Busy: true, Problem: "other large requests are using the server's memory budget: try again shortly",
			}
		}
		l.held = total
	}
	l.used = total
	return nil
}

// Give takes off the lease what a call has finished with.
func (l *Lease) Give(size Size) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.used = max(l.used-size, 0)
	if l.held > l.used {
		l.Pool.free.Release(int64(l.held - l.used))
		l.held = l.used
	}
}

// Release gives everything back.
func (l *Lease) Release() { l.Give(l.Pool.size) }

// Charge adds to the lease of the call that ctx belongs to, if it has one.
func Charge(ctx context.Context, size Size) error {
	if size == 0 {
		return nil
	}
	return LeaseOf(ctx).Take(ctx, size)
}

type leaseKey struct{}

// WithLease makes the work done under ctx draw on the lease.
func WithLease(ctx context.Context, l *Lease) context.Context {
	return context.WithValue(ctx, leaseKey{}, l)
}

// LeaseOf returns the lease of a call; nil outside a server.
func LeaseOf(ctx context.Context) *Lease {
	l, _ := ctx.Value(leaseKey{}).(*Lease)
	return l
}
