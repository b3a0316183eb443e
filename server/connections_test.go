package server

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"testing"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// fewestConnections is the limit on connections of a server that takes few calls at once.
const fewestConnections = 1024

// grpcGreeting is HTTP/2's preface and an empty frame of settings.
const grpcGreeting = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\x00\x00\x00\x04\x00\x00\x00\x00\x00"

func greet(t *testing.T, address, greeting string) net.Conn {
	conn := dialTCP(t, address)
	_, err := io.WriteString(conn, greeting)
	testkit.Must(t, err)
	return conn
}

func awaitByte(conn net.Conn, longest time.Duration) error {
	if err := conn.SetReadDeadline(time.Now().Add(longest)); err != nil {
		return err
	}
	_, err := conn.Read(make([]byte, 1))
	return err
}

func TestAConnectionPastTheLimitWaitsForAnotherToClose(t *testing.T) {
	s := start(t, Config{MaxInFlight: 256, ReadTimeout: time.Hour, IdleTimeout: time.Hour})
	// The server refuses this request for its size, and then waits for its body. So the connection is never idle.
	const endlessUpload = "POST /v1/files:check HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n"
	for address, greeting := range map[string]string{s.grpcAddr: grpcGreeting, s.httpAddr: endlessUpload} {
		var last net.Conn
		for range fewestConnections {
			last = greet(t, address, greeting)
			testkit.Must(t, awaitByte(last, time.Minute))
		}
		waiting := greet(t, address, greeting)
		if err := awaitByte(waiting, 200*time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("a connection past the limit was served: %v", err)
		}
		testkit.Must(t, last.Close())
		testkit.Must(t, awaitByte(waiting, time.Minute))
	}
}

func TestIdleHTTPConnectionsMakeRoomAtOnce(t *testing.T) {
	s := start(t, Config{MaxInFlight: 1, IdleTimeout: time.Hour})
	for range fewestConnections + 10 {
		conn := greet(t, s.httpAddr, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
		resp, err := http.ReadResponse(bufio.NewReader(conn), nil)
		testkit.Must(t, err)
		testkit.Must(t, resp.Body.Close())
		if resp.StatusCode != http.StatusOK {
			t.Fatal(resp.Status)
		}
	}
}

func TestIdleGRPCConnectionsMakeRoomAtTheIdleTimeout(t *testing.T) {
	s := start(t, Config{MaxInFlight: 1, IdleTimeout: time.Second})
	for range fewestConnections {
		greet(t, s.grpcAddr, grpcGreeting)
	}
	testkit.Eventually(t, "a new caller is answered", func() bool {
		_, err := s.client(t).ValidateNTH(t.Context(), &pb.ValidateNTHRequest{})
		return err == nil
	})
}
