package service

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// The reasons in the ErrorInfo of a call that passed a limit.
const (
	ReasonTooLarge = "REQUEST_TOO_LARGE"
	ReasonBusy     = "SERVER_BUSY"
	ReasonTooSlow  = "REQUEST_TOO_SLOW"
)

// Status is what a caller sees of an error.
func Status(err error) *status.Status {
	if refusal, ok := errors.AsType[*rule.Refusal](err); ok {
		violation := &errdetails.BadRequest_FieldViolation{Field: refusal.Field, Description: refusal.Error()}
		return detailed(codes.InvalidArgument, refusal, &errdetails.BadRequest{
			FieldViolations: []*errdetails.BadRequest_FieldViolation{violation},
		})
	}
	if exceeded, ok := errors.AsType[*limit.Exceeded](err); ok {
		info := &errdetails.ErrorInfo{
			Domain:   "plumbline",
			Reason:   ReasonTooLarge,
			Metadata: map[string]string{"limit": exceeded.Flag},
		}
		code := codes.ResourceExhausted
		switch {
		case exceeded.Busy:
			info.Reason = ReasonBusy
		case exceeded.Slow:
			code = codes.DeadlineExceeded
			info.Reason = ReasonTooSlow
		}
		return detailed(code, exceeded, info)
	}
	if s, ok := status.FromError(err); ok {
		return s
	}
	if s := status.FromContextError(err); s.Code() != codes.Unknown {
		return s
	}
	return status.New(codes.Internal, "Plumbline failed on this request; that is a bug in Plumbline")
}

func detailed(code codes.Code, err error, detail protoadapt.MessageV1) *status.Status {
	s := status.New(code, err.Error())
	if withDetail, err := s.WithDetails(detail); err == nil {
		return withDetail
	}
	return s
}

// Panic is the error of a call that panicked.
type Panic struct {
	// Kind is the runtime's message, or else only the type of the value, which might hold input.
	Kind  string
	Stack string
}

func (p *Panic) Error() string { return "panic: " + p.Kind }

// Recover turns a panic into the error of the one call. It must be deferred.
func Recover(err *error) {
	value := recover()
	if value == nil {
		return
	}
	stack := debug.Stack()
	if carried, ok := value.(*parallel.Panic); ok {
		value = carried.Value
		stack = carried.Stack
	}
	p := &Panic{Kind: fmt.Sprintf("%T", value), Stack: string(stack)}
	if fromRuntime, ok := value.(runtime.Error); ok {
		p.Kind = fromRuntime.Error()
	}
	*err = p
}
