package server

// The memory budget on the gRPC port. grpc-go buffers a whole message before any public hook sees it, and says nothing
// of a reply that waits to be read. Its options bound one message and one connection's streams, but not their sum.
// So both are counted on the connection.

import (
	"context"
	"net"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/mem"
	grpcpeer "google.golang.org/grpc/peer"
)

// meteredListener makes each accepted connection count against the memory budget.
type meteredListener struct {
	net.Listener
	server *server
}

func (l meteredListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	s := l.server
	return &connection{
		Conn:    conn,
		server:  s,
		arrived: holding{pool: s.requests},
		unread:  holding{pool: s.replies},
		replies: map[*reply]bool{},
		// The connection's reader then fails, and cleans up.
		cancelCutOff: context.AfterFunc(s.stopped, func() { _ = conn.Close() }),
	}, nil
}

// connection charges the bytes that arrive while its calls await their messages, and the replies that are yet to be
// written.
type connection struct {
	net.Conn
	server       *server
	cancelCutOff func() bool

	mu      sync.Mutex
	waiting []*receiver // the oldest first
	// totalBytes counts all that have arrived.
	totalBytes int64
	// pendingBytes is how many of those may belong to messages that are not yet whole.
	pendingBytes int64
	// allowedBytes is how large the awaited messages may be together.
	allowedBytes int64
	arrived      holding
	unread       holding
	replies      map[*reply]bool
}

// connectionAddr takes a connection to its calls, as their peer's address.
type connectionAddr struct {
	net.Addr
	connection *connection
}

func (c *connection) RemoteAddr() net.Addr { return connectionAddr{c.Conn.RemoteAddr(), c} }

func connectionOf(ctx context.Context) *connection {
	p, _ := grpcpeer.FromContext(ctx)
	return p.Addr.(connectionAddr).connection
}

// receiver is a call that awaits a message.
type receiver struct {
	// since is the connection's totalBytes when the wait began.
	since int64
	// allowed is how large the message may be.
	allowed int64
	// refused takes the reason why the call must stop waiting. It has room for one, and the call is then removed.
	refused chan error
}

// Read charges what arrives, and ends the oldest calls until that fits. It cannot tell whose bytes they are, but a
// small call is rarely the oldest.
func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	payload := int64(n - n/64) // less the framing of TLS and HTTP/2
	c.totalBytes += payload
	c.pendingBytes += payload
	for {
		refusal := c.chargePending()
		if refusal == nil {
			return n, err
		}
		oldest := c.waiting[0]
		oldest.refused <- refusal
		c.remove(oldest, 0)
	}
}

// chargePending brings the connection's holding up to date, or says why the pending bytes do not fit.
func (c *connection) chargePending() error {
	if len(c.waiting) == 0 {
		c.pendingBytes = 0
		c.arrived.release()
		return nil
	}
	sinceOldestBegan := c.totalBytes - c.waiting[0].since
	c.pendingBytes = max(min(c.pendingBytes, sinceOldestBegan), 0)
	// Bytes of calls that have ended may still be on their way.
	if c.pendingBytes > c.allowedBytes+2*connectionWindow {
		return c.server.tooLarge()
	}
	charge := max(min(c.pendingBytes, c.allowedBytes)-smallBody, 0)
	err := c.arrived.resize(charge, charge/int64(len(c.waiting)))
	if err != nil && c.pendingBytes > c.allowedBytes {
		return c.server.tooLarge()
	}
	return err
}

func (c *connection) remove(r *receiver, received int64) {
	if i := slices.Index(c.waiting, r); i >= 0 {
		c.waiting = slices.Delete(c.waiting, i, i+1)
		c.allowedBytes -= r.allowed
		c.pendingBytes -= received
	}
}

// receive awaits one message, of which up to allowed bytes are charged. A nil timeout never fires.
// If it fails, its handler must return: only that ends the read.
func (c *connection) receive(
	ctx context.Context, allowed int64, timeout <-chan time.Time, read func(any) error,
) (message mem.BufferSlice, err error) {
	c.mu.Lock()
	r := &receiver{since: c.totalBytes, allowed: allowed, refused: make(chan error, 1)}
	c.waiting = append(c.waiting, r)
	c.allowedBytes += allowed
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.remove(r, int64(message.Len()))
		_ = c.chargePending() // if the rest does not fit, the next Read ends a call
	}()

	received := new(mem.BufferSlice)
	done := make(chan error, 1)
	c.server.readers.start(func() { done <- read(received) })
	select {
	case err := <-done:
		return *received, err
	case err := <-r.refused:
		return nil, err
	case <-timeout:
		return nil, c.server.tooSlow()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// reply is an encoded reply. It is its own buffer's pool, since that is how gRPC says that it has been written.
type reply struct {
	mem.NopBufferPool
	connection *connection
	size       int64
	timeout    *time.Timer
}

// hold charges a reply until it is written. Past the write timeout the connection closes, for gRPC cannot drop one
// reply.
func (c *connection) hold(encoded []byte) (mem.Buffer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := &reply{connection: c, size: int64(cap(encoded))}
	unread := c.unread.size + r.size
	if err := c.unread.resize(unread, unread); err != nil {
		return nil, err
	}
	c.replies[r] = true
	r.timeout = time.AfterFunc(c.server.config.WriteTimeout, func() {
		c.server.logUnreadReply()
		_ = c.Close() // it may be closed already
	})
	return mem.NewBuffer(&encoded, r), nil
}

func (r *reply) Put(*[]byte) {
	r.connection.mu.Lock()
	defer r.connection.mu.Unlock()
	r.connection.forget(r)
}

func (c *connection) forget(r *reply) {
	if c.replies[r] {
		r.timeout.Stop()
		delete(c.replies, r)
		c.unread.shrink(r.size)
	}
}

func (c *connection) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for r := range c.replies {
		c.forget(r)
	}
	c.cancelCutOff()
	return c.Conn.Close()
}
