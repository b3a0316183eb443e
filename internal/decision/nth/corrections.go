package nth

// The findings that an edit removes.

import (
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// DeleteScheduledDraining removes the findings for which IsAboutScheduledDraining holds. The key has no effect where they fire.
var DeleteScheduledDraining = rule.Correction{Action: rule.Delete, Field: scheduledField}

// IsAboutScheduledDraining reports whether a finding is about enableScheduledEventDraining: false in queue mode.
func IsAboutScheduledDraining(f *pb.Finding) bool {
	return slices.Contains([]string{scheduledDrainingIgnored.ID, kopsRejectsScheduledDrainingOff.ID}, f.GetRule())
}

// Unquote reads a string where a field takes a boolean or an integer, and reports whether it is one in quotes.
func Unquote(field protoreflect.FieldDescriptor, text string) (protoreflect.Value, rule.Correction, bool) {
	c := rule.Correction{Action: rule.Assign, Field: blockField + "." + field.JSONName(), Text: strings.ToLower(text)}
	if field.Kind() == protoreflect.BoolKind {
		return protoreflect.ValueOfBool(c.Text == "true"), c, c.Text == "true" || c.Text == "false"
	}
	// YAML would read a leading zero as octal.
	number, err := strconv.ParseInt(text, 10, 32)
	isPlain := err == nil && strconv.FormatInt(number, 10) == text
	return protoreflect.ValueOfInt32(int32(number)), c, field.Kind() == protoreflect.Int32Kind && isPlain
}
