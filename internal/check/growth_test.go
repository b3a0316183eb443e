package check_test

// Large but ordinary source is judged in full.

import (
	"fmt"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func loudFindings(resp *pb.CheckResponse) (loud []*pb.Finding) {
	for _, f := range resp.GetFindings() {
		if f.GetSeverity() != pb.Severity_SEVERITY_INFO {
			loud = append(loud, f)
		}
	}
	return loud
}

func TestAThousandPoolsInOneVariableAreAllJudged(t *testing.T) {
	resp := run(t, &pb.CheckRequest{Files: testkit.TextFiles("main.tf", testkit.PoolsInVariable(1000, "512"))})
	if got := len(loudFindings(resp)); got != 1000 || resp.GetVerdict() != pb.Verdict_VERDICT_FAIL {
		t.Errorf("%v, with %d findings", resp.GetVerdict(), got)
	}
}

func TestThreeThousandMovesAreAllFollowed(t *testing.T) {
	source, state := testkit.MovedPools(3000)
	resp := run(t, &pb.CheckRequest{Files: testkit.TextFiles("main.tf", source, "terraform.tfstate", state)})
	if len(loudFindings(resp)) > 0 || len(resp.GetHarms()) > 0 || resp.GetVerdict() != pb.Verdict_VERDICT_PASS {
		t.Errorf("%v, with %d findings", resp.GetVerdict(), len(resp.GetFindings()))
	}
}

func TestALimitIsNamedOnceForARoot(t *testing.T) {
	pools := repeat(50, func(i int) string {
		return strings.Replace(strings.TrimPrefix(poolWith("local.a60"), "provider \"google\" {}\n"), `"p"`, fmt.Sprintf(`"p%d"`, i), 1)
	})
	loud := loudFindings(run(t, &pb.CheckRequest{Files: testkit.TextFiles("main.tf", doubling(`1`, `[@, @]`)+pools)}))
	if len(loud) != 1 || !loud[0].GetIncomplete() || !strings.Contains(loud[0].GetMessage(), "more parts of this root") {
		t.Errorf("%d findings: %v", len(loud), loud[:min(len(loud), 3)])
	}
}
