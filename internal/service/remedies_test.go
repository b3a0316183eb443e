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
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

type object = map[string]any

// The law of remedies: following one clears its finding, and raises no new error.
func TestFollowingARemedyClearsItsFinding(t *testing.T) {
	var table struct {
		Ways        map[string][][]string
		Also        [][]string
		SecondFault []string `yaml:"secondFault"`
	}
	testkit.Must(t, yaml.Load(testkit.Read(t, "internal/service/testdata/remedies.yaml"), &table))
	followed := map[string]int{}
	for _, c := range testkit.Cases(t) {
		reply, err := testkit.Call(t, decisions, c.RPC, c.Message(t))
		if err != nil || slices.Contains(table.SecondFault, c.Name) {
			continue
		}
		before := reply.(answer.Answer).GetFindings()
		for _, f := range before {
			for _, way := range table.Ways[f.GetRule()] {
				edited := follow(t, way, f, c.Message(t), reply)
				if edited == nil {
					continue
				}
				followed[f.GetRule()+way[0]]++
				for _, also := range table.Also {
					edited = cmp.Or(follow(t, also, f, edited, reply), edited)
				}
				after, err := testkit.Call(t, decisions, c.RPC, edited)
				if err != nil {
					t.Errorf("%s: %s, %q: %v", c.Name, f.GetRule(), way[0], err)
					continue
				}
				if harm := harmDone(f, before, after.(answer.Answer).GetFindings()); harm != nil {
					t.Errorf("%s: %s, %q: %s: %s", c.Name, f.GetRule(), way[0], harm.GetRule(), harm.GetMessage())
				}
			}
		}
	}
	for _, r := range service.Catalogue("").GetRules() {
		for _, way := range table.Ways[r.GetId()] {
			if followed[r.GetId()+way[0]] == 0 {
				t.Errorf("no case follows %s, %q", r.GetId(), way[0])
			}
		}
	}
	t.Logf("%d ways of %d rules", len(followed), len(table.Ways))
}

// harmDone returns the finding if it is still there, or else a new error.
func harmDone(cured *pb.Finding, before, after []*pb.Finding) *pb.Finding {
	for _, f := range after {
		isNew := !slices.ContainsFunc(before, func(old *pb.Finding) bool { return old.GetRule() == f.GetRule() })
		if f.GetRule() == cured.GetRule() && f.GetField() == cured.GetField() || isNew && f.GetSeverity() == pb.Severity_SEVERITY_ERROR {
			return f
		}
	}
	return nil
}

// follow returns the edited request; nil if the way is not the remedy's, or not one for this kind of request.
func follow(t *testing.T, way []string, f *pb.Finding, request, reply proto.Message) proto.Message {
	says := regexp.MustCompile(way[0])
	match := says.FindStringSubmatchIndex(f.GetRemedy())
	replacement, replaces := strings.CutPrefix(way[1], "s/")
	check, isCheck := request.(*pb.CheckRequest)
	if match == nil || isCheck && !replaces {
		return nil
	}
	original := proto.Clone(request)
	data, err := protojson.Marshal(request)
	testkit.Must(t, err)
	old, replacement, _ := strings.Cut(strings.TrimSuffix(replacement, "/"), "/")
	switch {
	case isCheck:
		for _, file := range check.GetFiles() {
			text := append([]byte(file.GetText()), file.GetData()...)
			if edited := regexp.MustCompile(old).ReplaceAll(text, []byte(replacement)); !slices.Equal(edited, text) {
				file.Content = &pb.InputFile_Data{Data: edited}
			}
		}
	case replaces:
		testkit.Must(t, protojson.Unmarshal(regexp.MustCompile(old).ReplaceAll(data, []byte(replacement)), request))
	default:
		var tree object
		testkit.Must(t, json.Unmarshal(data, &tree))
		for _, edit := range way[1:] {
			apply(t, string(says.ExpandString(nil, edit, f.GetRemedy(), match)), tree, f, reply)
		}
		data, err = json.Marshal(tree)
		testkit.Must(t, err)
		testkit.Must(t, protojson.Unmarshal(data, request))
	}
	if replaces && proto.Equal(original, request) {
		return nil
	}
	return request
}

func apply(t *testing.T, edit string, tree object, f *pb.Finding, reply proto.Message) {
	if path, deletes := strings.CutPrefix(edit, "-"); deletes {
		parent, key := locate(tree, path, f)
		delete(parent, key)
		return
	}
	path, text, _ := strings.Cut(edit, "=")
	path, copies := strings.CutSuffix(path, "<")
	var value any
	switch {
	case text == "terraformBlock":
		value = blockAsObject(t, reply.(*pb.NormalizeKubeletConfigResponse).GetTerraformBlock())
	case copies:
		source, key := locate(tree, text, f)
		value = source[key]
	default:
		testkit.Must(t, yaml.Load([]byte(text), &value))
	}
	parent, key := locate(tree, path, f)
	parent[key] = value
}

// locate returns the object that holds a path's last key, which it makes if need be, and that key.
func locate(tree object, path string, f *pb.Finding) (object, string) {
	steps := fieldpath.Split(f.GetField())
	switch {
	case strings.HasPrefix(path, "^"):
		steps = append(steps[:len(steps)-1], fieldpath.Split(path[1:])...)
	case strings.HasPrefix(path, "block."):
		return kubeletBlock(tree, strings.TrimPrefix(path, "block."))
	case path != "@":
		steps = fieldpath.Split(path)
	}
	var at any = tree
	for _, step := range steps[:len(steps)-1] {
		if block, isList := at.([]any); isList && step.Index < 0 {
			at = block[0]
		}
		switch holder := at.(type) {
		case []any:
			at = holder[step.Index]
		case object:
			if holder[step.Key] == nil {
				holder[step.Key] = object{}
			}
			at = holder[step.Key]
		}
	}
	if block, isList := at.([]any); isList {
		at = block[0]
	}
	return at.(object), steps[len(steps)-1].Key
}

// kubeletBlock returns the desired block without any other spelling of the key.
func kubeletBlock(tree object, key string) (object, string) {
	name := "desired"
	if tree["moduleInputs"] != nil {
		name = "moduleInputs"
	}
	if tree[name] == nil {
		tree[name] = object{}
	}
	block := tree[name].(object)
	maps.DeleteFunc(block, func(other string, _ any) bool { return fieldpath.Snake(other) == key })
	return block, key
}

// blockAsObject reads the HCL that Plumbline writes, which has one attribute on each line.
func blockAsObject(t *testing.T, block string) (value object) {
	_, body, _ := strings.Cut(block, "\n")
	testkit.Must(t, yaml.Load([]byte(strings.NewReplacer(" = ", ": ", " {\n", ":\n", "}", "").Replace(body)), &value))
	return value
}
