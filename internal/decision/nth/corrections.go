package nth

// The findings that an edit removes.

import (
	"strconv"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// DeleteScheduledDraining removes the findings for which IsAboutScheduledDraining holds. The key has no effect where
// they fire.
var DeleteScheduledDraining = rule.Correction{Action: rule.Delete, Field: scheduledField}

// IsAboutScheduledDraining reports whether a finding is about enableScheduledEventDraining: false in queue mode.
func IsAboutScheduledDraining(f *rule.Finding) bool {
	return f.Rule == scheduledDrainingIgnored || f.Rule == kopsRejectsScheduledDrainingOff
}

// CastsDoubtOnMode reports whether a finding says that the block may not be in the mode that it was judged in.
func CastsDoubtOnMode(f *rule.Finding) bool { return f.Rule == kopsTooOld }

// Unquote takes the quotes off a key of the block, and reports whether its text is a boolean or an integer without
// them.
func Unquote(key, text string) (rule.Correction, bool) {
	c := rule.Correction{Action: rule.Assign, Field: blockField + "." + key, Text: strings.ToLower(text)}
	number, err := strconv.ParseInt(text, 10, 32)
	isInteger := err == nil && strconv.FormatInt(number, 10) == text // YAML would read a leading zero as octal
	return c, isInteger || c.Text == "true" || c.Text == "false"
}
