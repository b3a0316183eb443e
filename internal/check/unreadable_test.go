package check_test

import (
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestUnreadableFilesNameTheirCauseAndCure(t *testing.T) {
	const (
		secret  = "hunter2"
		cluster = "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n"
		plan    = `{"resource_changes": [], "variables": {"password": {"value": "` + secret + `"}}}`
	)
	for name, tc := range map[string]struct {
		text, cause, cure string
		line              int32
	}{
		"empty":                 {" \n", "empty", "succeeded", 0},
		"only comments":         {"# " + secret + "\n---\n", "empty", "succeeded", 0},
		"binary plan":           {"PK\x03\x04\x14\x00\x08\x00tfplan" + secret, "binary Terraform plan", "terraform show -json", 1},
		"log stream":            {strings.Repeat(`{"@level":"info","@module":"terraform.ui","@message":"`+secret+"\"}\n", 2), "log stream", "terraform show -json", 1},
		"plan text":             {"Terraform will perform the following actions:\n\n  # aws_eks_cluster.this will be updated\n  ~ resource \"a\" \"b\" {\n      ~ x = \"" + secret + "\"\n    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n", "text that `terraform plan` prints", "terraform show -json", 1},
		"empty plan's text":     {"\nNo changes. Your infrastructure matches the configuration.\n", "text that `terraform plan` prints", "terraform show -json", 2},
		"source after prose":    {"Here is my cluster.\nresource \"aws_eks_cluster\" \"this\" {\n  name = \"" + secret + "\"\n}\n", "Terraform source", "ends in .tf", 1},
		"broken source":         {"resource \"aws_eks_cluster\" \"this\" {\n  name = \"" + secret + "\" " + secret + "\n}\n", "not valid HCL", "terraform validate", 2},
		"encrypted state":       {`{"lineage": "x", "encrypted_data": "` + secret + `", "encryption_version": "v0"}`, "encrypted state", "tofu show -json", 0},
		"old state":             {`{"version": 3, "terraform_version": "0.11.14", "lineage": "` + secret + `", "modules": []}`, "format other than 4", "terraform show -json", 1},
		"debug log":             {"2026-09-14T10:00:00.000Z [INFO]  Terraform version: 1.15.5\n2026-09-14T10:00:00.001Z [DEBUG] provider: token: " + secret + "\n", "debug log", "terraform show -json", 2},
		"prompt before YAML":    {"$ kubectl get nodes -o yaml\napiVersion: v1\nkind: Node\nmetadata: {name: " + secret + "}\n", "shell prompt", "Delete that line", 1},
		"prompt before a plan":  {"me@host:~/infra$ terraform show -json tfplan\n" + plan + "\n", "shell prompt", "Delete that line", 1},
		"prompt before source":  {"% cat main.tf\nresource \"aws_eks_cluster\" \"this\" {\n}\n", "shell prompt", "Delete that line", 1},
		"plan text, no heading": {"- kubelet_config {\n    - cpu_cfs_quota = false -> null\n  }\n", "text that `terraform plan` prints", "explain kubelet/permadiff", 1},
		"wrapper before":        {"[command]/opt/terraform-bin show -json tfplan\n" + plan + "\n::debug::Terraform exited with code 0.\n", "setup-terraform", "terraform_wrapper: false", 1},
		"wrapper after":         {plan + "\n::debug::Terraform exited with code 0.\n", "setup-terraform", "terraform_wrapper: false", 2},
		"template value":        {cluster + "metadata:\n  name: {{ ." + secret + " }}\n", "unrendered template", "Render it", 4},
		"template action":       {cluster + "{{- if .x }}\nspec: {}\n{{- end }}\n", "unrendered template", "Render it", 4},
		"variable as a line":    {cluster + "spec:\n  a: b\n  ${EXTRA}\n  c: d\n", "unrendered template", "Render it", 6},
		"variable in JSON":      {`{"kind": "Cluster", "spec": ${SPEC}}`, "unrendered template", "Render it", 1},
		"tabs":                  {cluster + "spec:\n\tpassword: " + secret + "\n", "tabs", "spaces", 4},
		"no-break spaces":       {cluster + "spec:\n\u00a0\u00a0channel: stable\n", "no-break spaces", "Correct", 4},
		"no-break after key":    {cluster + "spec:\n  a:\u00a0b\n  c: d\n", "no-break space", "plain space", 5},
		"Markdown fence":        {"```yaml\n" + cluster + "```\n", "Markdown", "Delete the fence", 1},
		"comment before JSON":   {"// " + secret + "\n" + plan, "// comment", "Delete", 1},
		"truncated JSON":        {plan[:len(plan)-6], "truncated", "Write it again", 1},
		"truncated YAML":        {cluster + "spec: \"" + secret, "truncated", "Write it again", 3},
		"merge conflict":        {cluster + "<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> other\n", "merge conflict", "Resolve", 4},
		"missing comma":         {`{"a":1"b":"` + secret + `"}`, "not valid JSON", "Correct", 1},
		"comment in JSON":       {"{\n// " + secret + "\n\"a\": 1}", "no comment", "Correct", 2},
		"missing quote":         {`{"a": ` + secret + `"}`, "not valid JSON", "Correct", 1},
		"unknown alias":         {"password: *" + secret + "\n", "no anchor", "Correct", 1},
		"alias cycle":           {"a: &" + secret + " [*" + secret + "]\n", "contains it", "Correct", 1},
		"alias bomb":            {testkit.AliasBomb(), "more than 1000000 nodes", "--max-alias-nodes", 6},
		"aliases of a string":   {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]\n", "more than 1000000 nodes", "--max-alias-nodes", 2},
		"deep YAML":             {"a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), "200 levels", "--max-nesting", 1},
		"deep JSON":             {strings.Repeat("[", 50_000) + strings.Repeat("]", 50_000), "200 levels", "--max-nesting", 1},
		"Latin-1 key":           {cluster + "spec:\n\xa0\xa0karpenter: {}\n", "neither UTF-8", "Save it as UTF-8", 4},
		"Latin-1 in JSON":       {"{\"a\":\n\"caf\xe9\"}", "neither UTF-8", "Save it as UTF-8", 2},
		"unmarked UTF-16":       {"a\x00:\x00 \x001\x00", "neither UTF-8", "Save it as UTF-8", 1},
		"UTF-32":                {"\xff\xfe\x00\x00a\x00\x00\x00", "neither UTF-8", "Save it as UTF-8", 1},
		"control character":     {cluster + "a: \x07" + secret + "\n", "control character", "Correct", 3},
	} {
		t.Run(name, func(t *testing.T) {
			resp := run(t, &pb.CheckRequest{Files: testkit.TextFiles("bad", tc.text, "good.yaml", cluster)})
			if len(resp.GetFindings()) != 1 || resp.GetVerdict() != pb.Verdict_VERDICT_INCOMPLETE || resp.GetFiles()[1].GetStatus() != pb.FileStatus_FILE_STATUS_CHECKED {
				t.Fatal(resp)
			}
			f := resp.GetFindings()[0]
			if !strings.Contains(f.GetMessage(), tc.cause) || !strings.Contains(f.GetRemedy(), tc.cure) || f.GetLocation().GetLine() != tc.line {
				t.Errorf("want %q, %q and line %d: %v", tc.cause, tc.cure, tc.line, f)
			}
			if strings.Contains(resp.String(), secret) {
				t.Errorf("the file's text is repeated: %v", resp)
			}
		})
	}
}
