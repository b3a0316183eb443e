package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/plumbline-k8s/plumbline/server"
)

type healthCommand struct {
	address string
	// listenAddress and serverCert are the flags of serve, by which the server on this machine is found.
	listenAddress string
	serverCert    string
	ca            string
	useTLS        bool
	timeout       time.Duration
}

func newHealth() *cobra.Command {
	h := &healthCommand{timeout: 3 * time.Second}
	command := &cobra.Command{
		Use:   "health",
		Short: "Ask a server whether it is ready; exit 0 if it is, and 3 if not",
		Long: `Health asks the gRPC health service, which needs no token and no client certificate.

Without --server it probes the server on this machine, and finds it by the flags or variables that
configure "plumbline serve". That makes it the image's health check.`,
		Args: cobra.NoArgs,
		RunE: h.run,
	}
	flags := command.Flags()
	flags.StringVar(&h.address, "server", "", "gRPC `address` of the server")
	flags.BoolVar(&h.useTLS, "server-tls", false,
		"connect with TLS; without --server-ca, to whoever answers, as Kubernetes' probes do")
	flags.StringVar(&h.ca, "server-ca", "", "connect with TLS, and trust the authorities in this PEM `file`")
	flags.StringVar(&h.listenAddress, "grpc-addr", server.DefaultConfig().GRPCAddr, "as given to serve")
	flags.StringVar(&h.serverCert, "tls-cert", "", "as given to serve; implies --server-tls")
	flags.Var((*period)(&h.timeout), "timeout", "how long to wait")
	return command
}

func (h *healthCommand) run(command *cobra.Command, _ []string) error {
	transport, err := h.credentials()
	if err != nil {
		return err
	}
	address := cmp.Or(h.address, loopbackFor(h.listenAddress))
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(transport), grpc.WithDisableServiceConfig())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // the answer is in by then
	ctx, cancel := context.WithTimeout(command.Context(), h.timeout)
	defer cancel()
	resp, err := healthpb.NewHealthClient(conn).Check(ctx, &healthpb.HealthCheckRequest{})
	switch {
	case err != nil:
		return withExitCode(exitCouldNotCheck, fmt.Errorf("server %s: %s", address, status.Convert(err).Message()))
	case resp.GetStatus() != healthpb.HealthCheckResponse_SERVING:
		return withExitCode(exitCouldNotCheck, fmt.Errorf("server %s: %s", address, resp.GetStatus()))
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), resp.GetStatus())
	return withExitCode(exitCouldNotCheck, err)
}

func (h *healthCommand) credentials() (credentials.TransportCredentials, error) {
	if h.ca == "" && !h.useTLS && h.serverCert == "" {
		return insecure.NewCredentials(), nil
	}
	// A probe sends nothing worth stealing, and a certificate seldom names 127.0.0.1.
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: h.ca == ""}
	if h.ca != "" {
		pem, err := os.ReadFile(h.ca)
		config.RootCAs = x509.NewCertPool()
		hasCertificate := config.RootCAs.AppendCertsFromPEM(pem)
		if err != nil || !hasCertificate {
			return nil, fmt.Errorf("--server-ca: %s is not a readable PEM certificate", h.ca)
		}
	}
	return credentials.NewTLS(config), nil
}

// loopbackFor turns an address that listens everywhere into one that can be dialled.
func loopbackFor(address string) string {
	host, port, err := net.SplitHostPort(address)
	if err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}
