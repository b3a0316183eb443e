package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/grpc/codes"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// backend is who decides: this process, or the server that --server names.
type backend struct {
	limits limit.Limits

	address string
	timeout time.Duration

	useTLS         bool
	serverName     string
	caFile         string
	certFile       string
	keyFile        string
	token          string
	cleartextToken bool
	cleartextFiles bool
}

// newBackend adds the flags that say how to connect. Their names differ from those of serve, because in one container
// both commands read the same variables.
func newBackend(flags *pflag.FlagSet) *backend {
	b := &backend{limits: limit.Local(), timeout: time.Minute}
	flags.StringVar(&b.address, "server", "", "gRPC `address` of a server to ask, in place of deciding in process")
	flags.BoolVar(&b.useTLS, "server-tls", false, "connect with TLS")
	flags.StringVar(&b.caFile, "server-ca", "", "connect with TLS, and trust the authorities in this PEM `file`")
	flags.StringVar(&b.serverName, "server-name", "",
		"connect with TLS, and expect this `name` in the server's certificate")
	flags.StringVar(&b.certFile, "client-cert", "", "PEM `file` of a certificate to present to the server")
	flags.StringVar(&b.keyFile, "client-key", "", "PEM `file` of its key")
	flags.StringVar(&b.token, "token", "", "bearer token; prefer PLUMBLINE_TOKEN, which other users cannot see")
	flags.BoolVar(&b.cleartextToken, "cleartext-token", false, "send the token without TLS even beyond loopback")
	flags.BoolVar(&b.cleartextFiles, "cleartext-files", false, "send files without TLS even beyond loopback")
	flags.Var((*period)(&b.timeout), "timeout", "how long to wait for the server")
	flags.Var(&b.limits.JSONSize, limit.JSONSizeFlag, "largest JSON file")
	documentLimitFlags(flags, &b.limits.YAMLSize, &b.limits.Nesting, &b.limits.AliasNodes)
	return b
}

func (b *backend) largestFile() int64 { return int64(max(b.limits.JSONSize, b.limits.YAMLSize)) }

func (b *backend) connect() (plumbline.Client, error) {
	if b.address == "" {
		return plumbline.FromConn(service.New(b.limits).Conn()), nil
	}
	options := []plumbline.Option{
		plumbline.WithTimeout(b.timeout),
		plumbline.WithToken(b.token),
		plumbline.WithCAFile(b.caFile),
		plumbline.WithClientCertificate(b.certFile, b.keyFile),
	}
	if b.useTLS || b.serverName != "" {
		config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: b.serverName}
		options = append(options, plumbline.WithTLS(config))
	}
	if b.cleartextToken {
		options = append(options, plumbline.WithCleartextToken())
	}
	if b.cleartextFiles {
		options = append(options, plumbline.WithCleartextFiles())
	}
	client, err := plumbline.Connect(b.address, options...)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", errors.Unwrap(err))
	}
	return client, nil
}

// failure gives a failed call its exit code.
func (b *backend) failure(err error) error {
	failed, ok := errors.AsType[*plumbline.Error](err)
	switch {
	case errors.Is(err, plumbline.ErrCleartextFiles):
		return withExitCode(exitUsage, errors.New("refusing to send files in clear to "+b.address+
			": give --server-tls, or --cleartext-files if the network encrypts them"))
	case !ok:
		return withExitCode(exitCouldNotCheck, err)
	case failed.Code == codes.InvalidArgument:
		return withExitCode(exitUsage, errors.New(failed.Message))
	case b.address == "":
		return withExitCode(exitCouldNotCheck, errors.New(failed.Message))
	case failed.Code == codes.ResourceExhausted:
		const advice = "Without --server, this process decides, within its own larger limits"
		return withExitCode(exitCouldNotCheck, fmt.Errorf("server %s: %s\n%s", b.address, failed.Message, advice))
	default:
		return withExitCode(exitCouldNotCheck, fmt.Errorf("server %s: %s: %s", b.address, failed.Code, failed.Message))
	}
}
