package disruption

// The finding on what may happen, where the files can't show whether it does.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// gravestDoubt returns nil unless what may happen is graver than what is certain.
func (c *change) gravestDoubt() *rule.Finding {
	doubts := c.causesWhere(func(found *cause) bool {
		return found.doubt != "" && found.effect > c.effect && !c.isLeftToKubelet(found)
	})
	if len(doubts) == 0 {
		return c.doubtedRefusal()
	}
	gravest := doubts[0].effect
	doubts = slices.DeleteFunc(doubts, func(found *cause) bool { return found.effect < gravest })
	var message string
	switch gravest {
	case deletion:
		message = "Terraform may destroy " + c.title()
	case replace:
		message = "Terraform may destroy and re-create " + c.title()
	default:
		message = "The nodes of " + c.titleOf(doubts[0].pool) + " may be re-created"
	}
	message += ": " + c.describe(doubts) + "."
	return mayDisrupt.Finding(c.fieldOf(doubts), message, c.remedyForDoubts(doubts)).WithHarm(c.harmBy(doubts))
}

func (c *change) remedyForDoubts(doubts []*cause) rule.Step {
	isIgnorable := func(found *cause) bool { return found.isOnlyForCreation }
	switch {
	case all(doubts, isIgnorable) && !c.facts.IsInPublicModule && c.facts.Plan == nil:
		var fields []string
		for _, found := range doubts {
			fields = append(fields, quote.Printable(quote.Cut(found.field)))
		}
		return c.ignoreChanges(fields)
	case c.facts.Plan != nil:
		return rule.Say("Apply what the value depends on first, with -target, and then plan again.")
	case c.isFromState || doubts[0].doubt != firstWritten:
		return checkWithPlan
	default:
		return rule.Say("Check with the state or a plan, which show whether the value differs.")
	}
}

var checkWithPlan = rule.Say("Check with a plan, which shows what Terraform will do.")

func (c *change) doubtedRefusal() *rule.Finding {
	isCertain := func(o *obstacle) bool { return !o.isUncertain }
	if len(c.obstacles) == 0 || slices.ContainsFunc(c.obstacles, isCertain) {
		return nil
	}
	first := c.obstacles[0]
	return mayDisrupt.Finding(c.inRequest(first.field), first.message, first.remedy...).
		WithHarm(c.harmOfRefusal(c.obstacles[:1]))
}

// ModuleChanged reports a call of a module that holds a cluster or a pool, and whose code one side of a change does
// not show. before and after are its source and version; after is empty if the call is removed.
func ModuleChanged(address, before, after string) *rule.Finding {
	harm := &rule.Harm{Effect: replace, IsUncertain: true, Cause: "the module's source or version changes"}
	message := "Terraform may replace or roll the clusters and pools in " + quote.Value(address) + ": "
	if after == "" {
		harm.Effect = deletion
		harm.Cause = "the module's call is removed"
		message = "Terraform may destroy the clusters and pools in " + quote.Value(address) + ": "
	}
	harm.Values = []string{before, after}
	message += harm.Cause + ", and its code is not among the files on both sides."
	return mayDisrupt.Finding("", message, checkWithPlan).WithHarm(harm)
}
