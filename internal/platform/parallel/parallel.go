// Package parallel spreads independent work over the cores.
package parallel

import (
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic carries a worker's panic to the goroutine that started it, where it can be recovered.
type Panic struct {
	Value any
	Stack []byte
}

// Each calls work for 0 to n-1 on up to the given number of goroutines, the caller's among them.
// It starts no further item once ctx is done or an item has failed, and returns that error.
func Each(ctx context.Context, n, workers int, work func(i int) error) error {
	var (
		next     atomic.Int64
		failed   atomic.Pointer[error]
		panicked atomic.Pointer[Panic]
		helpers  sync.WaitGroup
	)
	run := func() {
		defer func() {
			if value := recover(); value != nil {
				panicked.Store(&Panic{Value: value, Stack: debug.Stack()})
			}
		}()
		for ctx.Err() == nil && failed.Load() == nil && panicked.Load() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if err := work(i); err != nil {
				failed.CompareAndSwap(nil, new(err))
			}
		}
	}
	for range min(workers, n) - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
	if p := panicked.Load(); p != nil {
		panic(p)
	}
	if err := failed.Load(); err != nil && ctx.Err() == nil {
		return *err
	}
	return ctx.Err()
}
