package rule

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Finding is one breach of a rule. Nothing changes it once it is made, so it can be shared.
type Finding struct {
	Rule *Rule
	// Field is the path of the value at fault.
	Field string
	// Message says what will happen, to what, with the values.
	Message string
	Remedy  Remedy
	// Incomplete is true if the finding says that something could not be judged.
	Incomplete bool
	// Correction is the edit that removes the finding; nil unless there is one that leaves no choice to make.
	Correction *Correction
	// Harm is nil unless the finding says what a change does to something that is running.
	Harm *Harm
}

// Finding makes a finding of the rule. Users' text goes into its words only through package quote.
func (r *Rule) Finding(field, message string, remedy ...Step) *Finding {
	return &Finding{Rule: r, Field: field, Message: message, Remedy: remedy}
}

// Constant makes a finding that is the same for every caller. Call it only to initialise a package's variable.
func (r *Rule) Constant(field, message string, remedy ...Step) *Finding {
	return r.Finding(field, message, Remedy(remedy).worded()...)
}

// WithCorrection returns the finding with the edit that removes it.
func (f *Finding) WithCorrection(correction *Correction) *Finding {
	correctable := *f
	correctable.Correction = correction
	return &correctable
}

// Proto is the finding as a reply gives it.
func (f *Finding) Proto() *pb.Finding {
	reply := &pb.Finding{
		Rule:     f.Rule.ID,
		Severity: f.Rule.Severity,
		Field:    f.Field,
		Message:  f.Message,
		Remedy:   f.Remedy.String(),
	}
	if f.Incomplete {
		reply.Incomplete = proto.Bool(true)
	}
	return reply
}

// Findings are those of one decision, in the order in which they were made.
type Findings []*Finding

// Add appends a finding of the rule.
func (f *Findings) Add(r *Rule, field, message string, remedy ...Step) {
	*f = append(*f, r.Finding(field, message, remedy...))
}

// Append appends a finding that is made already.
func (f *Findings) Append(finding *Finding) { *f = append(*f, finding) }

// AddCorrectable appends a finding with the edit that removes it. The edit may be nil.
func (f *Findings) AddCorrectable(r *Rule, field, message string, correction *Correction, remedy ...Step) {
	*f = append(*f, &Finding{Rule: r, Field: field, Message: message, Remedy: remedy, Correction: correction})
}

// Has reports whether any finding is of the rule.
func (f Findings) Has(r *Rule) bool {
	return slices.ContainsFunc(f, func(finding *Finding) bool { return finding.Rule == r })
}

// Verdict follows the worst finding. An error settles the matter, even if something else could not be judged.
func (f Findings) Verdict() pb.Verdict {
	verdict := pb.Verdict_VERDICT_PASS
	for _, finding := range f {
		switch {
		case finding.Rule.Severity == Error:
			return pb.Verdict_VERDICT_FAIL
		case finding.Incomplete:
			verdict = pb.Verdict_VERDICT_INCOMPLETE
		case finding.Rule.Severity == Warning && verdict == pb.Verdict_VERDICT_PASS:
			verdict = pb.Verdict_VERDICT_WARN
		}
	}
	return verdict
}

// HasErrorBeyond reports whether any error is of a rule and field that the earlier findings lack.
func (f Findings) HasErrorBeyond(earlier Findings) bool {
	type fault struct {
		rule  *Rule
		field string
	}
	known := map[fault]bool{}
	for _, finding := range earlier {
		known[fault{finding.Rule, finding.Field}] = true
	}
	return slices.ContainsFunc(f, func(finding *Finding) bool {
		return finding.Rule.Severity == Error && !known[fault{finding.Rule, finding.Field}]
	})
}
