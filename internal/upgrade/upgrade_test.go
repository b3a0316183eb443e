package upgrade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/upgrade"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "PlanUpgrade", func(req *pb.PlanUpgradeRequest) (*pb.PlanUpgradeResponse, error) {
		return upgrade.Plan(t.Context(), req, limit.Local())
	})
}

func plan(t testing.TB, req *pb.PlanUpgradeRequest) *pb.PlanUpgradeResponse {
	t.Helper()
	resp, err := upgrade.Plan(t.Context(), req, limit.Local())
	testkit.Must(t, err)
	return resp
}

func runCheck(t testing.TB, req *pb.CheckRequest) *pb.CheckResponse {
	t.Helper()
	resp, err := check.Run(t.Context(), req, limit.Local())
	testkit.Must(t, err)
	return resp
}

func samples(t testing.TB, names ...string) (files []*pb.InputFile) {
	for _, name := range names {
		files = append(files, testkit.TextFiles(name, string(testkit.Read(t, "testdata", "samples", name)))...)
	}
	return files
}

// way lists each span with its rules, and marks the recommended one.
func way(u *pb.Upgrade) (spans []string) {
	for _, span := range u.GetSpans() {
		var rules []string
		for _, f := range u.GetFindings() {
			if slices.Contains(f.GetSpans(), span.GetFirst()) {
				rules = append(rules, " "+f.GetFinding().GetRule())
			}
		}
		slices.Sort(rules)
		line := span.GetFirst() + strings.Join(rules, "")
		if span.GetFirst() == u.GetRecommended() {
			line += " (recommended)"
		}
		spans = append(spans, line)
	}
	return spans
}

func TestWays(t *testing.T) {
	for file, c := range map[string]struct {
		options *pb.CheckOptions
		want    []string
	}{
		"replicas/ha.yaml": {
			&pb.CheckOptions{KopsVersion: "1.33.0", InstanceGroupRoles: []string{"node"}},
			[]string{"1.33.0 replicas/kops-scales-down", "1.34.3 (recommended)", "1.35.0 replicas/kops-scales-down", "1.35.1"},
		},
		"replicas/karpenter.yaml":     {&pb.CheckOptions{KopsVersion: "1.33.0"}, []string{"1.33.0", "1.34.0 upgrade/nth-changes"}},
		"kubelet/plan-quota-off.json": {&pb.CheckOptions{GoogleProviderVersion: "7.5.0"}, []string{"7.5.0", "7.6.0 kubelet/update-drops-value"}},
	} {
		resp := plan(t, &pb.PlanUpgradeRequest{Files: samples(t, file), Options: c.options})
		if diff := cmp.Diff(c.want, way(resp.GetUpgrades()[0])); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file, diff)
		}
	}
}

func TestOldPlanAndItsSourceAgreeOnTheReleaseThatKeepsTheCluster(t *testing.T) {
	const (
		role   = "arn:aws:iam::111122223333:role/node"
		source = `resource "aws_eks_cluster" "this" {
  name = "shop"
  compute_config { enabled = false }
  kubernetes_network_config {
    elastic_load_balancing { enabled = false }
  }
  storage_config {
    block_storage { enabled = false }
  }
}`
		state = `{"version": 4, "lineage": "a", "terraform_version": "1.9.0", "resources": [{"mode": "managed", "type": "aws_eks_cluster", "name": "this",
"instances": [{"attributes": {"name": "shop", "bootstrap_self_managed_addons": true,
"compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "` + role + `"}],
"kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]}}]}]}`
	)
	for _, files := range [][]*pb.InputFile{testkit.TextFiles("plan.json", testkit.Plan(0)), testkit.TextFiles("main.tf", source, "terraform.tfstate", state)} {
		u := plan(t, &pb.PlanUpgradeRequest{Files: files, Options: &pb.CheckOptions{AwsProviderVersion: "5.81.0"}}).GetUpgrades()[0]
		want := []string{"5.81.0 eks/disable-destroys eks/provider-needless-replacement", "6.13.0 eks/disable-destroys (recommended)"}
		if diff := cmp.Diff(want, way(u)); diff != "" || u.GetIncludesPlans() != (len(files) == 1) {
			t.Errorf("%s: includes plans: %t (-want +got):\n%s", files[0].GetName(), u.GetIncludesPlans(), diff)
		}
	}
}

// grid holds each turning point with the release just before it and just after it, and the newest.
func grid(tool *release.Tool) []release.Version {
	versions := []release.Version{tool.Newest}
	for _, point := range tool.TurningPoints() {
		var major, minor, patch int
		_, _ = fmt.Sscanf(point.String(), "%d.%d.%d", &major, &minor, &patch)
		before := fmt.Sprintf("%d.%d.%d", major, minor, patch-1)
		if patch == 0 {
			before = fmt.Sprintf("%d.%d.99", major, minor-1)
		}
		if patch+minor == 0 {
			before = fmt.Sprintf("%d.999.0", major-1)
		}
		versions = append(versions, release.MustParse(before), point, release.MustParse(fmt.Sprintf("%d.%d.%d", major, minor, patch+1)))
	}
	slices.SortFunc(versions, release.Compare)
	return slices.Compact(versions)
}

func identities(findings []*pb.Finding) (all []string) {
	for _, f := range findings {
		if f.GetSeverity() > pb.Severity_SEVERITY_INFO && !strings.HasPrefix(f.GetRule(), "upgrade/") {
			all = append(all, fmt.Sprintln(f.GetRule(), f.GetLocation().GetFile(), f.GetLocation().GetSubject(), f.GetField()))
		}
	}
	slices.Sort(all)
	return all
}

func findingsAt(u *pb.Upgrade, version release.Version) (findings []*pb.Finding) {
	first := ""
	for _, span := range u.GetSpans() {
		if release.Compare(release.MustParse(span.GetFirst()), version) <= 0 {
			first = span.GetFirst()
		}
	}
	for _, f := range u.GetFindings() {
		if slices.Contains(f.GetSpans(), first) {
			findings = append(findings, f.GetFinding())
		}
	}
	return findings
}

// The law: at any release in a span, Check gives that span's warnings and errors, beside those about other tools' objects.
func TestSpansAreWhatCheckSays(t *testing.T) {
	compared := 0
	seen := map[string]bool{}
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error != "" {
			continue
		}
		req := c.Message(t).(*pb.CheckRequest)
		if req.GetBase() != nil || slices.ContainsFunc(req.GetFiles(), func(f *pb.InputFile) bool { return f.GetOptions() != nil }) {
			continue
		}
		for _, option := range reader.ReleaseOptions {
			versions := grid(option.Tool)
			targets := &pb.UpgradeTargets{}
			fields := targets.ProtoReflect()
			fields.Set(fields.Descriptor().Fields().ByJSONName(option.Field), protoreflect.ValueOfString(versions[len(versions)-1].String()))
			start := &pb.PlanUpgradeRequest{Files: req.GetFiles(), Options: option.With(req.GetOptions(), versions[0]), Targets: targets}
			key, _ := proto.MarshalOptions{Deterministic: true}.Marshal(start)
			upgrades := plan(t, start).GetUpgrades()
			if len(upgrades) == 0 || seen[string(key)] || option.Tool == release.AWSProvider && upgrades[0].GetIncludesPlans() {
				continue
			}
			seen[string(key)] = true
			checkAt := func(v release.Version) []string {
				return identities(runCheck(t, &pb.CheckRequest{Files: req.GetFiles(), Options: option.With(req.GetOptions(), v)}).GetFindings())
			}
			own := identities(findingsAt(upgrades[0], versions[0]))
			others := slices.DeleteFunc(checkAt(versions[0]), func(id string) bool { return slices.Contains(own, id) })
			if len(others) > 0 && len(req.GetFiles()) == 1 {
				t.Errorf("%s: the upgrade lacks %v", c.Name, others)
			}
			for _, v := range versions {
				compared++
				// Check does not hold a release that it is told to a module's constraint.
				inSpan := slices.DeleteFunc(findingsAt(upgrades[0], v), func(f *pb.Finding) bool {
					return f.GetRule() == "terraform/version-conflict" && f.GetField() == ""
				})
				if diff := cmp.Diff(checkAt(v), slices.Sorted(slices.Values(append(identities(inSpan), others...)))); diff != "" {
					t.Errorf("%s at %s %s (-Check +PlanUpgrade):\n%s", c.Name, option.Tool.Name, v, diff)
					break
				}
			}
		}
	}
	if compared == 0 {
		t.Error("nothing was compared")
	}
}

func BenchmarkFleet(b *testing.B) {
	var files []*pb.InputFile
	manifest := string(testkit.Read(b, "testdata", "samples", "replicas", "ha.yaml"))
	for i := range 1000 {
		name := fmt.Sprintf("shop-%d", i)
		files = append(files, testkit.TextFiles(name+".yaml", strings.ReplaceAll(manifest, "shop", name))...)
	}
	options := &pb.CheckOptions{KopsVersion: "1.26.0", InstanceGroupRoles: []string{"node"}}
	b.Run("Check", func(b *testing.B) {
		for b.Loop() {
			runCheck(b, &pb.CheckRequest{Files: files, Options: options})
		}
	})
	b.Run("PlanUpgrade", func(b *testing.B) {
		for b.Loop() {
			plan(b, &pb.PlanUpgradeRequest{Files: files, Options: options})
		}
	})
}
