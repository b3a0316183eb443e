package release

// Releases that are newer than what Plumbline knows.

import (
	"fmt"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

var unverified = rule.Declare(rule.Rule{
	ID:       "release/unverified",
	Severity: rule.Info,
	Summary:  "The named release is newer than any that Plumbline was verified against.",
	Explanation: "Plumbline takes a newer release to behave like the newest one it knows. A defect that it reports " +
		"may have been fixed since, and a new one would go unnoticed. `plumbline version` lists the newest " +
		"verified releases.",
})

// SaysUnverified reports whether a finding is the note on a release that was not verified.
func SaysUnverified(f *rule.Finding) bool { return f.Rule == unverified }

// Unverified returns a note if v is newer than the newest verified release, and else nil.
func (t *Tool) Unverified(field string, v Version) *rule.Finding {
	if v.compare(t.Newest) <= 0 {
		return nil
	}
	return unverified.Finding(field,
		fmt.Sprintf("%s %s is newer than %s, the newest release that these rules were verified against, "+
			"so it may behave differently.", t.Name, v, t.Newest),
		rule.Say("Read its release notes, or upgrade Plumbline."))
}

// NoteUnverified adds the note of Unverified, if there is one.
func (t *Tool) NoteUnverified(findings *rule.Findings, field string, v Version) {
	if note := t.Unverified(field, v); note != nil {
		*findings = append(*findings, note)
	}
}
