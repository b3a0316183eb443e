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

// decisions returns the decision that made each finding.
func (r *Report) decisions() map[*pb.Finding]*pb.CheckedSubject {
	subjects := map[*pb.Finding]*pb.CheckedSubject{}
	findings := r.GetFindings()
	for _, s := range r.GetSubjects() {
		for _, i := range s.GetFindingIndexes() {
			if i >= 0 && int(i) < len(findings) {
				subjects[findings[i]] = s
			}
		}
	}
	return subjects
}

// advice is a finding's remedy with the commands and the block that it may refer to, as printable lines.
// In CI formats each finding is read on its own.
func advice(f *pb.Finding, madeBy *pb.CheckedSubject) []string {
	lines := append([]string{"Remedy: " + f.GetRemedy()}, usefulPart(madeBy.GetDecision())...)
	for i, line := range lines {
		lines[i] = quote.Printable(line)
	}
	return lines
}

// usefulPart returns the lines of a decision that an operator can use as they are: commands, a block or a deadline.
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
		lines = append(lines, "  "+step.GetCommand())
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
		lines = append(lines, "to send the update yourself:", "  "+call.GetCommand())
	}
	if block := config.GetTerraformBlock(); block != "" {
		heading := "the block that leaves an empty plan:"
		if strings.Contains(block, quote.Sensitive) {
			heading = "the block that leaves an empty plan, once you put back what is sensitive:"
		}
		lines = append(lines, heading)
		for line := range strings.Lines(block) {
			lines = append(lines, "  "+strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}
