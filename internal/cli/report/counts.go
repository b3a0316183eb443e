package report

// Counting findings. A reply lists only the first hundred of a kind, and the last of those stands for the rest.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// weight is how many findings a listed one stands for.
func weight(f *pb.Finding) int { return 1 + int(f.GetUnlisted()) }

func total(findings []*pb.Finding) int {
	count := 0
	for _, f := range findings {
		count += weight(f)
	}
	return count
}

func isLoud(f *pb.Finding) bool { return f.GetSeverity() >= pb.Severity_SEVERITY_WARNING }

// countLoud counts the errors and the warnings that are neither waived nor existing.
func countLoud(findings []*pb.Finding) (errors, warnings int) {
	for _, f := range findings {
		switch {
		case f.GetWaiverReason() != "", f.GetExisting():
		case f.GetSeverity() == pb.Severity_SEVERITY_ERROR:
			errors += weight(f)
		case f.GetSeverity() == pb.Severity_SEVERITY_WARNING:
			warnings += weight(f)
		}
	}
	return errors, warnings
}

// countOf counts the findings of some rules, whether or not they are waived.
func (r *Report) countOf(rules ...string) int {
	count := 0
	for _, f := range r.GetFindings() {
		if slices.Contains(rules, f.GetRule()) {
			count += weight(f)
		}
	}
	return count
}
