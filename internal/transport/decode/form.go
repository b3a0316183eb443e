package decode

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// valuesPerPart allows for the buffer that a part is read into.
const valuesPerPart = 4

// TakesForm reports whether the request is one that has files.
func TakesForm(request proto.Message) bool {
	switch request.(type) {
	case *pb.CheckRequest, *pb.PlanUpgradeRequest:
		return true
	default:
		return false
	}
}

// Form fills a request that TakesForm from an upload, as `curl -F file=@a.yaml -F kopsVersion=1.28.4` sends it.
func Form(contentType string, body []byte, request proto.Message, limits limit.Limits) error {
	var files *[]*pb.InputFile
	options := &pb.CheckOptions{}
	switch req := request.(type) {
	case *pb.CheckRequest:
		files = &req.Files
		req.Options = options
	case *pb.PlanUpgradeRequest:
		files = &req.Files
		req.Options = options
	}
	malformed := rule.Refuse("", "the request is not a valid multipart form")
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return malformed
	}
	parts := multipart.NewReader(bytes.NewReader(body), parameters["boundary"])
	for {
		part, err := parts.NextRawPart()
		if err == io.EOF { // not errors.Is: a wrapped EOF means that the form was cut off
			return nil
		}
		if err != nil {
			return malformed
		}
		// Not part.FileName: that drops the folder, which pairs a plan with its lock file.
		_, disposition, dispositionErr := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		data, readErr := io.ReadAll(part)
		if errors.Join(dispositionErr, readErr) != nil {
			return malformed
		}
		if err := limits.Values.Take(valuesPerPart); err != nil {
			return err
		}
		name, isFile := disposition["filename"]
		switch {
		case isFile:
			name = strings.ToValidUTF8(name, "\ufffd")
			*files = append(*files, &pb.InputFile{Name: name, Content: &pb.InputFile_Data{Data: data}})
		case disposition["name"] == "file":
			return rule.Refuse("file", "must be an upload with a file name; with curl, write -F file=@PATH")
		default:
			holder := proto.Message(options)
			if strings.HasPrefix(disposition["name"], "targets.") {
				holder = request
			}
			if err := setParameter(holder.ProtoReflect(), disposition["name"], string(data)); err != nil {
				return err
			}
		}
	}
}

// Query fills a request from a URL's query.
func Query(query string, request proto.Message) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return rule.Refuse("", "the URL's query is malformed")
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			if err := setParameter(request.ProtoReflect(), name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// setParameter sets a single value, or adds to a list or a map of strings, by its dotted name.
func setParameter(message protoreflect.Message, name, value string) error {
	refuse := func(reason string) error { return rule.Refuse(quote.Printable(quote.Cut(quote.KeyName(name))), reason) }
	rest := name
	for {
		key, inner, dotted := strings.Cut(rest, ".")
		field := fieldNamed(message.Descriptor(), key)
		isTime := field != nil && isTimestamp(field)
		switch {
		case field == nil:
			return refuse(unknownReason(key, message.Descriptor()))
		case !utf8.ValidString(value), !utf8.ValidString(inner):
			return refuse("must be UTF-8")
		case dotted && field.IsMap():
			mapKey := protoreflect.ValueOfString(inner).MapKey()
			message.Mutable(field).Map().Set(mapKey, protoreflect.ValueOfString(value))
		case dotted && field.Message() != nil && !isTime:
			message = message.Mutable(field).Message()
			rest = inner
			continue
		case dotted, field.Message() != nil && !isTime:
			return refuse("does not name a single value, " +
				"as kopsVersion, mcmSettings.machineHealthTimeout and terraform.vars.NAME do")
		case field.IsList():
			message.Mutable(field).List().Append(protoreflect.ValueOfString(value))
		case message.Has(field):
			return refuse("is given twice")
		default:
			parsed, isValid := parseParameter(field, value)
			if !isValid {
				return refuse("must be " + wanted(field))
			}
			message.Set(field, parsed)
		}
		return nil
	}
}

// parseParameter takes an enum's value by its name, or by the last word of that: strict is TERRAFORM_MODE_STRICT.
func parseParameter(field protoreflect.FieldDescriptor, text string) (protoreflect.Value, bool) {
	switch field.Kind() {
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(text), true
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(text == "true"), text == "true" || text == "false"
	case protoreflect.EnumKind:
		for i := range field.Enum().Values().Len() {
			value := field.Enum().Values().Get(i)
			name := string(value.Name())
			lastWord := name[strings.LastIndex(name, "_")+1:]
			if name == text || strings.EqualFold(lastWord, text) {
				return protoreflect.ValueOfEnum(value.Number()), true
			}
		}
		return protoreflect.Value{}, false
	default:
		t, err := time.Parse(time.RFC3339, text)
		return protoreflect.ValueOfMessage(timestamppb.New(t).ProtoReflect()), err == nil && isTimestamp(field)
	}
}
