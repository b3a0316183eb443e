package reader

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules about files as such.
var Rules = rule.NewSet("input")

var (
	// Unreadable is raised where a file is read.
	Unreadable = Rules.Error("unreadable",
		"A file could not be read.",
		"It is empty, does not parse, or passes a limit. The other files are still checked, and the verdict is INCOMPLETE. "+
			"A file that was found in a folder and names nothing that Plumbline judges is skipped instead.")
	invalidObject = Rules.Error("invalid-object",
		"An object is of a kind that Plumbline judges, but malformed.",
		"A field that the decision needs is missing or has the wrong type. The other objects are still checked, and the verdict is INCOMPLETE.")
	// PlanIncomplete is raised where a plan is read.
	PlanIncomplete = Rules.Warning("plan-incomplete",
		"A plan leaves out resources that it should cover.",
		"Terraform writes a plan even when it fails, with errored: true (observed), "+
			"and lists under deferred_changes what it cannot plan yet (read). "+
			"The verdict is INCOMPLETE. A plan made with -target is not reported.")
	duplicateKey = Rules.Warning("duplicate-key",
		"A key that Plumbline reads is given twice.",
		"The last one wins, as it does in kOps, so the earlier value has no effect. "+
			"A second kind means that a whole object was lost, and makes the verdict INCOMPLETE.")
	superseded = Rules.Info("superseded",
		"An object is given twice, with different content.",
		"The last one is judged, in the order of the files and of the objects in them.")
	// UnmatchedPath is raised where the caller's settings are looked at.
	UnmatchedPath = Rules.Warning("unmatched-path",
		"A path under releases fits nothing.",
		"The files that it was meant for are judged for another release, and may pass when they should fail.")
	// ExpiredWaiver is raised where waivers are applied.
	ExpiredWaiver = Rules.Warning("expired-waiver",
		"A waiver's last day has passed.",
		"It covers nothing any more. The day ends in UTC, and is judged by the time that the caller gives as now.")
	// UnusedWaiver is raised where waivers are applied.
	UnusedWaiver = Rules.Info("unused-waiver",
		"A waiver covers no finding.",
		"The problem may be gone, or the rule or the subject misspelt. Left in place, the waiver would hide the problem's return. "+
			"Only a run that covers the waiver's place reports this.")
)
