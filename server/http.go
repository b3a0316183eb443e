package server

import (
	"context"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/plumbline-k8s/plumbline/gen/openapi"
	"github.com/plumbline-k8s/plumbline/internal/transport/page"
)

type connectedKey struct{}

func (s *server) newHTTPServer(ctx context.Context) (*http.Server, error) {
	gateway, err := s.newGateway(ctx)
	if err != nil {
		return nil, err
	}
	c := s.config
	pages := map[string]http.Handler{
		"/healthz":      http.HandlerFunc(serveOK),
		"/readyz":       http.HandlerFunc(s.serveReadiness),
		"/metrics":      s.authenticated(s.telemetry.Prometheus),
		"/openapi.json": s.authenticated(http.HandlerFunc(serveOpenAPI)),
	}
	if !c.NoPage {
		maps.Copy(pages, page.Routes(s.describeToPage)) // it needs no credentials, since it has to ask for them
	}
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// Callers that keep a connection would never reach a new replica, or leave this one in time.
			connected, _ := r.Context().Value(connectedKey{}).(time.Time)
			if s.notReady.Load() || time.Since(connected) > c.MaxConnectionAge {
				w.Header().Set("Connection", "close")
			}
			handler := pages[r.URL.Path]
			switch {
			case handler == nil:
				gateway.ServeHTTP(w, r)
			case isReadOnly(r):
				handler.ServeHTTP(w, r)
			default:
				writeWrongMethod(w, readOnlyMethods)
			}
		}),
		ConnContext: func(ctx context.Context, _ net.Conn) context.Context {
			return context.WithValue(ctx, connectedKey{}, time.Now())
		},
		ReadHeaderTimeout: min(handshakeTimeout, c.ReadTimeout),
		ReadTimeout:       c.ReadTimeout,
		WriteTimeout:      s.longestCall(),
		IdleTimeout:       c.IdleTimeout,
		MaxHeaderBytes:    maxHeaderSize,
		// Mostly failed handshakes, which anybody on the network can cause.
		ErrorLog: slog.NewLogLogger(c.Logger.Handler(), slog.LevelDebug),
	}
	closeIdleWhenFull(server, c.mostConnections())
	if c.TLSCert != "" {
		server.TLSConfig = s.credentials.tlsConfig("h2", "http/1.1")
	}
	return server, nil
}

func (s *server) describeToPage(r *http.Request) page.Server {
	return page.Server{
		GRPCPort:         s.grpcPort,
		MaxRequestSize:   s.config.MaxRequestSize,
		HasTLS:           s.config.TLSCert != "",
		NeedsToken:       s.config.TokenFile != "",
		NeedsCertificate: s.config.TLSClientCA != "",
		HasCertificate:   r.TLS != nil && len(r.TLS.VerifiedChains) > 0,
	}
}

func isReadOnly(r *http.Request) bool {
	return r.Method == http.MethodGet || r.Method == http.MethodHead
}

func (s *server) authenticated(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.credentials.authenticate(&httpCaller{request: r}); err != nil {
			writeStatus(w, status.Convert(err))
			return
		}
		handler.ServeHTTP(w, r)
	})
}

func serveOK(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, []byte(`{"status":"SERVING"}`))
}

func (s *server) serveReadiness(w http.ResponseWriter, r *http.Request) {
	if s.notReady.Load() {
		writeStatus(w, status.New(codes.Unavailable, "the server is stopping"))
		return
	}
	serveOK(w, r)
}

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", contentTypeJSON)
	_, _ = io.WriteString(w, openapi.Document) // a caller that has gone needs no answer
}
