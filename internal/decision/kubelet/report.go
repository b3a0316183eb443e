package kubelet

// How a finding is made, given what is known of the pool or cluster.

import "github.com/plumbline-k8s/plumbline/internal/rule"

// report collects the findings about one request.
type report struct {
	facts    Facts
	findings rule.Findings
	// isRefusedByGKE is true once it is found that GKE would refuse the desired configuration.
	isRefusedByGKE bool
}

func (found *report) add(r *rule.Rule, field, message string, remedy ...rule.Step) {
	found.addFinding(r.Finding(field, message, remedy...))
}

// refuse reports something for which GKE would refuse the desired configuration.
func (found *report) refuse(r *rule.Rule, field, message string, remedy ...rule.Step) {
	found.isRefusedByGKE = true
	found.add(r, field, message, remedy...)
}

// addCorrectable also takes the edit that removes the finding, or nil.
func (found *report) addCorrectable(r *rule.Rule, field, message string, c *rule.Correction, remedy ...rule.Step) {
	found.addFinding(&rule.Finding{Rule: r, Field: field, Message: message, Remedy: remedy, Correction: c})
}

// addFinding takes a finding, or nil for none.
func (found *report) addFinding(f *rule.Finding) {
	if f == nil {
		return
	}
	if found.facts.MayExist && f.Rule.Severity != rule.Info && !found.holdsIfExisting(f.Rule) {
		f = f.IfCreated()
	}
	found.findings = append(found.findings, f)
}

// holdsIfExisting reports whether a warning or an error about a creation is also true of what exists.
func (found *report) holdsIfExisting(r *rule.Rule) bool {
	onlyAtCreation := r == moduleStaticPolicy || r == portDefaultDropped || r == autopilotDefaultsSent
	return !onlyAtCreation && !found.facts.IgnoresSettings
}
