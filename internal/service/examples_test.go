package service_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var examples = []struct{ file, rpc, problem string }{
	{"nth", "ValidateNTH", "nth/kops-rejects-scheduled-draining-off"},
	{"replicas", "ComputeControlPlaneReplicas", "replicas/kops-scales-down"},
	{"eks", "PlanEKSComputeConfigUpdate", "eks/provider-needless-replacement"},
	{"kubelet", "NormalizeKubeletConfig", "kubelet/permadiff"},
	{"disruption", "PlanDisruption", "gke/pool-replaced"},
	{"machine", "EvaluateMachineHealth", "machine/annotation-not-honoured"},
	{"check", "Check", "nth/kops-rejects-scheduled-draining-off"},
	{"batch", "BatchDecide", "nth/kops-rejects-scheduled-draining-off"},
}

func exampleRequest(t testing.TB, file, rpc string) proto.Message {
	t.Helper()
	request := testkit.NewMessage(t, rpc+"Request")
	testkit.Must(t, protojson.Unmarshal(testkit.Read(t, "examples", "requests", file+".json"), request))
	return request
}

func TestExamplesShowTheirProblems(t *testing.T) {
	for _, e := range examples {
		reply, err := testkit.Call(t, decisions, e.rpc, exampleRequest(t, e.file, e.rpc))
		testkit.Must(t, err)
		first, ok := reply.(answer.Answer)
		if !ok {
			first = answer.Of(reply.(*pb.BatchDecideResponse).GetDecisions()[0])
		}
		if !slices.ContainsFunc(first.GetFindings(), func(f *pb.Finding) bool { return f.GetRule() == e.problem }) {
			t.Errorf("%s.json lacks %s: %v", e.file, e.problem, reply)
		}
	}
	catalogue, err := decisions.ListRules(t.Context(), exampleRequest(t, "rules", "ListRules").(*pb.ListRulesRequest))
	if err != nil || len(catalogue.GetRules()) != 1 || len(catalogue.GetUpstreams()) != 6 {
		t.Errorf("rules.json: %v, %v", catalogue, err)
	}
}
