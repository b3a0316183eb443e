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
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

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
		runtime.WithDisablePathLengthFallback(),
		runtime.WithRoutingErrorHandler(handleUnrouted),
		runtime.WithErrorHandler(func(
			ctx context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, _ *http.Request, err error,
		) {
			callerOf(ctx).refuse(w, service.Status(err), s.config.MaxRequestSize)
		}),
	)
	conn := service.Conn(func(ctx context.Context, method *grpc.MethodDesc, _ proto.Message) (any, error) {
		return s.intercept(ctx, method, telemetry.HTTP, callerOf(ctx))
	})
	if err := gateway.RegisterDecisionServiceHandlerClient(ctx, mux, pb.NewDecisionServiceClient(conn)); err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := &http.Request{Method: r.Method, URL: &url.URL{Path: r.URL.Path}, Body: http.NoBody}
		mux.ServeHTTP(w, route.WithContext(context.WithValue(r.Context(), callerKey{}, &httpCaller{request: r})))
	}), nil
}

func handleUnrouted(_ context.Context, _ *runtime.ServeMux, _ runtime.Marshaler, w http.ResponseWriter, r *http.Request, code int) {
	switch {
	case code != http.StatusMethodNotAllowed:
		writeStatus(w, status.New(codes.NotFound, "no such route; /openapi.json lists them"))
	case r.URL.Path == "/v1/rules":
		writeWrongMethod(w, http.MethodGet)
	default:
		writeWrongMethod(w, http.MethodPost)
	}
}

const usualReplySize = 2 << 10

// replyMarshaler writes false, 0, "" and [] too, and decodes nothing.
type replyMarshaler struct{ runtime.JSONPb }

func (*replyMarshaler) Marshal(reply any) ([]byte, error) {
	body, err := protojson.MarshalOptions{EmitDefaultValues: true}.MarshalAppend(make([]byte, 0, usualReplySize), reply.(proto.Message))
	return append(body, '\n'), err
}

func (*replyMarshaler) NewDecoder(io.Reader) runtime.Decoder {
	return runtime.DecoderFunc(func(any) error { return nil })
}
