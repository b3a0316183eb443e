package upgrade

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules about comparing releases.
var Rules = rule.NewSet("upgrade")

var (
	currentUnknown = Rules.Warning("current-unknown",
		"The release in use is not known, so later ones cannot be compared with it.",
		"Check assumes a release where none is named. An upgrade from an assumed one would show changes that are not yours, "+
			"and miss those that are. The verdict is INCOMPLETE unless the finding is waived.")
	targetUnused = Rules.Warning("target-unused",
		"A target is given for a tool that no object uses.",
		"Nothing was compared for it: the files may be the wrong ones. The verdict is INCOMPLETE unless the finding is waived.")
)
