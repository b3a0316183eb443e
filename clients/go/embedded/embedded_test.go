package embedded_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.Replay(t, embedded.New())
}

func ExampleNew() {
	reply, err := embedded.New().ValidateNTH(context.Background(), &pb.ValidateNTHRequest{
		NodeTerminationHandler: &pb.NTHSpec{EnableScheduledEventDraining: new(false)},
		KopsVersion:            "1.36.2",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.GetValid(), reply.GetEvents().GetScheduledEvent(), reply.GetFindings()[0].GetRule())
	// Output: true NTH_ACTION_DRAIN nth/scheduled-draining-ignored
}

func TestSourceNeedsNoModeInProcess(t *testing.T) {
	reply, err := embedded.New().CheckPaths(t.Context(), nil, testkit.Path("testdata", "samples", "terraform", "permadiff"))
	if err != nil || reply.GetVerdict() != pb.Verdict_VERDICT_FAIL {
		t.Errorf("%v, %v", reply, err)
	}
}
