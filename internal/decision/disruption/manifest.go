package disruption

// Comparing a manifest before and after a change, by its table.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const namePath = "metadata.name"

// manifestKind is what is particular to a kind that is a manifest, and no Terraform resource.
type manifestKind struct {
	// platform is who refuses a change, in a message.
	platform string
	// shapes are what a request must hold to.
	shapes func() []shape
	// outlivesManifest is true if removing the manifest deletes nothing.
	outlivesManifest bool
	// harms gives the findings but for refusals.
	harms func(*change) rule.Findings
}

// manifestComparer finds the causes and the obstacles that tables give for one change.
type manifestComparer struct {
	change *change
	// cloud is empty if the manifest names none.
	cloud string
	// pool is nil outside a Shoot's workers.
	pool *shootPool
	// sameness holds what was found of values before, since every pool may inherit the same large one.
	sameness map[comparedValues]bool
}

type comparedValues struct {
	row           *manifestRow
	before, after *structpb.Value
}

// newManifestComparer takes the path at which the manifest names its cloud; empty if it does not.
func newManifestComparer(c *change, cloudPath string) *manifestComparer {
	before, after := c.manifests().at(cloudPath).texts()
	cloud := cmp.Or(before, after, c.facts.Cloud)
	return &manifestComparer{change: c, cloud: cloud, sameness: map[comparedValues]bool{}}
}

// hasChanges reports whether anything differs that a user writes.
func hasChanges(manifests pair) bool {
	return slices.ContainsFunc([]string{"metadata", "spec"}, func(part string) bool {
		p := manifests.at(part)
		return canonical(p.before) != canonical(p.after)
	})
}

// compare gives each path the first row that fits and is triggered.
func (m *manifestComparer) compare(t *manifestTable) {
	isSettled := map[string]bool{}
	for _, r := range t.Rows {
		if !m.fits(r) {
			continue
		}
		for _, path := range r.Paths {
			for _, p := range m.valuesAt(r, path) {
				if !isSettled[p.field] && m.isTriggered(r, p) {
					isSettled[p.field] = true
					m.note(t, r, p)
				}
			}
		}
	}
}

func (m *manifestComparer) fits(r *manifestRow) bool {
	fails := func(condition poolCondition) bool { return !poolConditions[condition](m.pool) }
	return (r.rolls() || r.Refused != "") &&
		(len(r.Clouds) == 0 || slices.Contains(r.Clouds, m.cloud)) &&
		!slices.ContainsFunc(r.If, fails)
}

func (m *manifestComparer) valuesAt(r *manifestRow, path string) []pair {
	if m.pool != nil && !isFromTop(path) {
		return []pair{m.pool.effective(path)}
	}
	return valuesWithin(m.change.manifests(), path, r.Unless)
}

// valuesWithin follows a path through the entries that both sides have. It leaves out a value beside which the key
// unless is written.
func valuesWithin(outer pair, path, unless string) []pair {
	step, rest, isNested := strings.Cut(path, ".")
	name, isOfEntries := strings.CutSuffix(step, eachEntry)
	switch {
	case !isNested && unless != "" && !outer.at(unless).isEmpty():
		return nil
	case !isNested:
		return []pair{outer.at(name)}
	case !isOfEntries:
		return valuesWithin(outer.at(name), rest, unless)
	}
	var values []pair
	for _, entry := range outer.at(name).entries() {
		if entry.isKept() {
			values = append(values, valuesWithin(entry, rest, unless)...)
		}
	}
	return values
}

func (m *manifestComparer) isTriggered(r *manifestRow, p pair) bool {
	if p.isEmpty() {
		return false
	}
	key := comparedValues{row: r, before: p.before, after: p.after}
	isSame, isKnown := m.sameness[key]
	if !isKnown {
		isSame = manifestComparisons[r.Compare](r.orDefault(p.before), r.orDefault(p.after))
		m.sameness[key] = isSame
	}
	return !isSame && manifestTriggers[r.When](p.before, p.after)
}

func (r *manifestRow) orDefault(v *structpb.Value) *structpb.Value {
	if isEmpty(v) {
		return r.defaultValue
	}
	return v
}

// isOnOtherCloud reports whether the rolls were read for another cloud. A pool whose cloud is not known is not.
func (m *manifestComparer) isOnOtherCloud(t *manifestTable) bool {
	return t.RollsConfirmedOn != "" && t.RollsConfirmedOn != m.cloud && (m.cloud != "" || m.change.kind.isCluster)
}

// note adds what a row says of a value that triggers it.
func (m *manifestComparer) note(t *manifestTable, r *manifestRow, p pair) {
	found := &cause{
		field:         p.field,
		effect:        roll,
		isUnconfirmed: r.Evidence == "unconfirmed" || m.isOnOtherCloud(t),
		mayBeFilledIn: r.FilledIn && isEmpty(p.before),
		groups:        r.Groups.struckBy(p),
		values:        [2]*structpb.Value{p.before, p.after},
	}
	if r.Shown {
		found.before = r.orDefault(p.before)
		found.after = r.orDefault(p.after)
	}
	switch {
	case r.When == whenRemoved:
		found.happens = "loses an entry"
	case isEmpty(r.orDefault(p.after)):
		found.happens = "is removed"
	}
	if m.pool != nil {
		found.pool = m.pool.name
		found.keepsMachines = m.pool.isInPlace()
	}
	c := m.change
	if r.Refused == "" {
		c.causes = append(c.causes, found)
		return
	}
	c.refuseManifest(p.field, found.pool, c.clauseOf(found)+", but "+r.Refused, restore(p), rule.Say(r.Instead))
}

// refuseManifest takes the reason as a clause.
func (c *change) refuseManifest(field, pool, reason string, remedy ...rule.Step) {
	message := c.kind.manifest.platform + " will refuse this for " + c.titleOf(pool) + ": " + reason + "."
	c.refuse(field, message, remedy...).pool = pool
}

// restore is putBack for a value whose entry may stand at another index than it did.
func restore(p pair) rule.Step {
	step := rule.Say("Put " + nameOf(p.field) + " back as it was.")
	return step.Sets("after."+p.field, p.before.AsInterface())
}

// findRenaming returns nil unless the two manifests are of different objects, which is to say that the first is
// removed. identity leads to what manifests are paired by.
func (c *change) findRenaming(identity ...string) *cause {
	for _, path := range identity {
		if p := c.manifests().at(path); p.isSwitched() {
			return &cause{field: p.field, effect: deletion, before: p.before, after: p.after}
		}
	}
	return nil
}

// isManifestRemoved reports whether the change leaves no manifest of the object.
func (c *change) isManifestRemoved() bool { return c.after == nil || c.renaming != nil }

// describeRemoval says how the manifest goes, as a clause.
func (c *change) describeRemoval() string {
	if c.renaming != nil {
		return c.clauseOf(c.renaming) + " and no manifest of " + c.title() + " is left"
	}
	return "the manifest of " + c.title() + " is removed"
}
