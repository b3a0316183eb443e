package needs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/needs"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func list(t testing.TB, files []string) *pb.ListNeededFilesResponse {
	resp, err := needs.List(t.Context(), &pb.ListNeededFilesRequest{Files: testkit.TextFiles(files...)}, limit.Local())
	testkit.Must(t, err)
	return resp
}

func pool(expression string) string {
	return "resource \"aws_eks_node_group\" \"a\" {\n  scaling_config {\n    max_size = " + expression + "\n  }\n}\n"
}

func TestFilesAndUnits(t *testing.T) {
	const (
		unit    = "live/a/terragrunt.hcl"
		include = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n"
		callsM  = "module \"m\" {\n  source = \"../m\"\n  config = \"${path.module}/pools.yaml\"\n}\n"
	)
	for name, c := range map[string]struct{ files, want []string }{
		"a pool's file": {[]string{"r/main.tf", pool(`file("${path.module}/../a.txt")`)}, []string{"r/main.tf reads ../a.txt"}},
		"a key and a chart's values": {[]string{"r/main.tf", pool("1") + "locals { values = file(\"values.yaml\") }\n" +
			"resource \"helm_release\" \"a\" { values = [local.values] }\nresource \"aws_iam_role\" \"a\" { policy = file(\"a.json\") }\n" +
			"resource \"tls_cert_request\" \"a\" { private_key_pem = file(\"key.pem\") }\n"}, nil},
		"through locals in other files": {
			[]string{"r/a.tf", "locals {\n  all = { pools = file(local.name), key = file(\"key.pem\") }\n}\n", "r/b.tf", `locals { name = "a.txt" }`, "r/c.tf", pool("local.all.pools")},
			[]string{"r/a.tf reads a.txt"},
		},
		"parts that are not known": {
			[]string{"r/main.tf", pool(`[file("envs/${terraform.workspace}.json"), file(format("%s/%s.txt", path.module, each.key)), file(var.a ? "b" : "c")]`)},
			[]string{"r/main.tf reads *.txt", "r/main.tf reads b", "r/main.tf reads c", "r/main.tf reads envs/*.json"},
		},
		"a name that is wholly unknown": {[]string{"r/main.tf", pool(`[file(var.a), file("../${each.key}"), file("/etc/a"), file("../.git/config")]`)}, nil},
		"such a name for YAML":          {[]string{"r/main.tf", pool(`yamldecode(file(var.a))`)}, []string{"r/main.tf reads *.yaml", "r/main.tf reads *.yml"}},
		"a variable's default":          {[]string{"r/main.tf", pool(`file(var.a)`), "r/variables.tf", `variable "a" { default = "a.txt" }`}, []string{"r/main.tf reads a.txt"}},
		"paths of a called module": {
			[]string{"r/main.tf", callsM, "m/main.tf", pool(`[yamldecode(file(var.config)), file("beside-root"), file("${path.module}/own")]`)},
			[]string{"module r: ../m", "m/main.tf reads own", "r/main.tf reads ../m/own", "r/main.tf reads beside-root", "r/main.tf reads pools.yaml"},
		},
		"a unit whose include is yet to come": {
			[]string{unit, include + `inputs = yamldecode(file("${include.root.locals.env}/a.yaml"))`},
			[]string{unit + " reads ../../root.hcl", unit + " reads ../root.hcl"},
		},
		"a unit with its include": {
			[]string{unit, include + `inputs = { a = include.root.locals.wanted, b = sops_decrypt_file(find_in_parent_folders("secret.yaml")) }`,
				"live/root.hcl", "locals {\n  wanted = file(\"a.yaml\")\n  key = file(\"key.json\")\n}\n" +
					"terraform {\n  source = \"${get_repo_root()}/modules//eks\"\n  extra_arguments \"a\" { optional_var_files = [\"../a.tfvars\"] }\n}\n"},
			[]string{"module live/a: ../../modules/eks", unit + " reads ../../root.hcl", unit + " reads ../a.tfvars", unit + " reads ../a.yaml", unit + " reads ../root.hcl"},
		},
		"a file that a unit reads, and what that reads": {
			[]string{unit, "locals { env = read_terragrunt_config(\"../env.hcl\") }\ninputs = { a = local.env.locals.a }",
				"live/env.hcl", "locals {\n  a = file(\"a-${get_env(\"A\")}.txt\")\n  b = file(\"b.txt\")\n}\n"},
			[]string{unit + " reads ../a-*.txt", unit + " reads ../env.hcl"},
		},
		"a unit that does not parse": {[]string{unit, "terraform { source = \"../m\" }\n{"}, []string{"module live/a: ../m"}},
		"a remote source":            {[]string{unit, `terraform { source = "github.com/a/b//c" }`}, nil},
	} {
		resp := list(t, c.files)
		resp.States = nil
		got := describe(resp)
		for _, file := range resp.GetFiles() {
			got = append(got, file.GetReader()+" reads "+file.GetPattern())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestFilesAreListedForEveryJudgedType(t *testing.T) {
	for _, resourceType := range terraform.JudgedTypes {
		if !slices.Contains(reads.ResourceTypes, resourceType) {
			t.Errorf("%s is not among %q", resourceType, reads.ResourceTypes)
		}
	}
}

// Whatever stands round a backend, the answer is the parser's.
func FuzzBackend(f *testing.F) {
	const backend = "terraform {\n  backend \"s3\" {}\n}\n"
	for _, text := range []string{
		backend,
		"terraform {\n  required_providers {\n    a = { source = \"a/${\"}\"}\" } # }\n  }\n  cloud {}\n}\n",
		"/*\n" + backend + "*/\n",
		"/*/\n" + backend + "*/\n",
		"locals {\n  a = <<EOT\n}\n" + backend + "{\nEOT\n}\n",
		"resource \"a\" \"b\" {\n" + backend + "}\n",
		"locals {\n  a = \"$${\\\"}\"\n" + backend + "}\n",
		"terraform {}\nother {\n  backend \"s3\" {}\n}\n",
		"terraform {\n  other {\n    backend \"s3\" {}\n  }\n}\n",
		"/*\nterraform { */ other {\n  backend \"s3\" {}\n}\n",
		"terraform {\n  # backend \"s3\" {}\n}\n",
		backend + "terraform {\n  backend \"local\" {}\n}\n",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := syntax.ParseSource("main.tf", []byte(text), false, nil)
		if err != nil {
			return
		}
		hasLocalState := syntax.BackendOf([]*syntax.File{file}).StatePath("") != ""
		if states := list(t, []string{"main.tf", text}).GetStates(); hasLocalState != (len(states) == 1) {
			t.Errorf("%q has the states %v", text, states)
		}
	})
}

func BenchmarkRootsWithRemoteBackends(b *testing.B) {
	var files []string
	for i := range 500 {
		settings := fmt.Sprintf("terraform {\n  backend \"s3\" {\n    key = \"%d\"\n  }\n}\n", i)
		files = append(files, fmt.Sprint(i, "/main.tf"), settings+strings.Repeat(pool("3"), 20))
	}
	for b.Loop() {
		list(b, files)
	}
}

func BenchmarkUnits(b *testing.B) {
	files := []string{
		"live/env.hcl", `locals { subnet_ids = ["a", "b"] }`,
		"live/root.hcl", "locals { env = read_terragrunt_config(find_in_parent_folders(\"env.hcl\")) }\ninputs = local.env.locals\n",
	}
	for i := range 500 {
		files = append(files, fmt.Sprintf("live/%d/terragrunt.hcl", i), "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n"+
			"terraform {\n  source = \"../../modules//eks\"\n}\n"+
			fmt.Sprintf("inputs = {\n  name = \"c%d\"\n  groups = { web = { capacity_type = \"SPOT\" } }\n}\n", i))
	}
	for b.Loop() {
		list(b, files)
	}
}
