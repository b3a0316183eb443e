package server

import "context"

// readers are goroutines that each await one gRPC message at a time. A new goroutine would grow its stack afresh for
// every call.
type readers chan func()

// startReaders starts as many as there are workers for calls. They end with the context.
func startReaders(ctx context.Context) readers {
	r := make(readers)
	for range streamWorkers {
		go func() {
			for {
				select {
				case read := <-r:
					read()
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	return r
}

// start gives the work to an idle reader, or else to a new goroutine.
func (r readers) start(read func()) {
	select {
	case r <- read:
	default:
		go read()
	}
}
