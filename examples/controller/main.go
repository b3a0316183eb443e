// Command controller shows a control loop round EvaluateMachineHealth (reconcile.go). It plays a
// morning of planned maintenance on a simulated cluster and clock.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

func main() {
	if _, err := play(&simulation{}, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func at(hour, minute int) time.Time { return time.Date(2026, 9, 14, hour, minute, 0, 0, time.UTC) }

var events = []struct {
	when  time.Time
	what  string
	apply func(*simulation)
}{
	{at(7, 55), "the Node is annotated", func(s *simulation) { s.annotated = true }},
	{at(8, 0), "the VM is powered off", func(s *simulation) { s.off = true }},
	{at(12, 0), "the annotation is removed, but the VM does not come back", func(s *simulation) { s.annotated = false }},
}

// play returns when the Machine failed.
func play(cluster *simulation, out io.Writer) (time.Time, error) {
	decisions, pending := embedded.New(), events // or plumbline.Connect, for a server
	cluster.phase, cluster.updated = "Running", at(0, 0)
	for now := pending[0].when; now.Before(at(24, 0)); {
		if len(pending) > 0 && !now.Before(pending[0].when) {
			fmt.Fprintln(out, now.Format(time.TimeOnly), pending[0].what)
			pending[0].apply(cluster)
			pending = pending[1:]
		}
		step, err := reconcile(context.Background(), decisions, cluster, now)
		if errors.Is(err, errCrash) {
			now = now.Add(time.Second)
			continue
		}
		if err != nil {
			return now, err
		}
		if step.GetAction() != pb.MachineHealthAction_MACHINE_HEALTH_ACTION_NONE {
			fmt.Fprintf(out, "%s   the Machine is %s: %s\n", now.Format(time.TimeOnly), step.GetPhase(),
				strings.TrimPrefix(step.GetReason().String(), "MACHINE_HEALTH_REASON_"))
		}
		if step.GetReplace() {
			return now, nil
		}
		now = now.Add(step.GetRecheckAfter().AsDuration())
		if len(pending) > 0 && pending[0].when.Before(now) {
			now = pending[0].when // a watch wakes the controller
		}
	}
	return time.Time{}, errors.New("the Machine never failed")
}
