package plumbline

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

const (
	defaultTimeout = 30 * time.Second
	// The waits double, and add up to about three seconds: enough for a replica to restart.
	attempts  = 7
	firstWait = 50 * time.Millisecond
	// A busy server is tried until the deadline, at least this often.
	longestWait = 2 * time.Second
)

type settings struct {
	tls                       *tls.Config
	caFile, certFile, keyFile string
	token                     string
	cleartextToken            bool
	cleartextFiles            bool
	timeout                   time.Duration
	dialOptions               []grpc.DialOption
}

// Option changes how Connect connects.
type Option func(*settings)

// WithTLS turns TLS on. A nil config trusts the system's authorities.
func WithTLS(config *tls.Config) Option {
	return func(s *settings) {
		s.tls = config.Clone()
		if config == nil {
			s.tls = &tls.Config{MinVersion: tls.VersionTLS12}
		}
	}
}

// WithCAFile turns TLS on, and trusts only the authorities in a PEM file.
func WithCAFile(path string) Option { return func(s *settings) { s.caFile = path } }

// WithClientCertificate turns TLS on, and presents the certificate in two PEM files. They are read
// again for each connection, so they can be rotated.
func WithClientCertificate(certFile, keyFile string) Option {
	return func(s *settings) {
		s.certFile = certFile
		s.keyFile = keyFile
	}
}

// WithToken sends a bearer token. Without TLS, Connect accepts one only for a loopback address.
func WithToken(token string) Option { return func(s *settings) { s.token = strings.TrimSpace(token) } }

// WithCleartextToken lets the token go to any address without TLS, as is reasonable inside a mesh that encrypts.
func WithCleartextToken() Option { return func(s *settings) { s.cleartextToken = true } }

// WithCleartextFiles lets files go to any address without TLS. Without it, a call with files then fails with
// ErrCleartextFiles unless the address is a loopback one.
func WithCleartextFiles() Option { return func(s *settings) { s.cleartextFiles = true } }

// WithTimeout sets the deadline of a call whose context has none, retries included. The default is 30 seconds.
func WithTimeout(timeout time.Duration) Option { return func(s *settings) { s.timeout = timeout } }

// WithDialOptions passes options to gRPC, such as a stats handler for tracing.
func WithDialOptions(options ...grpc.DialOption) Option {
	return func(s *settings) { s.dialOptions = append(s.dialOptions, options...) }
}

// Connect returns a client of the servers at "host:port", or at any gRPC target. It spreads calls
// over all addresses of the host, and retries them while the servers are unavailable or busy. The first call connects.
func Connect(address string, options ...Option) (Client, error) {
	s := &settings{timeout: defaultTimeout}
	for _, option := range options {
		option(s)
	}
	transport, err := s.transportCredentials(address)
	if err != nil {
		return nil, fmt.Errorf("plumbline: %w", err)
	}
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay = 2 * firstWait
	reconnect.MaxDelay = time.Second
	conn, err := grpc.NewClient(address, append([]grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDisableServiceConfig(), // spares a DNS look-up that some resolvers are slow to refuse
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}]}`),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 10 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.MaxCallSendMsgSize(int(limit.DefaultRequestSize)),
			grpc.MaxCallRecvMsgSize(int(limit.DefaultRequestSize))),
		grpc.WithUnaryInterceptor(s.invoke),
	}, s.dialOptions...)...)
	if err != nil {
		return nil, fmt.Errorf("plumbline: %w", err)
	}
	var calls grpc.ClientConnInterface = typedErrors{conn}
	if !s.usesTLS() && !s.cleartextFiles && !isLoopback(address) {
		calls = withoutFiles{calls}
	}
	return &client{DecisionServiceClient: pb.NewDecisionServiceClient(calls), close: conn.Close}, nil
}

func (s *settings) usesTLS() bool {
	return s.tls != nil || s.caFile != "" || s.certFile != "" || s.keyFile != ""
}

func (s *settings) transportCredentials(address string) (credentials.TransportCredentials, error) {
	if strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") {
		return nil, errors.New("the address is the gRPC port as host:port, not a URL")
	}
	if strings.ContainsFunc(s.token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("a token is printable ASCII without spaces")
	}
	if !s.usesTLS() {
		if s.token != "" && !s.cleartextToken && !isLoopback(address) {
			return nil, errors.New("refusing to send a token in clear beyond loopback: " +
				"use TLS, or allow a cleartext token")
		}
		return insecure.NewCredentials(), nil
	}
	if s.tls == nil {
		WithTLS(nil)(s)
	}
	if s.caFile != "" {
		pem, err := os.ReadFile(s.caFile)
		if err != nil {
			return nil, err
		}
		s.tls.RootCAs = x509.NewCertPool()
		hasCertificate := s.tls.RootCAs.AppendCertsFromPEM(pem)
		if !hasCertificate {
			return nil, fmt.Errorf("%s holds no PEM certificate", s.caFile)
		}
	}
	if s.certFile != "" || s.keyFile != "" {
		s.tls.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			certificate, err := tls.LoadX509KeyPair(s.certFile, s.keyFile)
			return &certificate, err
		}
		if _, err := s.tls.GetClientCertificate(nil); err != nil {
			return nil, fmt.Errorf("client certificate: %w", err)
		}
	}
	return credentials.NewTLS(s.tls), nil
}

func isLoopback(target string) bool {
	if strings.HasPrefix(target, "unix:") {
		return true
	}
	host, _, err := net.SplitHostPort(strings.TrimPrefix(target, "dns:///"))
	ip, _ := netip.ParseAddr(host)
	return err == nil && (host == "localhost" || ip.IsLoopback())
}

// invoke retries by itself: gRPC's own retries skip large requests, and calls whose server died
// after sending headers. Every RPC is a pure function, so any of them may be repeated.
func (s *settings) invoke(
	ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoker grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	if s.token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+s.token)
	}
	wait := firstWait
	for attempt := 1; ; attempt++ {
		err := invoker(ctx, method, request, reply, conn, options...)
		if !isBusy(err) && (status.Code(err) != codes.Unavailable || attempt >= attempts) {
			return err
		}
		select {
		case <-time.After(wait*4/5 + rand.N(wait*2/5)):
			wait = min(2*wait, longestWait)
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return status.FromContextError(ctx.Err()).Err()
			}
			return err // says more than that the time is up
		}
	}
}
