package roots

import (
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

var (
	notEvaluated = rule.Declare(rule.Rule{
		ID:       "terraform/not-evaluated",
		Severity: rule.Warning,
		Summary:  "A cluster or pool in Terraform source could not be judged.",
		Explanation: "A setting that decides it is unknown in every environment: a variable has no value, " +
			"a module is not downloaded, " +
			"only Terraform can work the value out, or a limit was passed. Unknown is never taken for false. " +
			"The verdict is INCOMPLETE unless the finding is waived. In lenient mode it is terraform/not-checked.",
	})
	notChecked = rule.Declare(rule.Rule{
		ID:       "terraform/not-checked",
		Severity: rule.Info,
		Summary:  "A part of Terraform source was passed over.",
		Explanation: "A value is unknown that the other rules can do without, or is unknown only in some environments; " +
			"or a module is not downloaded, and nothing shows that it makes a cluster or a pool; " +
			"or the mode is lenient, and a file could not be read or a resource not judged.",
	})
	noState = rule.Declare(rule.Rule{
		ID:       "terraform/no-state",
		Severity: rule.Info,
		Summary:  "It is not known what exists, so changes were not judged.",
		Explanation: "Most defects of the providers lie in the difference between source and state. " +
			"Without state, only what is wrong for a new and for a running resource alike is reported.",
	})
)

// SaysNotEvaluated reports whether a finding is that of source which had to be judged, and could not.
func SaysNotEvaluated(f *reader.Finding) bool { return f.Rule == notEvaluated }

// SaysPassedOver reports whether a finding is a note on what was not judged.
func SaysPassedOver(f *reader.Finding) bool {
	return f.Rule == notChecked || f.Rule == noState
}
