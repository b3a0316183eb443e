package testkit

// Inputs of any size, for benchmarks and load.

import (
	"fmt"
	"strings"
)

// Machines is `kubectl get -o yaml` of one MachineDeployment and of its Nodes. Every tenth Machine
// has timed out and every hundredth is Pending, so that siblings matter.
func Machines(count int) (machines, nodes string) {
	var m, n strings.Builder
	for i := range count {
		phase := "Running"
		ready := "True"
		if i%100 == 99 {
			phase = "Pending"
			ready = "False"
		} else if i%10 == 0 {
			phase = "Unknown"
			ready = "Unknown"
		}
		fmt.Fprintf(&m, `- apiVersion: machine.sapcloud.io/v1alpha1
  kind: Machine
  metadata:
    creationTimestamp: "2026-09-14T09:45:00Z"
    labels:
      name: worker-z1
      node: node-%[1]d
    name: worker-z1-%[1]d
    namespace: shoot--demo--shop
  status:
    currentStatus:
      lastUpdateTime: "2026-09-14T09:45:00Z"
      phase: %[2]s
`, i, phase)
		fmt.Fprintf(&n, `- apiVersion: v1
  kind: Node
  metadata:
    name: node-%d
  status:
    conditions:
    - status: "False"
      type: DiskPressure
    - status: "%s"
      type: Ready
`, i, ready)
	}
	list := func(items string) string { return "apiVersion: v1\nitems:\n" + items + "kind: List\n" }
	return list(m.String()), list(n.String())
}

// MachinesNow is the time at which Machines are as described.
const MachinesNow = "2026-09-14T10:00:00Z"

// Plan is `terraform show -json` of about the given size: one EKS cluster that is needlessly
// replaced, among IAM policies that stand in all four sections, as resources do in a real plan.
func Plan(size int) string {
	const policy = `{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",` +
		`\"Action\":[\"s3:GetObject\",\"s3:PutObject\"],\"Resource\":\"arn:aws:s3:::shop-data/*\"}]}`
	return planAround(size, `{"arn":"arn:aws:iam::111122223333:policy/team-%[1]d","description":"Access for team `+
		`%[1]d","id":"team-%[1]d","name":"team-%[1]d","path":"/","attachment_count":1,"name_prefix":null,`+
		`"policy":"`+policy+
		`","tags":{"env":"prod","team":"t%[1]d"},"tags_all":{"env":"prod","team":"t%[1]d"}}`)
}

// WidePlan is Plan with 100 short attributes on each unchanged resource, as instances and databases have.
func WidePlan(size int) string {
	attributes := make([]string, 100)
	for i := range attributes {
		value := []string{`"team-%[1]d"`, "false", "null", "%[1]d", "[]"}[i%5]
		attributes[i] = fmt.Sprintf(`"attribute_%d":%s`, i, value)
	}
	return planAround(size, "{"+strings.Join(attributes, ",")+"}")
}

// planAround fills a plan with unchanged resources. Their values are a format, which takes the resource's number.
func planAround(size int, values string) string {
	var (
		head  = `{"address":"aws_iam_policy.team_%[1]d","mode":"managed","type":"aws_iam_policy","name":"team_%[1]d",`
		state = head + `"provider_name":"hashicorp/aws","schema_version":0,"values":` + values +
			`,"sensitive_values":{"tags":{},"tags_all":{}}},`
		change = head + `"provider_name":"hashicorp/aws","change":{"actions":["no-op"],` +
			`"before":` + values + `,"after":` + values +
			`,"after_unknown":{},"before_sensitive":{"tags":{}},"after_sensitive":{"tags":{}}}},`
		config = head + `"provider_config_key":"aws",` +
			`"expressions":{"name":{"constant_value":"team-%[1]d"},"policy":{"references":["local.policy"]}},` +
			`"schema_version":0},`
		flags = `"kubernetes_network_config":[{"elastic_load_balancing":[{"enabled":%[1]t}]}],` +
			`"storage_config":[{"block_storage":[{"enabled":%[1]t}]}]`
	)
	var states, changes, configs strings.Builder
	for i := 0; 2*states.Len()+changes.Len()+configs.Len() < size; i++ {
		fmt.Fprintf(&states, state, i)
		fmt.Fprintf(&changes, change, i)
		fmt.Fprintf(&configs, config, i)
	}
	const clusterHead = `{"address":"aws_eks_cluster.this","mode":"managed","type":"aws_eks_cluster","name":"this"`
	cluster := clusterHead + `,"provider_name":"hashicorp/aws","change":{"actions":["delete","create"],` +
		`"before":{"name":"shop","compute_config":[{"enabled":true,"node_pools":["system"],` +
		`"node_role_arn":"arn:aws:iam::111122223333:role/node"}],` + fmt.Sprintf(flags, true) + `},` +
		`"after":{"name":"shop","compute_config":[{"enabled":false,"node_pools":null,"node_role_arn":null}],` +
		fmt.Sprintf(flags, false) + `},` +
		`"after_unknown":{},"replace_paths":[["compute_config",0,"node_role_arn"]]}}`
	resources := `{"root_module":{"resources":[` + states.String() + clusterHead + `}]}}`
	return `{"format_version":"1.2","terraform_version":"1.15.5","planned_values":` + resources +
		`,"resource_changes":[` + changes.String() + cluster +
		`],"prior_state":{"values":` + resources +
		`},"configuration":{"root_module":{"resources":[` + configs.String() + clusterHead + `}]}}}`
}

// ClusterSource is Terraform source with one EKS cluster, whose Auto Mode is enabled by the expression.
func ClusterSource(enabled string) string {
	return "provider \"aws\" {}\nresource \"aws_eks_cluster\" \"c\" {\n  compute_config {\n" +
		"    enabled = " + enabled + "\n  }\n}\n"
}

// DeepestSource is about 7 KB of source whose evaluation goes down to the limit, by the way that takes most stack.
func DeepestSource() string {
	var locals strings.Builder
	for i := range 400 {
		fmt.Fprintf(&locals, "a%d=local.a%d\n", i, i+1)
	}
	return ClusterSource("local.a0") + "locals {\n" + locals.String() + "}\n"
}

// Heredoc is an expression of so many lines, each of so many characters.
func Heredoc(lines, width int) string {
	return "<<EOT\n" + strings.Repeat(strings.Repeat("a", width)+"\n", lines) + "EOT"
}

// AliasBomb is a few hundred bytes of YAML whose aliases reach a billion nodes.
func AliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 9; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text
}
