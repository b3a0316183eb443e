package cli

import (
	"bytes"
	"io"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	queuedLines = 4096
	// logFlushTimeout is ample for a reader that is there, and no real delay if it has stalled.
	logFlushTimeout = 500 * time.Millisecond
)

// logQueue drops lines when their reader falls behind, so that a full pipe holds up neither calls nor shutdown.
type logQueue struct {
	out     io.Writer
	lines   chan []byte // nil is the end
	dropped atomic.Int64
	drained chan struct{}
}

func newLogQueue(out io.Writer) *logQueue {
	return &logQueue{out: out, lines: make(chan []byte, queuedLines), drained: make(chan struct{})}
}

func (q *logQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

// drain writes the lines until flush, and tells the logger of any gap once the reader has caught up.
func (q *logQueue) drain(logger *slog.Logger) {
	defer close(q.drained)
	for line := <-q.lines; line != nil; line = <-q.lines {
		_, _ = q.out.Write(line) // there is nowhere else to say that it failed
		if len(q.lines) == 0 && q.dropped.Load() > 0 {
			lines := q.dropped.Swap(0)
			logger.Warn("the log was not read in time, and lines were dropped", "lines", lines)
		}
	}
}

func (q *logQueue) flush() {
	timeout := time.After(logFlushTimeout)
	select {
	case q.lines <- nil:
	case <-timeout:
		return
	}
	select {
	case <-q.drained:
	case <-timeout:
	}
}
