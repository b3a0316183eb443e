package cli_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func checkAllSamples(t *testing.T, format string) []byte {
	t.Chdir(testkit.Path("testdata"))
	_, output := run(t, []byte("nodeTerminationHandler: {enabled: 1}"), "check", "samples", "-", "--now", testkit.MachinesNow, "--format", format)
	return output
}

func TestSARIFHasTheStructureThatGitHubReads(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("testdata/sarif.schema.json")
	testkit.Must(t, err)
	output := checkAllSamples(t, "sarif")
	tree, err := jsonschema.UnmarshalJSON(bytes.NewReader(output))
	testkit.Must(t, err)
	testkit.Must(t, schema.Validate(tree))

	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID              string
				RuleIndex           int
				PartialFingerprints map[string]string
				Locations           []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	testkit.Must(t, json.Unmarshal(output, &log))
	if len(log.Runs[0].Results) == 0 {
		t.Fatal("there are no results")
	}
	seen := map[string]bool{}
	for _, result := range log.Runs[0].Results {
		id := result.Locations[0].PhysicalLocation.ArtifactLocation.URI + " " + result.PartialFingerprints["primaryLocationLineHash"]
		if seen[id] || log.Runs[0].Tool.Driver.Rules[result.RuleIndex].ID != result.RuleID {
			t.Errorf("a repeated fingerprint or a wrong index: %+v", result)
		}
		seen[id] = true
	}
}

func TestFingerprintsSurviveAResourceMovingInThePlan(t *testing.T) {
	plan := testkit.Plan(0)
	fingerprint := func(plan []byte) string {
		_, output := run(t, plan, "check", "-", "--format", "sarif")
		_, rest, _ := bytes.Cut(output, []byte("primaryLocationLineHash"))
		return string(rest[:25])
	}
	here := fingerprint([]byte(plan))
	moved := fingerprint([]byte(testkit.Plan(10_000)))
	if here != moved {
		t.Errorf("%s became %s", here, moved)
	}
}

func TestJUnitNamesAreUnique(t *testing.T) {
	var report struct {
		Cases []struct {
			Name string `xml:"name,attr"`
		} `xml:"testsuite>testcase"`
	}
	testkit.Must(t, xml.Unmarshal(checkAllSamples(t, "junit"), &report))
	seen := map[string]bool{}
	for _, c := range report.Cases {
		if seen[c.Name] {
			t.Errorf("%s comes twice", c.Name)
		}
		seen[c.Name] = true
	}
	if len(seen) < 100 {
		t.Errorf("only %d cases", len(seen))
	}
}
