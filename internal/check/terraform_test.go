package check_test

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// poolWith is a root whose pool takes a setting from an expression.
func poolWith(expression string) string {
	return "provider \"google\" {}\nresource \"google_container_node_pool\" \"p\" {\n  node_config {\n    kubelet_config {\n" +
		"      pod_pids_limit = " + expression + "\n    }\n  }\n}\n"
}

func repeat(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
	}
	return text.String()
}

// doubling is a chain of locals, each made of the one before, whose name takes the place of @.
func doubling(first, next string) string {
	return poolWith("local.a60") + "locals {\n  a0 = " + first + "\n" + repeat(60, func(i int) string {
		return fmt.Sprintf("  a%d = %s\n", i+1, strings.ReplaceAll(next, "@", fmt.Sprint("local.a", i)))
	}) + "}\n"
}

func nest(count int, opening, middle, closing string) string {
	return strings.Repeat(opening, count) + middle + strings.Repeat(closing, count)
}

// hostileSource holds files by name and text, with the limit that must be named.
var hostileSource = map[string]struct {
	files []string
	limit string
}{
	"deep brackets":        {[]string{"main.tf", poolWith(nest(400_000, "[", "1", "]"))}, "100 levels"},
	"deep templates":       {[]string{"main.tf", poolWith(nest(100_000, `"${`, "1", `}"`))}, "100 levels"},
	"deep JSON":            {[]string{"main.tf.json", `{"locals": {"a": ` + nest(400_000, "[", "1", "]") + "}}"}, "100 levels"},
	"deep JSON string":     {[]string{"main.tf.json", `{"locals": {"a": "${` + nest(400_000, "(", "1", ")") + `}"}}`}, "100 levels"},
	"unary operators":      {[]string{"main.tf", poolWith(strings.Repeat("!", 900_000) + "true")}, "100 levels"},
	"indexes":              {[]string{"main.tf", poolWith("a" + strings.Repeat("[b]", 300_000))}, "100 levels"},
	"directives":           {[]string{"main.tf", poolWith(`"` + strings.Repeat("%{if a}", 100_000) + `"`)}, "100 levels"},
	"a long number":        {[]string{"main.tf", poolWith(strings.Repeat("9", 900_000))}, "4096 digits"},
	"a large file":         {[]string{"main.tf", strings.Repeat("#\n", 600_000)}, "1 MiB"},
	"doubling text":        {[]string{"main.tf", doubling(`"ab"`, `"${@}${@}"`)}, "1000000 steps"},
	"doubling tuples":      {[]string{"main.tf", doubling(`1`, `[@, @]`)}, "1000000 steps"},
	"doubling lists":       {[]string{"main.tf", doubling(`[1]`, `concat(@, @)`)}, "1024 elements"},
	"doubling types":       {[]string{"main.tf", doubling(`1`, `true ? null : [@, @]`)}, "1000000 steps"},
	"nested sets":          {[]string{"main.tf", doubling(`1`, `toset([@])`)}, "1000000 steps"},
	"squaring":             {[]string{"main.tf", doubling(`3`, `@ * @`)}, "2^±1024"},
	"nested for":           {[]string{"main.tf", poolWith("length(" + nest(6, "[for a in range(1000) : ", "0", " if true]") + ")")}, "1000000 steps"},
	"for without result":   {[]string{"main.tf", poolWith(nest(6, "length([for a in range(1000) : 0 if 0 > ", "0", "])"))}, "1000000 steps"},
	"for that fails":       {[]string{"main.tf", poolWith(nest(6, "try([for a in range(1000) : [", "a.b", ", a.b]], 0)"))}, "1000000 steps"},
	"fractions":            {[]string{"main.tf", poolWith("length(" + nest(3, "[for a in range(1000) : length(", `"x${1/3}"`, ")]") + ")")}, "1000000 steps"},
	"a huge exponent":      {[]string{"main.tf", poolWith(`"x${1e600000000}"`)}, "2^±1024"},
	"exponent in text":     {[]string{"main.tf", poolWith(`"1e600000000" + 1`)}, "2^±1024"},
	"exponent in a key":    {[]string{"main.tf", poolWith(`{a = 1}[1e600000000]`)}, "2^±1024"},
	"a wide format":        {[]string{"main.tf", poolWith(`format("%999999999d", 1)`)}, "1000000 steps"},
	"a wide join":          {[]string{"main.tf", poolWith(`join(format("%900000s", ""), range(1000))`)}, "1000000 steps"},
	"a wide split":         {[]string{"main.tf", poolWith(`split("", format("%900000s", ""))`)}, "1024 elements"},
	"a long range":         {[]string{"main.tf", poolWith(`try(length(range(1e9)), 4096)`)}, "1024 elements"},
	"distinct":             {[]string{"main.tf", poolWith(`length([for a in range(99) : length(distinct(range(900)))])`)}, "1000000 steps"},
	"sets of unknowns":     {[]string{"main.tf", poolWith(`length([for a in range(999) : length(toset([for b in range(500) : "x${data.a.b}"]))])`)}, "1000000 steps"},
	"unification":          {[]string{"main.tf", poolWith(`length([for a in range(999) : length(tolist([for b in range(999) : b % 2 == 0 ? [1] : ["a", 1]]))])`)}, "1000000 steps"},
	"a wide product":       {[]string{"main.tf", poolWith(`length(setproduct(range(999), range(999), range(999)))`)}, "1024 elements"},
	"doubling replace":     {[]string{"main.tf", doubling(`"aaaa"`, `replace(@, "a", @)`)}, "1000000 steps"},
	"repeated groups":      {[]string{"main.tf", poolWith(`replace(format("%90000s", ""), "/(.*)/", replace(format("%9000s", ""), " ", "$1"))`)}, "1000000 steps"},
	"a slow pattern":       {[]string{"main.tf", poolWith(`length(regexall(" *b| ", format("%900000s", "")))`)}, "250000 steps for one regular expression"},
	"a wide indent":        {[]string{"main.tf", poolWith(`indent(1e12, "a\nb")`)}, "1000000 steps"},
	"a wide formatlist":    {[]string{"main.tf", poolWith(`length(formatlist("%900000d", range(1000)))`)}, "1000000 steps"},
	"deep JSON in a file":  {[]string{"main.tf", poolWith(`jsondecode(file("a.txt"))`), "a.txt", nest(400_000, "[", "1", "]")}, "200 levels"},
	"exponent in JSON":     {[]string{"main.tf", poolWith(`jsondecode("[1e600000000]")[0]`)}, "2^±1024"},
	"deep YAML":            {[]string{"main.tf", poolWith(`yamldecode(file("a.txt"))`), "a.txt", nest(900, "[", "1", "]")}, "200 levels"},
	"YAML's aliases":       {[]string{"main.tf", poolWith(`length(yamldecode(file("a.txt")))`), "a.txt", testkit.AliasBomb()}, "1000000 steps"},
	"a loop in a template": {[]string{"main.tf", poolWith(`templatefile("a.txt", { r = range(1000) })`), "a.txt", nest(6, "%{for a in r}", "x", "%{endfor}")}, "1000000 steps"},
	"a chain of locals": {[]string{"main.tf", poolWith("local.a0") + "locals {\n" + repeat(20_000, func(i int) string {
		return fmt.Sprintf("a%d = local.a%d\n", i, i+1)
	}) + "}\n"}, "300 levels"},
	"defaults in defaults": {[]string{"main.tf", poolWith("length(var.a)") + "variable \"a\" {\n  default = {}\n  type = " +
		nest(12, "object({a = optional(list(", "object({})", "), [{}, {}, {}, {}, {}, {}, {}, {}, {}])})") + "\n}\n"}, "1000000 steps"},
	"a loop in a type": {[]string{"main.tf", poolWith("var.a.b") + "variable \"a\" {\n  default = {}\n  type = object({b = optional(any, " +
		nest(12, "[for a in [1, 2, 3, 4, 5, 6, 7, 8, 9] : ", "0", "]") + ")})\n}\n"}, "1000000 steps"},
	"a module that calls itself": {[]string{"main.tf", repeat(9, func(i int) string { return fmt.Sprintf("module \"m%d\" {\n  source = \"./\"\n}\n", i) })}, "16 module levels"},
	"modules that multiply":      {modulesThatMultiply(""), "10000 module calls"},
	"instances that multiply":    {modulesThatMultiply("  count = 1000\n")[:6], "1000000 steps"},
	"a large count":              {[]string{"main.tf", "resource \"aws_eks_cluster\" \"c\" {\n  count = 1e9\n}\n"}, "1024 elements"},
	"many environments":          {manyEnvironments(), "32 environments"},
}

func modulesThatMultiply(count string) (files []string) {
	for level := range 15 {
		calls := repeat(3, func(i int) string {
			return fmt.Sprintf("module \"m%d\" {\n  source = \"../%d\"\n%s}\n", i, level+1, count)
		})
		files = append(files, fmt.Sprint(level, "/main.tf"), calls+poolWith("4096"))
	}
	return files
}

func manyEnvironments() []string {
	files := []string{"main.tf", poolWith("var.a")}
	for i := range 40 {
		files = append(files, fmt.Sprint(i, ".tfvars"), "a = 4096")
	}
	return files
}

func TestHostileSourceNamesItsLimit(t *testing.T) {
	for name, c := range hostileSource {
		t.Run(name, func(t *testing.T) {
			resp := run(t, &pb.CheckRequest{Files: testkit.TextFiles(c.files...)})
			if resp.GetVerdict() != pb.Verdict_VERDICT_INCOMPLETE ||
				!slices.ContainsFunc(resp.GetFindings(), func(f *pb.Finding) bool { return strings.Contains(f.GetMessage(), "limit of "+c.limit) }) {
				t.Errorf("%v: %v", resp.GetVerdict(), resp.GetFindings()[:min(3, len(resp.GetFindings()))])
			}
		})
	}
}

func BenchmarkHostileSource(b *testing.B) {
	for name, c := range hostileSource {
		b.Run(name, func(b *testing.B) {
			req := &pb.CheckRequest{Files: testkit.TextFiles(c.files...)}
			for b.Loop() {
				run(b, req)
			}
		})
	}
}

func TestNoOutputHoldsASecretOfTerraforms(t *testing.T) {
	const secret = "hunter2"
	declared := "variable \"password\" {}\nvariable \"token\" {\n  sensitive = true\n  default = \"" + secret + "\"\n}\n"
	state := `{"version": 4, "terraform_version": "1.15.5", "lineage": "x", "outputs": {"a": {"value": "hunter2"}}, "resources": [
		{"mode": "managed", "type": "google_container_node_pool", "name": "p", "instances": [{"private": "hunter2",
		 "sensitive_attributes": [[{"type": "get_attr", "value": "node_config"}], [{"type": "get_attr", "value": "cluster"}]],
		 "attributes": {"name": "p", "cluster": "hunter2", "node_config": [{"kubelet_config": [{"cpu_manager_policy": "hunter2"}]}]}}]},
		{"mode": "managed", "type": "aws_eks_cluster", "name": "c", "instances": [{"sensitive_attributes": [[{"type": "get_attr", "value": "name"}]],
		 "attributes": {"name": "hunter2", "tags": {"a": "hunter2"}, "compute_config": [{"enabled": true}]}}]}]}`
	for name, files := range map[string][]string{
		"unread values":        {"main.tf", declared + poolWith("512") + `locals { a = "hunter2" }`, "terraform.tfvars", `password = "hunter2"`},
		"a sensitive variable": {"main.tf", declared + poolWith("var.token")},
		"through a module":     {"main.tf", declared + "provider \"a\" {}\nmodule \"m\" {\n  source = \"./m\"\n  a = var.token\n}", "m/main.tf", "variable \"a\" {}\n" + poolWith("var.a")},
		"a failing function":   {"main.tf", declared + poolWith("tonumber(var.password)"), "terraform.tfvars.json", `{"password": "hunter2"}`},
		"a failing index":      {"main.tf", declared + poolWith("{a = 1}[var.password]"), "a.tfvars", `password = "hunter2"`},
		"a wrong type":         {"main.tf", "variable \"password\" {\n  type = list(number)\n}\n" + poolWith("var.password[0]")},
		"broken source":        {"main.tf", "locals {\n  a = hunter2 hunter2\n}"},
		"broken JSON source":   {"main.tf.json", `{"locals": {"a": hunter2}}`},
		"a broken template":    {"main.tf.json", `{"locals": {"a": "${hunter2 hunter2}"}}`},
		"broken variables":     {"main.tf", poolWith("1"), "terraform.tfvars", "password = \"hunter2\nhunter2"},
		"a bare secret":        {"main.tf", declared + poolWith("var.password"), "terraform.tfvars", "password = hunter2.hunter2"},
		"state":                {"main.tf", poolWith("2048") + `resource "aws_eks_cluster" "c" {}`, "terraform.tfstate", state},
		"state alone":          {"terraform.tfstate", state},
		"broken state":         {"main.tf", poolWith("1"), "terraform.tfstate", state[:200]},
		"a module's source":    {"main.tf", "module \"m\" {\n  source = \"git::https://me:hunter2@example.test/m.git\"\n  compute_config = {}\n}"},
		"a module's inputs":    {"main.tf", "module \"m\" {\n  source = \"terraform-google-modules/kubernetes-engine/google\"\n  node_pools = [{name = \"a\", pod_pids_limit = 1, key = \"hunter2\"}]\n}"},
		"plan text":            {"plan.txt", "  # aws_eks_cluster.c will be updated in-place\n  ~ a = \"hunter2\"\n  \x1b[31m-\x1b[0m compute_config {\n"},
	} {
		options := &pb.CheckOptions{Terraform: &pb.TerraformOptions{EnvVars: map[string]string{"password": secret, "other": secret}}}
		resp := run(t, &pb.CheckRequest{Files: testkit.TextFiles(files...), Options: options})
		if reply := testkit.JSON(t, resp); bytes.Contains(reply, []byte(secret)) || len(resp.GetFindings()) == 0 {
			t.Errorf("%s: %s", name, reply)
		}
	}
}

func TestDamagedStateDoesNotPass(t *testing.T) {
	for _, c := range testkit.Cases(t, "Check") {
		if !strings.HasPrefix(c.Name, "terraform-files/") || run(t, c.Message(t).(*pb.CheckRequest)).GetVerdict() != pb.Verdict_VERDICT_FAIL {
			continue
		}
		for i, name := range c.Files {
			whole := testkit.Read(t, "testdata", name)
			for end := 0; path.Ext(name) == ".tfstate" && end < len(whole)-2; end += 97 {
				req := c.Message(t).(*pb.CheckRequest)
				req.Files[i].Content = &pb.InputFile_Data{Data: whole[:end]}
				if verdict := run(t, req).GetVerdict(); verdict != pb.Verdict_VERDICT_INCOMPLETE {
					t.Errorf("%s, cut after %d bytes: %v", name, end, verdict)
				}
			}
		}
	}
}

// A file that passes never makes up for Terraform's files beside it, nor counts against them.
func TestAnotherFileChangesNoVerdictOfTerraforms(t *testing.T) {
	compared := 0
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error != "" || !strings.Contains(c.Name, "terraform") {
			continue
		}
		req := c.Message(t).(*pb.CheckRequest)
		for _, f := range req.GetFiles() {
			f.Discovered = true
		}
		alone := run(t, req)
		if !slices.ContainsFunc(alone.GetFindings(), func(f *pb.Finding) bool { return f.GetSeverity() > pb.Severity_SEVERITY_INFO }) {
			continue // it may be incomplete only because nothing was found
		}
		compared++
		req.Files = append(req.Files, testkit.TextFiles("sound.yaml", "nodeTerminationHandler: {}")...)
		if beside := run(t, req); beside.GetVerdict() != alone.GetVerdict() {
			t.Errorf("%s: %v alone, and %v beside another file", c.Name, alone.GetVerdict(), beside.GetVerdict())
		}
	}
	if compared == 0 {
		t.Error("there are no cases")
	}
}

func FuzzTerraformSource(f *testing.F) {
	for _, c := range testkit.Cases(f, "Check") {
		if c.Error != "" || !strings.Contains(c.Name, "terraform") {
			continue
		}
		texts := map[string]string{}
		for _, file := range c.Message(f).(*pb.CheckRequest).GetFiles() {
			texts[path.Ext(file.GetName())] = file.GetText() + string(file.GetData())
		}
		f.Add(texts[".tf"], texts[".tfvars"], texts[".tfstate"])
	}
	f.Fuzz(func(t *testing.T, source, variables, state string) {
		req := &pb.CheckRequest{}
		for name, text := range map[string]string{"main.tf": source, "m/main.tf": source, "a.tfvars": variables, "terraform.tfstate": state} {
			req.Files = append(req.Files, &pb.InputFile{Name: name, Content: &pb.InputFile_Data{Data: []byte(text)}, Discovered: true})
		}
		resp, err := check.Run(t.Context(), req, limit.Local())
		testkit.Must(t, err)
		_, err = proto.Marshal(resp)
		testkit.Must(t, err)
		if again := run(t, req); !proto.Equal(again, resp) {
			t.Errorf("two answers: %v\n%v", resp, again)
		}
	})
}
