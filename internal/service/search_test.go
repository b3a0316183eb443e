package service_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func searchRules(t *testing.T, query string) (ids []string) {
	resp, err := decisions.ListRules(t.Context(), &pb.ListRulesRequest{Query: query})
	testkit.Must(t, err)
	for _, r := range resp.GetRules() {
		ids = append(ids, r.GetId())
	}
	return ids
}

func TestSearchFromTheSymptom(t *testing.T) {
	const incomplete = "eks/provider-incomplete-request"
	for _, row := range []struct{ name, query, want string }{
		{"the error alone", "The type for cluster update was not provided", incomplete},
		{"framed and wrapped", "│ Error: updating EKS Cluster (shop): InvalidParameterException: The type for cluster\n│ update was not provided.", incomplete},
		{"coloured", "\x1b[1;31mThe type for cluster update was not provided\x1b[0m", incomplete},
		{"colours without their escape", "[31mThe type for cluster[0m [0mupdate was not provided[0m", incomplete},
		{"in a JSON log", `{"msg":"\u001b[31mThe type for cluster\nupdate was not provided"}`, incomplete},
		{"with a part that varies", "googleapi: Error 400: At least one of ['node_version', 'image_type'] must be specified., badRequest", "kubelet/permadiff"},
		{"a line of a plan", "      - pod_pids_limit = 0 -> null", "kubelet/permadiff"},
		{"cut short", "spec.nodeTerminationHandler: Forbidden: spot interruption draining cannot be disabled", "nth/spot-draining-required"},
		{"one of two like errors", "Forbidden: scheduled event draining cannot be disabled in Queue Processor mode", "nth/kops-rejects-scheduled-draining-off"},
		{"two errors", "Should be an odd number. Also: unable to find task", "replicas/etcd-even replicas/kops-fails-on-apiserver-filter"},
		{"a setting that the provider lacks", `An argument named "container_log_max_size" is not expected here.`, "kubelet/provider-too-old"},
		{"a setting of something else", `An argument named "bucket_prefix" is not expected here.`, ""},
		{"a log of MCM", `W0405 machine_util.go:629] Machine "a-z1" failed to join the cluster in 20m0s minutes.`, "machine/creation-overdue machine/failed"},
		{"words in any order", "DRAINING scheduled rejects", "nth/kops-rejects-scheduled-draining-off"},
		{"a question", "why are my Karpenter NodePools gone?", "replicas/kops-deletes-node-pools"},
		{"a finding of Plumbline", `main.tf:3:1: error: EKS will refuse the node pools of cluster "a". [eks/node-pool-unknown]`, "eks/node-pool-unknown"},
		{"another tool's error", "Error: creating S3 Bucket (logs): BucketAlreadyExists: the requested bucket name is not available", ""},
		{"nonsense", "nothing of the sort xyzzy", ""},
	} {
		if got := strings.Join(searchRules(t, row.query), " "); got != row.want {
			t.Errorf("%s: finds %q, want %q", row.name, got, row.want)
		}
	}
}

func TestQueriesThatAreRefused(t *testing.T) {
	for _, query := range []string{strings.Repeat("a ", 10_000), "!!!", " ", "\x1b[0m"} {
		_, err := decisions.ListRules(t.Context(), &pb.ListRulesRequest{Query: query})
		if testkit.CodeOf(err) != "INVALID_ARGUMENT" {
			t.Errorf("%.20q: %v", query, err)
		}
	}
}

func TestAPlatformFindsAllItsRules(t *testing.T) {
	for platform, prefixes := range map[string][]string{
		"gardener":                 {"machine/"},
		"GKE":                      {"kubelet/"},
		"kops":                     {"nth/", "replicas/"},
		"auto mode":                {"eks/"},
		"node termination handler": {"nth/"},
		"terraform":                {"terraform/", "eks/", "kubelet/"},
	} {
		found := searchRules(t, platform)
		for _, prefix := range prefixes {
			rules := service.Catalogue(prefix).GetRules()
			if len(rules) == 0 {
				t.Errorf("no rule begins with %s", prefix)
			}
			for _, r := range rules {
				if !slices.Contains(found, r.GetId()) {
					t.Errorf("%s does not find %s", platform, r.GetId())
				}
			}
		}
	}
}

func TestEveryRuleIsFoundByItsIdentifierAndItsSymptoms(t *testing.T) {
	symptoms := 0
	for _, r := range rule.All() {
		if found := searchRules(t, r.ID); len(found) == 0 || found[0] != r.ID {
			t.Errorf("%s finds %v", r.ID, found)
		}
		for _, symptom := range r.Symptoms {
			symptoms++
			if found := searchRules(t, strings.ReplaceAll(symptom, "...", "xyzzy")); !slices.Contains(found, r.ID) {
				t.Errorf("%q finds %v, and not %s", symptom, found, r.ID)
			}
		}
	}
	if symptoms < 50 {
		t.Errorf("only %d symptoms", symptoms)
	}
}

// An error that a finding quotes leads back to its rule, whichever of the rule's wordings has it.
func TestEveryQuotedErrorCanBeSearchedFor(t *testing.T) {
	quotation := regexp.MustCompile(`"[^"]*"`)
	tried := map[string]bool{}
	for _, c := range testkit.Cases(t) {
		reply, err := testkit.Call(t, decisions, c.RPC, c.Message(t))
		if err != nil {
			continue
		}
		for _, f := range reply.(answer.Answer).GetFindings() {
			for _, quoted := range quotation.FindAllString(f.GetMessage(), -1) {
				isUsers := len(strings.Fields(quoted)) < 3 || strings.Contains(quoted, `\`) || f.GetRule() == "terraform/if-created"
				if isUsers || tried[f.GetRule()+quoted] {
					continue
				}
				tried[f.GetRule()+quoted] = true
				if !slices.Contains(searchRules(t, "Error: "+quoted+", status 400"), f.GetRule()) {
					t.Errorf("the symptoms of %s should have %s", f.GetRule(), quoted)
				}
			}
		}
	}
	if len(tried) < 10 {
		t.Errorf("only %d errors", len(tried))
	}
}
