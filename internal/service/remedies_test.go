package service_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

type object = map[string]any

// remedyTable is testdata/remedies.yaml.
type remedyTable struct {
	Edits       []struct{ Rule, Says, Old, New string }
	SecondFault []string `yaml:"secondFault"`
}

func readRemedyTable(t *testing.T) remedyTable {
	var table remedyTable
	testkit.Must(t, yaml.Load(testkit.Read(t, "internal/service/testdata/remedies.yaml"), &table))
	return table
}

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
	case *pb.PlanDisruptionRequest:
		_, findings, err = disruption.Decide(request, disruption.Facts{})
	}
	return findings, err
}

// The law of remedies: taking the steps of any one way clears the finding, and raises no new error.
func TestTakingTheStepsOfARemedyClearsItsFinding(t *testing.T) {
	table := readRemedyTable(t)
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
	if len(followed) < 70 {
		t.Errorf("the remedies of only %d rules were followed", len(followed))
	}
	t.Logf("%d rules", len(followed))
}

// The same law for remedies that edit the text of a file.
func TestEditingAFileAsARemedySaysClearsItsFinding(t *testing.T) {
	table := readRemedyTable(t)
	followed := make([]bool, len(table.Edits))
	for _, c := range testkit.Cases(t, "Check") {
		before, err := decisions.Check(t.Context(), c.Message(t).(*pb.CheckRequest))
		if err != nil || slices.Contains(table.SecondFault, c.Name) {
			continue
		}
		for _, f := range before.GetFindings() {
			for i, edit := range table.Edits {
				if f.GetRule() != edit.Rule || !strings.Contains(f.GetRemedy(), edit.Says) {
					continue
				}
				request := c.Message(t).(*pb.CheckRequest)
				isChanged := replaceInFiles(request, regexp.MustCompile(edit.Old), edit.New)
				if !isChanged {
					continue
				}
				followed[i] = true
				after, err := decisions.Check(t.Context(), request)
				testkit.Must(t, err)
				if harm := harmDone(f, before.GetFindings(), after.GetFindings()); harm != nil {
					t.Errorf("%s: %s, %q: %s: %s", c.Name, edit.Rule, edit.Says, harm.GetRule(), harm.GetMessage())
				}
			}
		}
	}
	if len(followed) == 0 {
		t.Error("remedies.yaml has no edits")
	}
	for i, edit := range table.Edits {
		if !followed[i] {
			t.Errorf("no case follows %s, %q", edit.Rule, edit.Says)
		}
	}
}

// replaceInFiles reports whether it changed any file.
func replaceInFiles(request *pb.CheckRequest, old *regexp.Regexp, replacement string) bool {
	isChanged := false
	for _, file := range request.GetFiles() {
		text := append([]byte(file.GetText()), file.GetData()...)
		if old.Match(text) {
			file.Content = &pb.InputFile_Data{Data: old.ReplaceAll(text, []byte(replacement))}
			isChanged = true
		}
	}
	return isChanged
}

// harmDone returns the finding if it is still there, or else a new error, or else nil.
func harmDone(cured *pb.Finding, before, after []*pb.Finding) *pb.Finding {
	for _, f := range after {
		remains := f.GetRule() == cured.GetRule() && f.GetField() == cured.GetField()
		isNew := !slices.ContainsFunc(before, func(old *pb.Finding) bool { return old.GetRule() == f.GetRule() })
		if remains || isNew && f.GetSeverity() == rule.Error {
			return f
		}
	}
	return nil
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
