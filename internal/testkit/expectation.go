package testkit

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Expectation is what a case says of its reply.
type Expectation struct {
	Error                string
	Expect               any
	Rules, Fires, Silent []string
	Says, NeverSays      []string
	// EffectNot lists the effects that a reply of PlanDisruption must not have.
	EffectNot []string
}

// Verify holds a reply to the case. code is the name of the status, as in "INVALID_ARGUMENT".
func (e Expectation) Verify(t testing.TB, code string, reply []byte) {
	t.Helper()
	for _, mismatch := range e.Mismatches(t, code, reply) {
		t.Error(mismatch)
	}
}

// Mismatches lists the ways in which a reply, as JSON, falls short of the case.
func (e Expectation) Mismatches(t testing.TB, code string, reply []byte) []string {
	switch {
	case reflect.ValueOf(e).IsZero():
		return []string{"the case asserts nothing"}
	case code == e.Error:
		return nil
	case code != "OK" || e.Error != "":
		return []string{fmt.Sprintf("status %s, want %q: %.300s", code, e.Error, reply)}
	}
	var tree any
	type finding struct{ Rule, Severity, Message, Remedy string }
	var typed struct {
		Effect   string
		Findings []finding
		Upgrades []struct{ Findings []struct{ Finding finding } }
	}
	Must(t, json.Unmarshal(reply, &tree))
	Must(t, json.Unmarshal(reply, &typed))
	for _, upgrade := range typed.Upgrades {
		for _, f := range upgrade.Findings {
			typed.Findings = append(typed.Findings, f.Finding)
		}
	}

	var found, fired, loud []string
	for _, id := range e.Silent {
		if !isRule(t, id) {
			found = append(found, "there is no rule "+id)
		}
	}
	if e.Expect != nil {
		found = append(found, compareSubset(e.Expect, tree, "")...)
	}
	if slices.Contains(e.EffectNot, typed.Effect) {
		found = append(found, "the effect is "+typed.Effect)
	}
	wording := ""
	for _, f := range typed.Findings {
		fired = append(fired, f.Rule)
		wording = wording + f.Message + "\n" + f.Remedy + "\n"
		if f.Severity != "SEVERITY_INFO" {
			loud = append(loud, f.Rule)
		}
		if f.Message == "" || f.Remedy == "" || strings.Contains(f.Message+f.Remedy, "%!") {
			found = append(found, fmt.Sprintf("%s lacks a sound message or remedy: %+v", f.Rule, f))
		}
	}
	slices.Sort(loud)
	loud = slices.Compact(loud)
	if want := slices.Sorted(slices.Values(e.Rules)); e.Rules != nil && !slices.Equal(loud, want) {
		found = append(found, fmt.Sprintf("rules %v, want %v", loud, want))
	}
	for _, id := range slices.Concat(e.Fires, e.Silent) {
		if want := slices.Contains(e.Fires, id); slices.Contains(fired, id) != want {
			found = append(found, fmt.Sprintf("%s should fire: %t; fired: %v", id, want, fired))
		}
	}
	for _, text := range e.Says {
		if !strings.Contains(wording, text) {
			found = append(found, fmt.Sprintf("no finding says %q:\n%s", text, wording))
		}
	}
	for _, text := range e.NeverSays {
		if strings.Contains(wording+string(reply), text) {
			found = append(found, fmt.Sprintf("the reply says %q", text))
		}
	}
	return found
}

// ruleIDs reads the golden findings, which list every rule, since a decision's tests may not import the service.
var ruleIDs = sync.OnceValues(func() (map[string]any, error) {
	var examples map[string]any
	data, err := os.ReadFile(Path("internal/service/examples.yaml"))
	if err == nil {
		err = yaml.Load(data, &examples)
	}
	return examples, err
})

func isRule(t testing.TB, id string) bool {
	examples, err := ruleIDs()
	Must(t, err)
	return examples[id] != nil || UpdatesGolden()
}

// fieldNames holds the name of every field of every message. It keeps a misspelt key from passing as an absent one.
var fieldNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	protoregistry.GlobalTypes.RangeMessages(func(message protoreflect.MessageType) bool {
		fields := message.Descriptor().Fields()
		for i := range fields.Len() {
			names[fields.Get(i).JSONName()] = true
		}
		return true
	})
	return names
})

// compareSubset compares objects as subsets, arrays in full, and null as absent.
func compareSubset(want, got any, path string) []string {
	var found []string
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for key, value := range want {
				isOpenShape := strings.Contains(path, "canonical") ||
					strings.Contains(path, ".body") ||
					strings.Contains(path, ".request")
				if value == nil && !fieldNames()[key] && !isOpenShape {
					found = append(found, "there is no field "+key)
				}
				found = append(found, compareSubset(value, got[key], path+"."+key)...)
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, compareSubset(want[i], got[i], fmt.Sprintf("%s[%d]", path, i))...)
			}
			return found
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %.600s, want %v", path, fmt.Sprint(got), want)}
}
