package compare

import (
	"encoding/json"
	"fmt"
	"strings"

	plumblinev1 "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// String gives the change on one line, and what each side makes of it on a second.
func (d Difference) String() string {
	observed := d.Row
	from := describe(observed.From)
	if observed.Invented {
		from += " (the state's value is invented)"
	}
	effect := strings.ToLower(strings.TrimPrefix(d.Answer.GetEffect().String(), "EFFECT_"))
	return fmt.Sprintf("%s %s: %s to %s\n  provider: %s%s; Plumbline: %s%s",
		observed.Kind, observed.Path, from, describe(observed.To),
		observed.Outcome, because(observed.Forces), effect, because(d.replacingFields()))
}

// replacingFields returns the fields for which Plumbline says that the resource is replaced.
func (d Difference) replacingFields() []string {
	var fields []string
	for _, cause := range d.Answer.GetCauses() {
		if cause.GetEffect() == plumblinev1.Effect_EFFECT_REPLACE && !cause.GetUncertain() {
			fields = append(fields, cause.GetField())
		}
	}
	return fields
}

func because(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return ", for " + strings.Join(paths, " and ")
}

func describe(value any) string {
	if value == nil {
		return "unwritten"
	}
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}
