package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestStoppingDrainsCallsAndEndsWatches(t *testing.T) {
	service := newHeld()
	s := start(t, Config{ShutdownTimeout: time.Hour}, service.wrap)
	watch, err := healthpb.NewHealthClient(s.dial(t)).Watch(t.Context(), &healthpb.HealthCheckRequest{})
	testkit.Must(t, err)
	_, err = watch.Recv()
	testkit.Must(t, err)
	inFlight := service.hold(t.Context(), s.client(t), 1)
	stopped := make(chan error)
	go func() { stopped <- s.stop() }()

	for err == nil {
		_, err = watch.Recv()
	}
	if status.Code(err) != codes.Unavailable {
		t.Errorf("the watch ended with %v", err)
	}
	close(service.release)
	testkit.Must(t, <-inFlight)
	testkit.Must(t, <-stopped)
}

func TestACallThatOutlastsTheTimeoutIsCutOff(t *testing.T) {
	service := newHeld()
	s := start(t, Config{ShutdownTimeout: 50 * time.Millisecond}, service.wrap)
	inFlight := service.hold(t.Context(), s.client(t), 1)
	testkit.Must(t, s.stop())
	if err := <-inFlight; err == nil || !strings.Contains(s.log.String(), "--shutdown-timeout") {
		t.Errorf("%v\n%s", err, s.log)
	}
}

func TestConnectionsAreRecycled(t *testing.T) {
	s := start(t, Config{MaxConnectionAge: 50 * time.Millisecond})
	client := s.client(t)
	ports := map[string]bool{}
	testkit.Eventually(t, "gRPC has connected anew", func() bool {
		var p grpcpeer.Peer
		_, err := client.ValidateNTH(t.Context(), &pb.ValidateNTHRequest{}, grpc.Peer(&p))
		testkit.Must(t, err)
		ports[p.LocalAddr.String()] = true
		return len(ports) > 1
	})
	testkit.Eventually(t, "HTTP is asked to connect anew", func() bool {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodHead, "http://"+s.httpAddr+"/healthz", nil)
		resp, err := http.DefaultClient.Do(req)
		testkit.Must(t, err)
		_ = resp.Body.Close()
		return resp.Close
	})
}

func TestWrongSettingsStopStartUp(t *testing.T) {
	authority := testkit.NewAuthority(t)
	one := authority.Issue(t, "one")
	other := authority.Issue(t, "other")
	junk := testkit.WriteFile(t, "junk", secret+" and more")
	for says, config := range map[string]Config{
		"must be given together":     {TLSCert: one.CertFile},
		"--tls-client-ca needs":      {TLSClientCA: authority.CertFile},
		"does not match":             {TLSCert: one.CertFile, TLSKey: other.KeyFile},
		"--tls-client-ca: the file":  {TLSCert: one.CertFile, TLSKey: one.KeyFile, TLSClientCA: junk},
		"--token-file: open":         {TokenFile: junk + ".missing"},
		"--token-file: line 1":       {TokenFile: junk},
		"holds no token":             {TokenFile: testkit.WriteFile(t, "tokens", "\n# none\n")},
		"8 times --max-request-size": {MemoryBudget: 100 * mebibyte},
		"--http-addr: listen":        {GRPCAddr: "127.0.0.1:0", HTTPAddr: start(t, Config{}).httpAddr},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		config.OnReady = func(net.Addr, net.Addr) { cancel() }
		if err := Run(ctx, config); err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), secret) {
			t.Errorf("want %q: %v", says, err)
		}
		cancel()
	}
}

func TestWarnsOfAnOpenPort(t *testing.T) {
	loopback := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}
	everywhere := &net.TCPAddr{IP: net.IPv6zero}
	for _, tc := range []struct {
		addr   net.Addr
		config Config
		warns  string
	}{
		{loopback, Config{}, ""},
		{everywhere, Config{TLSCert: "x"}, "no authentication"},
		{everywhere, Config{TokenFile: "x"}, "in clear"},
		{everywhere, Config{TLSCert: "x", TokenFile: "x"}, ""},
	} {
		var log testkit.Log
		tc.config.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
		(&server{config: tc.config}).announce(loopback, tc.addr)
		if got := log.String(); !strings.Contains(got, tc.warns) || (got == "") != (tc.warns == "") {
			t.Errorf("%v %+v: %q", tc.addr, tc.config, got)
		}
	}
}
