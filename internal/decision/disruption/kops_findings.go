package disruption

// The findings on a kOps manifest, and the groups that a change of the Cluster strikes.

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// groups says which groups a row of the Cluster's table rolls.
type groups string

const (
	everyGroup   groups = ""
	workers      groups = "workers"
	controlPlane groups = "controlPlane"
	// namedRoles are those that the changed entries of a list name. An entry that names none is for all.
	namedRoles groups = "namedRoles"
)

var knownGroups = []groups{everyGroup, workers, controlPlane, namedRoles}

// struckGroups are the groups that one change of the Cluster rolls. Its zero stands for all.
type struckGroups struct {
	hasWorkers, hasControlPlane bool
	roles                       []string
}

func (g groups) struckBy(p pair) struckGroups {
	if g == namedRoles {
		return struckGroups{roles: rolesOfChangedEntries(p)}
	}
	return struckGroups{hasWorkers: g == workers, hasControlPlane: g == controlPlane}
}

// rolesOfChangedEntries returns nil if one of them names no role, or if only their order changes.
func rolesOfChangedEntries(list pair) []string {
	var roles []string
	changed := slices.Concat(entriesLacking(list.before, list.after), entriesLacking(list.after, list.before))
	for _, entry := range changed {
		named := memberOf(entry, "roles").GetListValue().GetValues()
		if len(named) == 0 {
			return nil
		}
		for _, role := range named {
			roles = append(roles, scalarText(role))
		}
	}
	return roles
}

// entriesLacking returns those of a list that another does not have.
func entriesLacking(list, other *structpb.Value) []*structpb.Value {
	kept := setOf(other)
	return slices.DeleteFunc(slices.Clone(list.GetListValue().GetValues()), func(entry *structpb.Value) bool {
		_, isKept := slices.BinarySearch(kept, canonical(entry))
		return isKept
	})
}

// describeGroups names the groups that any of the causes strikes.
func describeGroups(causes []*cause) string {
	var all struckGroups
	for _, found := range causes {
		struck := found.groups
		all.hasWorkers = all.hasWorkers || struck.hasWorkers
		all.hasControlPlane = all.hasControlPlane || struck.hasControlPlane
		all.roles = append(all.roles, struck.roles...)
		isEvery := !struck.hasWorkers && !struck.hasControlPlane && len(struck.roles) == 0
		if isEvery || all.hasWorkers && all.hasControlPlane {
			return "every group"
		}
	}
	var parts []string
	if all.hasControlPlane {
		parts = append(parts, "the control plane")
	}
	if all.hasWorkers {
		parts = append(parts, "every group outside the control plane")
	}
	if len(all.roles) > 0 {
		slices.Sort(all.roles)
		parts = append(parts, "every group with a role among ["+quote.List(slices.Compact(all.roles))+"]")
	}
	return joinWithAnd(parts)
}

func kopsHarms(c *change) rule.Findings {
	if c.isManifestRemoved() {
		return rule.Findings{c.kopsManifestRemoved()}
	}
	var findings rule.Findings
	for _, causes := range c.rollsByPool() {
		nodes := "The nodes of " + c.title()
		if c.kind.isCluster {
			nodes = "In " + c.title() + ", the nodes of " + describeGroups(causes)
		}
		message := nodes + " will be re-created by the next rolling update, because " + c.describe(causes) + "."
		findings = append(findings, c.rolled(causes, message+caveatOf(causes), c.kind.pace))
	}
	return findings
}

func (c *change) kopsManifestRemoved() *rule.Finding {
	command := "kops delete instancegroup"
	if c.kind.isCluster {
		command = "kops delete cluster"
	}
	return manifestRemoved.Finding("before",
		"Although "+c.describeRemoval()+", kOps deletes nothing by itself: its nodes keep running.",
		rule.Say("If it is meant to go, run `"+command+"`. If not, put the manifest back."))
}
