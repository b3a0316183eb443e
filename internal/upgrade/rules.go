package upgrade

import "github.com/plumbline-k8s/plumbline/internal/rule"

var (
	currentUnknown = rule.Declare(rule.Rule{
		ID:       "upgrade/current-unknown",
		Severity: rule.Warning,
		Summary:  "The release in use is not known, so later ones cannot be compared with it.",
		Explanation: "Check assumes a release where none is named. " +
			"An upgrade from an assumed one would show changes that are not yours, " +
			"and miss those that are. The verdict is INCOMPLETE unless the finding is waived.",
	})
	targetUnused = rule.Declare(rule.Rule{
		ID:       "upgrade/target-unused",
		Severity: rule.Warning,
		Summary:  "A target is given for a tool that no object uses.",
		Explanation: "Nothing was compared for it: the files may be the wrong ones. " +
			"The verdict is INCOMPLETE unless the finding is waived.",
	})
)
