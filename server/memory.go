package server

// Reading a request's body within the size limit and the memory budget.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

const (
	// A call within both of these never waits for memory.
	smallBody = 64 * limit.KiB
	smallWork = 2 * limit.MiB
	// copiesOfBody: as it arrived, decoded, and as text to parse.
	copiesOfBody = 3
)

// callMemory is one call's share of the budget.
type callMemory struct {
	server     *server
	body, work limit.Lease
	bodySize   limit.Size
	large      bool
}

func (s *server) newCallMemory() *callMemory {
	return &callMemory{server: s, body: limit.Lease{Pool: s.bodyMemory}, work: limit.Lease{Pool: s.workMemory}}
}

func (m *callMemory) release() {
	m.body.Release()
	m.work.Release()
	if m.large {
		m.server.largeInFlight.Add(-1)
	}
}

func (m *callMemory) tooLarge() error {
	return &limit.Exceeded{Flag: limit.RequestSizeFlag,
		Problem: fmt.Sprintf("the request is larger than the limit of %s", limit.Size(m.server.config.MaxRequestSize))}
}

// reserveBody makes room for a body of the given size in all.
func (m *callMemory) reserveBody(ctx context.Context, size int64) error {
	if size > m.server.config.MaxRequestSize {
		return m.tooLarge()
	}
	more := limit.Size(size) - m.bodySize
	if limit.Size(size) <= smallBody || more <= 0 {
		return nil
	}
	// Large calls wait, and while they do they must not fill every place in flight.
	if !m.large {
		m.large = true
		if m.server.largeInFlight.Add(1) > int64(m.server.config.MaxInFlight+1)/2 {
			return &limit.Exceeded{
				Flag: limit.InFlightFlag, Busy: true, Problem: "large requests fill their half of the calls in flight: try again shortly",
			}
		}
	}
	m.bodySize += more
	return m.body.Take(ctx, more*copiesOfBody)
}

// readBody reads to the end. size is negative if it is not known, as for a compressed body.
func (m *callMemory) readBody(ctx context.Context, r io.Reader, size int64) ([]byte, error) {
	most, capacity := m.server.config.MaxRequestSize, size
	if size < 0 {
		capacity = min(int64(4*limit.KiB), most)
	}
	var body []byte
	for {
		if err := m.reserveBody(ctx, capacity); err != nil {
			return nil, err
		}
		// One byte more than expected shows whether the body ends there.
		body = slices.Grow(body, int(capacity)+1-len(body))
		for int64(len(body)) <= capacity {
			n, err := r.Read(body[len(body) : capacity+1])
			body = body[:len(body)+n]
			switch {
			case int64(len(body)) > most:
				return nil, m.tooLarge()
			case errors.Is(err, io.EOF):
				return body, nil
			case err != nil:
				return nil, err
			}
		}
		capacity = min(4*int64(len(body)), most)
	}
}

func (s *server) tooSlow() error {
	return &limit.Exceeded{
		Flag: limit.ReadTimeoutFlag, Slow: true, Problem: fmt.Sprintf("the request did not arrive within %s", s.config.ReadTimeout),
	}
}
