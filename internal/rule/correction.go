package rule

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Action is the kind of a Correction.
type Action uint8

// The actions.
const (
	// Delete removes the key.
	Delete Action = iota + 1
	// Rename gives the key the name in Text.
	Rename
	// Assign gives the key the value in Text: a boolean, a number or a quoted string, which YAML, JSON and HCL write alike.
	Assign
)

// Correction is a change that removes a finding and leaves the user no choice to make. It knows paths, and no bytes.
type Correction struct {
	Action Action
	// Field is the path in the request of what changes.
	Field string
	Text  string
}

// FindingKey identifies a decision's finding across two runs of the decision.
type FindingKey struct{ rule, field, message string }

// KeyOf takes a finding whose field is still the request's.
func KeyOf(f *pb.Finding) FindingKey { return FindingKey{f.GetRule(), f.GetField(), f.GetMessage()} }

// Corrections holds those of one request.
type Corrections map[FindingKey]Correction

// HasErrorBeyond reports whether any error is of a rule and field that the earlier findings have no error for.
func (f Findings) HasErrorBeyond(earlier Findings) bool {
	known := map[[2]string]bool{}
	for _, finding := range earlier {
		known[[2]string{finding.GetRule(), finding.GetField()}] = true
	}
	return slices.ContainsFunc(f, func(finding *pb.Finding) bool {
		return finding.GetSeverity() == pb.Severity_SEVERITY_ERROR && !known[[2]string{finding.GetRule(), finding.GetField()}]
	})
}
