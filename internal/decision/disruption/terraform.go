package disruption

// What holds for every Terraform resource: a plan outranks the tables, and the lifecycle can stop an apply.

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const taintedClause = "it is marked as tainted"

// replacementReasons are by a plan's action_reason.
var replacementReasons = map[string]string{
	"replace_because_tainted": taintedClause,
	"replace_by_request":      "-replace asks for it",
	"replace_by_triggers":     "its replace_triggered_by fires",
}

func compareResource(c *change) {
	version := c.kind.tool.OrNewest(c.release)
	plan := c.facts.Plan
	if plan != nil && !plan.Replaces {
		version = c.kind.tool.Newest // its rows say what an update rolls, where an older release would replace
	}
	compared := c.compareByTable(version)
	c.causes = compared.causes
	if c.facts.LeavesAutoMode {
		c.causes = c.causesWhere(func(found *cause) bool {
			return !strings.HasPrefix(found.field, "compute_config") || found.doubt == madeAnew
		})
	}
	if compared.isUpdated {
		c.effect = update
	}
	if plan != nil {
		c.causes = plannedCauses(plan, c.kind.table(), c.causes)
	}
	if c.facts.IsTainted {
		c.causes = append(c.causes, &cause{effect: replace, happens: taintedClause})
	}
	if c.facts.MayBeReplaced != "" {
		c.causes = append(c.causes, &cause{effect: replace, happens: c.facts.MayBeReplaced, doubt: seeClause})
	}
	if c.facts.MayBeDeleted != "" {
		c.causes = append(c.causes, &cause{effect: deletion, happens: c.facts.MayBeDeleted, doubt: seeClause})
	}
}

// plannedCauses puts the plan's causes of a replacement in the place of the tables'.
func plannedCauses(plan *Plan, known *table, fromTables []*cause) []*cause {
	causes := slices.DeleteFunc(slices.Clone(fromTables), func(found *cause) bool {
		// All that the provider computes is unknown in a replacement.
		return found.effect == replace || plan.Replaces && found.doubt != ""
	})
	if !plan.Replaces {
		return causes
	}
	certain := map[string]*cause{}
	for _, found := range fromTables {
		if found.doubt == "" {
			certain[found.field] = found
		}
	}
	isListed := map[string]bool{}
	for _, path := range plan.ReplacePaths {
		field := known.argumentOf(path)
		if isListed[field] {
			continue
		}
		isListed[field] = true
		forced := cause{field: field}
		if certain[field] != nil {
			forced = *certain[field]
		}
		forced.effect = replace
		causes = append(causes, &forced)
	}
	reason, isGiven := replacementReasons[plan.Reason]
	switch {
	case isGiven:
		causes = append(causes, &cause{effect: replace, happens: reason})
	case len(plan.ReplacePaths) == 0:
		causes = append(causes, &cause{effect: replace, happens: "the plan says so, without naming an attribute"})
	}
	return causes
}

// releaseThatUpdates returns the lowest later release that makes the change in place; not named if there is none.
func (c *change) releaseThatUpdates() release.Version {
	isOutsideValues := func(found *cause) bool { return found.field == "" }
	if !c.release.Named() || slices.ContainsFunc(c.causes, isOutsideValues) || c.facts.isFromText() {
		return release.Version{}
	}
	isForced := map[string]bool{}
	if c.facts.Plan != nil {
		for _, field := range c.facts.Plan.ReplacePaths {
			isForced[field] = true
		}
	}
	replacesIn := func(version release.Version) bool {
		return slices.ContainsFunc(c.compareByTable(version).causes, func(found *cause) bool {
			return found.effect == replace && (found.doubt == "" || isForced[found.field])
		})
	}
	if !replacesIn(c.release) { // the tables don't know what the plan knows
		return release.Version{}
	}
	for _, version := range release.Later(c.kind.table().turningPoints, c.release) {
		if !replacesIn(version) {
			return version
		}
	}
	return release.Version{}
}

func (f Facts) isFromText() bool { return f.Plan != nil && f.Plan.IsText }

// destroys reports whether the object that runs now is certain to be destroyed.
func (c *change) destroys() bool {
	return c.effect >= replace && (c.facts.Plan == nil || !c.facts.Plan.Forgets)
}

// findLifecycleObstacles takes the argument that holds the name, and those that say where the name must be unique.
func (c *change) findLifecycleObstacles(name string, scope ...string) {
	if c.destroys() && c.facts.PreventsDestroy {
		c.refuse("", "Terraform will refuse to plan this, because "+c.title()+" has prevent_destroy.",
			rule.Say("Undo the change that destroys it. Lift the guard only if it is meant to go."))
	}
	moves := slices.ContainsFunc(scope, func(argument string) bool {
		return c.unknown.member(argument) != nil || c.isChanged(argument) && c.former(argument) != ""
	})
	keepsName := c.written(name) != "" && !c.isChanged(name) && !c.facts.GetsNewName
	if c.effect != replace || !c.createsFirst || !keepsName || moves {
		return
	}
	c.refuse(name, "The apply will fail: Terraform makes the new "+c.kind.noun+" before it destroys "+c.title()+
		", and that name is taken.",
		rule.Say("Undo the change that replaces it."),
		rule.Or(rule.Say("Give the new one another name.")))
}

// refuseIfProtected takes whether the cloud or the provider guards the cluster against deletion now.
func (c *change) refuseIfProtected(isProtected bool) {
	const argument = "deletion_protection"
	if isProtected && c.destroys() {
		c.refuse(argument, "The apply will fail when it comes to destroy "+c.title()+", because "+argument+
			" is on. Turning that off in the same change does not help. Its pools may be gone by then.",
			rule.Say("Undo the change that destroys it."),
			rule.Say("If it is meant to go, first apply "+argument+" = false in a change of its own."))
	}
}
