package workspace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// errCrashed means that the provider died. Terraform then blames every resource that was under way.
var errCrashed = errors.New("the provider crashed")

// refusals reads the log of a failed plan of so many resources, and returns the reason for each one that was refused,
// by its index. An error that lies in no resource is returned as such, since leaving one out would not cure it.
func refusals(log []byte, resources int) (map[int]string, error) {
	reasons := map[int]string{}
	var others error
	for line := range bytes.Lines(log) {
		var message struct {
			Diagnostic tfjson.Diagnostic `json:"diagnostic"`
		}
		err := json.Unmarshal(line, &message)
		diagnostic := message.Diagnostic
		if err != nil || diagnostic.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		if diagnostic.Summary == "Plugin did not respond" || diagnostic.Summary == "Request cancelled" {
			return nil, errCrashed
		}
		reason := strings.Join(strings.Fields(diagnostic.Summary+" "+diagnostic.Detail), " ")
		index := indexAt(diagnostic.Range)
		if index < 0 || index >= resources {
			others = errors.Join(others, fmt.Errorf("terraform: %s", reason))
			continue
		}
		reasons[index] = reason
	}
	return reasons, others
}

// indexAt returns the index of the resource at a place in the source. It is negative before the first, and elsewhere.
func indexAt(place *tfjson.Range) int {
	if place == nil || place.Filename != resourcesFile {
		return -1
	}
	return place.Start.Line - firstResourceLine
}
