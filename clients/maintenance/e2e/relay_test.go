package e2e

import (
	"context"
	"io"
	"net"
	"testing"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// startRelay opens a second way to an API server. It returns the ServiceAccount's kubeconfig for that way, and a
// function that cuts it for good. Other clients keep their connections.
func (s *apiServer) startRelay(t testing.TB) (kubeconfig string, cut func()) {
	ctx, cut := context.WithCancel(t.Context())
	listener := listenOnLoopback(t)
	closeWhenDone(ctx, listener)
	target := s.server.HostPort()
	go func() {
		for {
			incoming, err := listener.Accept()
			if err != nil {
				return
			}
			go forward(ctx, incoming, target)
		}
	}()
	kubeconfig = editKubeconfig(t, s.accountKubeconfig, func(config *clientcmdapi.Config) {
		for _, cluster := range config.Clusters {
			cluster.Server = "https://" + listener.Addr().String()
		}
	})
	return kubeconfig, cut
}

// forward joins a connection to a new one to the target, until either side or the context ends.
func forward(ctx context.Context, incoming net.Conn, target string) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	closeWhenDone(ctx, incoming)
	var dialer net.Dialer
	outgoing, err := dialer.DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	closeWhenDone(ctx, outgoing)
	go func() {
		_, _ = io.Copy(outgoing, incoming)
		hangUp()
	}()
	_, _ = io.Copy(incoming, outgoing)
}

func closeWhenDone(ctx context.Context, closer io.Closer) {
	context.AfterFunc(ctx, func() {
		_ = closer.Close()
	})
}
