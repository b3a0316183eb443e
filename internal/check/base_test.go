package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func changeFrom(before, after tree) *pb.CheckRequest {
	return &pb.CheckRequest{Files: after.discovered(), Base: &pb.Base{Files: before.discovered()}}
}

// brought lists the rules of the warnings and errors that count.
func brought(resp *pb.CheckResponse) string {
	var rules []string
	for _, f := range resp.GetFindings() {
		if f.GetSeverity() > pb.Severity_SEVERITY_INFO && !f.GetExisting() {
			rules = append(rules, f.GetRule())
		}
	}
	slices.Sort(rules)
	return strings.Join(rules, " ")
}

const (
	awsRoot    = "provider \"aws\" { version = \"6.46.0\" }\n"
	googleRoot = "provider \"google\" { version = \"7.33.0\" }\n"
	network    = "module \"vpc\" { source = \"example.test/acme/vpc/aws\" }\n"
	mayDisrupt = "terraform/may-disrupt"
)

func nodeGroup(arguments ...string) string {
	return "resource \"aws_eks_node_group\" \"web\" {\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func nodePool(arguments ...string) string {
	return "resource \"google_container_node_pool\" \"web\" {\nname = \"web\"\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func eksCluster(arguments ...string) string {
	return "resource \"aws_eks_cluster\" \"this\" {\nname = \"shop\"\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func eksModule(version string, inputs ...string) string {
	return "module \"eks\" {\nsource = \"terraform-aws-modules/eks/aws\"\nversion = \"" + version + "\"\n" +
		strings.Join(inputs, "\n") + "\n}\n"
}

func gkeModule(inputs ...string) string {
	return "module \"gke\" {\nsource = \"terraform-google-modules/kubernetes-engine/google\"\nversion = \"43.0.0\"\n" +
		"name = \"maps\"\n" + strings.Join(inputs, "\n") + "\n}\n"
}

const autoMode = `bootstrap_self_managed_addons = false
access_config { authentication_mode = "API" }
compute_config {
  enabled       = true
  node_pools    = ["system"]
  node_role_arn = ROLE
}
storage_config {
  block_storage { enabled = true }
}
kubernetes_network_config {
  elastic_load_balancing { enabled = true }
}`

// edits are changes to one root. In its source, "«a|b»" is a before the change and b after it.
var edits = map[string]struct{ source, want string }{
	"through locals, merge and lookup": {source: awsRoot + network + `locals {
		groups = { for name, size in { web = «2|3» } : name => merge({ subnets = module.vpc.private }, { size = size }) }
	}
	` + nodeGroup(`subnet_ids = «module.vpc.private|lookup(local.groups["web"], "subnets", [])»`)},
	"through try, coalesce and a conditional": {source: awsRoot + network + nodeGroup(
		`subnet_ids = «module.vpc.private|true ? coalesce(null, try({}.a, tolist(module.vpc.private))) : []»`)},
	"an unknown set in another order": {source: awsRoot + network + nodeGroup(
		`subnet_ids = [«module.vpc.a, module.vpc.b|module.vpc.b, module.vpc.a»]`)},
	"an unknown set grows": {want: "eks/pool-replaced", source: awsRoot + network + nodeGroup(
		`subnet_ids = [module.vpc.a«|, module.vpc.b»]`)},
	"another slice of an unknown list": {want: mayDisrupt, source: awsRoot + network + nodeGroup(
		`subnet_ids = slice(module.vpc.private, 0, «2|3»)`)},
	"a known value becomes unknown": {want: mayDisrupt, source: awsRoot + network + nodeGroup(
		`subnet_ids = «["subnet-0a"]|module.vpc.private»`)},
	"an unknown value becomes known": {want: mayDisrupt, source: awsRoot + network + nodeGroup(
		`subnet_ids = «module.vpc.private|["subnet-0a"]»`)},
	"another module gets a new version": {source: awsRoot + "module \"vpc\" {\nsource = \"example.test/acme/vpc/aws\"\n" +
		"version = \"«1|2».0.0\"\n}\n" + nodeGroup(`subnet_ids = module.vpc.private`)},
	"a module is renamed with moved": {source: awsRoot + "module \"«vpc|net»\" { source = \"example.test/acme/vpc/aws\" }\n" +
		"«|moved {\nfrom = module.vpc\nto = module.net\n}»\n" + nodeGroup(`subnet_ids = module.«vpc|net».private`)},
	"a data source is renamed": {source: awsRoot + `data "aws_subnets" "«a|b»" { tags = { tier = "private" } }` + "\n" +
		nodeGroup(`subnet_ids = data.aws_subnets.«a|b».ids`)},
	"a data source asks for something else": {want: mayDisrupt, source: awsRoot +
		`data "aws_subnets" "a" { tags = { tier = "«private|public»" } }` + "\n" + nodeGroup(`subnet_ids = data.aws_subnets.a.ids`)},
	"a subnet gets another range": {want: mayDisrupt, source: awsRoot +
		"resource \"aws_subnet\" \"a\" {\ncount = 2\ncidr_block = \"10.«0|1».${count.index}.0/24\"\n}\n" +
		nodeGroup(`subnet_ids = aws_subnet.a[*].id`)},
	"a subnet gets a tag": {source: awsRoot + "resource \"aws_subnet\" \"a\" {\ncount = 2\ntags = { a = «1|2» }\n}\n" +
		nodeGroup(`subnet_ids = «aws_subnet.a[*].id|[for s in aws_subnet.a : s.id]»`)},
	"a role gets a policy": {source: awsRoot + `resource "aws_iam_role" "a" { assume_role_policy = "«a|b»" }` + "\n" +
		eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a role moves": {source: awsRoot + `resource "aws_iam_role" "«a|b»" { name = "shop" }` + "\n" +
		"«|moved {\nfrom = aws_iam_role.a\nto = aws_iam_role.b\n}»\n" + eksCluster(`role_arn = aws_iam_role.«a|b».arn`)},
	"a role is renamed without moved": {want: mayDisrupt, source: awsRoot + `resource "aws_iam_role" "«a|b»" { name = "shop" }` +
		"\n" + eksCluster(`role_arn = aws_iam_role.«a|b».arn`)},
	"a role gets a path": {want: "eks/cluster-replaced", source: awsRoot + `resource "aws_iam_role" "a" { «|path = "/k8s/"» }` +
		"\n" + eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a role's usual path is written": {source: awsRoot + `resource "aws_iam_role" "a" { «|path = "/"» }` + "\n" +
		eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a role's new name is ignored": {source: awsRoot +
		"resource \"aws_iam_role\" \"a\" {\nname = \"«a|b»\"\nlifecycle { ignore_changes = [name] }\n}\n" +
		eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a pool names its cluster by reference": {source: awsRoot + eksCluster() +
		nodeGroup(`cluster_name = «"shop"|aws_eks_cluster.this.id»`)},
	"a network is named by reference": {source: googleRoot + `resource "google_compute_network" "a" { name = "core" }` + "\n" +
		`resource "google_container_cluster" "a" { network = «"core"|google_compute_network.a.name» }`},
	"a network's id becomes its self link": {source: googleRoot + `resource "google_compute_network" "a" { name = "core" }` +
		"\n" + `resource "google_container_cluster" "a" { network = google_compute_network.a.«id|self_link» }`},
	"a subnetwork's id becomes its name": {source: googleRoot + `resource "google_compute_subnetwork" "a" { name = "core" }` +
		"\n" + `resource "google_container_cluster" "a" { subnetwork = google_compute_subnetwork.a.«id|name» }`},
	"a network gives way to a namesake": {want: mayDisrupt, source: googleRoot +
		`resource "google_compute_network" "«a|b»" { name = "core" }` + "\n" +
		`resource "google_container_cluster" "a" { network = google_compute_network.«a|b».id }`},
	"a network lies in another project": {want: "gke/change-refused gke/cluster-replaced", source: googleRoot +
		`resource "google_container_cluster" "a" { network = "projects/«a|b»/global/networks/core" }`},
	"a pool takes its cluster's name for its id": {want: "gke/pool-replaced", source: googleRoot +
		`resource "google_container_cluster" "a" { name = "maps" }` + "\n" +
		nodePool(`cluster = google_container_cluster.a.«id|name»`)},
	"a pool is given its cluster's location": {source: googleRoot +
		"resource \"google_container_cluster\" \"a\" {\nname = \"maps\"\nlocation = \"europe-west1\"\n}\n" +
		nodePool(`cluster = google_container_cluster.a.id`, `«|location = google_container_cluster.a.location»`)},
	"a role's prefix becomes its name": {want: "eks/cluster-replaced", source: awsRoot +
		`resource "aws_iam_role" "a" { «name_prefix|name» = "shop" }` + "\n" + eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a role's generated name may be written out": {want: mayDisrupt, source: awsRoot +
		`resource "aws_iam_role" "a" { «name_prefix = "shop"|name = "shop20250101000000000000000001"» }` + "\n" +
		eksCluster(`role_arn = aws_iam_role.a.arn`)},
	"a group loses its launch template": {want: mayDisrupt, source: awsRoot + nodeGroup(`«launch_template { id = "lt-1" }|»`)},
	"a cluster with an unknown name goes with its pool": {want: "eks/cluster-deleted", source: awsRoot + "variable \"name\" {}\n" +
		"«" + `resource "aws_eks_cluster" "this" { name = var.name }` + "\n" +
		nodeGroup(`cluster_name = aws_eks_cluster.this.name`) + "|»"},
	"a sensitive value stays": {source: awsRoot + "variable \"a\" {\nsensitive = true\ndefault = \"hunter2\"\n}\n" +
		nodeGroup(`ami_type = var.a`, `labels = { a = «1|2» }`)},
	"a sensitive value changes": {want: mayDisrupt, source: awsRoot +
		"variable \"a\" {\nsensitive = true\ndefault = \"hunter«2|3»\"\n}\n" + nodeGroup(`ami_type = var.a`)},

	"an unknown count stays": {want: "eks/pool-replaced", source: awsRoot + "variable \"on\" {}\n" +
		nodeGroup(`count = var.on ? 1 : 0`, `disk_size = «20|50»`)},
	"a count becomes unknown": {want: mayDisrupt, source: awsRoot + "variable \"on\" {}\n" + nodeGroup(`«|count = var.on ? 1 : 0»`)},
	"an unknown count goes":   {source: awsRoot + "variable \"on\" {}\n" + nodeGroup(`«count = var.on ? 1 : 0|»`)},
	"the entries of an unknown map get a label": {source: awsRoot + "variable \"pools\" {}\n" + nodeGroup(
		`for_each = { for name, pool in var.pools : name => { size = pool.size, labels = { a = «1|2» } } }`,
		`node_group_name = each.key`, `disk_size = each.value.size`, `labels = each.value.labels`)},
	"an unknown map is filtered": {want: mayDisrupt, source: awsRoot + "variable \"pools\" {}\n" +
		nodeGroup(`for_each = { for name, pool in var.pools : name => pool «|if pool.on» }`)},
	"an unknown block stays": {source: awsRoot + "variable \"keys\" {}\n" + nodeGroup(`labels = { a = «1|2» }`,
		"dynamic \"remote_access\" {\nfor_each = var.keys\ncontent { ec2_ssh_key = remote_access.value }\n}")},
	"an unknown block is added": {want: mayDisrupt, source: awsRoot + "variable \"keys\" {}\n" + nodeGroup(
		"«|dynamic \"remote_access\" {\nfor_each = var.keys\ncontent { ec2_ssh_key = remote_access.value }\n}»")},
	"a library's value becomes a variable": {source: `«|variable "size" { default = 20 }»` + "\n" + nodeGroup(`disk_size = «20|var.size»`)},
	"a library's default changes": {want: mayDisrupt, source: `variable "size" { default = «20|50» }` + "\n" +
		nodeGroup(`disk_size = var.size`)},
	"a pool is imported": {source: awsRoot + "«|import {\nto = aws_eks_node_group.web\nid = \"a\"\n}\n" + nodeGroup() + "»"},

	"a template that is followed by name": {want: "eks/nodes-rolled", source: awsRoot +
		`resource "aws_launch_template" "a" { image_id = "ami-«0a|0b»" }` + "\n" +
		nodeGroup("launch_template {\nname = aws_launch_template.a.name\nversion = \"$Latest\"\n}")},
	"a template's user data changes round an unknown value": {want: "eks/nodes-rolled", source: awsRoot + network +
		`resource "aws_launch_template" "a" { user_data = base64encode("join ${module.vpc.dns} «hunter2|hunter3»") }` + "\n" +
		nodeGroup("launch_template {\nid = aws_launch_template.a.id\nversion = aws_launch_template.a.latest_version\n}")},
	"a template's default version stays": {source: awsRoot + `resource "aws_launch_template" "a" { image_id = "ami-«0a|0b»" }` +
		"\n" + nodeGroup("launch_template {\nid = aws_launch_template.a.id\nversion = aws_launch_template.a.default_version\n}")},
	"a trigger that stays": {source: awsRoot + `resource "terraform_data" "a" { input = 1 }` + "\n" +
		nodeGroup(`labels = { a = «1|2» }`, `lifecycle { replace_triggered_by = [terraform_data.a.output] }`)},

	"Auto Mode's unknown role stays": {source: awsRoot + `resource "aws_iam_role" "a" { name = "node" }` + "\n" +
		eksCluster(strings.Replace(autoMode, "ROLE", "aws_iam_role.a.arn", 1), `tags = { a = «1|2» }`)},
	"Auto Mode's role gets a new name": {want: "eks/node-role-unknown", source: awsRoot +
		`resource "aws_iam_role" "a" { name = "«node|auto»" }` + "\n" + eksCluster(strings.Replace(autoMode, "ROLE", "aws_iam_role.a.arn", 1))},
	"Auto Mode's role is made another way": {want: mayDisrupt, source: awsRoot + network +
		eksCluster(strings.Replace(autoMode, "ROLE", "module.vpc.«a|b»", 1))},
	"a first access_config drops the creator's rights": {want: "eks/provider-needless-replacement", source: awsRoot +
		eksCluster(`«|access_config { authentication_mode = "API_AND_CONFIG_MAP" }»`)},
	"a first access_config keeps them": {want: mayDisrupt, source: awsRoot +
		eksCluster(`«|access_config { bootstrap_cluster_creator_admin_permissions = true }»`)},
	"a first access_config ignores them": {source: awsRoot + eksCluster("«|access_config { authentication_mode = \"API_AND_CONFIG_MAP\" }\n"+
		"lifecycle { ignore_changes = [access_config[0].bootstrap_cluster_creator_admin_permissions] }»")},
	"the add-ons' default is written": {source: awsRoot + eksCluster(`«|bootstrap_self_managed_addons = true»`)},
	"the add-ons are turned off": {want: "eks/provider-needless-replacement", source: awsRoot +
		eksCluster(`«|bootstrap_self_managed_addons = false»`)},

	"the module's groups are scaled beside unknown subnets": {source: awsRoot + network + eksModule("21.19.0", `name = "shop"`,
		`subnet_ids = module.vpc.private`, `eks_managed_node_groups = { web = { max_size = «2|3», subnet_ids = module.vpc.intra } }`)},
	"the module's Auto Mode stays": {source: awsRoot + eksModule("21.«18|19».0", `name = "shop"`,
		`compute_config = { enabled = true, node_pools = ["system"] }`)},
	"a release without a model gets a new name": {want: "eks/cluster-replaced terraform/not-evaluated",
		source: eksModule("17.24.0", `cluster_name = "«shop|store»"`)},
	"a release without a model is left": {want: mayDisrupt, source: eksModule("«17.24.0|18.31.2»", `cluster_name = "shop"`)},
	"a module's kubelet settings stay": {source: googleRoot +
		gkeModule(`node_pools = [{ name = "web", cpu_manager_policy = "none", pod_pids_limit = 2048, max_count = «2|3» }]`)},
	"a kubelet's old fault gets another value": {want: "kubelet/out-of-range", source: googleRoot +
		nodePool("node_config {\nkubelet_config {\ncpu_cfs_quota = true\npod_pids_limit = «10|20»\n}\n}")},
	"a block is written that Autopilot fills in": {want: mayDisrupt, source: googleRoot +
		"resource \"google_container_cluster\" \"a\" {\nenable_autopilot = true\nnode_config {\n" +
		"«|reservation_affinity { consume_reservation_type = \"NO_RESERVATION\" }»\n}\n}"},
}

// sides takes source in which "«a|b»" is a before the change and b after it.
func sides(source string) (before, after string) {
	for {
		start, rest, isEdited := strings.Cut(source, "«")
		before += start
		after += start
		if !isEdited {
			return before, after
		}
		edit, rest, _ := strings.Cut(rest, "»")
		old, written, _ := strings.Cut(edit, "|")
		before += old
		after += written
		source = rest
	}
}

func TestEditsToARoot(t *testing.T) {
	for name, c := range edits {
		before, after := sides(c.source)
		resp := run(t, changeFrom(tree{"main.tf": before}, tree{"main.tf": after}))
		if got := brought(resp); got != c.want {
			t.Errorf("%s: got %q, want %q: %v", name, got, c.want, resp.GetFindings())
		}
		if c.want == "" && len(resp.GetHarms()) > 0 {
			t.Errorf("%s: %v", name, resp.GetHarms())
		}
		if reply := protojson.Format(resp); strings.Contains(reply, "hunter") || strings.Contains(reply, "\ue002") {
			t.Errorf("%s: the reply shows a secret or a stand-in: %s", name, reply)
		}
	}
}

func TestChangesToATree(t *testing.T) {
	shop := awsRoot + eksCluster() + nodeGroup(`cluster_name = "shop"`, `disk_size = 20`)
	backend := func(key string) string { return "terraform {\nbackend \"s3\" { key = \"" + key + "\" }\n}\n" }
	sized := awsRoot + "variable \"name\" {}\nvariable \"size\" {}\n" +
		`resource "aws_eks_cluster" "this" { name = var.name }` + "\n" + nodeGroup(`disk_size = var.size`)
	values := func(name string, size int) string { return fmt.Sprintf("name = %q\nsize = %d\n", name, size) }
	wrapper := func(version string) string {
		return awsRoot + "module \"k\" {\nsource = \"example.test/acme/k/aws\"\nversion = \"" + version + "\"\n}\n"
	}
	download := tree{
		".terraform/modules/modules.json": `{"Modules": [{"Key": "k", "Source": "example.test/acme/k/aws", ` +
			`"Version": "2.0.0", "Dir": ".terraform/modules/k"}]}`,
		".terraform/modules/k/main.tf": eksCluster(),
	}
	state := `{"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [{"mode": "managed",
		"type": "aws_eks_node_group", "name": "web", "instances": [{"attributes": {"subnet_ids": ["a"], "disk_size": 20}}]}]}`
	for name, c := range map[string]struct {
		before, after tree
		want          string
	}{
		"a root moves and changes": {
			tree{"a/main.tf": shop}, tree{"b/main.tf": strings.Replace(shop, "20", "50", 1)}, "eks/pool-replaced",
		},
		"a root moves to another state": {
			tree{"a/main.tf": shop + backend("a")}, tree{"b/main.tf": shop + backend("b")}, "eks/cluster-deleted",
		},
		"a root moves with its state, and is renamed": {
			tree{"a/main.tf": shop + backend("a")},
			tree{"b/main.tf": strings.ReplaceAll(shop, "shop", "store") + backend("a")}, "eks/cluster-replaced",
		},
		"a root is copied":     {tree{"a/main.tf": shop}, tree{"a/main.tf": shop, "b/main.tf": shop}, ""},
		"a library is deleted": {tree{"modules/a/main.tf": sized}, tree{}, ""},
		"a root becomes a module": {
			tree{"a/main.tf": shop},
			tree{"a/main.tf": eksCluster(), "b/main.tf": awsRoot + "module \"a\" { source = \"../a\" }\n" +
				"moved {\nfrom = aws_eks_cluster.this\nto = module.a.aws_eks_cluster.this\n}\n"},
			"eks/pool-deleted",
		},
		"a variable file is renamed and changed": {
			tree{"main.tf": sized, "a.tfvars": values("a", 20), "b.tfvars": values("b", 20)},
			tree{"main.tf": sized, "envs/a.tfvars": values("a", 50), "b.tfvars": values("b", 20)}, "eks/pool-replaced",
		},
		"a harm is reported for each environment": {
			tree{"main.tf": sized, "a.tfvars": values("a", 20), "b.tfvars": values("b", 20)},
			tree{"main.tf": strings.Replace(sized, "= var.size", "= 50", 1), "a.tfvars": values("a", 20), "b.tfvars": values("b", 20)},
			"eks/pool-replaced eks/pool-replaced",
		},
		"values move into variable files": {
			tree{"main.tf": shop},
			tree{"main.tf": strings.Replace(sized, "disk", "cluster_name = var.name\ndisk", 1),
				"shop.tfvars": values("shop", 20), "new.tfvars": values("new", 20)},
			"",
		},
		"a broken variable file of an untouched root within a changed one": {
			tree{"main.tf": shop, "apps/main.tf": awsRoot, "apps/terraform.tfvars": "{{"},
			tree{"main.tf": shop + "# more\n", "apps/main.tf": awsRoot, "apps/terraform.tfvars": "{{"}, "",
		},
		"a broken manifest stays": {
			tree{"main.tf": shop, "a.yaml": "nodeTerminationHandler: {"},
			tree{"main.tf": shop + "# more\n", "a.yaml": "nodeTerminationHandler: {"}, "",
		},
		"a faulty manifest is copied": {
			tree{"a.yaml": "nodeTerminationHandler: {enabled: true, enableSpotInterruptionDraining: false}"},
			tree{
				"a.yaml": "nodeTerminationHandler: {enabled: true, enableSpotInterruptionDraining: false}",
				"b.yaml": "nodeTerminationHandler: {enabled: true, enableSpotInterruptionDraining: false}",
			},
			"nth/spot-draining-required",
		},
		"a downloaded module is bumped": {
			download.with(tree{"main.tf": wrapper("1.0.0")}), download.with(tree{"main.tf": wrapper("2.0.0")}), mayDisrupt,
		},
		"beside state, an unknown value is made another way": {
			tree{"main.tf": awsRoot + network + nodeGroup(`subnet_ids = module.vpc.a`)},
			tree{"main.tf": awsRoot + network + nodeGroup(`subnet_ids = module.vpc.b`), "terraform.tfstate": state}, mayDisrupt,
		},
		"beside state, a harm that the base has too still counts": {
			tree{"main.tf": awsRoot + nodeGroup(`subnet_ids = ["b"]`)},
			tree{"main.tf": awsRoot + nodeGroup(`subnet_ids = ["b"]`) + "# more\n", "terraform.tfstate": state}, "eks/pool-replaced",
		},
		"beside state, an untouched root is not judged": {
			tree{"main.tf": awsRoot + nodeGroup(`subnet_ids = ["b"]`)},
			tree{"main.tf": awsRoot + nodeGroup(`subnet_ids = ["b"]`), "terraform.tfstate": state}, "",
		},
	} {
		resp := run(t, changeFrom(c.before, c.after))
		if got := brought(resp); got != c.want {
			t.Errorf("%s: got %q, want %q: %v", name, got, c.want, resp.GetFindings())
		}
	}
}

func TestFingerprintsTellChangesApart(t *testing.T) {
	fingerprintOf := func(folder, source string) string {
		before, after := sides(awsRoot + source)
		resp := run(t, changeFrom(tree{folder + "/main.tf": before}, tree{folder + "/main.tf": after}))
		if len(resp.GetHarms()) != 1 {
			t.Fatalf("%s: %v", source, resp)
		}
		return resp.GetFindings()[resp.GetHarms()[0].GetFindingIndex()].GetFingerprint()
	}
	role := func(name string) string {
		return `resource "aws_iam_role" "a" { name = "«a|` + name + `»" }` + "\n" + eksCluster(`role_arn = aws_iam_role.a.arn`)
	}
	seen := map[string]bool{fingerprintOf("other", role("b")): true}
	for _, source := range []string{
		role("b"), role("c"), nodeGroup(`disk_size = «20|50»`), nodeGroup(`disk_size = «20|60»`), nodeGroup(`disk_size = «30|50»`),
		nodeGroup(`subnet_ids = «var.a|var.b»`), nodeGroup(`subnet_ids = «var.a|var.c»`),
		"«" + nodeGroup(`node_group_name = "a"`) + "|»", "«" + nodeGroup(`node_group_name = "b"`) + "|»",
	} {
		fingerprint := fingerprintOf("prod", source)
		if seen[fingerprint] || fingerprint != fingerprintOf("prod", "\n# moved down\n"+source) {
			t.Errorf("%s has the fingerprint of another change, or two of its own", source)
		}
		seen[fingerprint] = true
	}
	secret := func(value string) string {
		return "variable \"a\" {\nsensitive = true\ndefault = \"«a|" + value + "»\"\n}\n" + nodeGroup(`ami_type = var.a`)
	}
	if fingerprintOf("prod", secret("b")) != fingerprintOf("prod", secret("c")) {
		t.Error("a fingerprint gives a sensitive value away")
	}
}

// Whatever is wrong with some files, a change that only adds a comment to them brings nothing, but for what can't be
// evaluated and what a plan or state shows.
func TestACommentBringsNothing(t *testing.T) {
	compared := 0
	for _, c := range testkit.Cases(t, "Check") {
		req := c.Message(t).(*pb.CheckRequest)
		alone, err := check.Run(t.Context(), req, limit.Local())
		if err != nil || req.GetBase() != nil || len(req.GetWaivers()) > 0 || alone.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE || hasPlanOrState(alone) {
			continue
		}
		req.Base = &pb.Base{Files: proto.CloneOf(req).GetFiles()}
		for _, f := range req.GetFiles() {
			if strings.HasSuffix(f.GetName(), ".tf") {
				f.Content = &pb.InputFile_Text{Text: f.GetText() + string(f.GetData()) + "\n# more\n"}
				compared++
			}
		}
		resp := run(t, req)
		if got := brought(resp); got != "" && !strings.Contains(got, "input/") || len(resp.GetHarms()) > 0 && !hasDescription(alone) {
			t.Errorf("%s: %s %v", c.Name, got, resp.GetFindings())
		}
	}
	if compared == 0 {
		t.Fatal("no case has source")
	}
}

func hasFileOf(resp *pb.CheckResponse, kinds ...string) bool {
	return slices.ContainsFunc(resp.GetFiles(), func(f *pb.FileReport) bool {
		return slices.ContainsFunc(kinds, func(kind string) bool { return strings.Contains(f.GetDetail(), kind) })
	})
}

func hasPlanOrState(resp *pb.CheckResponse) bool {
	return hasFileOf(resp, "Terraform plan", "Terraform state")
}

func hasDescription(resp *pb.CheckResponse) bool { return hasFileOf(resp, "description") }
