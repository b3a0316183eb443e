package server

// Taking a request's body, which is charged as it arrives and not as it is announced.

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

const (
	// smallBody is what a call may hold without asking. The limit on calls in flight bounds those.
	smallBody = int64(64 * limit.KiB)
	// smallReply is the same for a reply, which outlives its call.
	smallReply = int64(4 * limit.KiB)
)

func busy(flag, problem string) error {
	return &limit.Exceeded{Flag: flag, Busy: true, Problem: problem + ": try again shortly"}
}

func (s *server) tooLarge() error {
	return &limit.Exceeded{
		Flag:    limit.RequestSizeFlag,
		Problem: fmt.Sprintf("the request is larger than the limit of %s", limit.Size(s.config.MaxRequestSize)),
	}
}

func (s *server) tooSlow() error {
	return &limit.Exceeded{
		Flag:    limit.ReadTimeoutFlag,
		Slow:    true,
		Problem: "the request did not arrive within " + phrase.Duration(s.config.ReadTimeout),
	}
}

var errCutOff = rule.Refuse("", "the request was cut off, or its compression is broken")

// body is a request's bytes, in the pieces in which they came.
type body struct {
	pieces [][]byte
	size   int64
	memory holding
}

func (b *body) bytes() []byte {
	if len(b.pieces) == 1 {
		return b.pieces[0]
	}
	return bytes.Join(b.pieces, nil)
}

// charge makes room for more bytes.
func (s *server) charge(b *body, more int64) error {
	b.size += more
	if b.size > s.config.MaxRequestSize {
		return s.tooLarge()
	}
	if b.size <= smallBody {
		return nil
	}
	return b.memory.resize(b.size, b.size)
}

// readBody reads to the end, in pieces that grow with what has come. announced is negative if the length is not known,
// and can only make the first piece smaller.
func (s *server) readBody(r io.Reader, announced int64, into *body) error {
	size := int64(2 * limit.KiB)
	if announced >= 0 && announced < size {
		size = announced + 1 // a piece that is not filled shows the end
	}
	for ; ; size = min(2*size, int64(256*limit.KiB)) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, readErr := piece.ReadFrom(io.LimitReader(r, size))
		into.pieces = append(into.pieces, piece.Bytes())
		if err := s.charge(into, n); err != nil {
			return err
		}
		if readErr != nil || n < size {
			return readErr
		}
	}
}

func (s *server) readCompressed(r io.Reader, into *body) error {
	plain, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	return s.readBody(plain, -1, into)
}

// readFailure turns the error of a read into what the caller is told.
func (s *server) readFailure(ctx context.Context, err error) error {
	_, passedLimit := errors.AsType[*limit.Exceeded](err)
	cause := context.Cause(ctx)
	switch {
	case err == nil, passedLimit:
		return err
	case errors.Is(err, os.ErrDeadlineExceeded) && (cause == nil || errors.Is(cause, context.Canceled)):
		return s.tooSlow() // net/http cancels the context at its read deadline
	default:
		return cmp.Or(cause, errCutOff)
	}
}

// uploads are the calls whose request is still arriving, the oldest first.
type uploads struct {
	mu      sync.Mutex
	cancels list.List
}

// begin makes room by ending the oldest upload, so that callers who send nothing cannot keep out those who do.
func (u *uploads) begin(cancel context.CancelCauseFunc, most int) (end func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.cancels.Len() >= most {
		cancelOldest := u.cancels.Remove(u.cancels.Front()).(context.CancelCauseFunc)
		cancelOldest(busy(limit.InFlightFlag, "too many requests are arriving at once, and this one has taken longest"))
	}
	entry := u.cancels.PushBack(cancel)
	return func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.cancels.Remove(entry)
	}
}
