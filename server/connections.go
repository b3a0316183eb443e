package server

// The bound on connections. Past it, a caller waits in the kernel's queue until another connection closes.

import (
	"context"
	"net"
	"net/http"
	"sync"

	"golang.org/x/net/netutil"
)

// mostConnections is the limit for each port. It is well above the calls that may be in flight or arriving, since over
// HTTP/1 each has a connection of its own, and a caller should be told that the server is busy rather than wait.
func (c Config) mostConnections() int {
	const perCall = 4
	const least = 1024
	return max(perCall*min(c.MaxInFlight, 1<<28), least)
}

func (s *server) listenAt(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return netutil.LimitListener(listener, s.config.mostConnections()), nil
}

// closeIdleWhenFull makes an HTTP server keep no idle connection while it is at its limit. A probe would otherwise wait
// for the idle timeout, and its failure would get the server restarted.
func closeIdleWhenFull(server *http.Server, mostConnections int) {
	var mu sync.Mutex
	open := 0
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		if state != http.StateNew && state != http.StateClosed {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		if state == http.StateNew {
			open++
		} else {
			open--
		}
		server.SetKeepAlivesEnabled(open < mostConnections)
	}
}
