package upgrade

// From the findings at each release to spans, and what the target does to each finding.

import (
	"cmp"
	"maps"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// identity is what a finding keeps from one release to the next.
type identity struct {
	rule, file, subject, field string
	// origin and ordinal tell apart findings that share all that, as those of two roots in one module do.
	origin  string
	ordinal int
}

type identified struct {
	*reader.Finding
	identity
}

func identify(findings reader.Findings) []identified {
	var all []identified
	seen := map[identity]int{}
	for _, f := range findings.Listed() {
		at := f.Location
		id := identity{rule: f.Rule.ID, file: at.GetFile(), subject: at.GetSubject(), field: f.Field, origin: originOf(f)}
		seen[id]++
		id.ordinal = seen[id]
		all = append(all, identified{f, id})
	}
	return all
}

// spans takes the releases in order.
type spans struct {
	all []*pb.ReleaseSpan
	// met holds every warning and error so far, in order and by identity.
	met        []met
	byIdentity map[identity]*pb.UpgradeFinding
	inLast     map[identity]bool
}

// met is a finding, with what the reply says about it.
type met struct {
	finding *reader.Finding
	entry   *pb.UpgradeFinding
}

func newSpans() *spans { return &spans{byIdentity: map[identity]*pb.UpgradeFinding{}} }

// add starts a span, unless the release has the same warnings and errors as the last.
func (s *spans) add(version release.Version, findings []identified) {
	isNote := func(f identified) bool { return f.Severity() < pb.Severity_SEVERITY_WARNING }
	findings = slices.DeleteFunc(slices.Clone(findings), isNote)
	held := make(map[identity]bool, len(findings))
	for _, f := range findings {
		held[f.identity] = true
	}
	if len(s.all) > 0 && maps.Equal(held, s.inLast) {
		return
	}
	span := &pb.ReleaseSpan{First: version.String()}
	s.all = append(s.all, span)
	s.inLast = held
	for _, f := range findings {
		entry := s.byIdentity[f.identity]
		if entry == nil {
			entry = &pb.UpgradeFinding{Finding: f.Proto()}
			s.met = append(s.met, met{f.Finding, entry})
			s.byIdentity[f.identity] = entry
		}
		entry.Spans = append(entry.Spans, span.GetFirst())
		switch {
		case f.IsWaived():
		case f.Severity() == pb.Severity_SEVERITY_ERROR:
			span.Errors += 1 + int32(f.Unlisted)
		default:
			span.Warnings += 1 + int32(f.Unlisted)
		}
	}
}

// recommended is the first span with the fewest errors, and then warnings; empty if that is the current one.
func (s *spans) recommended() string {
	best := slices.MinFunc(s.all, func(a, b *pb.ReleaseSpan) int {
		return cmp.Or(cmp.Compare(a.GetErrors(), b.GetErrors()), cmp.Compare(a.GetWarnings(), b.GetWarnings()))
	})
	if best == s.all[0] {
		return ""
	}
	return best.GetFirst()
}

// betterThanLast returns the last earlier span that has fewer errors than the last one; empty if there is none.
// It is empty too if the last span introduces an error, which says as much.
func (s *spans) betterThanLast() string {
	last := s.all[len(s.all)-1]
	for _, f := range s.met {
		isError := f.finding.Severity() == rule.Error && !f.finding.IsWaived()
		held := f.entry.GetSpans()
		if isError && slices.Contains(held, last.GetFirst()) && held[0] != s.all[0].GetFirst() {
			return ""
		}
	}
	for _, span := range slices.Backward(s.all) {
		if span.GetErrors() < last.GetErrors() {
			return span.GetFirst()
		}
	}
	return ""
}

func (s *spans) findings() []*pb.UpgradeFinding {
	first := s.all[0].GetFirst()
	last := s.all[len(s.all)-1].GetFirst()
	slices.SortStableFunc(s.met, func(a, b met) int { return check.CompareFindings(a.finding, b.finding) })
	var entries []*pb.UpgradeFinding
	for _, m := range s.met {
		f := m.entry
		entries = append(entries, f)
		now := slices.Contains(f.GetSpans(), first)
		atTarget := slices.Contains(f.GetSpans(), last)
		switch {
		case now && atTarget:
			f.Effect = pb.UpgradeEffect_UPGRADE_EFFECT_REMAINS
		case now:
			f.Effect = pb.UpgradeEffect_UPGRADE_EFFECT_FIXED
		case atTarget:
			f.Effect = pb.UpgradeEffect_UPGRADE_EFFECT_INTRODUCED
		default:
			f.Effect = pb.UpgradeEffect_UPGRADE_EFFECT_ON_THE_WAY
		}
	}
	return entries
}
