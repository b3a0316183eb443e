package server

// grpc-go buffers a whole message before any public hook sees it, and says nothing of a reply that waits to be read.
// So both are accounted for on the connection.

import (
	"context"
	"net"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/mem"
	grpcpeer "google.golang.org/grpc/peer"
)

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
		Conn: conn, server: s, arrived: holding{pool: s.requests}, unread: holding{pool: s.replies}, replies: map[*reply]bool{},
		cancelCutOff: context.AfterFunc(s.stopped, func() { _ = conn.Close() }), // its reader then fails, and cleans up
	}, nil
}

// connection charges the bytes that arrive while its calls await their messages, and the replies that are yet to be written.
type connection struct {
	net.Conn
	server       *server
	cancelCutOff func() bool

	mu      sync.Mutex
	waiting []*receiver // the oldest first
	// total counts all bytes. balance is those that may belong to unfinished messages, and allowed how large those may be together.
	total, balance, allowed int64
	arrived, unread         holding
	replies                 map[*reply]bool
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
	// since is the connection's total when it began.
	since, allowed int64
	// refused takes the reason why the call must stop waiting. It has room for one, and the call is then removed.
	refused chan error
}

// Read ends the oldest calls until what has arrived fits. It cannot tell whose bytes they are, but small calls never grow old.
func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	payload := int64(n - n/64) // less the framing of TLS and HTTP/2
	c.total, c.balance = c.total+payload, c.balance+payload
	for !c.settle() {
		oldest, cause := c.waiting[0], errMemoryInUse
		if c.balance > c.allowed {
			cause = c.server.tooLarge()
		}
		oldest.refused <- cause
		c.remove(oldest, 0)
	}
	return n, err
}

// settle charges the balance, and reports whether it fits.
func (c *connection) settle() bool {
	if len(c.waiting) == 0 {
		c.balance = 0
		return c.arrived.resize(0, 0)
	}
	c.balance = max(min(c.balance, c.total-c.waiting[0].since), 0)
	charge := max(min(c.balance, c.allowed)-smallBody, 0)
	// Bytes of calls that have ended may still be on their way.
	return c.balance <= c.allowed+2*connectionWindow && c.arrived.resize(charge, charge/int64(len(c.waiting)))
}

func (c *connection) remove(r *receiver, received int64) {
	if i := slices.Index(c.waiting, r); i >= 0 {
		c.waiting, c.allowed, c.balance = slices.Delete(c.waiting, i, i+1), c.allowed-r.allowed, c.balance-received
	}
}

// receive awaits one message, of which up to allowed bytes are charged. A nil timeout never fires.
// If it fails, its handler must return: only that ends the read.
func (c *connection) receive(
	ctx context.Context, allowed int64, timeout <-chan time.Time, read func(any) error,
) (message mem.BufferSlice, err error) {
	c.mu.Lock()
	r := &receiver{since: c.total, allowed: allowed, refused: make(chan error, 1)}
	c.waiting, c.allowed = append(c.waiting, r), c.allowed+allowed
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.remove(r, int64(message.Len()))
		c.settle()
	}()

	received, done := new(mem.BufferSlice), make(chan error, 1)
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

// hold charges a reply until it is written. Past the write timeout the connection closes, for gRPC cannot drop one reply.
func (c *connection) hold(encoded []byte) (mem.Buffer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := &reply{connection: c, size: int64(cap(encoded))}
	if unread := c.unread.size + r.size; !c.unread.resize(unread, unread) {
		return nil, errMemoryInUse
	}
	c.replies[r], r.timeout = true, time.AfterFunc(c.server.config.WriteTimeout, func() {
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
		c.unread.resize(c.unread.size-r.size, 0)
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
