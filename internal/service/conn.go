package service

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Conn is a connection without a network: a generated client on it calls the function.
type Conn func(ctx context.Context, method *grpc.MethodDesc, request proto.Message) (any, error)

var methods = func() map[string]*grpc.MethodDesc {
	byName := map[string]*grpc.MethodDesc{}
	description := &pb.DecisionService_ServiceDesc
	for i, method := range description.Methods {
		byName["/"+description.ServiceName+"/"+method.MethodName] = &description.Methods[i]
	}
	return byName
}()

// Conn returns a connection to the service in this process.
func (s *Service) Conn() Conn {
	return func(ctx context.Context, method *grpc.MethodDesc, request proto.Message) (reply any, err error) {
		defer Recover(&err)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return method.Handler(s, ctx, func(into any) error {
			share(into.(proto.Message), request)
			return nil
		}, nil)
	}
}

// Invoke implements grpc.ClientConnInterface.
func (c Conn) Invoke(ctx context.Context, fullMethod string, request, reply any, _ ...grpc.CallOption) error {
	method := methods[fullMethod]
	if method == nil {
		return status.Error(codes.Unimplemented, "no such method")
	}
	answer, err := c(ctx, method, request.(proto.Message))
	if err != nil {
		return Status(err).Err()
	}
	share(reply.(proto.Message), answer.(proto.Message))
	return nil
}

// NewStream implements grpc.ClientConnInterface.
func (Conn) NewStream(context.Context, *grpc.StreamDesc, string, ...grpc.CallOption) (grpc.ClientStream, error) {
	return nil, status.Error(codes.Unimplemented, "DecisionService has no streams")
}

// share gives one message the fields of another, without copying what they hold.
// That is safe, for a decision neither changes its request nor keeps its reply.
func share(to, from proto.Message) {
	target := to.ProtoReflect()
	from.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		target.Set(field, value)
		return true
	})
}

// InProcess tells a client that no request leaves this process.
func (Conn) InProcess() {}
