package manifests

import "github.com/plumbline-k8s/plumbline/internal/rule"

var (
	notCompared = rule.Declare(rule.Rule{
		ID:       "input/not-compared",
		Severity: rule.Info,
		Summary:  "A manifest has changed in a way that its files do not show in full.",
		Explanation: "A template, a placeholder or a patch says only part of what is applied, and Plumbline renders " +
			"none of them. The values that both sides write out are still compared. No deletion is claimed.",
	})
	unpaired = rule.Declare(rule.Rule{
		ID:       "input/unpaired-manifest",
		Severity: rule.Warning,
		Summary:  "Several manifests of one name have moved, and can't be told apart.",
		Explanation: "Folders such as staging and prod often hold the same name. A manifest that has left its folder " +
			"is known again by the folder's name, its content or its file's name. If none of them settles it, " +
			"a guess could hide a deletion, so the verdict is INCOMPLETE.",
	})
)
