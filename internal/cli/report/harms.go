package report

// What a change does to clusters and pools, in words.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// harmKind is a participle that befalls a noun.
type harmKind struct{ noun, participle string }

var (
	// harmKinds are in the order of their gravity.
	harmKinds = []harmKind{
		{"cluster", "deleted"},
		{"cluster", "replaced"},
		{"pool", "deleted"},
		{"pool", "replaced"},
		{"cluster", "rolled"},
		{"pool", "rolled"},
		{"change", "refused"},
	}
	participles = map[pb.Effect]string{
		pb.Effect_EFFECT_DELETE:  "deleted",
		pb.Effect_EFFECT_REPLACE: "replaced",
		pb.Effect_EFFECT_ROLL:    "rolled",
	}
)

func kindOf(h *pb.Harm) harmKind {
	switch {
	case h.GetRefused():
		return harmKind{"change", "refused"}
	case h.GetIsPool():
		return harmKind{"pool", participles[h.GetEffect()]}
	default:
		return harmKind{"cluster", participles[h.GetEffect()]}
	}
}

// fate says what happens, as in "replaced" or "may be rolled".
func fate(h *pb.Harm) string {
	if h.GetUncertain() {
		return "may be " + kindOf(h).participle
	}
	return kindOf(h).participle
}

// gravity orders harms from the gravest. Of two of one kind, the certain one comes first.
func gravity(h *pb.Harm) int {
	rank := 2 * slices.Index(harmKinds, kindOf(h))
	if h.GetUncertain() {
		rank++
	}
	return rank
}

// knownHarms returns the harms, the gravest first, without any that a later server may send and this build can't word.
func (r *Report) knownHarms() []*pb.Harm {
	harms := slices.DeleteFunc(slices.Clone(r.GetHarms()), func(h *pb.Harm) bool {
		return gravity(h) < 0 || r.findingOf(h) == nil
	})
	slices.SortStableFunc(harms, func(a, b *pb.Harm) int { return cmp.Compare(gravity(a), gravity(b)) })
	return harms
}

// findingOf returns the finding that tells of a harm; nil if the reply lacks it.
func (r *Report) findingOf(h *pb.Harm) *pb.Finding {
	index := int(h.GetFindingIndex())
	if index < 0 || index >= len(r.GetFindings()) {
		return nil
	}
	return r.GetFindings()[index]
}

// target is one cluster or pool in one folder and environment, or the change to it that is refused.
type target struct {
	folder, environment, noun, cluster, pool string
	// subject tells apart those whose names are not known.
	subject string
}

func (r *Report) targetOf(h *pb.Harm) target {
	t := target{
		folder:      h.GetFolder(),
		environment: h.GetEnvironment(),
		noun:        kindOf(h).noun,
		cluster:     h.GetCluster(),
		pool:        h.GetPool(),
	}
	if t.cluster == "" || h.GetIsPool() && t.pool == "" {
		t.subject = r.findingOf(h).GetLocation().GetSubject()
	}
	return t
}

// harms is a clause such as "1 cluster replaced, 3 pools rolled"; empty if nothing happens. Each target counts once,
// for its gravest harm. A waiver does not stop a thing from happening, so waived findings count.
func (r *Report) harms() string {
	counted := map[target]bool{}
	byGravity := map[int][]*pb.Harm{}
	for _, h := range r.knownHarms() {
		if t := r.targetOf(h); !counted[t] {
			counted[t] = true
			byGravity[gravity(h)] = append(byGravity[gravity(h)], h)
		}
	}
	var parts []string
	for _, rank := range slices.Sorted(maps.Keys(byGravity)) {
		alike := byGravity[rank]
		parts = append(parts, phrase.Count(len(alike), kindOf(alike[0]).noun)+" "+fate(alike[0]))
	}
	return strings.Join(parts, ", ")
}
