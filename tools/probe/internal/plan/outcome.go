package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
)

// Outcome returns what a planned change does to a resource that exists.
func Outcome(change *tfjson.Change) (row.Outcome, error) {
	switch {
	case change.Actions.Replace():
		return row.Replace, nil
	case change.Actions.NoOp():
		return row.None, nil
	case change.Actions.Update() && reflect.DeepEqual(change.Before, change.After):
		// The probe's state has no marks on sensitive values, and Terraform plans adding them as an update.
		return row.None, nil
	case change.Actions.Update():
		return row.Update, nil
	default:
		return "", fmt.Errorf("the plan has the actions %v for a resource that exists and stays", change.Actions)
	}
}

// OtherCauses returns the paths that force a replacement, or nothing if one of them is the probed path or under it.
func OtherCauses(change *tfjson.Change, probed string) []string {
	var causes []string
	for _, steps := range change.ReplacePaths {
		cause := withoutIndexes(steps)
		if strings.HasPrefix(cause+".", probed+".") {
			return nil
		}
		causes = append(causes, cause)
	}
	slices.Sort(causes)
	return slices.Compact(causes)
}

// withoutIndexes returns one of a plan's replace_paths in the form of a row's path.
func withoutIndexes(path any) string {
	steps, _ := path.([]any)
	var names []string
	for _, step := range steps {
		name, isName := step.(string)
		if isName {
			names = append(names, name)
		}
	}
	return strings.Join(names, ".")
}
