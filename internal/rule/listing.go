package rule

// How many findings a reply lists.

import (
	"iter"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// MostOfOneRule is how many findings of one rule about one object are listed.
const MostOfOneRule = 100

// Listed yields the first MostOfOneRule findings of each group. With the last of those it yields how many more the
// group has, and with the others 0.
func Listed[F any, G comparable](findings []F, groupOf func(F) G) iter.Seq2[F, int] {
	return func(yield func(F, int) bool) {
		if len(findings) <= MostOfOneRule {
			for _, f := range findings {
				if !yield(f, 0) {
					return
				}
			}
			return
		}
		sizes := map[G]int{}
		for _, f := range findings {
			sizes[groupOf(f)]++
		}
		seen := map[G]int{}
		for _, f := range findings {
			group := groupOf(f)
			seen[group]++
			if seen[group] > MostOfOneRule {
				continue
			}
			unlisted := 0
			if seen[group] == MostOfOneRule {
				unlisted = sizes[group] - MostOfOneRule
			}
			if !yield(f, unlisted) {
				return
			}
		}
	}
}

// Listed is the function Listed for the findings of one decision, which are all about one object.
func (f Findings) Listed() iter.Seq2[*Finding, int] {
	return Listed(f, func(finding *Finding) *Rule { return finding.Rule })
}

// Protos returns the findings as a decision's response lists them.
func (f Findings) Protos() []*pb.Finding {
	listed := slices.Grow([]*pb.Finding(nil), min(len(f), MostOfOneRule))
	for finding, unlisted := range f.Listed() {
		reply := finding.Proto()
		CountUnlisted(reply, unlisted)
		listed = append(listed, reply)
	}
	return listed
}

// CountUnlisted makes a finding say how many are left out after it, if any are.
func CountUnlisted(reply *pb.Finding, count int) {
	if count == 0 {
		return
	}
	reply.Unlisted = new(int32(count))
	reply.Message += " Not listed: " + phrase.Count(count, "more finding") + " of this rule about the same object."
}
