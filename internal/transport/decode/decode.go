// Package decode reads a request from JSON or YAML, and says what is wrong with one without repeating it.
package decode

import (
	"bytes"
	"context"
	"errors"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// envelopeDepth is the levels of JSON round a kubelet document in a batch. The limit is on the document, as it is over
// gRPC.
const envelopeDepth = 4

// JSON fills the request from JSON. The error is a *rule.Refusal or a *limit.Exceeded.
func JSON(ctx context.Context, data []byte, request proto.Message, limits limit.Limits) error {
	shape := document.MeasureJSON(data, limits.Nesting+envelopeDepth)
	if shape.TooDeepAt >= 0 {
		return limit.TooDeep(limits.Nesting)
	}
	if err := limits.Values.Take(shape.Containers + shape.Commas); err != nil {
		return err
	}
	if err := protojson.Unmarshal(data, request); err == nil {
		return nil
	}
	// The library's errors quote the input, which may be a secret, so the fault is found anew.
	source := document.Open(data)
	if !source.IsJSON() && len(bytes.TrimSpace(source.Text)) > 0 {
		return rule.Refuse("", "the request is not a JSON object; "+
			"its keys and strings need double quotes, which a shell may have removed")
	}
	limits.YAMLSize = 0 // never fall back to YAML
	return fromSource(ctx, source, request, limits)
}

// Document fills the request from a JSON or YAML file.
func Document(ctx context.Context, data []byte, request proto.Message, limits limit.Limits) error {
	if err := protojson.Unmarshal(data, request); err == nil {
		return nil
	}
	return fromSource(ctx, document.Open(data), request, limits)
}

func fromSource(ctx context.Context, source *document.Source, request proto.Message, limits limit.Limits) error {
	if len(bytes.TrimSpace(source.Text)) == 0 {
		return rule.Refuse("", "the request is empty; one with no fields is {}")
	}
	documents, err := source.Parse(ctx, limits)
	var unreadable *document.Error
	switch {
	case errors.As(err, &unreadable) && unreadable.Flag != "":
		return &limit.Exceeded{Flag: unreadable.Flag, Problem: "the request cannot be read: " + unreadable.Error()}
	case errors.As(err, &unreadable):
		return rule.Refuse("", "the request cannot be read: "+unreadable.Error())
	case err != nil:
		return err
	case len(documents) != 1 || documents[0].Kind() != document.Mapping:
		return rule.Refuse("", "the request must be one object")
	}
	proto.Reset(request)
	if err := fill(ctx, request.ProtoReflect(), documents[0]); err != nil {
		return err
	}
	if duplicates := documents[0].TakeDuplicates(); len(duplicates) > 0 {
		return refuse(duplicates[0], "is given twice")
	}
	return nil
}
