package check

// The severities that a caller gives to rules in place of their own.

import (
	"maps"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func validateSeverities(severities map[string]pb.Severity) error {
	for _, id := range slices.Sorted(maps.Keys(severities)) {
		field := fieldpath.Key("severities", quote.Cut(id))
		if !rule.Exists(id) {
			return rule.Refuse(field, "is no rule; ListRules names them all")
		}
		if !slices.Contains([]pb.Severity{rule.Info, rule.Warning, rule.Error}, severities[id]) {
			return rule.Refuse(field, "must be SEVERITY_INFO, SEVERITY_WARNING or SEVERITY_ERROR")
		}
	}
	return nil
}

// applySeverities leaves alone a finding which says that something went unseen, so that no setting makes that a pass.
func applySeverities(severities map[string]pb.Severity, findings reader.Findings) {
	for _, f := range findings {
		if !f.Incomplete {
			f.GivenSeverity = severities[f.Rule.ID]
		}
	}
}
