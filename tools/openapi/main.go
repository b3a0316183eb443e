// Command openapi puts the requests of examples/requests into the generated OpenAPI document, so that each is written
// once. `make generate` runs it from the repository's root.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
)

const document = "gen/openapi/plumbline.swagger.json"

var examples = map[string]string{
	"ValidateNTH":                 "nth",
	"ComputeControlPlaneReplicas": "replicas",
	"PlanEKSComputeConfigUpdate":  "eks",
	"NormalizeKubeletConfig":      "kubelet",
	"EvaluateMachineHealth":       "machine",
	"PlanDisruption":              "disruption",
	"BatchDecide":                 "batch",
	"Check":                       "check",
	"PlanUpgrade":                 "upgrade",
	"ListRules":                   "rules",
	"ListNeededFiles":             "needed-files",
}

func main() {
	if err := addExamples(); err != nil {
		log.Fatal(err)
	}
}

func addExamples() error {
	text, err := os.ReadFile(document)
	if err != nil {
		return err
	}
	for rpc, name := range examples {
		example, err := os.ReadFile("examples/requests/" + name + ".json")
		if err != nil {
			return err
		}
		// As text, which keeps the order of the fields.
		definition := []byte(`"v1` + rpc + `Request": {`)
		withExample := fmt.Appendf(nil, `%s"example":%s,`, definition, example)
		text = bytes.Replace(text, definition, withExample, 1)
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, text, "", "  "); err != nil {
		return err
	}
	return os.WriteFile(document, indented.Bytes(), 0o600)
}
