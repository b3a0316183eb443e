package report

// The text with each thing said once.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// groupBy groups findings by a key, in the order in which the keys first come.
func groupBy[K comparable](findings []*pb.Finding, key func(*pb.Finding) K) (groups [][]*pb.Finding) {
	positions := map[K]int{}
	for _, f := range findings {
		if _, found := positions[key(f)]; !found {
			positions[key(f)] = len(groups)
			groups = append(groups, nil)
		}
		groups[positions[key(f)]] = append(groups[positions[key(f)]], f)
	}
	return groups
}

// byRule groups findings by their rule, errors first.
func byRule(findings []*pb.Finding) [][]*pb.Finding {
	groups := groupBy(findings, (*pb.Finding).GetRule)
	slices.SortFunc(groups, func(a, b []*pb.Finding) int {
		return cmp.Or(cmp.Compare(b[0].GetSeverity(), a[0].GetSeverity()), cmp.Compare(a[0].GetRule(), b[0].GetRule()))
	})
	return groups
}

func (p *textPrinter) ruleHeading(indent string, group []*pb.Finding) {
	severity := group[0].GetSeverity()
	fmt.Fprintln(p.w, indent+p.styled(severityStyles[severity], severityName(severity)),
		p.styled(bold, fmt.Sprintf("%s (%d)", group[0].GetRule(), total(group))))
}

// placeOf is a finding's position with its subject.
func placeOf(f *pb.Finding) string {
	at := f.GetLocation()
	if at.GetSubject() == at.GetFile() {
		return position(at)
	}
	return position(at) + ", " + at.GetSubject()
}

func (p *textPrinter) findingsByRule() {
	madeBy := p.decisions()
	printed := map[*pb.CheckedSubject]bool{}
	for _, group := range byRule(p.shown()) {
		p.ruleHeading("", group)
		for _, sameRemedy := range groupBy(group, (*pb.Finding).GetRemedy) {
			for _, sameMessage := range groupBy(sameRemedy, (*pb.Finding).GetMessage) {
				p.prose("  ", sameMessage[0].GetMessage())
				for _, f := range sameMessage {
					p.prose("    ", "- "+placeOf(f))
				}
			}
			p.prose("  ", "remedy: "+sameRemedy[0].GetRemedy())
			var unprinted []*pb.Finding
			for _, f := range sameRemedy {
				if !printed[madeBy[f]] {
					printed[madeBy[f]] = true
					unprinted = append(unprinted, f)
				}
			}
			p.decisionsOf(unprinted, madeBy)
		}
		p.line("")
	}
}

// decisionsOf prints each set of commands and blocks once, and says whose it is.
func (p *textPrinter) decisionsOf(findings []*pb.Finding, madeBy map[*pb.Finding]*pb.CheckedSubject) {
	linesOf := func(f *pb.Finding) []string { return usefulPart(madeBy[f].GetDecision()) }
	groups := groupBy(findings, func(f *pb.Finding) string { return strings.Join(linesOf(f), "\n") })
	for _, alike := range groups {
		lines := linesOf(alike[0])
		if len(groups) == 1 || len(lines) == 0 {
			p.decision("  ", lines)
			continue
		}
		for _, f := range alike {
			p.prose("  ", "for "+placeOf(f))
		}
		p.decision("    ", lines)
	}
}
