// Package load holds the loads that a server must survive. The server's tests run them small, and the soak at full
// size.
package load

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"io"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	grpcgzip "google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// Outcome is how a call ended: one of the constants, or else the error.
type Outcome string

// The outcomes of a server that is working.
const (
	Answered Outcome = "answered"
	Refused  Outcome = "refused"
	Busy     Outcome = "busy"
)

// Port is one of a server's two ports, on loopback.
type Port struct {
	t       testing.TB
	address string
	conn    *grpc.ClientConn // nil for HTTP
}

// GRPC returns the gRPC port. Its calls share one connection, as a client's do.
func GRPC(t testing.TB, address string) *Port {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(1<<30)))
	testkit.Must(t, err)
	return &Port{t, address, conn}
}

// HTTP returns the JSON port.
func HTTP(t testing.TB, address string) *Port { return &Port{t: t, address: address} }

// Close ends the port's connection.
func (p *Port) Close() {
	if p.conn != nil {
		testkit.Must(p.t, p.conn.Close())
	}
}

func rpcOf(request proto.Message) string {
	return strings.TrimSuffix(string(request.ProtoReflect().Descriptor().Name()), "Request")
}

func (p *Port) call(ctx context.Context, request proto.Message, compressed bool) (proto.Message, Outcome) {
	reply := testkit.NewMessage(p.t, rpcOf(request)+"Response")
	if p.conn != nil {
		var options []grpc.CallOption
		if compressed {
			options = append(options, grpc.UseCompressor(grpcgzip.Name))
		}
		err := p.conn.Invoke(ctx, "/plumbline.v1.DecisionService/"+rpcOf(request), request, reply, options...)
		return reply, outcomeOf(status.Convert(err))
	}
	body := p.encode(request)
	header := http.Header{}
	if compressed {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(body)
		testkit.Must(p.t, err)
		testkit.Must(p.t, w.Close())
		body = packed.Bytes()
		header["Content-Encoding"] = []string{"gzip"}
	}
	resp, err := p.post(ctx, rpcOf(request), bytes.NewReader(body), len(body), header)
	if err != nil {
		return reply, Outcome(err.Error())
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	if err == nil {
		err = protojson.Unmarshal(data, reply)
	}
	switch {
	case resp.StatusCode == http.StatusTooManyRequests && resp.Header.Get("Retry-After") != "":
		return reply, Busy
	case resp.StatusCode == http.StatusBadRequest, resp.StatusCode == http.StatusRequestEntityTooLarge:
		return reply, Refused
	case err != nil:
		return reply, Outcome(resp.Status + ": " + string(data[:min(len(data), 200)]))
	default:
		return reply, Answered
	}
}

func outcomeOf(s *status.Status) Outcome {
	switch {
	case s.Code() == codes.OK:
		return Answered
	case s.Code() == codes.ResourceExhausted && strings.Contains(s.Message(), "try again"):
		return Busy
	case s.Code() == codes.ResourceExhausted, s.Code() == codes.InvalidArgument:
		return Refused
	default:
		return Outcome(s.String())
	}
}

// encode returns a request's HTTP body, which for gRPC has the message's length before it.
func (p *Port) encode(request proto.Message) []byte {
	if p.conn == nil {
		data, err := protojson.Marshal(request)
		testkit.Must(p.t, err)
		return data
	}
	data, err := proto.Marshal(request)
	testkit.Must(p.t, err)
	return append(lengthPrefix(len(data)), data...)
}

func lengthPrefix(size int) []byte { return binary.BigEndian.AppendUint32([]byte{0}, uint32(size)) }

// post speaks plain HTTP on a connection of its own, to the gRPC port too: no gRPC client would misbehave as the loads
// must.
func (p *Port) post(
	ctx context.Context, rpc string, body io.Reader, size int, header http.Header,
) (*http.Response, error) {
	transport := &http.Transport{DisableKeepAlives: true}
	path := testkit.Routes[rpc]
	if p.conn != nil {
		transport.Protocols = &http.Protocols{}
		transport.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: 64 << 10}
		transport.Protocols.SetUnencryptedHTTP2(true)
		path = "/plumbline.v1.DecisionService/" + rpc
		header["Content-Type"] = []string{"application/grpc"}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+p.address+path, body)
	testkit.Must(p.t, err)
	req.Header = header
	req.ContentLength = int64(size)
	return transport.RoundTrip(req)
}

// Stall announces an upload, sends the start of it, and then nothing until ctx is done. It returns once that start has
// been sent; the channel closes when the call has ended.
func (p *Port) Stall(ctx context.Context, announced, sent int) <-chan struct{} {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	start := make([]byte, sent)
	ended := make(chan struct{})
	if p.conn != nil {
		start = append(lengthPrefix(announced), start...)
		announced += len(lengthPrefix(0))
	}
	go func() {
		defer close(ended)
		if resp, err := p.post(ctx, "Check", r, announced, http.Header{}); err == nil {
			_ = w.Close()
			_ = resp.Body.Close()
		}
	}()
	_, _ = w.Write(start) // the server may have refused already
	return ended
}

// Ignorer returns a function that sends the request, leaves its reply unread until ctx is done, and reports whether
// there is one.
func (p *Port) Ignorer(ctx context.Context, request proto.Message) func() bool {
	body := p.encode(request)
	return func() bool {
		resp, err := p.post(ctx, rpcOf(request), bytes.NewReader(body), len(body), http.Header{})
		if err != nil {
			return false
		}
		context.AfterFunc(ctx, func() { _ = resp.Body.Close() })
		return resp.StatusCode == http.StatusOK && resp.Header.Get("Grpc-Status") == ""
	}
}
