package disruption

// Which findings a change gets. Each harm is said once: the gravest effect, and beside it a refusal.

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (c *change) findings() rule.Findings {
	var findings rule.Findings
	switch {
	case c.kind.manifest != nil:
		findings = c.kind.manifest.harms(c)
	case c.effect == deletion:
		findings = append(findings, c.resourceDeleted())
	case c.effect == replace:
		findings = append(findings, c.resourceReplaced())
	case c.effect == roll:
		findings = c.rolls()
	}
	findings = append(findings, c.refusals()...)
	if doubt := c.gravestDoubt(); doubt != nil {
		findings = append(findings, doubt)
	}
	if c.kind.tool != nil {
		c.kind.tool.NoteUnverified(&findings, releaseField, c.release)
	}
	return findings
}

func (c *change) causesWhere(holds func(*cause) bool) []*cause {
	return slices.DeleteFunc(slices.Clone(c.causes), func(found *cause) bool { return !holds(found) })
}

// fieldOf is where a finding about some causes stands: at the first of them that is a value.
func (c *change) fieldOf(causes []*cause) string {
	for _, found := range causes {
		if found.field != "" {
			return c.inRequest(found.field)
		}
	}
	return c.inRequest("")
}

// inRequest puts the side that has a value before its path. If neither has, it names the resource as a whole.
func (c *change) inRequest(field string) string {
	isValue := field != "" && field[0] != '['
	switch {
	case c.kind.manifest != nil:
		return c.nearestInAfter(field)
	case isValue && hasPath(c.after, field):
		return "after." + field
	case isValue && hasPath(c.before, field):
		return "before." + field
	case c.effect == deletion:
		return "before"
	default:
		return "after"
	}
}

func putBack(field string) rule.Step {
	return rule.Say("Put "+nameOf(field)+" back as it was.").Copies("after."+field, "before."+field)
}

func (c *change) resourceDeleted() *rule.Finding {
	return c.wordDeletion().WithHarm(c.harmTo("", deletion))
}

func (c *change) wordDeletion() *rule.Finding {
	harm := c.kind.rules.poolDeleted
	message := "Terraform will destroy " + c.title() + ". Its pods must find room on other nodes."
	if c.kind.isCluster {
		harm = c.kind.rules.clusterDeleted
		message = "Terraform will destroy " + c.title() + " with all that runs on it."
	}
	if move := c.facts.Move; move != nil {
		message += " The source makes one of the same name at " + quote.Value(move.Namesake) + "."
		remedy := rule.Remedy{rule.Say("Add a moved block with `from = " + quote.Printable(quote.Cut(move.From)) +
			"` and `to = " + quote.Printable(quote.Cut(move.To)) + "`, so that Terraform keeps it.")}
		if move.To == move.Namesake {
			remedy = append(remedy, rule.Say("Do the same for what it refers to, if that has moved too."))
		}
		return harm.Finding("before", message, remedy...)
	}
	handOver := "add a removed block with destroy = false."
	if strings.Contains(c.facts.Address, `["`) { // a removed block takes no key
		handOver = "take it out of state with `terraform state rm`."
	}
	return harm.Finding("before", message,
		rule.Say("If you only renamed its block or its key, add a moved block."),
		rule.Say("To hand it over and leave it running, "+handOver))
}

func (c *change) resourceReplaced() *rule.Finding {
	causes := c.causesWhere(func(found *cause) bool { return found.effect == replace && found.doubt == "" })
	because := ", because " + c.describe(causes) + "."
	harm := c.kind.rules.poolReplaced
	if c.kind.isCluster {
		harm = c.kind.rules.clusterReplaced
	}
	var message string
	switch {
	case !c.destroys():
		message = "Terraform will make a new " + c.kind.noun + ", and leave " + c.title() +
			" running outside Terraform" + because
	case c.kind.isCluster:
		message = "Terraform will destroy and re-create " + c.title() + " with all that runs on it" + because
	case c.createsFirst:
		message = "Terraform will make a new " + c.kind.noun + " and then destroy " + c.title() + because +
			" All its pods will move at once."
	default:
		message = "Terraform will destroy " + c.title() + " and then make a new one" + because +
			" Unless other pools have room, its pods have nowhere to go meanwhile."
	}
	return harm.Finding(c.fieldOf(causes), message, c.remedyForReplacement(causes)...).WithHarm(c.harmBy(causes))
}

func (c *change) remedyForReplacement(causes []*cause) rule.Remedy {
	const mostCausesUndone = 10
	undo := rule.Say("Put back what forces the replacement.")
	var fields []string
	isIgnorable := !c.facts.IsInPublicModule && len(causes) <= mostCausesUndone
	for _, found := range causes {
		if found.happens == taintedClause {
			return rule.Remedy{rule.Say("If it is healthy, run `terraform untaint` on it.")}
		}
		if found.field == "" {
			return rule.Remedy{rule.Say("Plan again without what asks for the replacement.")}
		}
		if len(causes) <= mostCausesUndone {
			undo = undo.Copies("after."+found.field, "before."+found.field)
			fields = append(fields, quote.Printable(quote.Cut(found.field)))
		}
		isIgnorable = isIgnorable && found.isOnlyForCreation
	}
	if len(causes) == 1 && c.facts.Follows[causes[0].field] == "" {
		undo = putBack(causes[0].field)
		if c.facts.IsInPublicModule {
			undo.Text = "Put back the module's input that gives " + nameOf(causes[0].field) + "."
		}
	}
	if isIgnorable {
		return rule.Remedy{c.ignoreChanges(fields)}
	}
	if version := c.releaseThatUpdates(); version.Named() {
		return rule.Remedy{
			rule.Say("Upgrade to "+c.kind.tool.Name+" "+version.String()+", which makes this change in place.").
				Sets(releaseField, version.String()),
			rule.Otherwise(undo.After("Until then,")),
		}
	}
	safeWay := "Then add a second " + c.kind.noun + " with the new setting, drain this one, and remove it."
	if c.kind.isCluster {
		safeWay = "To have the new setting, make a second cluster and move the workloads to it."
	}
	return rule.Remedy{undo, rule.Say(safeWay)}
}

func (c *change) ignoreChanges(fields []string) rule.Step {
	return rule.Say("Add " + joinWithAnd(fields) + " to the resource's ignore_changes: " +
		"that keeps the " + c.kind.noun + " as it is, and still holds for a new one.")
}

// rollsByPool returns the certain causes of a roll, for each pool that has any.
func (c *change) rollsByPool() [][]*cause {
	byPool := map[string][]*cause{}
	var pools []string
	for _, found := range c.causes {
		if found.effect != roll || found.doubt != "" || c.isLeftToKubelet(found) {
			continue
		}
		if byPool[found.pool] == nil {
			pools = append(pools, found.pool)
		}
		byPool[found.pool] = append(byPool[found.pool], found)
	}
	var grouped [][]*cause
	for _, pool := range pools {
		grouped = append(grouped, byPool[pool])
	}
	return grouped
}

// caveatOf is a sentence, after a space, if none of the causes is confirmed. Otherwise it is empty.
func caveatOf(causes []*cause) string {
	if slices.ContainsFunc(causes, func(found *cause) bool { return !found.isUnconfirmed }) {
		return ""
	}
	return " That is likely, but no document confirms it."
}

// rolls gives a finding for each pool.
func (c *change) rolls() rule.Findings {
	var findings rule.Findings
	for _, causes := range c.rollsByPool() {
		message := "The nodes of " + c.titleOf(causes[0].pool) + " will be re-created, a few at a time, because " +
			c.describe(causes) + "." + caveatOf(causes)
		findings = append(findings, c.rolled(causes, message, c.kind.pace))
	}
	return findings
}

func (c *change) rolled(causes []*cause, message string, remedy rule.Remedy) *rule.Finding {
	return c.kind.rules.nodesRolled.Finding(c.fieldOf(causes), message, remedy...).WithHarm(c.harmBy(causes))
}

func (c *change) isLeftToKubelet(found *cause) bool {
	isKubelets := func(step fieldpath.Step) bool { return step.Key == "kubelet_config" }
	return c.facts.LeavesKubelet && slices.ContainsFunc(fieldpath.Split(found.field), isKubelets)
}

// refusals gives a finding for each pool, with all its reasons.
func (c *change) refusals() rule.Findings {
	var findings rule.Findings
	byPool := map[string][]*obstacle{}
	for _, o := range c.obstacles {
		if !o.isUncertain {
			byPool[o.pool] = append(byPool[o.pool], o)
		}
	}
	for _, o := range c.obstacles {
		reasons := byPool[o.pool]
		if len(reasons) == 0 || reasons[0] != o {
			continue
		}
		var messages []string
		var remedy rule.Remedy
		for _, reason := range reasons[:min(len(reasons), mostCausesNamed)] {
			messages = append(messages, reason.message)
			for _, step := range reason.remedy {
				if !slices.ContainsFunc(remedy, func(said rule.Step) bool { return said.Text == step.Text }) {
					remedy = append(remedy, step)
				}
			}
		}
		refusal := c.kind.rules.changeRefused.Finding(c.inRequest(o.field), strings.Join(messages, " "), remedy...)
		findings = append(findings, refusal.WithHarm(c.harmOfRefusal(reasons)))
	}
	return findings
}
