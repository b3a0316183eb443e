package server

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// rawStream is the part of grpc-go's transport stream that tells a message's size before it is
// buffered. No public API does, and without it twenty large calls are in memory before one can be
// refused. Should an upgrade change these methods, gRPC reads requests itself, up to
// maxOtherMessage, and the tests of the limits fail.
type rawStream interface {
	ReadMessageHeader(header []byte) error
	Read(n int) (mem.BufferSlice, error)
	RecvCompress() string
	WriteStatus(*status.Status) error
}

func rawStreamOf(ctx context.Context) rawStream {
	raw, _ := grpc.ServerTransportStreamFromContext(ctx).(rawStream)
	return raw
}

type grpcCaller struct {
	ctx    context.Context
	decode func(any) error
	prefix [5]byte // of a message: whether it is compressed, and its length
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

func (c *grpcCaller) receive(ctx context.Context, memory *callMemory, request proto.Message) error {
	raw := rawStreamOf(c.ctx)
	if raw == nil {
		return c.decode(request)
	}
	s := memory.server
	// Ending the stream is the only way to interrupt a read.
	timeout := time.AfterFunc(s.config.ReadTimeout, func() { _ = raw.WriteStatus(service.Status(s.tooSlow())) })
	frames, err := c.readFrames(ctx, raw, memory)
	if !timeout.Stop() {
		frames.Free()
		return s.tooSlow()
	}
	if err != nil {
		return err
	}

	var body []byte
	switch {
	case c.prefix[0] != 0:
		body, err = decompress(ctx, frames, raw.RecvCompress(), memory)
		frames.Free()
		if err != nil {
			return err
		}
	case len(frames) == 1:
		defer frames.Free()
		body = frames[0].ReadOnlyData()
	default:
		body = frames.Materialize()
		frames.Free()
	}
	return decodeWire(ctx, body, request, s.config.MaxNesting)
}

func (c *grpcCaller) readFrames(ctx context.Context, raw rawStream, memory *callMemory) (mem.BufferSlice, error) {
	if err := raw.ReadMessageHeader(c.prefix[:]); err != nil {
		return nil, cutOff(ctx)
	}
	size := binary.BigEndian.Uint32(c.prefix[1:])
	if err := memory.reserveBody(ctx, int64(size)); err != nil {
		return nil, err
	}
	frames, err := raw.Read(int(size))
	if err != nil {
		return nil, cutOff(ctx)
	}
	return frames, nil
}

func cutOff(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return rule.Refuse("", "the request was cut off, or its compression is broken")
}

func decompress(ctx context.Context, frames mem.BufferSlice, algorithm string, memory *callMemory) ([]byte, error) {
	compressor := encoding.GetCompressor(algorithm)
	if compressor == nil {
		return nil, rule.Refuse("", "the request is marked as compressed, but the call names no algorithm")
	}
	compressed := frames.Reader()
	defer func() { _ = compressed.Close() }() // only gives buffers back
	plain, err := compressor.Decompress(compressed)
	if err != nil {
		return nil, cutOff(ctx)
	}
	body, err := memory.readBody(ctx, plain, -1)
	if _, exceeded := errors.AsType[*limit.Exceeded](err); err != nil && !exceeded {
		return nil, cutOff(ctx)
	}
	return body, err
}

func decodeWire(ctx context.Context, body []byte, request proto.Message, maxNesting int) error {
	// Shorter bodies can neither cost much nor nest deeply enough to fail the decoder.
	if limit.Size(len(body)) > 16*limit.KiB {
		cost, tooDeep := workload.Wire(body, request.ProtoReflect().Descriptor())
		if tooDeep {
			return limit.TooDeep(maxNesting)
		}
		if err := limit.Charge(ctx, cost); err != nil {
			return err
		}
	}
	if proto.Unmarshal(body, request) != nil {
		return rule.Refuse("", "the request is not a valid "+string(request.ProtoReflect().Descriptor().Name())+"; its strings must be UTF-8")
	}
	return nil
}
