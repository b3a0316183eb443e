package server

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

type httpCaller struct {
	request  *http.Request
	bodyRead bool
}

func (c *httpCaller) Header(name string) string      { return c.request.Header.Get(name) }
func (c *httpCaller) tlsState() *tls.ConnectionState { return c.request.TLS }

func (c *httpCaller) receive(ctx context.Context, memory *callMemory, request proto.Message) error {
	r, config := c.request, &memory.server.config
	if r.Method == http.MethodGet {
		return decode.Query(r.URL.RawQuery, request)
	}
	if r.URL.RawQuery != "" {
		return rule.Refuse("", "this route takes no query parameters: put the fields in the body")
	}
	body, err := c.readBody(ctx, memory)
	if err != nil {
		return err
	}
	if contentType := r.Header.Get("Content-Type"); strings.HasPrefix(strings.ToLower(contentType), "multipart/") {
		return decode.Form(ctx, contentType, body, request)
	}
	cost, tooDeep := workload.JSON(body, config.MaxNesting+envelopeDepth)
	if tooDeep {
		return limit.TooDeep(config.MaxNesting)
	}
	if err := limit.Charge(ctx, cost); err != nil {
		return err
	}
	return decode.JSON(ctx, body, request, config.limits())
}

// envelopeDepth is the levels of JSON round a kubelet document in a batch. The limit is on the document, as it is over gRPC.
const envelopeDepth = 4

func (c *httpCaller) readBody(ctx context.Context, memory *callMemory) ([]byte, error) {
	var (
		source io.Reader = c.request.Body
		size             = c.request.ContentLength
		body   []byte
		err    error
	)
	encoding := strings.ToLower(c.request.Header.Get("Content-Encoding"))
	switch {
	case size > memory.server.config.MaxRequestSize:
		return nil, memory.tooLarge()
	case encoding == "gzip":
		source, err = gzip.NewReader(source)
		size = -1
	case encoding != "" && encoding != "identity":
		return nil, rule.Refuse("", "the only Content-Encoding that the server reads is gzip")
	}
	if err == nil {
		body, err = memory.readBody(ctx, source, size)
	}
	_, exceeded := errors.AsType[*limit.Exceeded](err)
	switch {
	case err == nil:
		c.bodyRead = true
		return body, nil
	case exceeded:
		return nil, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, memory.server.tooSlow()
	default:
		return nil, cutOff(ctx)
	}
}

// refuse answers at once, and then lets a refused upload run out: many clients read no reply until
// they have sent all, and would see only a broken pipe. The read timeout bounds the wait.
func (c *httpCaller) refuse(w http.ResponseWriter, s *status.Status, maxRequestSize int64) {
	control := http.NewResponseController(w)
	drain := !c.bodyRead && s.Code() == codes.ResourceExhausted && c.Header("Expect") == "" && c.request.ProtoMajor == 1 &&
		control.EnableFullDuplex() == nil
	if drain {
		w.Header().Set("Connection", "close")
	}
	writeStatus(w, s)
	if drain && control.Flush() == nil {
		// whatever is left, the connection closes
		_, _ = io.CopyN(io.Discard, c.request.Body, max(2*maxRequestSize, int64(limit.DefaultRequestSize)))
	}
}
