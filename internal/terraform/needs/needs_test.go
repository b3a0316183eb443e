package needs_test

import (
	"slices"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/needs"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestList(t *testing.T) {
	const (
		remote  = "terraform {\n  backend \"s3\" {}\n}\n"
		byPath  = "terraform {\n  backend \"local\" {\n    path = \"./state/prod.tfstate\"\n  }\n}\n"
		callsA  = "module \"a\" {\n  source = \"../a\"\n}\n"
		usual   = "state r: terraform.tfstate"
		inSpace = "r/terraform.tfstate.d/blue/terraform.tfstate"
	)
	for _, c := range []struct {
		name      string
		files     []string
		states    []string
		workspace string
		want      []string
	}{
		{name: "a call", files: []string{"r/main.tf", callsA}, want: []string{"module r: ../a", usual}},
		{
			name:  "a call of a module that is given",
			files: []string{"r/main.tf", callsA, "a/main.tf", remote},
			want:  []string{"module r: ../a", usual},
		},
		{name: "a call in a comment", files: []string{"r/main.tf", "/*\n" + callsA + "*/\n"}, want: []string{usual}},
		{
			name:  "another block's source",
			files: []string{"r/main.tf", "resource \"aws_s3_object\" \"module\" {\n  source = \"../a\"\n}\n"},
			want:  []string{usual},
		},
		{
			name:  "a call that an override replaces",
			files: []string{"r/main.tf", callsA, "r/a_override.tf", "module \"a\" {\n  source = \"acme/a/aws\"\n}\n"},
			want:  []string{usual},
		},
		{
			name:  "escapes in JSON",
			files: []string{"r/main.tf.json", `{"module": {"a": {"source": "..\/a"}, "b": {"source": "\u002e./b"}}}`},
			want:  []string{"module r: ../a", "module r: ../b", usual},
		},
		{
			name:  "a call in a file that does not parse",
			files: []string{"r/main.tf", callsA + "resource {"},
			want:  []string{"module r: ../a", usual},
		},
		{
			name: "a manifest that points outside",
			files: []string{
				"r/main.tf", remote,
				"r/.terraform/modules/modules.json", `{"Modules": [{"Dir": ".terraform/modules/a"}, {"Dir": ".terraform/../../b"}]}`,
			},
			want: []string{"module r: .terraform/modules/a"},
		},
		{
			name:   "a remote backend",
			files:  []string{"r/main.tf", remote},
			states: []string{"r/terraform.tfstate", inSpace, "r/state.json", "r/pulled.tfstate"},
			want:   []string{"unneeded r/terraform.tfstate", "unneeded " + inSpace},
		},
		{
			name:   "labels without quotes",
			files:  []string{"r/main.tf", "terraform {\n  backend s3 {}\n}\n"},
			states: []string{"r/terraform.tfstate"},
			want:   []string{"unneeded r/terraform.tfstate"},
		},
		{
			name:   "a remote backend in JSON",
			files:  []string{"r/main.tf.json", `{"terraform": [{"backend": {"gcs": {"bucket": "b"}}}]}`},
			states: []string{"r/terraform.tfstate"},
			want:   []string{"unneeded r/terraform.tfstate"},
		},
		{
			name:   "a local backend's path",
			files:  []string{"r/main.tf", byPath},
			states: []string{"r/state/prod.tfstate", "r/state/test.tfstate", "r/terraform.tfstate"},
			want:   []string{"state r: state/prod.tfstate", "unneeded r/state/test.tfstate", "unneeded r/terraform.tfstate"},
		},
		{
			name:      "a path holds only for the default workspace",
			files:     []string{"r/main.tf", byPath},
			states:    []string{"r/state/prod.tfstate", inSpace},
			workspace: "blue",
			want:      []string{"state r: terraform.tfstate.d/blue/terraform.tfstate", "unneeded r/state/prod.tfstate"},
		},
		{
			name:   "a path that is an expression",
			files:  []string{"r/main.tofu", "terraform {\n  backend \"local\" {\n    path = var.path\n  }\n}\n"},
			states: []string{"r/terraform.tfstate"},
		},
	} {
		req := &pb.ListNeededFilesRequest{
			Files:   testkit.TextFiles(c.files...),
			Options: &pb.CheckOptions{Terraform: &pb.TerraformOptions{Workspace: c.workspace}},
		}
		for _, name := range c.states {
			req.Files = append(req.Files, &pb.InputFile{Name: name, Content: &pb.InputFile_Withheld{Withheld: &pb.Withheld{}}})
		}
		resp, err := needs.List(t.Context(), req, limit.Local())
		testkit.Must(t, err)
		if got := describe(resp); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}

func describe(resp *pb.ListNeededFilesResponse) []string {
	var lines []string
	for _, module := range resp.GetModules() {
		lines = append(lines, "module "+module.GetCaller()+": "+module.GetPath())
	}
	for _, state := range resp.GetStates() {
		lines = append(lines, "state "+state.GetRoot()+": "+state.GetPath())
	}
	for _, state := range resp.GetUnneededStates() {
		lines = append(lines, "unneeded "+state.GetName())
	}
	return lines
}
