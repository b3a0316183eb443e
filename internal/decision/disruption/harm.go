package disruption

// What a finding says as data, for a table of a whole change and for the finding's fingerprint.

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// harmTo names what is struck. pool is set for one within the resource.
func (c *change) harmTo(pool string, effect pb.Effect) *rule.Harm {
	name := c.textAt(c.kind.namePaths...)
	harm := &rule.Harm{Effect: effect, IsPool: !c.kind.isCluster || pool != "", Values: []string{c.mask(name), pool}}
	if c.kind.isCluster {
		harm.Cluster = c.nameToShow(name)
		harm.Pool = c.nameToShow(pool)
		return harm
	}
	harm.Pool = c.nameToShow(c.ownName())
	if cluster := c.nameToShow(c.clusterName()); cluster != "" {
		harm.Cluster = path.Base(cluster)
	}
	return harm
}

// harmBy takes causes of one effect.
func (c *change) harmBy(causes []*cause) *rule.Harm {
	first := causes[0]
	pool := first.pool
	if first.effect == replace { // a pool that is written inside its cluster takes the cluster with it
		pool = ""
	}
	harm := c.harmTo(pool, first.effect)
	harm.IsUncertain = first.doubt != ""
	harm.Cause = c.describe(causes)
	isOfDefaultPool := func(found *cause) bool { return strings.HasPrefix(found.field, "node_") }
	if c.kind.name == gkeCluster.name && first.effect == roll && all(causes, isOfDefaultPool) {
		harm.IsPool = true
	}
	for _, found := range causes {
		values := found.values
		if values == [2]*structpb.Value{} {
			values = c.valuesAt(found.field)
		}
		harm.Values = append(harm.Values, c.spellChange(found.field, values), c.facts.OutsideValues[found.field])
	}
	return harm
}

func all(causes []*cause, holds func(*cause) bool) bool {
	return !slices.ContainsFunc(causes, func(found *cause) bool { return !holds(found) })
}

// harmOfRefusal takes obstacles of one pool, or of the resource itself.
func (c *change) harmOfRefusal(obstacles []*obstacle) *rule.Harm {
	harm := c.harmTo(obstacles[0].pool, update)
	harm.IsRefused = true
	harm.IsUncertain = obstacles[0].isUncertain
	for _, o := range obstacles {
		harm.Values = append(harm.Values, c.spellChange(o.field, c.valuesAt(o.field)))
	}
	if field := obstacles[0].field; field != "" {
		harm.Cause = nameOf(field)
	}
	return harm
}

// valuesAt returns those before and after the change.
func (c *change) valuesAt(field string) [2]*structpb.Value {
	if field == "" {
		return [2]*structpb.Value{}
	}
	return [2]*structpb.Value{valueAtField(c.before, field), valueAtField(c.after, field)}
}

func (c *change) spellChange(field string, values [2]*structpb.Value) string {
	return fieldpath.WithoutIndexes(field) + "=" + c.spell(values[0]) + ">" + c.spell(values[1])
}

// spell returns a text that differs between values that do, but for their sensitive parts.
func (c *change) spell(v *structpb.Value) string {
	var parts []string
	object := v.GetStructValue().GetFields()
	for _, key := range slices.Sorted(maps.Keys(object)) {
		parts = append(parts, strconv.Quote(key)+":"+c.spell(object[key]))
	}
	for _, item := range v.GetListValue().GetValues() {
		parts = append(parts, c.spell(item))
	}
	return strconv.Quote(c.mask(scalarText(v))) + "[" + strings.Join(parts, ",") + "]"
}

func (c *change) mask(text string) string { return c.facts.Sensitive.Mask(text) }

// nameToShow returns an empty text for a name that must not be shown.
func (c *change) nameToShow(name string) string {
	if c.isHidden(name) {
		return ""
	}
	return name
}
