package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"os"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

// httpCaller is one call on the HTTP port.
type httpCaller struct {
	server   *server
	request  *http.Request
	control  *http.ResponseController
	bodyRead bool
	// unsupported is set if the call was refused for its body's type or coding. The gateway passes on only its status.
	unsupported *unsupportedMedia
	reply       []byte
	writeBy     time.Time
	unread      holding
}

func (c *httpCaller) Header(name string) string      { return c.request.Header.Get(name) }
func (c *httpCaller) tlsState() *tls.ConnectionState { return c.request.TLS }

func (c *httpCaller) receive(ctx context.Context, into *body) error {
	r := c.request
	s := c.server
	read := func(plain io.Reader, into *body) error { return s.readBody(plain, r.ContentLength, into) }
	coding := codingOf(r)
	switch {
	case isReadOnly(r):
		return nil
	case r.URL.RawQuery != "":
		return rule.Refuse("", "this route takes no query parameters: put the fields in the body")
	case r.ContentLength > s.config.MaxRequestSize:
		return s.tooLarge()
	case coding == "gzip" || coding == "x-gzip":
		read = s.readCompressed
	case coding != "":
		c.unsupported = errUnsupportedCoding
		return c.unsupported
	}
	interrupted := make(chan struct{})
	stopWatching := context.AfterFunc(ctx, func() {
		_ = c.control.SetReadDeadline(time.Now()) // it fails only if the connection has gone
		close(interrupted)
	})
	err := read(r.Body, into)
	stoppedInTime := stopWatching()
	if !stoppedInTime {
		<-interrupted // the controller must not outlive the handler
		err = cmp.Or(err, os.ErrDeadlineExceeded)
	}
	c.bodyRead = err == nil
	return s.readFailure(ctx, err)
}

func (c *httpCaller) decode(ctx context.Context, data []byte, request proto.Message, limits limit.Limits) error {
	mediaType := mediaTypeOf(c.request)
	switch {
	case isReadOnly(c.request):
		return decode.Query(c.request.URL.RawQuery, request)
	case mediaType == contentTypeForm && decode.TakesForm(request):
		return decode.Form(c.Header("Content-Type"), data, request, limits)
	case mayBeJSON(mediaType):
		return decode.JSON(ctx, data, request, limits)
	default:
		c.unsupported = unsupportedType(request)
		return c.unsupported
	}
}

const usualReplySize = 2 << 10

// encode writes false, 0, "" and [] too.
func (*httpCaller) encode(reply service.Measured, limits limit.Limits) ([]byte, error) {
	if err := checkEscapes(reply, limits); err != nil {
		return nil, err
	}
	options := protojson.MarshalOptions{EmitDefaultValues: true}
	encoded, err := options.MarshalAppend(make([]byte, 0, max(usualReplySize, reply.Size)), reply.Reply)
	if err != nil {
		return nil, err
	}
	encoded = append(encoded, '\n')
	return encoded, limits.CheckReply(limit.Size(len(encoded)))
}

// checkEscapes refuses a reply whose control characters, at six bytes each in JSON, would take it far past the limit.
func checkEscapes(reply service.Measured, limits limit.Limits) error {
	if limit.Size(reply.Size) < limits.ReplySize/6 {
		return nil
	}
	wire, err := reply.Marshal()
	size := len(wire)
	for _, b := range wire {
		if b < ' ' {
			size += 5
		}
	}
	return cmp.Or(err, limits.CheckReply(limit.Size(size/2))) // tags and lengths were counted too
}

func (c *httpCaller) hold(encoded []byte) error {
	if size := int64(len(encoded)); size > smallReply {
		if err := c.unread.resize(size, size); err != nil {
			return err
		}
	}
	c.reply = encoded
	c.writeBy = time.Now().Add(c.server.config.WriteTimeout)
	return c.control.SetWriteDeadline(c.writeBy)
}

// release ends the call, once its reply has been written or given up.
func (c *httpCaller) release() {
	c.unread.release()
	if c.reply != nil && time.Now().After(c.writeBy) {
		c.server.logUnreadReply()
	}
}

// refuse answers at once, and then lets a refused upload run out: many clients read no reply until
// they have sent all, and would see only a broken pipe. The read timeout bounds the wait.
func (c *httpCaller) refuse(w http.ResponseWriter, s *status.Status) {
	isUploading := !c.bodyRead && c.Header("Expect") == "" && c.request.ProtoMajor == 1
	if !isUploading || s.Code() != codes.ResourceExhausted && c.unsupported == nil {
		c.writeRefusal(w, s)
		return
	}
	// If any of these steps fails, the caller has gone. Whatever is left of the upload, the connection closes.
	_ = c.control.EnableFullDuplex()
	w.Header().Set("Connection", "close")
	c.writeRefusal(w, s)
	_ = c.control.Flush()
	mostDiscarded := max(2*c.server.config.MaxRequestSize, int64(limit.DefaultRequestSize))
	_, _ = io.CopyN(io.Discard, c.request.Body, mostDiscarded)
}

func (c *httpCaller) writeRefusal(w http.ResponseWriter, s *status.Status) {
	if c.unsupported != nil {
		c.unsupported.write(w)
		return
	}
	writeStatus(w, s)
}
