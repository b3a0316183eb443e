package release

// The steps of a remedy that upgrade a tool.

import "github.com/plumbline-k8s/plumbline/internal/rule"

// UpgradeTo is the step to a release or any later one. field is where a request names the tool's release.
func (t *Tool) UpgradeTo(field string, v Version) rule.Step {
	return t.upgrade(field, v, v.String()+" or later")
}

// UpgradePast is the step from a release with the behaviour to the nearest ones without it.
func (b *Behaviour) UpgradePast(field string, inUse Version) rule.Step {
	return b.tool.upgrade(field, b.NextEnd(inUse), b.FixedAfter(inUse))
}

// UpgradeFor is the step from a release without the behaviour to the nearest ones with it.
func (b *Behaviour) UpgradeFor(field string, inUse Version) rule.Step {
	return b.tool.upgrade(field, b.NextStart(inUse), b.AddedAfter(inUse))
}

func (t *Tool) upgrade(field string, lowest Version, releases string) rule.Step {
	return rule.Say("Upgrade to "+t.abbreviation+" "+releases+".").Sets(field, lowest.String())
}
