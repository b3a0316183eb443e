package replicas_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestOnlyTheGroupsDecideTheReplicas(t *testing.T) {
	mutator := testkit.NewRequestMutator(t, "ComputeControlPlaneReplicas")
	filtered := 0
	for range 3000 {
		req := mutator.Next().(*pb.ComputeControlPlaneReplicasRequest)
		resp, _, err := replicas.Decide(req)
		if err != nil {
			continue
		}
		bare := &pb.ComputeControlPlaneReplicasRequest{
			InstanceGroups:   proto.CloneOf(req).GetInstanceGroups(),
			EtcdMemberGroups: req.GetEtcdMemberGroups(),
			EtcdClusters:     req.GetEtcdClusters(),
		}
		slices.Reverse(bare.GetInstanceGroups())
		want, _, err := replicas.Decide(bare)
		testkit.Must(t, err)
		if resp.GetReplicas() != want.GetReplicas() ||
			!slices.Equal(resp.GetControlPlaneGroups(), want.GetControlPlaneGroups()) {
			t.Fatalf("filter, addons, release or order changed the count: %v", req)
		}
		if len(resp.GetSelectedGroups()) < len(want.GetSelectedGroups()) {
			filtered++
		}
	}
	if filtered < 500 {
		t.Errorf("only %d requests had a filter that left a group out", filtered)
	}
}
