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
	downgrade = rule.Declare(rule.Rule{
		ID:       "upgrade/downgrade",
		Severity: rule.Warning,
		Summary:  "The target is older than the release in use, so it was not compared.",
		Explanation: "What an older release does with files that a newer one has written is not modelled. " +
			"The verdict is INCOMPLETE unless the finding is waived.",
	})
	targetToAvoid = rule.Declare(rule.Rule{
		ID:       "upgrade/target-to-avoid",
		Severity: rule.Error,
		Summary:  "The target brings back an error that a release on the way to it has fixed.",
		Explanation: "The release in use has the error too, so the target introduces nothing. " +
			"But an earlier release would cure it, and the comparison marks this one as to be avoided.",
	})
	targetUnused = rule.Declare(rule.Rule{
		ID:       "upgrade/target-unused",
		Severity: rule.Warning,
		Summary:  "A target is given for a tool that no object uses.",
		Explanation: "Nothing was compared for it: the files may be the wrong ones. " +
			"The verdict is INCOMPLETE unless the finding is waived.",
	})
)
