package report

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	_ "github.com/plumbline-k8s/plumbline/internal/service" // it links every rule
)

func TestEveryGapRuleExists(t *testing.T) {
	for _, id := range gapRules {
		if !rule.Exists(id) {
			t.Errorf("there is no rule %s", id)
		}
	}
}
