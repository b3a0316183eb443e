//go:build terraform

package eval_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// hiddenValues are given to Terraform alone. They stand for whatever only Terraform can know.
const hiddenValues = `
hidden_true   = true
hidden_false  = false
hidden_null   = null
hidden_number = 2
hidden_text   = "b"
hidden_empty  = ""
hidden_list   = ["a", "b"]
hidden_object = { a = 1 }
`

// caught gives an expression that fails a value too.
func caught(expression string) string { return "try([" + expression + "\n], \"fails\")" }

func readExpressions(t *testing.T) []string {
	text, err := os.ReadFile("testdata/expressions.txt")
	testkit.Must(t, err)
	var expressions []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			expressions = append(expressions, strings.ReplaceAll(line, "↵", "\n"))
		}
	}
	if len(expressions) == 0 {
		t.Fatal("there are no expressions")
	}
	return expressions
}

func terraformsValues(t *testing.T, terraform *testkit.Terraform, declarations string, expressions []string) []cty.Value {
	var outputs strings.Builder
	for i, expression := range expressions {
		fmt.Fprintf(&outputs, "output \"e%d\" {\n  value = %s\n}\n", i, caught(expression))
	}
	files := map[string]string{"declarations.tf": declarations, "outputs.tf": outputs.String(), "terraform.tfvars": hiddenValues}
	maps.Copy(files, readableFiles)
	var plan struct {
		PlannedValues struct {
			Outputs map[string]json.RawMessage
		} `json:"planned_values"`
	}
	testkit.Must(t, json.Unmarshal(terraform.Plan(t, files, nil, nil), &plan))

	values := make([]cty.Value, len(expressions))
	for i, expression := range expressions {
		var output struct {
			Type  cty.Type
			Value json.RawMessage
		}
		testkit.Must(t, json.Unmarshal(plan.PlannedValues.Outputs[fmt.Sprint("e", i)], &output))
		if output.Value == nil {
			continue // it is unknown
		}
		value, err := ctyjson.Unmarshal(output.Value, output.Type)
		if err != nil {
			t.Fatalf("%s: %v", expression, err)
		}
		values[i] = value
	}
	return values
}

// Our value must be Terraform's, type and all. It may be unknown only where it depends on a hidden variable.
func TestExpressionsMeanWhatTheyDoToTerraform(t *testing.T) {
	testkit.WithTerraform(t, func(terraform *testkit.Terraform) {
		declarations, err := os.ReadFile("testdata/declarations.tf")
		testkit.Must(t, err)
		expressions := readExpressions(t)
		for i, want := range terraformsValues(t, terraform, string(declarations), expressions) {
			expression := expressions[i]
			ours := subjectIn(t, caught(expression), string(declarations), nil, grantAll)
			got := ours.Cty()
			usesHidden := strings.Contains(expression, "hidden_")
			if (usesHidden || want == cty.NilVal) && !got.IsWhollyKnown() {
				continue
			}
			if usesHidden && want != cty.NilVal {
				// A hidden value's type can widen a result's, as in `true ? 1 : var.hidden_text`. Terraform's own plan
				// misses that too while a value's type is unknown.
				if widened, err := convert.Convert(got, want.Type()); err == nil {
					got = widened
				}
			}
			if want == cty.NilVal || !got.RawEquals(want) {
				t.Errorf("%s\n\tours:      %#v %v\n\tTerraform: %#v", expression, got, ours.Cause(), want)
			}
		}
		t.Logf("compared %d expressions", len(expressions))
	})
}
