package reader

import "github.com/plumbline-k8s/plumbline/internal/rule"

var (
	// Unreadable is raised where a file is read.
	Unreadable = rule.Declare(rule.Rule{
		ID:       "input/unreadable",
		Severity: rule.Error,
		Summary:  "A file could not be read.",
		Explanation: "It is empty, does not parse, or passes a limit. " +
			"The other files are still checked, and the verdict is INCOMPLETE. " +
			"A file that was found in a folder and names nothing that Plumbline judges is skipped instead.",
	})
	// BaseUnreadable is raised where a change is compared with its base.
	BaseUnreadable = rule.Declare(rule.Rule{
		ID:       "input/base-unreadable",
		Severity: rule.Warning,
		Summary:  "A file has changed, and could not be read as it was before.",
		Explanation: "The file is judged as it is now, but not what the change to it does, so the verdict is INCOMPLETE. " +
			"Once the change is merged, later ones are judged as usual.",
	})
	invalidObject = rule.Declare(rule.Rule{
		ID:       "input/invalid-object",
		Severity: rule.Error,
		Summary:  "An object is of a kind that Plumbline judges, but malformed.",
		Explanation: "A field that the decision needs is missing or has the wrong type. " +
			"The other objects are still checked, and the verdict is INCOMPLETE.",
	})
	// PlanIncomplete is raised where a plan is read.
	PlanIncomplete = rule.Declare(rule.Rule{
		ID:       "input/plan-incomplete",
		Severity: rule.Warning,
		Summary:  "A plan leaves out resources that it should cover.",
		Explanation: "Terraform writes a plan even when it fails, with errored: true (observed), " +
			"and lists under deferred_changes what it cannot plan yet (read). " +
			"The verdict is INCOMPLETE. A plan made with -target is not reported.",
	})
	duplicateKey = rule.Declare(rule.Rule{
		ID:       "input/duplicate-key",
		Severity: rule.Warning,
		Summary:  "A key that Plumbline reads is given twice.",
		Explanation: "The last one wins, as it does in kOps, so the earlier value has no effect. " +
			"A second kind means that a whole object was lost, and makes the verdict INCOMPLETE.",
	})
	superseded = rule.Declare(rule.Rule{
		ID:          "input/superseded",
		Severity:    rule.Info,
		Summary:     "An object is given twice, with different content.",
		Explanation: "The last one is judged, in the order of the files and of the objects in them.",
	})
	// UnmatchedPath is raised where the caller's settings are looked at.
	UnmatchedPath = rule.Declare(rule.Rule{
		ID:          "input/unmatched-path",
		Severity:    rule.Warning,
		Summary:     "A path under releases fits nothing.",
		Explanation: "The files that it was meant for are judged for another release, and may pass when they should fail.",
	})
	// ExpiredWaiver is raised where waivers are applied.
	ExpiredWaiver = rule.Declare(rule.Rule{
		ID:       "input/expired-waiver",
		Severity: rule.Warning,
		Summary:  "A waiver's last day has passed.",
		Explanation: "It covers nothing any more. " +
			"The day ends in UTC, and is judged by the time that the caller gives as now.",
	})
	// UnusedWaiver is raised where waivers are applied.
	UnusedWaiver = rule.Declare(rule.Rule{
		ID:       "input/unused-waiver",
		Severity: rule.Info,
		Summary:  "A waiver covers no finding.",
		Explanation: "The problem may be gone, or the rule or the subject misspelt. " +
			"Left in place, the waiver would hide the problem's return. " +
			"Only a run that covers the waiver's place reports this.",
	})
)

// SaysUnreadable reports whether a finding is that of a file or an object that could not be read.
func SaysUnreadable(f *Finding) bool { return f.Rule == Unreadable || f.Rule == invalidObject }
