package check_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// tree holds texts by their names.
type tree map[string]string

func (files tree) with(others tree) tree {
	merged := maps.Clone(files)
	maps.Copy(merged, others)
	return merged
}

func (files tree) discovered() []*pb.InputFile {
	var found []*pb.InputFile
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f := testkit.TextFiles(name, files[name])[0]
		f.Discovered = true
		found = append(found, f)
	}
	return found
}

// shopState has a cluster named shop, at the address that both the test's module and the public one give it.
const shopState = `{"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
	{"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"index_key": 0, "attributes": {"name": "shop"}}]}]}`

const (
	unitFile      = "live/prod/terragrunt.hcl"
	localSource   = "terraform { source = \"../../modules//cluster\" }\n"
	publicSource  = "terraform { source = \"tfr:///terraform-aws-modules/eks/aws?version=21.19.0\" }\n"
	includesRoot  = "include \"root\" { path = find_in_parent_folders(\"root.hcl\") }\n"
	clusterModule = "variable \"name\" { default = \"shop\" }\nresource \"aws_eks_cluster\" \"this\" {\n  count = 1\n  name = var.name\n}\n"
)

var liveTree = tree{"modules/cluster/main.tf": clusterModule, "live/prod/terraform.tfstate": shopState}

// outcome lists the verdict, and each finding that is more than a note, with its place.
func outcome(resp *pb.CheckResponse) string {
	parts := []string{strings.TrimPrefix(resp.GetVerdict().String(), "VERDICT_")}
	for _, f := range resp.GetFindings() {
		if f.GetSeverity() > pb.Severity_SEVERITY_INFO {
			parts = append(parts, fmt.Sprintf("%s %s:%d", f.GetRule(), f.GetLocation().GetFile(), f.GetLocation().GetLine()))
		}
	}
	return strings.Join(parts, ", ")
}

func says(resp *pb.CheckResponse, text string) bool {
	return slices.ContainsFunc(resp.GetFindings(), func(f *pb.Finding) bool { return strings.Contains(f.GetMessage(), text) })
}

func replacedAt(place string) string { return "FAIL, eks/cluster-replaced " + place }

func varFiles(argument string) string {
	return "terraform {\n  source = \"../../modules/cluster\"\n  extra_arguments \"a\" {\n" +
		"    commands = get_terraform_commands_that_need_vars()\n    " + argument + "\n  }\n}\ninputs = { name = \"shop\" }\n"
}

func TestUnits(t *testing.T) {
	const unreadable = "INCOMPLETE, input/unreadable "
	for name, c := range map[string]struct {
		files      tree
		want, says string
	}{
		"an input as state has it": {files: tree{unitFile: localSource + `inputs = { name = "shop" }`}, want: "PASS"},
		"a changed input":          {files: tree{unitFile: localSource + `inputs = { name = "store" }`}, want: replacedAt(unitFile + ":2")},
		"a null input":             {files: tree{unitFile: localSource + `inputs = { name = null }`}, want: "PASS"},
		"an included input": {
			files: tree{unitFile: includesRoot + localSource, "live/root.hcl": `inputs = { name = "store" }`},
			want:  replacedAt("live/root.hcl:1"),
		},
		"the unit's own input wins": {
			files: tree{unitFile: includesRoot + localSource + `inputs = { name = "shop" }`, "live/root.hcl": `inputs = { name = "store" }`},
			want:  "PASS",
		},
		"an include that is not merged": {
			files: tree{
				unitFile:        "include \"a\" {\n  path = \"../root.hcl\"\n  merge_strategy = \"no_merge\"\n}\n" + localSource,
				"live/root.hcl": `inputs = { name = "store" }`,
			},
			want: "PASS",
		},
		"a deep merge": {
			files: tree{
				unitFile:                  "include \"a\" {\n  path = \"../root.hcl\"\n  merge_strategy = \"deep\"\n}\n" + localSource + `inputs = { name = { parts = ["b"] } }`,
				"live/root.hcl":           `inputs = { name = { parts = ["a"], joint = "+" } }`,
				"modules/cluster/main.tf": strings.Replace(clusterModule, "= var.name", "= join(var.name.joint, var.name.parts)", 1),
			},
			want: replacedAt("modules/cluster/main.tf:4"), says: `"a+b"`,
		},
		"a parent that is only included": {
			files: tree{
				unitFile: "include { path = find_in_parent_folders() }\n",
				"live/terragrunt.hcl": "terraform { source = \"${get_parent_terragrunt_dir()}/../modules//cluster\" }\n" +
					`inputs = { name = "${path_relative_to_include()} ${path_relative_from_include()} ${get_path_from_repo_root()}" }`,
			},
			want: replacedAt("live/terragrunt.hcl:2"), says: `"prod .. live/prod"`,
		},
		"exposed locals, read from a third file": {
			files: tree{
				unitFile: "include \"root\" {\n  path = \"${get_repo_root()}/live/root.hcl\"\n  expose = true\n}\n" + localSource +
					"inputs = { name = include.root.locals.env.locals.name }",
				"live/root.hcl": `locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`,
				"live/env.hcl":  "locals {\n  token = get_env(\"TOKEN\")\n  name = \"store\"\n}\n",
			},
			want: replacedAt("live/env.hcl:3"),
		},
		"the inputs of a file that is read, with its include": {
			files: tree{
				unitFile:                   localSource + `inputs = read_terragrunt_config("../test").inputs`,
				"live/test/terragrunt.hcl": includesRoot,
				"live/root.hcl":            `inputs = { name = basename(get_terragrunt_dir()) }`,
			},
			want: replacedAt(unitFile + ":2"), says: `"test"`,
		},
		"an optional file that is not there": {
			files: tree{unitFile: localSource + `inputs = read_terragrunt_config(find_in_parent_folders("a.hcl", "none"), { name = "store" })`},
			want:  replacedAt(unitFile + ":2"),
		},
		"an input after an unknown layer": {
			files: tree{unitFile: localSource + "inputs = merge(dependency.a.outputs,\n  { name = \"store\" })"},
			want:  replacedAt(unitFile + ":3"),
		},
		"an input before an unknown layer": {
			files: tree{unitFile: localSource + `inputs = merge({ name = "store" }, dependency.a.outputs)`},
			want:  "PASS", says: "not compared",
		},
		"a name that Terragrunt lacks": {
			files: tree{unitFile: localSource + `inputs = { name = try(inputs.name, "store") }`},
			want:  replacedAt(unitFile + ":2"),
		},
		"mock outputs": {
			files: tree{unitFile: localSource + "dependency \"a\" { mock_outputs = { name = \"store\" } }\ninputs = { name = dependency.a.outputs.name }"},
			want:  "PASS", says: "not compared",
		},
		"the name of the repository's folder": {
			files: tree{unitFile: localSource + `inputs = { name = basename(get_repo_root()) }`},
			want:  "PASS", says: "not compared",
		},
		"inputs from YAML": {
			files: tree{unitFile: localSource + `inputs = yamldecode(file(find_in_parent_folders("a.yaml")))`, "live/a.yaml": "name: store"},
			want:  replacedAt(unitFile + ":2"),
		},
		"inputs from a variable file that is read": {
			files: tree{unitFile: localSource + `inputs = jsondecode(read_tfvars_file("../a.tfvars"))`, "live/a.tfvars": `name = "store"`},
			want:  replacedAt(unitFile + ":2"),
		},
		"a file that the module reads at an input's path": {
			files: tree{
				unitFile:                  localSource + `inputs = { name = "${get_terragrunt_dir()}/name.txt" }`,
				"live/prod/name.txt":      "store",
				"modules/cluster/main.tf": strings.Replace(clusterModule, "= var.name", "= file(var.name)", 1),
			},
			want: replacedAt("modules/cluster/main.tf:4"),
		},
		"variable files win over inputs": {
			files: tree{
				unitFile:            varFiles(`optional_var_files = ["../empty.tfvars", "${get_terragrunt_dir()}/../a.vars", "missing.tfvars"]`),
				"live/a.vars":       `name = "store"`,
				"live/empty.tfvars": "",
			},
			want: replacedAt("live/a.vars:1"),
		},
		"a -var": {files: tree{unitFile: varFiles(`arguments = ["-lock=false", "-var", "name=store"]`)}, want: replacedAt("modules/cluster/main.tf:4")},
		"a missing variable file": {
			files: tree{unitFile: varFiles(`required_var_files = ["a.tfvars"]`)},
			want:  unreadable + unitFile + ":5", says: "a variable file that is missing",
		},
		"an optional variable file that is not known": {
			files: tree{unitFile: varFiles(`optional_var_files = ["${get_env("A")}.tfvars"]`)},
			want:  "PASS", says: `"get_env", which only Terragrunt evaluates`,
		},
		"source beside the unit": {
			files: tree{unitFile: `inputs = { name = "store" }`, "live/prod/main.tf": clusterModule},
			want:  replacedAt(unitFile + ":1"),
		},
		"a missing include": {
			files: tree{unitFile: localSource + includesRoot},
			want:  unreadable + unitFile + ":2", says: "finds in no folder above",
		},
		"a circle of includes": {
			files: tree{unitFile: localSource + includesRoot, "live/root.hcl": `include { path = "prod/terragrunt.hcl" }`},
			want:  unreadable + unitFile + ":2", says: "only one level",
		},
		"a circle of files that are read": {
			files: tree{unitFile: localSource + `inputs = read_terragrunt_config("terragrunt.hcl").inputs`},
			want:  "PASS", says: "not compared",
		},
		"a broken unit": {files: tree{unitFile: localSource + "inputs = {{"}, want: unreadable + unitFile + ":2"},
		"a broken include": {
			files: tree{unitFile: includesRoot, "live/root.hcl": localSource + "inputs = {{"},
			want:  unreadable + "live/root.hcl:2",
		},
		"a broken unit that makes no cluster": {
			files: tree{unitFile: localSource, "live/dns/terragrunt.hcl": "inputs = {{"},
			want:  "PASS", says: "names no cluster or pool",
		},
		"a public module": {files: tree{unitFile: publicSource + `inputs = { name = "store" }`}, want: replacedAt(unitFile + ":2")},
		"other source beside a public module": {
			files: tree{unitFile: publicSource + `inputs = { name = "store" }`, "live/prod/tags.tf": `locals { a = var.name }`},
			want:  replacedAt(unitFile + ":2"),
		},
		"a pool beside a public module": {
			files: tree{unitFile: publicSource + `inputs = { name = "shop" }`, "live/prod/pool.tf": `resource "aws_eks_node_group" "a" {}`},
			want:  "INCOMPLETE, terraform/not-evaluated " + unitFile + ":0", says: "The source beside this unit",
		},
		"a public module from Git": {
			files: tree{unitFile: "terraform { source = \"git::git@github.com:terraform-aws-modules/terraform-aws-eks.git//.?ref=v20.37.0\" }\n" +
				`inputs = { cluster_name = "store" }`},
			want: replacedAt(unitFile + ":2"),
		},
		"a public module with a variable file": {
			files: tree{unitFile: publicSource + `inputs = { name = "shop" }`, "live/prod/terraform.tfvars": `name = "store"`},
			want:  replacedAt("live/prod/terraform.tfvars:1"),
		},
		"a shared input that the public module lacks": {
			files: tree{unitFile: publicSource + `inputs = { name = "shop", cluster_name = "store" }`},
			want:  "PASS",
		},
		"an input by the name of an older release": {
			files: tree{unitFile: publicSource + `inputs = { cluster_name = "shop" }`},
			want:  "FAIL, terraform/version-conflict " + unitFile + ":2", says: "pass this over",
		},
		"a public module that makes nothing": {
			files: tree{unitFile: publicSource + `inputs = { name = "shop", create = false }`},
			want:  "FAIL, eks/cluster-deleted " + unitFile + ":1",
		},
		"another remote module, with a cluster in state": {
			files: tree{unitFile: `terraform { source = "git::https://example.test/m.git//eks?ref=v1" }`},
			want:  "INCOMPLETE, terraform/not-evaluated " + unitFile + ":1", says: "is not among the files",
		},
	} {
		resp := run(t, &pb.CheckRequest{Files: liveTree.with(c.files).discovered()})
		if got := outcome(resp); got != c.want || c.says != "" && !says(resp, c.says) {
			t.Errorf("%s: got %s, want %s, saying %s: %v", name, got, c.want, c.says, resp.GetFindings())
		}
	}
}

func TestAUnitIsJudgedAlikeFromAnyWorkingFolder(t *testing.T) {
	files := liveTree.with(tree{
		unitFile:        includesRoot + `terraform { source = "${get_repo_root()}/modules/cluster" }`,
		"live/root.hcl": `inputs = { name = "${basename(get_terragrunt_dir())}-${path_relative_to_include()}" }`,
	}).discovered()
	fromTheUnit := strings.NewReplacer("live/prod/", "", "live/", "../", "modules/", "../../modules/")
	for _, f := range files {
		f.RepositoryPath = f.GetName()
		f.Name = fromTheUnit.Replace(f.GetName())
	}
	resp := run(t, &pb.CheckRequest{Files: files})
	if got := outcome(resp); got != replacedAt("../root.hcl:1") || !says(resp, `"prod-prod"`) {
		t.Errorf("%s: %v", got, resp.GetFindings())
	}
}

func TestFilesThatSourceReads(t *testing.T) {
	named := func(expression string) string {
		return strings.Replace(clusterModule, "= var.name", "= "+expression, 1)
	}
	for name, c := range map[string]struct {
		files tree
		// read is the file that must be reported as checked, and says the name that the cluster gets.
		read, says string
	}{
		"YAML with a mark and Windows' line ends": {
			tree{"r/main.tf": named(`yamldecode(file("${path.module}/a.yaml")).name`), "r/a.yaml": "\ufeffname: store\r\n"},
			"r/a.yaml", `"store"`,
		},
		"a template that is no YAML, and names a kind": {
			tree{"r/main.tf": named(`trimspace(templatefile("a.sh", { a = "store" }))`), "r/a.sh": "%{ if false }\nkind: Shoot: [\ncore.gardener.cloud\n%{ endif }${a}"},
			"r/a.sh", `"store"`,
		},
		"a module's own file": {
			tree{
				"r/main.tf": "module \"m\" { source = \"../m\" }\nmoved {\n  from = aws_eks_cluster.this\n  to = module.m.aws_eks_cluster.this\n}\n",
				"m/main.tf": named(`"${path.module} ${file("${path.module}/a.txt")} ${file("${path.root}/a.txt")}"`),
				"m/a.txt":   "its", "r/a.txt": "root's",
			},
			"m/a.txt", `"../m its root's"`,
		},
	} {
		files := c.files.with(tree{"r/terraform.tfstate": shopState}).discovered()
		resp := run(t, &pb.CheckRequest{Files: files})
		isChecked := func(f *pb.FileReport) bool {
			return f.GetName() == c.read && f.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED
		}
		if resp.GetVerdict() != pb.Verdict_VERDICT_FAIL || !says(resp, c.says) || !slices.ContainsFunc(resp.GetFiles(), isChecked) {
			t.Errorf("%s: %v", name, resp)
		}
	}
}

func TestChangesToUnits(t *testing.T) {
	const (
		root      = "live/root.hcl"
		env       = "live/env.hcl"
		mayChange = "WARN, terraform/may-disrupt "
		readsEnv  = "locals { env = read_terragrunt_config(\"../env.hcl\") }\ninputs = { name = \"a-${local.env.locals.name}\" }"
		deep      = "include \"a\" {\n  path = \"../root.hcl\"\n  merge_strategy = \"deep\"\n}\n"
	)
	dependency := func(label, folder, output string) string {
		return fmt.Sprintf("dependency %q { config_path = %q }\ninputs = { name = dependency.%[1]s.outputs.%[3]s }", label, folder, output)
	}
	own := func(text string) tree { return tree{unitFile: localSource + text} }
	included := func(text string) tree { return tree{unitFile: localSource + includesRoot, root: text} }
	inEnv := func(name, other string) tree {
		return own(readsEnv).with(tree{env: fmt.Sprintf("locals {\n  name = get_env(%q)\n  other = get_env(%q)\n}\n", name, other)})
	}
	merged := func(name, other string) tree {
		return tree{
			unitFile:                  localSource + deep + fmt.Sprintf("inputs = { name = { other = get_env(%q) } }", other),
			root:                      fmt.Sprintf("inputs = { name = { own = get_env(%q) } }", name),
			"modules/cluster/main.tf": strings.Replace(clusterModule, "= var.name", "= var.name.own", 1),
		}
	}
	public := func(text string) tree { return tree{unitFile: publicSource + text} }
	remote := func(ref string) tree {
		return tree{unitFile: "terraform { source = \"git::https://example.test/m.git?ref=" + ref + "\" }\ninputs = { compute_config = {} }"}
	}
	beside := tree{"live/prod/tags.tf": `locals { a = var.name }`}
	parent := tree{unitFile: "include { path = find_in_parent_folders() }\ninputs = { name = \"a\" }", "live/terragrunt.hcl": publicSource + "inputs = { eks_managed_node_groups = local.none }"}
	for name, c := range map[string]struct {
		before, after tree
		want          string
	}{
		"another output":                {own(dependency("a", "../iam", "x")), own(dependency("a", "../iam", "y")), mayChange + unitFile + ":3"},
		"another dependency":            {own(dependency("a", "../iam", "x")), own(dependency("a", "../other", "x")), mayChange + unitFile + ":3"},
		"another label":                 {own(dependency("a", "../iam", "x")), own(dependency("b", "../iam/", "x")), "PASS"},
		"an unknown input moves up":     {own(dependency("a", "../iam", "x")), included(dependency("a", "${get_repo_root()}/live/iam", "x")), "PASS"},
		"other arguments, included":     {included(`inputs = { name = get_env("A") }`), included(`inputs = { name = get_env("B") }`), mayChange + root + ":1"},
		"another input of a merge":      {own(`inputs = merge({ a = 1 }, { name = get_env("A") })`), own(`inputs = merge({ a = 2 }, { name = get_env("A") })`), "PASS"},
		"the local that is read":        {inEnv("A", "X"), inEnv("B", "X"), mayChange + unitFile + ":3"},
		"another local of that file":    {inEnv("A", "X"), inEnv("A", "Y"), "PASS"},
		"the part of a deep merge":      {merged("A", "X"), merged("B", "X"), mayChange + unitFile + ":6"},
		"another part of it":            {merged("A", "X"), merged("A", "Y"), "PASS"},
		"a public module's unknown":     {public(dependency("a", "../iam", "x")), public(dependency("a", "../iam", "y")), mayChange + unitFile + ":3"},
		"a public module, no change":    {public(dependency("a", "../iam", "x")), public(dependency("b", "../iam", "x")), "PASS"},
		"source beside a public module": {public(`inputs = { name = "a" }`).with(beside), public(`inputs = { name = "a", tags = {} }`).with(beside), "PASS"},
		"a remote module's ref":         {remote("v1"), remote("v2"), "INCOMPLETE, terraform/may-disrupt " + unitFile + ":1, terraform/not-evaluated " + unitFile + ":1"},
		"a deleted unit":                {public(`inputs = { name = "shop" }`), tree{}, "FAIL, eks/cluster-deleted " + unitFile + ":1"},
		"the nearer file goes":          {included(`inputs = { name = "a" }`).with(tree{"root.hcl": `inputs = { name = "b" }`}), tree{unitFile: localSource + includesRoot, "root.hcl": `inputs = { name = "b" }`}, replacedAt("root.hcl:1")},
		"a file beside a parent":        {parent, parent.with(tree{"live/notes.hcl": "a = 1", "live/a.tfvars": "a = 1"}), "PASS"},
		"a root becomes a unit":         {tree{"live/prod/main.tf": clusterModule, "live/prod/terraform.tfvars": `name = "a"`}, own(`inputs = { name = "a" }`), "PASS"},
	} {
		module := tree{"modules/cluster/main.tf": clusterModule}
		resp := run(t, &pb.CheckRequest{Files: module.with(c.after).discovered(), Base: &pb.Base{Files: module.with(c.before).discovered()}})
		if got := outcome(resp); got != c.want {
			t.Errorf("%s: got %s, want %s: %v", name, got, c.want, resp.GetFindings())
		}
	}
}
