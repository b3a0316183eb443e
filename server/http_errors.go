package server

// Errors over HTTP are always a google.rpc.Status in JSON.

import (
	"net/http"
	"strconv"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/plumbline-k8s/plumbline/internal/service"
)

// readOnlyMethods are those of every route that takes no body.
const readOnlyMethods = "GET, HEAD"

var httpStatusByReason = map[string]int{
	service.ReasonTooLarge: http.StatusRequestEntityTooLarge,
	service.ReasonBusy:     http.StatusTooManyRequests,
	service.ReasonTooSlow:  http.StatusRequestTimeout,
}

func writeStatus(w http.ResponseWriter, s *status.Status) {
	code := runtime.HTTPStatusFromCode(s.Code())
	for _, detail := range s.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			code = httpStatusByReason[info.GetReason()]
		}
	}
	switch code {
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeStatusAs(w, code, s)
}

func writeWrongMethod(w http.ResponseWriter, allowed string) {
	w.Header().Set("Allow", allowed)
	writeStatusAs(w, http.StatusMethodNotAllowed, status.New(codes.Unimplemented, "this route takes only "+allowed))
}

func writeStatusAs(w http.ResponseWriter, code int, s *status.Status) {
	body, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(s.Proto())
	if err != nil {
		code = http.StatusInternalServerError
		body = []byte(`{"code":13,"message":"the error could not be encoded","details":[]}`)
	}
	writeJSON(w, code, body)
}

func writeJSON(w http.ResponseWriter, code int, body []byte) {
	w.Header().Set("Content-Type", contentTypeJSON)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(code)
	_, _ = w.Write(append(body, '\n')) // a caller that has gone needs no answer
}
