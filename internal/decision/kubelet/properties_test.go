package kubelet_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

type (
	request  = pb.NormalizeKubeletConfigRequest
	response = pb.NormalizeKubeletConfigResponse
)

func eachValid(t *testing.T, law func(*request, *response) (applied bool)) {
	t.Helper()
	mutator := testkit.NewRequestMutator(t, "NormalizeKubeletConfig")
	applied := 0
	for range 5000 {
		req := mutator.Next().(*request)
		if inPool(req) && req.GetAutopilot() {
			continue // nobody can update those pools
		}
		if !inPool(req) && (!onlyPort(req.GetObserved()) || !onlyPort(req.GetState())) {
			continue // GKE holds nothing else for a whole cluster
		}
		resp, _, err := kubelet.Decide(req, kubelet.Facts{})
		if err != nil || resp.GetCanonical() == nil {
			continue
		}
		wasApplied := law(req, resp)
		if wasApplied {
			applied++
		}
	}
	if applied < 300 {
		t.Errorf("the law applied to only %d requests", applied)
	}
}

func inPool(req *request) bool {
	return req.GetScope() <= pb.KubeletScope_KUBELET_SCOPE_DEFAULT_NODE_POOL
}

func onlyPort(config *structpb.Struct) bool {
	for key := range config.GetFields() {
		if !strings.HasPrefix(key, "insecure") {
			return false
		}
	}
	return true
}

func normalize(t *testing.T, req *request) *response {
	t.Helper()
	resp, findings, err := kubelet.Decide(req, kubelet.Facts{})
	testkit.Must(t, err)
	resp.Findings = findings.Protos()
	return resp
}

func TestNormalisingIsIdempotent(t *testing.T) {
	eachValid(t, func(req *request, resp *response) bool {
		req.Desired = resp.GetCanonical()
		req.ModuleInputs = nil
		req.ModuleVersion = ""
		again := normalize(t, req)
		if again.GetCanonical() == nil {
			return false // what GKE holds can be more than may be written: Autopilot's pools, or values in conflict
		}
		if !proto.Equal(again.GetCanonical(), resp.GetCanonical()) {
			t.Fatalf("%v\ngives %v", req, again.GetCanonical())
		}
		return true
	})
}

func TestAnAppliedUpdateLeavesNoChange(t *testing.T) {
	eachValid(t, func(req *request, resp *response) bool {
		sent := resp.GetUpdate().GetBody()
		if sent == nil {
			return false
		}
		for _, key := range []string{"kubeletConfig", "update", "desiredNodeKubeletConfig", "desiredNodePoolAutoConfigKubeletConfig"} {
			if inner := sent.GetFields()[key].GetStructValue(); inner != nil {
				sent = inner
			}
		}
		req.Observed = sent
		if again := normalize(t, req); again.GetAction() != pb.KubeletAction_KUBELET_ACTION_NO_OP {
			t.Fatalf("%v\ngives %v", req, again)
		}
		return true
	})
}

// The block is read back with HashiCorp's parser, as Terraform would read it.
func TestTheBlockConverges(t *testing.T) {
	eachValid(t, func(req *request, resp *response) bool {
		if resp.GetTerraformBlock() == "" {
			return false
		}
		file, diagnostics := hclsyntax.ParseConfig([]byte(resp.GetTerraformBlock()), "", hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatalf("%s: %v", resp.GetTerraformBlock(), diagnostics)
		}
		written, err := structpb.NewStruct(valuesOf(t, file.Body.(*hclsyntax.Body).Blocks[0].Body))
		testkit.Must(t, err)
		req.Desired = written
		req.ModuleInputs = nil
		req.ModuleVersion = ""
		if resp.GetAction() != pb.KubeletAction_KUBELET_ACTION_NO_OP {
			req.Observed = resp.GetCanonical()
		}
		again := normalize(t, req)
		for _, f := range again.GetFindings() {
			switch f.GetRule() {
			case "kubelet/permadiff", "kubelet/phantom-update", "kubelet/provider-rejects", "kubelet/provider-too-old":
				t.Fatalf("%v\nstill gets %v", req, f)
			}
		}
		if inPool(req) && len(again.GetChanges()) > 0 {
			t.Fatalf("%v\nstill changes %v", req, again.GetChanges())
		}
		return true
	})
}

func valuesOf(t *testing.T, body *hclsyntax.Body) map[string]any {
	t.Helper()
	values := map[string]any{}
	for name, attribute := range body.Attributes {
		value, diagnostics := attribute.Expr.Value(nil)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		values[name] = plain(value)
	}
	for _, block := range body.Blocks {
		values[block.Type] = valuesOf(t, block.Body)
	}
	return values
}

func plain(value cty.Value) any {
	switch value.Type() {
	case cty.Bool:
		return value.True()
	case cty.String:
		return value.AsString()
	case cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return number
	}
	var items []any
	for _, item := range value.AsValueSlice() {
		items = append(items, plain(item))
	}
	return items
}
