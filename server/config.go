package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// Config is a server's settings. A field left zero takes its value from DefaultConfig. Each but the
// last two is a flag of `plumbline serve`; docs/operations.md describes them.
type Config struct {
	// GRPCAddr and HTTPAddr are where to listen.
	GRPCAddr, HTTPAddr string

	// NoPage turns off the web page.
	NoPage bool

	// TLSCert and TLSKey are PEM files. With them, both ports speak only TLS.
	TLSCert, TLSKey string
	// TLSClientCA is a PEM file. With it, callers need a certificate that it signed.
	TLSClientCA string
	// TokenFile holds bearer tokens, one a line. With it, callers need one of them.
	TokenFile string

	// ShutdownDelay is how long the server goes on serving after it has reported not ready.
	ShutdownDelay time.Duration
	// ShutdownTimeout is how long calls in flight then get to finish.
	ShutdownTimeout time.Duration
	// ReadTimeout is how long a caller may take to send a request.
	ReadTimeout time.Duration
	// WriteTimeout is how long a caller may take to read a reply.
	WriteTimeout time.Duration
	// IdleTimeout is how long a connection may go without a call.
	IdleTimeout time.Duration
	// MaxConnectionAge is when a caller is asked to connect anew, so that new replicas get load.
	MaxConnectionAge time.Duration

	// MaxRequestSize bounds a request after decompression, and MaxYAMLSize a YAML file in it, in bytes.
	MaxRequestSize, MaxYAMLSize int64
	// MaxReplySize bounds a reply, in bytes.
	MaxReplySize int64
	// MemoryBudget is the bytes that large requests share.
	MemoryBudget int64
	// MaxNesting bounds a document's depth, and MaxAliasNodes what a YAML file's aliases reach.
	MaxNesting, MaxAliasNodes int
	// MaxBatch bounds the requests of a batch, and MaxInFlight the calls being served at once.
	MaxBatch, MaxInFlight int

	// Logger receives the server's logs; slog's default logger if nil.
	Logger *slog.Logger
	// OnReady, if set, is called once both ports are bound. It tells the ports when an address ends in ":0".
	OnReady func(grpcAddr, httpAddr net.Addr)
}

// DefaultConfig returns the defaults: loopback, without TLS or authentication.
func DefaultConfig() Config { return Config{}.withDefaults() }

func (c Config) withDefaults() Config {
	limits := limit.Shared()
	c.GRPCAddr = cmp.Or(c.GRPCAddr, "127.0.0.1:50051")
	c.HTTPAddr = cmp.Or(c.HTTPAddr, "127.0.0.1:8080")
	c.ShutdownTimeout = cmp.Or(c.ShutdownTimeout, 20*time.Second)
	c.ReadTimeout = cmp.Or(c.ReadTimeout, 30*time.Second)
	c.WriteTimeout = cmp.Or(c.WriteTimeout, 30*time.Second)
	c.IdleTimeout = cmp.Or(c.IdleTimeout, 2*time.Minute)
	c.MaxConnectionAge = cmp.Or(c.MaxConnectionAge, 5*time.Minute)
	c.MaxRequestSize = cmp.Or(c.MaxRequestSize, int64(limit.DefaultRequestSize))
	c.MaxYAMLSize = cmp.Or(c.MaxYAMLSize, int64(limits.YAMLSize))
	c.MemoryBudget = cmp.Or(c.MemoryBudget, int64(limit.GiB))
	c.MaxReplySize = cmp.Or(c.MaxReplySize, int64(limit.DefaultRequestSize))
	c.MaxNesting = cmp.Or(c.MaxNesting, limits.Nesting)
	c.MaxAliasNodes = cmp.Or(c.MaxAliasNodes, limits.AliasNodes)
	c.MaxBatch = cmp.Or(c.MaxBatch, limits.Batch)
	c.MaxInFlight = cmp.Or(c.MaxInFlight, 1024)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	return c
}

// validate reports every mistake together.
func (c Config) validate() error {
	var mistakes []error
	if (c.TLSCert == "") != (c.TLSKey == "") {
		mistakes = append(mistakes, errors.New("--tls-cert and --tls-key must be given together"))
	}
	if c.TLSClientCA != "" && c.TLSCert == "" {
		mistakes = append(mistakes, errors.New("--tls-client-ca needs --tls-cert and --tls-key"))
	}
	if min(c.ShutdownDelay, c.ShutdownTimeout, c.ReadTimeout, c.WriteTimeout, c.IdleTimeout, c.MaxConnectionAge) < 0 ||
		min(c.MaxRequestSize, c.MaxReplySize, c.MaxYAMLSize, c.MemoryBudget) < 0 ||
		min(c.MaxNesting, c.MaxAliasNodes, c.MaxBatch, c.MaxInFlight) < 0 {
		mistakes = append(mistakes, errors.New("no limit or timeout can be negative"))
	}
	if c.MemoryBudget/8 < c.MaxRequestSize {
		mistakes = append(mistakes, fmt.Errorf(
			"--%s must be at least 8 times --%s (%s), or the largest request could never be read",
			limit.MemoryBudgetFlag, limit.RequestSizeFlag, limit.Size(c.MaxRequestSize)))
	}
	return errors.Join(mistakes...)
}

func (c Config) limits() limit.Limits {
	limits := limit.Shared()
	limits.YAMLSize = limit.Size(c.MaxYAMLSize)
	limits.Nesting = c.MaxNesting
	limits.AliasNodes = c.MaxAliasNodes
	limits.Batch = c.MaxBatch
	return limits
}
