package disruption

// What Gardener refuses beyond the tables: versions out of order, and a Shoot that gains or loses all its workers.

import (
	"strconv"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// mostMinorsBehind is how far a pool may lag its control plane.
const mostMinorsBehind = 3

func findShootObstacles(c *change) {
	if c.isManifestRemoved() {
		return
	}
	c.refuseVersionStep(c.manifests().at(shootVersion), "", false)
	c.refuseWorkerlessSwitch()
	for _, pool := range c.shootPools() {
		if pool.isRemoved() || !pool.at(poolVersion).isWritten() { // then the Shoot's own refusal says it
			continue
		}
		if pool.isKept() {
			c.refuseVersionStep(pool.version(), pool.name, !pool.isInPlace())
		}
		c.refuseVersionSkew(pool)
	}
}

// refuseVersionStep takes the version of a pool, or that of the Shoot if the pool is empty.
func (c *change) refuseVersionStep(version pair, pool string, maySkip bool) {
	before, after := version.texts()
	rise, isKnown := minorsBetween(before, after)
	moves := c.clauseOf(&cause{field: version.field, before: version.before, after: version.after})
	thing := "pool"
	if pool == "" {
		thing = c.kind.noun
	}
	switch {
	case isOlder(after, before):
		c.refuseManifest(version.field, pool, moves+", but Kubernetes can't go back", restore(version),
			rule.Say("To run an older version, make a second "+thing+" and move the workloads to it."))
	case isKnown && rise > 1 && !maySkip:
		next := minorAfter(before, 1)
		c.refuseManifest(version.field, pool, moves+", but it is upgraded one minor version at a time",
			rule.Say("Apply "+c.facts.Sensitive.Mask(next)+
				" first, wait until the Shoot is reconciled, and then take the next step.").
				Sets("after."+version.field, next))
	}
}

// refuseVersionSkew holds a pool's own version to the Shoot's, if the pool is new or either of them changes.
func (c *change) refuseVersionSkew(pool *shootPool) {
	version := pool.at(poolVersion)
	formerOwn, own := version.texts()
	formerShoots, shoots := pool.shoot.at(shootVersion).texts()
	lag, isKnown := minorsBetween(own, shoots)
	if !isKnown || own == formerOwn && shoots == formerShoots {
		return
	}
	stands := "its version " + c.show(own) + " is "
	switch {
	case isOlder(shoots, own):
		c.refuseManifest(version.field, pool.name, stands+"newer than the Shoot's, "+c.show(shoots),
			rule.Say("Upgrade the Shoot first, and keep the pool at or below its version."))
	case lag > mostMinorsBehind:
		c.refuseManifest(version.field, pool.name,
			stands+"more than "+strconv.Itoa(mostMinorsBehind)+" minor versions behind the Shoot's, "+c.show(shoots),
			rule.Say("First take the pool to "+c.facts.Sensitive.Mask(minorAfter(shoots, -mostMinorsBehind))+" or later."))
	}
}

func (c *change) refuseWorkerlessSwitch() {
	workers := c.manifests().at(shootWorkers)
	if !isList(workers.before) || !isList(workers.after) || isEmpty(workers.before) == isEmpty(workers.after) {
		return
	}
	instead := "To have workers, make a second Shoot."
	if isEmpty(workers.after) {
		instead = "To run no nodes, hibernate the Shoot."
	}
	c.refuseManifest(workers.field, "", "a Shoot is with or without workers for good",
		restore(workers), rule.Say(instead))
}
