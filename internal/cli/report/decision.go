package report

// The part of a decision that an operator can use as it is.

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// decisionsByLastFinding puts each decision after the last finding about its object.
func decisionsByLastFinding(r *Report) map[int][]*pb.CheckedSubject {
	type object struct{ domain, subject, file string }
	// A finding may stand in a file that was joined, such as a Node's. That only tells the object
	// apart if no other has its name.
	namesakes, last := map[object]int{}, map[object]int{}
	objectOf := func(domain string, at *pb.SourceLocation) object {
		if anywhere := (object{domain, at.GetSubject(), ""}); namesakes[anywhere] == 1 {
			return anywhere
		}
		return object{domain, at.GetSubject(), at.GetFile()}
	}
	domainOf := func(s *pb.CheckedSubject) string { return answer.Domain(answer.Of(s.GetDecision())) }
	for _, s := range r.GetSubjects() {
		namesakes[object{domainOf(s), s.GetLocation().GetSubject(), ""}]++
	}
	for i, f := range r.GetFindings() {
		if domain, _, _ := strings.Cut(f.GetRule(), "/"); f.GetWaiverReason() == "" {
			last[objectOf(domain, f.GetLocation())] = i
		}
	}
	after := map[int][]*pb.CheckedSubject{}
	for _, s := range r.GetSubjects() {
		if i, found := last[objectOf(domainOf(s), s.GetLocation())]; found {
			after[i] = append(after[i], s)
		}
	}
	return after
}

func usefulPart(decision *pb.Decision) []string {
	switch a := answer.Of(decision).(type) {
	case *pb.PlanEKSComputeConfigUpdateResponse:
		return eksCommands(a)
	case *pb.NormalizeKubeletConfigResponse:
		return kubeletBlock(a)
	case *pb.EvaluateMachineHealthResponse:
		if a.GetDeadline() != nil {
			return []string{"deadline: " + a.GetDeadline().AsTime().Format(time.RFC3339)}
		}
	}
	return nil
}

// shellJSON keeps a body inside single quotes, whatever it holds.
func shellJSON(body map[string]any) string {
	text, err := marshal(body)
	if err != nil {
		return "''"
	}
	return "'" + strings.ReplaceAll(string(text), "'", `\u0027`) + "'"
}

func eksCommands(plan *pb.PlanEKSComputeConfigUpdateResponse) []string {
	if len(plan.GetSteps()) == 0 {
		return nil
	}
	lines := []string{"to make the change in place:"}
	if len(plan.GetSteps()) > 1 {
		lines[0] = "to make the change in place, run each after the update before it has succeeded:"
	}
	for _, step := range plan.GetSteps() {
		if step.GetDestructive() {
			lines = append(lines, "  # this terminates nodes")
		}
		lines = append(lines, "  aws eks update-cluster-config --cli-input-json "+shellJSON(step.GetRequest().AsMap()))
	}
	return lines
}

func kubeletBlock(config *pb.NormalizeKubeletConfigResponse) []string {
	if config.GetVerdict() == pb.Verdict_VERDICT_PASS && config.GetUpdate() == nil {
		return nil
	}
	var lines []string
	for _, change := range config.GetChanges() {
		before := cmp.Or(change.GetBefore(), "unset")
		if change.GetUncertain() {
			before = "unknown"
		}
		lines = append(lines, fmt.Sprintf("changes %s: %s -> %s", quote.Cut(change.GetField()), quote.Cut(before),
			quote.Cut(cmp.Or(change.GetAfter(), "unset"))))
	}
	if call := config.GetUpdate(); call != nil && config.GetVerdict() != pb.Verdict_VERDICT_PASS {
		lines = append(lines, "the update, for container.googleapis.com:", "  "+call.GetMethod()+" "+call.GetPath(),
			"  "+shellJSON(call.GetBody().AsMap()))
	}
	if block := config.GetTerraformBlock(); block != "" {
		lines = append(lines, "the block that leaves an empty plan:")
		for line := range strings.Lines(block) {
			lines = append(lines, "  "+strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}
