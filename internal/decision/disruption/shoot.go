package disruption

// What a change does to a Gardener Shoot and its pools.

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	shootWorkers    = "spec.provider.workers"
	shootVersion    = "spec.kubernetes.version"
	shootCloud      = "spec.provider.type"
	shootHibernated = "spec.hibernation.enabled"
	shootProxyMode  = "spec.kubernetes.kubeProxy.mode"

	poolVersion  = "kubernetes.version"
	poolStrategy = "updateStrategy"
	poolImage    = "machine.image"

	// firstMinorWithoutDNSInHash is the Kubernetes from which node-local DNS is switched on running nodes.
	firstMinorWithoutDNSInHash = 34
)

var (
	shootTable       = lazyManifestTable("shoot")
	shootWorkerTable = lazyManifestTable("shoot_worker")

	shoot = kind{
		name:      "Shoot",
		noun:      "Shoot",
		isCluster: true,
		rules:     &gardenerRules,
		namePaths: []string{namePath},
		pace: rule.Remedy{
			rule.Say("Apply it when the workloads can move. The pool's maxSurge and maxUnavailable set the pace."),
		},
		manifest:      &manifestKind{platform: "Gardener", shapes: sync.OnceValue(shootShapes), harms: shootHarms},
		compare:       compareShoot,
		findObstacles: findShootObstacles,
	}

	inPlaceStrategies = []string{"AutoInPlaceUpdate", "ManualInPlaceUpdate"}
)

func shootShapes() []shape {
	const eachPool = shootWorkers + eachEntry + "."
	isStrategy := func(v *structpb.Value) bool { return isInPlace(v) || scalarText(v) == "AutoRollingUpdate" }
	shapes := []shape{
		versionAt(shootVersion),
		versionAt(eachPool + poolVersion),
		{path: shootHibernated},
		{path: shootProxyMode},
		{
			path:   eachPool + poolStrategy,
			holds:  isStrategy,
			reason: "must be AutoRollingUpdate, " + strings.Join(inPlaceStrategies, " or "),
		},
	}
	for _, inherited := range slices.Sorted(maps.Values(shootWorkerTable().Inherits)) {
		if inherited != shootVersion {
			shapes = append(shapes, shape{path: inherited, holds: isObject, reason: "must be an object"})
		}
	}
	return slices.Concat(shapes, shapesOf(shootTable(), ""), shapesOf(shootWorkerTable(), eachPool))
}

func isObject(v *structpb.Value) bool { return v.GetStructValue() != nil }

func isInPlace(strategy *structpb.Value) bool {
	return slices.Contains(inPlaceStrategies, scalarText(strategy))
}

// shootPool is one of a Shoot's workers, on one side of the change or on both.
type shootPool struct {
	pair
	name  string
	shoot pair
	// inherits is that of the workers' table.
	inherits map[string]string
}

// poolCondition names something that must hold of a pool for a row to fit.
type poolCondition string

var poolConditions = map[poolCondition]func(*shootPool) bool{
	"inPlace":   (*shootPool).isInPlace,
	"hashesDNS": (*shootPool).hashesDNS,
}

func (c *change) shootPools() []*shootPool {
	manifests := c.manifests()
	inherits := shootWorkerTable().Inherits
	var pools []*shootPool
	for _, entry := range manifests.at(shootWorkers).entries() {
		before, after := entry.at("name").texts()
		pool := &shootPool{pair: entry, name: cmp.Or(before, after), shoot: manifests, inherits: inherits}
		if pool.isKept() {
			pool.keepImage()
		}
		pools = append(pools, pool)
	}
	return pools
}

// keepImage does as Gardener does: a pool keeps an image, or a version of the same image, that is no longer written.
func (p *shootPool) keepImage() {
	for _, key := range []string{"name", "version"} {
		path := poolImage + "." + key
		value := p.at(path)
		if isEmpty(value.after) && !isEmpty(value.before) && !p.at(poolImage+".name").isSwitched() {
			p.after = withValue(p.after, path, value.before)
		}
	}
}

// effective returns the value that holds for the pool: its own, or else the one that it inherits from the Shoot.
func (p *shootPool) effective(path string) pair {
	for ownPath, shootPath := range p.inherits {
		rest, isInherited := fieldpath.CutPrefix(path, ownPath)
		if !isInherited {
			continue
		}
		own := p.at(ownPath)
		value := p.shoot.at(shootPath)
		if own.isWritten() {
			value.field = own.field
		}
		if !isNull(own.before) {
			value.before = own.before
		}
		if !isNull(own.after) {
			value.after = own.after
		}
		if rest == "" {
			return value
		}
		return value.at(rest[1:])
	}
	return p.at(path)
}

func (p *shootPool) version() pair { return p.effective(poolVersion) }

// isInPlace is false for a pool that switches its strategy, which is refused for that.
func (p *shootPool) isInPlace() bool {
	strategy := p.at(poolStrategy)
	return isInPlace(strategy.before) && isInPlace(strategy.after)
}

// hashesDNS reports whether the switch for node-local DNS is in the hash by which the pool rolls.
func (p *shootPool) hashesDNS() bool {
	minor, isKnown := minorOf(scalarText(p.version().after))
	return isKnown && minor < firstMinorWithoutDNSInHash || scalarText(p.shoot.at(shootProxyMode).after) == "IPVS"
}

func compareShoot(c *change) {
	c.renaming = c.findRenaming(namePath, "metadata.namespace")
	if c.renaming != nil {
		c.causes = append(c.causes, c.renaming)
		return
	}
	manifests := c.manifests()
	comparer := newManifestComparer(c, shootCloud)
	comparer.compare(shootTable())
	isUpdated := hasChanges(pair{
		before: withValue(manifests.before, shootWorkers, nil),
		after:  withValue(manifests.after, shootWorkers, nil),
	})
	for _, pool := range c.shootPools() {
		isUpdated = isUpdated || canonical(pool.before) != canonical(pool.after)
		switch {
		case pool.isKept():
			comparer.pool = pool
			comparer.compare(shootWorkerTable())
		case pool.isRemoved():
			c.causes = append(c.causes, &cause{field: pool.field, effect: deletion, pool: pool.name})
		}
	}
	if isUpdated {
		c.effect = update
	}
	if isTrue(manifests.at(shootHibernated).after) { // it has no nodes to roll
		c.causes = slices.DeleteFunc(c.causes, func(found *cause) bool { return found.effect == roll })
	}
}
