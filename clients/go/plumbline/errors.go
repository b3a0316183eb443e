package plumbline

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Error is a call that failed. A bad configuration is no error: it is an answer, with findings.
type Error struct {
	Code codes.Code
	// Field is the path of the request's field at fault, if the code is InvalidArgument and one is.
	Field   string
	Message string

	status *status.Status
}

func (e *Error) Error() string { return "plumbline: " + e.Code.String() + ": " + e.Message }

// GRPCStatus lets status.Code and status.Convert read the error.
func (e *Error) GRPCStatus() *status.Status {
	if e.status == nil {
		return status.New(e.Code, e.Message)
	}
	return e.status
}

// Is matches context.Canceled and context.DeadlineExceeded by the code.
func (e *Error) Is(target error) bool {
	return target == context.Canceled && e.Code == codes.Canceled ||
		target == context.DeadlineExceeded && e.Code == codes.DeadlineExceeded
}

// ErrCleartextFiles is the error of a call that would send files without TLS beyond loopback. Nothing was sent.
var ErrCleartextFiles error = &Error{
	Code:    codes.FailedPrecondition,
	Message: "refusing to send files in clear beyond loopback: use TLS, or WithCleartextFiles",
}

// withoutFiles is a connection that refuses every request with files.
type withoutFiles struct{ grpc.ClientConnInterface }

func (c withoutFiles) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	withFiles, takesFiles := request.(interface{ GetFiles() []*pb.InputFile })
	check, _ := request.(*pb.CheckRequest)
	if takesFiles && len(withFiles.GetFiles())+len(check.GetBase().GetFiles()) > 0 {
		return ErrCleartextFiles
	}
	return c.ClientConnInterface.Invoke(ctx, method, request, reply, options...)
}

// typedErrors is a connection whose calls fail with an *Error.
type typedErrors struct{ grpc.ClientConnInterface }

func (c typedErrors) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	err := c.ClientConnInterface.Invoke(ctx, method, request, reply, options...)
	if err == nil {
		return nil
	}
	s := status.Convert(err)
	typed := &Error{Code: s.Code(), Message: s.Message(), status: s}
	for _, detail := range s.Details() {
		if bad, ok := detail.(*errdetails.BadRequest); ok && len(bad.GetFieldViolations()) > 0 {
			typed.Field = bad.GetFieldViolations()[0].GetField()
		}
	}
	return typed
}

// isBusy tells a server's load from a request that is too large, which has the same code.
func isBusy(err error) bool {
	return slices.ContainsFunc(status.Convert(err).Details(), func(detail any) bool {
		info, ok := detail.(*errdetails.ErrorInfo)
		return ok && info.GetReason() == "SERVER_BUSY"
	})
}

// asError turns the error of a context that has ended into an *Error, and returns an *Error as it is.
func asError(err error) error {
	if _, isTyped := errors.AsType[*Error](err); isTyped {
		return err
	}
	ended := status.FromContextError(err)
	return &Error{Code: ended.Code(), Message: ended.Message(), status: ended}
}
