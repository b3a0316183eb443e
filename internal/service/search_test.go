package service_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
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
	for query, want := range map[string]string{
		"The type for cluster update was not provided": "eks/provider-incomplete-request",
		"│ Error: updating EKS Cluster (shop): InvalidParameterException: The type for cluster\n│ update was not provided.":        "eks/provider-incomplete-request",
		"googleapi: Error 400: At least one of ['node_version', 'image_type', 'updated_node_pool'] must be specified., badRequest": "kubelet/permadiff",
		"DRAINING scheduled rejects": "nth/kops-rejects-scheduled-draining-off",
		"nothing of the sort xyzzy":  "",
	} {
		if got := strings.Join(searchRules(t, query), " "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
	if _, err := decisions.ListRules(t.Context(), &pb.ListRulesRequest{Query: strings.Repeat("a ", 10_000)}); testkit.CodeOf(err) != "INVALID_ARGUMENT" {
		t.Error("a long query:", err)
	}
}

// An error that a finding quotes leads back to its rule, whichever of the rule's wordings has it.
func TestEveryQuotedErrorCanBeSearchedFor(t *testing.T) {
	quotation, tried := regexp.MustCompile(`"[^"]*"`), map[string]bool{}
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
					t.Errorf("the explanation of %s should quote %s", f.GetRule(), quoted)
				}
			}
		}
	}
	if len(tried) < 10 {
		t.Errorf("only %d errors", len(tried))
	}
}
