package e2e

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// callBothPorts uses new connections and no retries. The HTTP status is 0 if the handshake failed.
func callBothPorts(ctx context.Context, s *testkit.Server, config *tls.Config, token string) (call, reflection codes.Code, httpStatus int) {
	conn, _ := grpc.NewClient(s.GRPCAddr, grpc.WithTransportCredentials(credentials.NewTLS(config)))
	defer func() { _ = conn.Close() }()
	var headers []string
	if token != "" {
		headers = []string{"authorization", "Bearer " + token}
	}
	ctx = metadata.AppendToOutgoingContext(ctx, headers...)
	_, callErr := pb.NewDecisionServiceClient(conn).ValidateNTH(ctx, &pb.ValidateNTHRequest{})
	stream, err := reflectionpb.NewServerReflectionClient(conn).ServerReflectionInfo(ctx)
	if err == nil {
		_ = stream.Send(&reflectionpb.ServerReflectionRequest{MessageRequest: &reflectionpb.ServerReflectionRequest_ListServices{}})
		_, err = stream.Recv()
	}
	httpStatus, _, _ = fetch(ctx, config, "https://"+s.HTTPAddr+"/v1/nth:validate", "{}", headers...)
	return status.Code(callErr), status.Code(err), httpStatus
}

func TestAuthenticationOnBothPorts(t *testing.T) {
	authority := testkit.NewAuthority(t)
	own := authority.Issue(t, "server")
	friend := authority.Issue(t, "client")
	stranger := testkit.NewAuthority(t).Issue(t, "client")
	// As Notepad saves it.
	tokens := testkit.WriteFile(t, "tokens", "\ufefffirst-token\r\n\r\n# the controller's\r\nsecond-token \r\n")
	env := []string{"PLUMBLINE_TLS_CERT=" + own.CertFile, "PLUMBLINE_TLS_KEY=" + own.KeyFile}
	s := serve(t, env, "--tls-client-ca", authority.CertFile, "--token-file", tokens, "--log-level", "debug")

	for name, tc := range map[string]struct {
		certificate *testkit.Certificate
		token       string
		code        codes.Code
		status      int
	}{
		"first token":         {friend, "first-token", codes.OK, 200},
		"second token":        {friend, "second-token", codes.OK, 200},
		"no token":            {friend, "", codes.Unauthenticated, 401},
		"wrong token":         {friend, "first-toke", codes.Unauthenticated, 401},
		"blank token":         {friend, " ", codes.Unauthenticated, 401},
		"no certificate":      {nil, "first-token", codes.Unauthenticated, 401},
		"foreign certificate": {stranger, "first-token", codes.Unavailable, 0},
	} {
		call, reflection, got := callBothPorts(t.Context(), s, authority.ClientConfig(tc.certificate), tc.token)
		if call != tc.code || reflection != tc.code || got != tc.status {
			t.Errorf("%s: gRPC %s, reflection %s, HTTP %d", name, call, reflection, got)
		}
	}
	for path, want := range map[string]int{"/healthz": 200, "/readyz": 200, "/metrics": 401, "/openapi.json": 401, "/v1/rules": 401} {
		if got, _, err := fetch(t.Context(), authority.ClientConfig(nil), "https://"+s.HTTPAddr+path, ""); got != want {
			t.Errorf("%s without credentials: %d, %v", path, got, err)
		}
	}

	for says, args := range map[string][]string{
		"SERVING":        {"health", "--grpc-addr", s.GRPCAddr}, // as the image runs it: with the server's own variables
		"VERDICT_PASS":   {"call", "ValidateNTH", "--server", s.GRPCAddr, "--server-ca", authority.CertFile, "--client-cert", friend.CertFile, "--client-key", friend.KeyFile, "--token", "first-token"},
		"requires a cli": {"call", "ValidateNTH", "--server", s.GRPCAddr, "--server-ca", authority.CertFile},
	} {
		command := exec.CommandContext(t.Context(), binary, args...)
		command.Env = env
		command.Stdin = strings.NewReader("{}")
		if out, _ := command.CombinedOutput(); !strings.Contains(string(out), says) {
			t.Errorf("%v: %s", args, out)
		}
	}
	if strings.Contains(s.Log.String(), "first-toke") {
		t.Error("a token was logged")
	}
}

func TestCredentialsRotateUnderLoad(t *testing.T) {
	authority := testkit.NewAuthority(t)
	old := authority.Issue(t, "old")
	next := authority.Issue(t, "next")
	tokens := testkit.WriteFile(t, "tokens", "kept\nrevoked\n")
	s := serve(t, nil, "--tls-cert", old.CertFile, "--tls-key", old.KeyFile, "--token-file", tokens)
	trust := authority.ClientConfig(nil)
	presented := func() string {
		conn, err := (&tls.Dialer{Config: trust}).DialContext(t.Context(), "tcp", s.HTTPAddr)
		testkit.Must(t, err)
		defer func() { _ = conn.Close() }()
		return conn.(*tls.Conn).ConnectionState().PeerCertificates[0].Subject.CommonName
	}
	l := startLoad(t, askAndVerify(connect(t, s.GRPCAddr, plumbline.WithCAFile(authority.CertFile), plumbline.WithToken("kept"))),
		func(ctx context.Context, _ int64) error {
			if call, _, got := callBothPorts(ctx, s, trust, "kept"); call != codes.OK || got != http.StatusOK {
				return fmt.Errorf("on new connections: gRPC %s, HTTP %d", call, got)
			}
			return nil
		})
	l.await(t, 100)

	// Halfway through, the certificate does not match the key.
	testkit.Must(t, os.Rename(next.CertFile, old.CertFile))
	s.Log.Await(t, "keeping the old credentials")
	if name := presented(); name != "old" {
		t.Errorf("after a bad reload the server presents %q", name)
	}
	testkit.Must(t, os.Rename(next.KeyFile, old.KeyFile))
	testkit.Must(t, os.Rename(testkit.WriteFile(t, "tokens", "kept\nadded\n"), tokens))
	testkit.Eventually(t, "the new certificate and tokens are in use", func() bool {
		_, _, revoked := callBothPorts(t.Context(), s, trust, "revoked")
		_, _, added := callBothPorts(t.Context(), s, trust, "added")
		return presented() == "next" && revoked == 401 && added == 200
	})

	testkit.Must(t, os.Remove(tokens))
	s.Log.Await(t, "--token-file: open")
	if _, _, got := callBothPorts(t.Context(), s, trust, ""); got != 401 {
		t.Errorf("without its token file the server answers anybody: %d", got)
	}
	l.await(t, 100)
}

func TestAFileWithoutTokensRevokesAll(t *testing.T) {
	authority := testkit.NewAuthority(t)
	issued := authority.Issue(t, "server")
	tokens := testkit.WriteFile(t, "tokens", "only#one # for the CI\n")
	s := serve(t, nil, "--tls-cert", issued.CertFile, "--tls-key", issued.KeyFile, "--token-file", tokens)
	if call, _, got := callBothPorts(t.Context(), s, authority.ClientConfig(nil), "only#one"); call != codes.OK || got != http.StatusOK {
		t.Errorf("a token before a comment: gRPC %s, HTTP %d", call, got)
	}
	testkit.Must(t, os.WriteFile(tokens, []byte("# only#one\n"), 0o600))
	testkit.Eventually(t, "the token is refused", func() bool {
		call, _, got := callBothPorts(t.Context(), s, authority.ClientConfig(nil), "only#one")
		return call == codes.Unauthenticated && got == http.StatusUnauthorized
	})
}
