package cli

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// gate is the policy that turns a reply into an exit code.
type gate struct {
	// failOn is the least severity that fails the run; unspecified for never.
	failOn pb.Severity
	// allowEmpty passes a run whose only fault is that no file was ours.
	allowEmpty bool
}

// thresholds are the values of --fail-on and --min-severity.
var thresholds = map[string]pb.Severity{
	"error":   pb.Severity_SEVERITY_ERROR,
	"warning": pb.Severity_SEVERITY_WARNING,
	"never":   pb.Severity_SEVERITY_UNSPECIFIED,
	"info":    pb.Severity_SEVERITY_INFO,
}

// counts reports whether a finding has a say in the verdict.
func counts(f *pb.Finding) bool { return f.GetWaiverReason() == "" && !f.GetExisting() }

func isGap(f *pb.Finding) bool { return f.GetIncomplete() && counts(f) }

func (g gate) fails(f *pb.Finding) bool {
	return counts(f) && g.failOn != pb.Severity_SEVERITY_UNSPECIFIED && f.GetSeverity() >= g.failOn
}

// unchecked says why the run could not check what it was given; empty if it could.
func (g gate) unchecked(resp *pb.CheckResponse) string {
	sawAny := slices.ContainsFunc(resp.GetFiles(), func(f *pb.FileReport) bool {
		return f.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED
	})
	switch {
	case resp.GetVerdict() != pb.Verdict_VERDICT_INCOMPLETE:
		return ""
	case sawAny || slices.ContainsFunc(resp.GetFindings(), isGap):
		return "something could not be checked; the findings say what"
	case g.allowEmpty:
		return ""
	default:
		return "no file holds anything that Plumbline judges (--allow-empty passes such a run)"
	}
}
