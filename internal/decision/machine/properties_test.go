package machine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const (
	annotation = "node.machine.sapcloud.io/disable-health-timeout"
	timeout    = 10 * time.Minute
)

// world is a Machine, its Node, and a caller that looks at them now and then, and sometimes crashes.
type world struct {
	now                       time.Time
	ready, annotated, missing bool
	status                    *pb.McmCurrentStatus
	record                    *timestamppb.Timestamp
	// seenSuspended says that the last call saw the annotation; liftedAt is when such a suspension really ended.
	seenSuspended bool
	liftedAt      time.Time
}

func (w *world) suspended() bool { return w.annotated && !w.missing }

func (w *world) change(random *rand.Rand) {
	was := w.suspended()
	switch random.IntN(12) {
	case 0, 1:
		w.ready = !w.ready && random.IntN(3) == 0
	case 2, 3:
		w.annotated = !w.annotated
	case 4:
		w.missing = !w.missing && random.IntN(3) == 0
	}
	if was && !w.suspended() && w.seenSuspended {
		w.liftedAt = w.now
	}
	gaps := []time.Duration{0, time.Nanosecond, time.Second, time.Minute, timeout, 5 * time.Hour}
	w.now = w.now.Add(gaps[random.IntN(len(gaps))])
}

func (w *world) request() *pb.EvaluateMachineHealthRequest {
	req := &pb.EvaluateMachineHealthRequest{
		Machine:        &pb.McmMachine{Status: &pb.McmMachineStatus{CurrentStatus: w.status}},
		NodeMissing:    w.missing,
		Now:            timestamppb.New(w.now),
		SuspendedSince: w.record,
	}
	if !w.missing {
		ready := &pb.McmNodeCondition{Type: "Ready", Status: "Unknown"}
		if w.ready {
			ready.Status = "True"
		}
		req.Node = &pb.McmNode{
			Metadata: &pb.McmMetadata{},
			Status:   &pb.McmNodeStatus{Conditions: []*pb.McmNodeCondition{ready}},
		}
		if w.annotated {
			req.Node.Metadata.Annotations = map[string]string{annotation: "true"}
		}
	}
	return req
}

// store writes in the documented order, and stops after the given number of writes.
func (w *world) store(resp *pb.EvaluateMachineHealthResponse, writes int) {
	if resp.GetSuspendedSince() != nil {
		w.record = resp.GetSuspendedSince()
	}
	if writes > 1 {
		w.status = &pb.McmCurrentStatus{Phase: resp.GetPhase(), LastUpdateTime: resp.GetLastUpdateTime()}
	}
	if writes > 2 {
		w.record = resp.GetSuspendedSince()
	}
}

func TestSuspensionOverAnyTimeline(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	failuresAfterSuspension := 0
	for timeline := range 2000 {
		w := &world{
			now:    time.Date(2026, 9, 14, 0, 0, 0, 0, time.UTC),
			ready:  true,
			status: &pb.McmCurrentStatus{Phase: "Running"},
		}
		for range 60 {
			w.change(random)
			if random.IntN(4) == 0 {
				continue // the caller sleeps through this
			}
			resp, _, err := machine.Decide(w.request())
			testkit.Must(t, err)
			if resp.GetReplace() {
				switch {
				case w.suspended():
					t.Fatalf("timeline %d: a suspended Machine is replaced", timeline)
				case w.ready && !w.missing:
					t.Fatalf("timeline %d: a healthy Machine is replaced", timeline)
				case w.now.Sub(w.liftedAt) <= timeout:
					t.Fatalf("timeline %d: replaced %s after the suspension ended", timeline, w.now.Sub(w.liftedAt))
				case !w.liftedAt.IsZero():
					failuresAfterSuspension++
				}
				break
			}
			w.seenSuspended = w.suspended()
			w.store(resp, 1+random.IntN(8))
		}
	}
	if failuresAfterSuspension < 500 {
		t.Errorf("only %d Machines failed after a suspension, so it may never end", failuresAfterSuspension)
	}
}
