package server

import (
	"bytes"
	"context"
	"crypto/tls"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

// grpcCaller is one call on the gRPC port.
type grpcCaller struct {
	server *server
	ctx    context.Context
	read   func(any) error
	reply  mem.Buffer
}

func (c *grpcCaller) Header(name string) string {
	if values := metadata.ValueFromIncomingContext(c.ctx, name); len(values) > 0 {
		return values[0]
	}
	return ""
}

func (c *grpcCaller) tlsState() *tls.ConnectionState {
	if p, ok := grpcpeer.FromContext(c.ctx); ok {
		if info, ok := p.AuthInfo.(credentials.TLSInfo); ok {
			return &info.State
		}
	}
	return nil
}

func (c *grpcCaller) receive(ctx context.Context, into *body) error {
	s := c.server
	timeout := time.NewTimer(s.config.ReadTimeout)
	defer timeout.Stop()
	message, err := connectionOf(ctx).receive(ctx, s.config.MaxRequestSize, timeout.C, c.read)
	switch {
	case status.Code(err) == codes.ResourceExhausted: // gRPC has answered already; this is for the log and the metrics
		return s.tooLarge()
	case err != nil:
		return err
	case !isCompressed(message):
		for _, piece := range message {
			into.pieces = append(into.pieces, piece.ReadOnlyData())
		}
		return s.charge(into, int64(message.Len()))
	}
	compressed := &body{memory: holding{pool: s.requests}}
	defer compressed.memory.release()
	if err := s.charge(compressed, int64(message.Len())); err != nil {
		return err
	}
	return s.readFailure(ctx, s.readCompressed(message.Reader(), into))
}

// isCompressed looks for gzip's first byte, which can begin no protobuf message.
func isCompressed(message mem.BufferSlice) bool {
	return len(message) == 1 && bytes.HasPrefix(message[0].ReadOnlyData(), []byte{0x1f})
}

func (*grpcCaller) decode(_ context.Context, data []byte, request proto.Message, limits limit.Limits) error {
	return decode.Wire(data, request, limits)
}

func (*grpcCaller) encode(reply service.Measured, _ limit.Limits) ([]byte, error) {
	return reply.Marshal()
}

func (c *grpcCaller) hold(encoded []byte) (err error) {
	if int64(len(encoded)) <= smallReply {
		c.reply = mem.SliceBuffer(encoded)
		return nil
	}
	// Compressed, it would wait in another buffer, of which nothing is heard.
	if err := grpc.SetSendCompressor(c.ctx, encoding.Identity); err != nil {
		return err
	}
	c.reply, err = connectionOf(c.ctx).hold(encoded)
	return err
}

// bytesCodec hands requests over undecoded, and takes replies that are encoded already.
type bytesCodec struct{}

func (bytesCodec) Name() string { return "proto" }

func (bytesCodec) Unmarshal(data mem.BufferSlice, into any) error {
	data.Ref() // never given back to gRPC's pool, since an abandoned read may still end here
	*into.(*mem.BufferSlice) = data
	return nil
}

func (bytesCodec) Marshal(reply any) (mem.BufferSlice, error) {
	if encoded, ok := reply.(mem.Buffer); ok {
		return mem.BufferSlice{encoded}, nil
	}
	data, err := proto.Marshal(reply.(proto.Message))
	return mem.BufferSlice{mem.SliceBuffer(data)}, err
}

// leaveCompressed keeps gRPC from inflating a message, which it would do in one go and without charge.
type leaveCompressed struct{}

func (leaveCompressed) Type() string { return "gzip" }

func (leaveCompressed) Do(r io.Reader) ([]byte, error) { return io.ReadAll(r) }
