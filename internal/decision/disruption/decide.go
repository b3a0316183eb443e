// Package disruption says what a change does to a cluster or a pool that is running: whether it is destroyed, its
// nodes are rolled, or the apply fails half-way.
package disruption

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// The effects, from the mildest to the gravest.
const (
	none     = pb.Effect_EFFECT_NONE
	create   = pb.Effect_EFFECT_CREATE
	update   = pb.Effect_EFFECT_UPDATE
	roll     = pb.Effect_EFFECT_ROLL
	replace  = pb.Effect_EFFECT_REPLACE
	deletion = pb.Effect_EFFECT_DELETE
)

// cause is one changed value that rolls, replaces or deletes something.
type cause struct {
	// field is empty if the cause lies outside the resource's values.
	field  string
	effect pb.Effect
	// pool is set where the resource holds several.
	pool string
	// happens continues a sentence that begins with the field, or is a whole clause if there is none.
	// If it is empty, the value changes.
	happens string
	// before and after are set only if a message may quote them.
	before, after *structpb.Value
	// values are those before and after, even if they must not be quoted.
	values [2]*structpb.Value
	// doubt says why the effect is not certain; empty if it is.
	doubt doubt

	isOnlyForCreation bool
	// isUnconfirmed is true if no source confirms the effect.
	isUnconfirmed bool

	// mayBeFilledIn is true of a value that is first written, and may be the one that Gardener had chosen.
	mayBeFilledIn bool
	// keepsMachines is true if the nodes are drained and updated in place.
	keepsMachines bool
	// groups are those that a change of a kOps Cluster strikes.
	groups struckGroups
}

// doubt continues a sentence that begins with a field.
type doubt string

const (
	notKnownYet  doubt = "is not known until apply"
	firstWritten doubt = "is written for the first time, and nothing shows what it is now"
	madeAnew     doubt = "is computed differently, and may change"
	// seeClause is for a cause outside the resource's values, whose own clause says it.
	seeClause doubt = "may have the effect"
)

// obstacle is a reason why the apply fails, or may.
type obstacle struct {
	field, pool string
	// message is whole sentences.
	message     string
	remedy      rule.Remedy
	isUncertain bool
}

// Decide says what the change does. The response lacks its findings, which are returned beside it.
func Decide(req *pb.PlanDisruptionRequest, facts Facts) (*pb.PlanDisruptionResponse, rule.Findings, error) {
	c, err := readRequest(req, facts)
	if err != nil {
		return nil, nil, err
	}
	switch {
	case req.GetBefore() == nil:
		c.effect = create
	case req.GetAfter() == nil && c.kind.manifest != nil && c.kind.manifest.outlivesManifest:
		c.effect = none
	case req.GetAfter() == nil:
		c.effect = deletion
	default:
		c.kind.compare(c)
	}
	c.sortCauses()
	for _, found := range c.causes {
		if found.doubt == "" {
			c.effect = max(c.effect, found.effect)
		}
	}
	c.kind.findObstacles(c)
	findings := c.findings()
	resp := &pb.PlanDisruptionResponse{Effect: c.effect, Causes: c.listCauses(), Verdict: findings.Verdict()}
	resp.Refused = slices.ContainsFunc(c.obstacles, func(o *obstacle) bool { return !o.isUncertain })
	return resp, findings, nil
}

// sortCauses puts the gravest first, and of those the certain ones.
func (c *change) sortCauses() {
	slices.SortFunc(c.causes, func(a, b *cause) int {
		return cmp.Or(
			cmp.Compare(b.effect, a.effect),
			cmp.Compare(a.doubt, b.doubt),
			cmp.Compare(a.field, b.field),
			cmp.Compare(a.pool, b.pool),
		)
	})
}

// refuse notes that the apply fails because of a field, which may be empty.
func (c *change) refuse(field, message string, remedy ...rule.Step) *obstacle {
	found := &obstacle{field: field, message: message, remedy: remedy}
	c.obstacles = append(c.obstacles, found)
	return found
}

func (c *change) listCauses() []*pb.DisruptionCause {
	var listed []*pb.DisruptionCause
	certain := map[[2]string]*pb.DisruptionCause{}
	for _, found := range c.causes {
		entry := &pb.DisruptionCause{
			Field:     found.field,
			Effect:    found.effect,
			Pool:      c.listedName(found.pool),
			Uncertain: found.doubt != "",
		}
		listed = append(listed, entry)
		if !entry.GetUncertain() {
			certain[[2]string{found.field, found.pool}] = entry
		}
	}
	for _, o := range c.obstacles {
		if entry := certain[[2]string{o.field, o.pool}]; entry != nil && !o.isUncertain {
			entry.Refused = true
			continue
		}
		listed = append(listed, &pb.DisruptionCause{
			Field:     o.field,
			Effect:    update,
			Pool:      c.listedName(o.pool),
			Refused:   true,
			Uncertain: o.isUncertain,
		})
	}
	return listed
}

// listedName is a pool's name as a response gives it.
func (c *change) listedName(pool string) string {
	if c.isHidden(pool) && !c.facts.Sensitive[pool] {
		return unknownName
	}
	return c.mask(pool)
}
