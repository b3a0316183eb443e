package check

// The table of what a change does to clusters and pools.

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// harmsOf takes the findings of a reply, in their order.
func harmsOf(listed reader.Findings) []*pb.Harm {
	var harms []*pb.Harm
	for i, f := range listed {
		if f.Harm == nil {
			continue
		}
		harm := &pb.Harm{
			FindingIndex: int32(i),
			Effect:       f.Harm.Effect,
			Refused:      f.Harm.IsRefused,
			Uncertain:    f.Harm.IsUncertain,
			IsPool:       f.Harm.IsPool,
			Cluster:      quote.Cut(f.Harm.Cluster),
			Pool:         quote.Cut(f.Harm.Pool),
			Cause:        f.Harm.Cause,
			Folder:       f.Owner().Folder(),
		}
		if f.IsInSource() {
			harm.Environment = f.Place.Source.Environment
		}
		harms = append(harms, harm)
	}
	slices.SortStableFunc(harms, func(a, b *pb.Harm) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	return harms
}

// rankOf is lower for a graver harm: a cluster destroyed, a pool destroyed, a refusal, a roll, and then the same again
// for what is uncertain.
func rankOf(harm *pb.Harm) int {
	isOfCluster := !harm.GetIsPool()
	gravestFirst := []bool{
		harm.GetEffect() == pb.Effect_EFFECT_DELETE && isOfCluster,
		harm.GetEffect() == pb.Effect_EFFECT_REPLACE && isOfCluster,
		harm.GetEffect() == pb.Effect_EFFECT_DELETE,
		harm.GetEffect() == pb.Effect_EFFECT_REPLACE,
		harm.GetRefused(),
		isOfCluster,
		true,
	}
	rank := slices.Index(gravestFirst, true)
	if harm.GetUncertain() {
		rank += len(gravestFirst)
	}
	return rank
}
