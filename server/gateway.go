package server

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	gateway "github.com/plumbline-k8s/plumbline/gen/gateway/plumbline/v1"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

type callerKey struct{}

func callerOf(ctx context.Context) *httpCaller { return ctx.Value(callerKey{}).(*httpCaller) }

// newGateway returns grpc-gateway, connected in process to the path that gRPC calls take.
//
// The gateway routes and replies, but is shown no body, query or header. It would read a body of
// any size before the call is authenticated, drop unknown parameters, and quote input in its errors.
func (s *server) newGateway(ctx context.Context) (http.Handler, error) {
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, &replyMarshaler{}),
		runtime.WithForwardResponseRewriter(func(ctx context.Context, _ proto.Message) (any, error) {
			return callerOf(ctx).reply, nil
		}),
		runtime.WithDisablePathLengthFallback(),
		runtime.WithRoutingErrorHandler(handleUnrouted),
		runtime.WithErrorHandler(handleError),
	)
	conn := service.Conn(func(ctx context.Context, method *grpc.MethodDesc, _ proto.Message) (any, error) {
		// The real reply reaches the gateway by the rewriter above.
		return &emptypb.Empty{}, s.intercept(ctx, method, telemetry.HTTP, callerOf(ctx))
	})
	if err := gateway.RegisterDecisionServiceHandlerClient(ctx, mux, pb.NewDecisionServiceClient(conn)); err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := &http.Request{Method: r.Method, URL: &url.URL{Path: r.URL.Path}, Body: http.NoBody}
		if r.Method == http.MethodHead {
			route.Method = http.MethodGet // net/http leaves out the reply's body
		}
		from := &httpCaller{
			server:  s,
			request: r,
			control: http.NewResponseController(w),
			unread:  holding{pool: s.replies},
		}
		defer from.release()
		mux.ServeHTTP(w, route.WithContext(context.WithValue(r.Context(), callerKey{}, from)))
	}), nil
}

func handleError(
	ctx context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, _ *http.Request, err error,
) {
	callerOf(ctx).refuse(w, service.Status(err))
}

func handleUnrouted(
	_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, code int,
) {
	switch {
	case code != http.StatusMethodNotAllowed:
		writeStatus(w, status.New(codes.NotFound, "no such route; /openapi.json lists them"))
	case r.URL.Path == "/v1/rules":
		writeWrongMethod(w, readOnlyMethods)
	default:
		writeWrongMethod(w, http.MethodPost)
	}
}

// replyMarshaler passes on a reply that was encoded in its lane, and decodes nothing.
type replyMarshaler struct{ runtime.JSONPb }

func (*replyMarshaler) Marshal(reply any) ([]byte, error) { return reply.([]byte), nil }

func (*replyMarshaler) NewDecoder(io.Reader) runtime.Decoder {
	return runtime.DecoderFunc(func(any) error { return nil })
}
