//go:build unix

package walk_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// asker is a server that says of every file that it reads some patterns.
type asker struct {
	pb.DecisionServiceClient
	patterns []string
}

func (a asker) ListNeededFiles(
	_ context.Context, req *pb.ListNeededFilesRequest, _ ...grpc.CallOption,
) (*pb.ListNeededFilesResponse, error) {
	resp := &pb.ListNeededFilesResponse{}
	for _, f := range req.GetFiles() {
		for _, pattern := range a.patterns {
			resp.Files = append(resp.Files, &pb.NeededFile{Reader: f.GetName(), Pattern: pattern})
		}
	}
	return resp, nil
}

// sentFrom returns the names of the files whose content a check of the folder root sends. A content that begins with
// "-> " makes a symbolic link.
func sentFrom(t *testing.T, files map[string]string, patterns ...string) []string {
	top := filepath.Join(t.TempDir(), "repository")
	testkit.Must(t, os.MkdirAll(filepath.Join(top, ".git"), 0o700))
	t.Chdir(top)
	for name, content := range files {
		testkit.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			testkit.Must(t, os.Symlink(target, name))
		} else {
			testkit.Must(t, os.WriteFile(name, []byte(content), 0o600))
		}
	}
	collection, err := walk.Collect(t.Context(), []string{"root"}, walk.Options{
		Rules: walk.Rules{
			Excludes:  func(path string) bool { return filepath.Base(path) == "excluded.txt" },
			Terraform: func(string) *pb.TerraformOptions { return nil },
		},
		Service:     asker{patterns: patterns},
		IsRemote:    true,
		LargestFile: 1 << 30,
	})
	testkit.Must(t, err)
	var inputs []*pb.InputFile
	for _, f := range collection.Files {
		inputs = append(inputs, f.Input())
	}
	var sent []string
	for _, input := range collection.Screen(inputs) {
		if input.GetData() != nil {
			sent = append(sent, input.GetName())
		}
	}
	slices.Sort(sent)
	return sent
}

func TestAServerGetsOnlyFilesThatSourceSpells(t *testing.T) {
	for _, c := range []struct{ source, pattern, want string }{
		{`file("${path.module}/pools.yaml")`, "*", "root/pools.yaml"},
		{`file("${path.module}/${var.env}.yaml")`, "*", "root/pools.yaml root/prod.yaml"},
		{`file(format("%s.tpl", var.name))`, "*.tpl", "root/boot.tpl"},
		{`file("../envs/${var.env}/sizes.txt")`, "../*/*/*", "envs/prod/sizes.txt"},
		{`file("${path.module}/${var.name}")`, "*", ""},
		{`file("${var.name}.env") # var.env`, ".env", ""},
		{`file("${var.name}.yaml")`, "../*/*.yaml", ""},
		{`file("key.json")`, "key.json", ""},
		{`file("id.pem")`, "id.pem", ""},
		{`file("../old.tfstate")`, "../old.tfstate", ""},
		{`file("../../outside.txt")`, "../../outside.txt", ""},
		{`file("/etc/hostname")`, "/etc/hostname", ""},
		{`file("out.txt")`, "out.txt", ""},
		{`file("out/outside.txt")`, "out/outside.txt", ""},
		{`file("../.git/config")`, "../.git/config", ""},
		{`file("git.txt")`, "git.txt", ""},
		{`file("in.txt")`, "in.txt", "root/in.txt"},
		{`file("excluded.txt")`, "excluded.txt", ""},
		{`file("large.txt")`, "large.txt", ""},
	} {
		t.Run(c.source, func(t *testing.T) {
			sent := sentFrom(t, map[string]string{
				"root/main.tf":        c.source,
				"root/pools.yaml":     "web: {size: large}",
				"root/prod.yaml":      "name: prod",
				"root/boot.tpl":       "#!/bin/sh",
				"root/.env":           "TOKEN=hunter2",
				"root/key.json":       `{"type": "service_account", "private_key": "hunter2"}`,
				"root/id.pem":         "-----BEGIN PRIVATE KEY-----",
				"root/excluded.txt":   "hunter2",
				"root/large.txt":      strings.Repeat("a", marks.Shared.LargestNeededFile+1),
				"root/out.txt":        "-> ../../outside.txt",
				"root/out.tf":         "-> ../../outside.txt",
				"root/out":            "-> ../..",
				"root/git.txt":        "-> ../.git/config",
				"root/in.txt":         "-> ../envs/prod/sizes.txt",
				"envs/prod/sizes.txt": "large",
				"envs/prod/other.txt": "hunter2",
				"vault/keys.yaml":     "key: hunter2",
				"old.tfstate":         "hunter2",
				".git/config":         "hunter2",
				"../outside.txt":      "hunter2",
			}, c.pattern)
			sent = slices.DeleteFunc(sent, func(name string) bool { return name == "root/main.tf" })
			if got := strings.Join(sent, " "); got != c.want {
				t.Errorf("it sends %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnIncludedFileCanNameAnother(t *testing.T) {
	sent := sentFrom(t, map[string]string{
		"root/terragrunt.hcl": `include { path = find_in_parent_folders("root.hcl") }`,
		"root.hcl":            `locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`,
		"env.hcl":             `locals { name = "prod" }`,
		"vault.hcl":           `token = "hunter2"`,
	}, "../*.hcl")
	if want := []string{"env.hcl", "root.hcl", "root/terragrunt.hcl"}; !slices.Equal(sent, want) {
		t.Errorf("it sends %q, want %q", sent, want)
	}
}

func TestOnePatternAddsOnlySoManyFiles(t *testing.T) {
	files := map[string]string{"root/main.tf": `file("${var.name}.txt")`}
	for i := range marks.Shared.MostMatches + 1 {
		files[fmt.Sprintf("root/%d.txt", i)] = "text"
	}
	if added := len(sentFrom(t, files, "*.txt")) - 1; added != marks.Shared.MostMatches {
		t.Errorf("it adds %d files", added)
	}
}
