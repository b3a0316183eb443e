package server

// Certificates and tokens, which are read again whenever their files change.

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/plumbline-k8s/plumbline/internal/text/charset"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

// Polling the content also works where Kubernetes swaps a symbolic link, which file watches miss.
const reloadInterval = time.Second

// reloaded is a value made from files.
type reloaded[T any] struct {
	flags   string
	paths   []string
	parse   func(contents ...[]byte) (*T, error)
	current atomic.Pointer[T]
	// What the last attempt saw, so that each change is acted on, and reported, once.
	seen     [][]byte
	seenFail string
}

// load keeps the old value if the new files are bad.
func (r *reloaded[T]) load() (changed bool, err error) {
	if r.paths[0] == "" {
		return false, nil
	}
	contents := make([][]byte, len(r.paths))
	failure := ""
	for i, path := range r.paths {
		contents[i], err = os.ReadFile(path)
		if err != nil {
			failure = err.Error()
			break
		}
	}
	if failure == r.seenFail && slices.EqualFunc(contents, r.seen, bytes.Equal) {
		return false, nil
	}
	r.seen = contents
	r.seenFail = failure
	var value *T
	if err == nil {
		value, err = r.parse(contents...)
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w", r.flags, err)
	}
	r.current.Store(value)
	return true, nil
}

func (r *reloaded[T]) reload(logger *slog.Logger) {
	changed, err := r.load()
	switch {
	case err != nil:
		logger.Error("reload failed; keeping the old credentials", "error", err.Error())
	case changed:
		logger.Info("reloaded", "flags", r.flags)
	}
}

// tokenHashes all have one length, so comparing them shows nothing of a token's.
type tokenHashes [][sha256.Size]byte

// credentialFiles holds all that a server authenticates itself and its callers with.
type credentialFiles struct {
	certificate reloaded[tls.Certificate]
	clientCAs   reloaded[x509.CertPool]
	tokens      reloaded[tokenHashes]
	logger      *slog.Logger
}

func loadCredentials(c Config) (*credentialFiles, error) {
	f := &credentialFiles{
		certificate: reloaded[tls.Certificate]{
			flags: "--tls-cert and --tls-key", paths: []string{c.TLSCert, c.TLSKey}, parse: parseCertificate,
		},
		clientCAs: reloaded[x509.CertPool]{
			flags: "--tls-client-ca", paths: []string{c.TLSClientCA}, parse: parseAuthorities,
		},
		tokens: reloaded[tokenHashes]{
			flags: "--token-file", paths: []string{c.TokenFile}, parse: parseTokens,
		},
		logger: c.Logger,
	}
	_, certificateErr := f.certificate.load()
	_, clientCAsErr := f.clientCAs.load()
	_, tokensErr := f.tokens.load()
	// Later, such a file revokes all tokens. At the start it is more likely a mistake.
	if tokens := f.tokens.current.Load(); tokens != nil && len(*tokens) == 0 {
		tokensErr = errors.New("--token-file: the file holds no token")
	}
	return f, errors.Join(certificateErr, clientCAsErr, tokensErr)
}

func (f *credentialFiles) watch(ctx context.Context) {
	ticks := time.Tick(reloadInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			f.certificate.reload(f.logger)
			f.clientCAs.reload(f.logger)
			f.tokens.reload(f.logger)
		}
	}
}

func parseCertificate(contents ...[]byte) (*tls.Certificate, error) {
	certificate, err := tls.X509KeyPair(charset.Decode(contents[0]), charset.Decode(contents[1]))
	if err == nil && time.Now().After(certificate.Leaf.NotAfter) {
		err = fmt.Errorf("the certificate expired at %s", certificate.Leaf.NotAfter.Format(time.RFC3339))
	}
	return &certificate, err
}

func parseAuthorities(contents ...[]byte) (*x509.CertPool, error) {
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(charset.Decode(contents[0])) {
		return nil, errors.New("the file holds no PEM certificate")
	}
	return pool, nil
}

func parseTokens(contents ...[]byte) (*tokenHashes, error) {
	var hashes tokenHashes
	for i, line := range strings.Split(string(charset.Decode(contents[0])), "\n") {
		words := strings.Fields(line)
		if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		token := strings.Join(words, " ")
		switch {
		case token == "":
		case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
			return nil, fmt.Errorf("line %d: a token is printable ASCII without spaces", i+1)
		default:
			hashes = append(hashes, sha256.Sum256([]byte(token)))
		}
	}
	return &hashes, nil
}

func (f *credentialFiles) tlsConfig(protocols ...string) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS12,
		NextProtos: protocols,
		GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
			config := &tls.Config{
				MinVersion:   tls.VersionTLS12,
				NextProtos:   protocols,
				Certificates: []tls.Certificate{*f.certificate.current.Load()},
			}
			// Health probes have no certificate, so the handshake only verifies one; authenticate requires it.
			config.ClientCAs = f.clientCAs.current.Load()
			if config.ClientCAs != nil {
				config.ClientAuth = tls.VerifyClientCertIfGiven
			}
			return config, nil
		},
	}
}

// peer is who is calling.
type peer interface {
	telemetry.Headers
	tlsState() *tls.ConnectionState
}

func (f *credentialFiles) authenticate(p peer) error {
	if f.clientCAs.current.Load() != nil {
		if state := p.tlsState(); state == nil || len(state.VerifiedChains) == 0 {
			return status.Error(codes.Unauthenticated,
				"this server requires a client certificate from an authority that it trusts")
		}
	}
	tokens := f.tokens.current.Load()
	if tokens == nil {
		return nil
	}
	scheme, token, _ := strings.Cut(p.Header("authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return status.Error(codes.Unauthenticated, "this server requires the header `authorization: Bearer TOKEN`")
	}
	given := sha256.Sum256([]byte(strings.TrimSpace(token)))
	matches := 0
	for _, hash := range *tokens {
		matches |= subtle.ConstantTimeCompare(given[:], hash[:])
	}
	if matches == 0 {
		return status.Error(codes.Unauthenticated, "the bearer token is not one that this server accepts")
	}
	return nil
}
