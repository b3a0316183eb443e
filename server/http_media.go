package server

// The types and codings of the bodies that the HTTP port reads.

import (
	"net/http"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

const (
	contentTypeJSON = "application/json"
	contentTypeForm = "multipart/form-data"
)

// unsupportedMedia is the refusal of a body's type or coding, which gets HTTP's status 415.
type unsupportedMedia struct {
	problem string
	// header is the one of the reply that lists what is accepted instead.
	header   string
	accepted string
}

func (u *unsupportedMedia) Error() string { return u.problem }

// GRPCStatus gives the code under which the call is logged and counted.
func (u *unsupportedMedia) GRPCStatus() *status.Status {
	return status.New(codes.InvalidArgument, u.problem)
}

func (u *unsupportedMedia) write(w http.ResponseWriter) {
	w.Header().Set(u.header, u.accepted)
	writeStatusAs(w, http.StatusUnsupportedMediaType, u.GRPCStatus())
}

var errUnsupportedCoding = &unsupportedMedia{
	problem: "the only Content-Encoding that the server reads is gzip", header: "Accept-Encoding", accepted: "gzip",
}

func unsupportedType(request proto.Message) *unsupportedMedia {
	accepted := contentTypeJSON
	if decode.TakesForm(request) {
		accepted += ", " + contentTypeForm
	}
	problem := "this route does not read a body of that Content-Type; it reads " + accepted
	return &unsupportedMedia{problem: problem, header: "Accept", accepted: accepted}
}

// codingOf returns the body's codings in lower case, without any that changes nothing.
func codingOf(r *http.Request) string {
	var codings []string
	for _, header := range r.Header.Values("Content-Encoding") {
		for coding := range strings.SplitSeq(strings.ToLower(header), ",") {
			coding = strings.TrimSpace(coding)
			if coding != "" && coding != "identity" {
				codings = append(codings, coding)
			}
		}
	}
	return strings.Join(codings, ",")
}

// mediaTypeOf returns the body's type in lower case, without its parameters.
func mediaTypeOf(r *http.Request) string {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// mayBeJSON is true of JSON's types, and of those that curl, fetch and others send when the caller names none.
func mayBeJSON(mediaType string) bool {
	switch mediaType {
	case contentTypeJSON, "", "application/x-www-form-urlencoded", "text/plain", "application/octet-stream":
		return true
	default:
		return strings.HasSuffix(mediaType, "+json")
	}
}
