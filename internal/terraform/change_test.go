package terraform_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func load(t *testing.T, archive *txtar.Archive) *terraform.Repository {
	var files []*input.File
	objects := map[input.Kind][]*input.Object{}
	for _, given := range archive.Files {
		f := &input.File{Name: given.Name, Data: given.Data, Discovered: true, Report: &pb.FileReport{}}
		files = append(files, f)
		if result := terraform.ReadFile(f, given.Data, nil); result != nil {
			if result.Diagnosis != nil {
				t.Fatal(given.Name, result.Diagnosis)
			}
			f.Content = result.Content
			continue
		}
		documents, err := document.Open(given.Data).Parse(t.Context(), limit.Local())
		testkit.Must(t, err)
		o := &input.Object{Value: documents[0], File: f}
		o.Kind, o.Subject = terraform.Recognise(o)
		objects[o.Kind] = append(objects[o.Kind], o)
	}
	return terraform.Load(t.Context(), files, objects, terraform.Base{}, nil)
}

func describe(v terraform.Value) string {
	switch {
	case v.Unknown().IsUntilApply():
		return "(until apply)"
	case v.Unknown() != nil:
		return "(unknown)"
	case !v.IsSet():
		return "(unset)"
	case v.IsSensitive():
		return "(sensitive)"
	default:
		return v.Text()
	}
}

// answer says what happens to an argument of an instance. A step "TYPE=NAME" in the path picks one of several blocks.
func answer(repository *terraform.Repository, address, path string) string {
	existences := map[terraform.Existence]string{terraform.MayExist: "may exist", terraform.Existing: "existing", terraform.New: "new"}
	var answers []string
	for _, environment := range repository.Environments {
		if environment.IsBesidePlan {
			continue
		}
		for _, resourceType := range append([]string{terraform.IAMRole}, terraform.JudgedTypes...) {
			for _, change := range environment.Changes(resourceType) {
				if change.Subject.In.Subject != address {
					continue
				}
				if change.IsDeleted() {
					answers = append(answers, "deleted")
					continue
				}
				part := argumentOf(change, path)
				at := part.PlaceAfter("").Location()
				answers = append(answers, fmt.Sprintf("%s, %s -> %s at %s:%d",
					existences[part.Existence], describe(part.Before), describe(part.Applied()), at.GetFile(), at.GetLine()))
			}
		}
	}
	if len(answers) == 0 {
		return "no change"
	}
	return strings.Join(answers, "; ")
}

func argumentOf(change *terraform.Change, path string) *terraform.Change {
	first, rest, _ := strings.Cut(path, ".")
	if blockType, name, picks := strings.Cut(first, "="); picks {
		for _, block := range change.NamedBlocks(blockType) {
			if block.After.Get("name").Text() == name {
				return block.Argument(rest)
			}
		}
	}
	return change.Argument(path)
}

// Each file in testdata starts with lines of the form "ADDRESS PATH: ANSWER".
func TestChanges(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	testkit.Must(t, err)
	asked := 0
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		testkit.Must(t, err)
		repository := load(t, archive)
		for line := range strings.Lines(string(archive.Comment)) {
			question, want, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if question == "" || strings.HasPrefix(question, "#") {
				continue
			}
			asked++
			address, argument, _ := strings.Cut(question, " ")
			if got := answer(repository, address, argument); got != want {
				t.Errorf("%s: %s is %q, want %q", path, question, got, want)
			}
		}
	}
	if asked == 0 {
		t.Fatal("there are no cases")
	}
}
