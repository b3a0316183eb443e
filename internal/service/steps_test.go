package service_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// findingsOf asks the decision itself, since a reply has only the words of a remedy. It returns nil for any other request.
func findingsOf(request proto.Message) (findings rule.Findings, err error) {
	switch request := request.(type) {
	case *pb.ValidateNTHRequest:
		_, findings, err = nth.Decide(request)
	case *pb.ComputeControlPlaneReplicasRequest:
		_, findings, err = replicas.Decide(request)
	case *pb.PlanEKSComputeConfigUpdateRequest:
		_, findings, err = eks.Decide(request, eks.Facts{})
	case *pb.NormalizeKubeletConfigRequest:
		_, findings, err = kubelet.Decide(request, kubelet.Facts{})
	case *pb.EvaluateMachineHealthRequest:
		_, findings, err = machine.Decide(request)
	}
	return findings, err
}

// The law of remedies: taking the steps of any one way clears the finding, and raises no new error.
func TestTakingTheStepsOfARemedyClearsItsFinding(t *testing.T) {
	var table struct {
		SecondFault []string `yaml:"secondFault"`
	}
	testkit.Must(t, yaml.Load(testkit.Read(t, "internal/service/testdata/remedies.yaml"), &table))
	followed := map[*rule.Rule]bool{}
	for _, c := range testkit.Cases(t, testkit.Decisions...) {
		before, err := findingsOf(c.Message(t))
		if err != nil || slices.Contains(table.SecondFault, c.Name) {
			continue
		}
		for _, f := range before {
			for _, way := range f.Remedy.Ways() {
				followed[f.Rule] = true
				after, err := findingsOf(edited(t, c.Message(t), f, way))
				if err != nil {
					t.Errorf("%s: %s, %v: %v", c.Name, f.Rule.ID, way, err)
					continue
				}
				if harm := harmDone(f.Proto(), before.Protos(), after.Protos()); harm != nil {
					t.Errorf("%s: %s, %v: %s: %s", c.Name, f.Rule.ID, way, harm.GetRule(), harm.GetMessage())
				}
			}
		}
	}
	if len(followed) < 40 {
		t.Errorf("the remedies of only %d rules were followed", len(followed))
	}
	t.Logf("%d rules", len(followed))
}

// edited makes the edits in the request's JSON, and reads that back into the request.
func edited(t *testing.T, request proto.Message, f *rule.Finding, edits []rule.Edit) proto.Message {
	data, err := protojson.Marshal(request)
	testkit.Must(t, err)
	var tree object
	testkit.Must(t, json.Unmarshal(data, &tree))
	for _, edit := range edits {
		value := edit.Value
		if edit.From != "" {
			parent, key := parentOf(tree, edit.From)
			value = parent[key]
		}
		parent, key := parentOf(tree, cmp.Or(edit.Field, f.Field))
		// A kubelet setting may be written in the API's spelling or in Terraform's.
		maps.DeleteFunc(parent, func(other string, _ any) bool { return fieldpath.Snake(other) == fieldpath.Snake(key) })
		if value != nil {
			parent[key] = value
		}
	}
	data, err = json.Marshal(tree)
	testkit.Must(t, err)
	testkit.Must(t, protojson.Unmarshal(data, request))
	return request
}

// parentOf returns the object that holds a path's last key, which it makes if need be, and that key.
func parentOf(tree object, path string) (object, string) {
	steps := fieldpath.Split(path)
	var at any = tree
	for _, step := range steps[:len(steps)-1] {
		if step.Index >= 0 {
			at = at.([]any)[step.Index]
			continue
		}
		parent := asObject(at)
		if parent[step.Key] == nil {
			parent[step.Key] = object{}
		}
		at = parent[step.Key]
	}
	return asObject(at), steps[len(steps)-1].Key
}

// asObject also steps into a Terraform block, which is a list of one.
func asObject(value any) object {
	if block, isList := value.([]any); isList {
		return block[0].(object)
	}
	return value.(object)
}
