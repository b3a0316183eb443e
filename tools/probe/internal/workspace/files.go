package workspace

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

const (
	resourcesFile = "resources.tf.json"
	stateFile     = "terraform.tfstate"
	planFile      = "plan"
	// firstResourceLine is the line of resourcesFile on which the first resource stands.
	firstResourceLine = 2
)

// nameAt returns the name of the resource that has this index in its batch.
func nameAt(index int) string {
	return fmt.Sprintf("r%d", index)
}

// source returns resourcesFile. Each resource has one line, so that a diagnostic's line names it.
func source(kind string, fields schema.Fields, batch []*Trial) ([]byte, error) {
	lines := make([][]byte, len(batch))
	for i, trial := range batch {
		body, err := json.Marshal(fields.Source(trial.Configuration))
		if err != nil {
			return nil, err
		}
		lines[i] = fmt.Appendf(nil, "%q: %s", nameAt(i), body)
	}
	return fmt.Appendf(nil, "{\"resource\": {%q: {\n%s\n}}}\n", kind, bytes.Join(lines, []byte(",\n"))), nil
}

// state returns stateFile in format 4. It has the schema's version, or the provider would upgrade the attributes.
func state(provider, kind string, schemaVersion uint64, batch []*Trial) ([]byte, error) {
	resources := []schema.Object{}
	for i, trial := range batch {
		if trial.State == nil {
			continue
		}
		resources = append(resources, schema.Object{
			"mode":      "managed",
			"type":      kind,
			"name":      nameAt(i),
			"provider":  fmt.Sprintf("provider[%q]", provider),
			"instances": []schema.Object{{"schema_version": schemaVersion, "attributes": trial.State}},
		})
	}
	return json.Marshal(schema.Object{"version": 4, "serial": 1, "lineage": "probe", "resources": resources})
}
