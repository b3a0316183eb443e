package report

// What the text and the Markdown of an upgrade both say.

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// Upgrades is the result of comparing releases.
type Upgrades struct {
	*pb.PlanUpgradeResponse
	// Gaps reports the files, and what could not be read or compared.
	Gaps *Report
}

// UpgradeFormats names the printers of Upgrades.
var UpgradeFormats = []string{"text", "json", "markdown"}

// Print writes the comparison in one of the UpgradeFormats.
func (u *Upgrades) Print(w io.Writer, format string) error {
	if format == "json" {
		return Message(w, u.PlanUpgradeResponse)
	}
	p := &textPrinter{u.Gaps, bufio.NewWriter(w)}
	if format == "markdown" {
		p.upgradesAsMarkdown(u)
	} else {
		p.upgrades(u)
	}
	return p.w.Flush()
}

const (
	fixed      = pb.UpgradeEffect_UPGRADE_EFFECT_FIXED
	introduced = pb.UpgradeEffect_UPGRADE_EFFECT_INTRODUCED
	remains    = pb.UpgradeEffect_UPGRADE_EFFECT_REMAINS
	onTheWay   = pb.UpgradeEffect_UPGRADE_EFFECT_ON_THE_WAY

	plansCaveat = "A plan is the answer of the provider that made it. " +
		"What later releases would plan is predicted from it; " +
		"Terraform source with its state gives the exact answer."
	scopeCaveat = "This covers only what Plumbline knows. It is no substitute for the release notes."
)

// With returns the findings on which the targets have an effect, without the waived ones.
func (u *Upgrades) With(effect pb.UpgradeEffect) (findings []*pb.Finding) {
	for _, upgrade := range u.GetUpgrades() {
		findings = append(findings, withEffect(upgrade, effect)...)
	}
	return findings
}

func withEffect(u *pb.Upgrade, effect pb.UpgradeEffect) []*pb.Finding {
	return findingsWhere(u, func(f *pb.UpgradeFinding) bool { return f.GetEffect() == effect })
}

func findingsWhere(u *pb.Upgrade, holds func(*pb.UpgradeFinding) bool) (findings []*pb.Finding) {
	for _, f := range u.GetFindings() {
		if f.GetFinding().GetWaiverReason() == "" && holds(f) {
			findings = append(findings, f.GetFinding())
		}
	}
	return findings
}

func upgradeHeading(u *pb.Upgrade) string {
	tool := u.GetTool()
	object := "resource"
	switch tool {
	case "kops":
		tool = "kOps"
		object = "cluster"
	case "machine-controller-manager":
		tool = "MCM"
		object = "Gardener object"
	}
	way := u.GetCurrent() + " → " + u.GetTarget()
	if u.GetCurrent() == u.GetTarget() {
		way = u.GetCurrent()
	}
	return tool + " " + way + ", for " + phrase.Count(int(u.GetObjectCount()), object)
}

// step is one row in the table of an upgrade: a run of releases that have the same findings.
type step struct {
	// first is the earliest of those releases.
	first  string
	counts string
	// changes are the rules that come and go since the span before.
	changes []string
	advice  string
}

func stepsOf(u *pb.Upgrade) (steps []step) {
	fewestErrors := u.GetSpans()[0].GetErrors()
	for i, span := range u.GetSpans() {
		s := step{first: span.GetFirst(), counts: describeCounts(int(span.GetErrors()), int(span.GetWarnings()))}
		switch {
		case i == 0:
			s.advice = "now"
		case s.first == u.GetRecommended():
			s.advice = "recommended"
		case span.GetErrors() > fewestErrors:
			s.advice = "avoid"
		}
		if i > 0 {
			before := steps[i-1].first
			s.changes = append(onlyIn(u, before, s.first, "-"), onlyIn(u, s.first, before, "+")...)
		}
		if i > 0 && len(s.changes) == 0 {
			s.changes = []string{"only waived findings differ"}
		}
		steps = append(steps, s)
		fewestErrors = min(fewestErrors, span.GetErrors())
	}
	return steps
}

// onlyIn counts by rule the findings that one span has and the other lacks.
func onlyIn(u *pb.Upgrade, span, other, sign string) (changes []string) {
	findings := findingsWhere(u, func(f *pb.UpgradeFinding) bool {
		return slices.Contains(f.GetSpans(), span) && !slices.Contains(f.GetSpans(), other)
	})
	for _, group := range byRule(findings) {
		_, name, _ := strings.Cut(group[0].GetRule(), "/")
		changes = append(changes, fmt.Sprintf("%s %s (%d)", sign, name, total(group)))
	}
	return changes
}

func describeCounts(errors, warnings int) string {
	switch {
	case errors+warnings == 0:
		return "no findings"
	case warnings == 0:
		return phrase.Count(errors, "error")
	case errors == 0:
		return phrase.Count(warnings, "warning")
	default:
		return phrase.Count(errors, "error") + ", " + phrase.Count(warnings, "warning")
	}
}

func countsOf(findings []*pb.Finding) string {
	if len(findings) == 0 {
		return "nothing"
	}
	return describeCounts(countLoud(findings))
}

// section is findings under a heading. Those that are to come are given with their words, and those that go
// only by place.
type section struct {
	heading   string
	findings  []*pb.Finding
	withWords bool
}

func sectionsOf(u *pb.Upgrade) []section {
	return slices.DeleteFunc([]section{
		{u.GetTarget() + " fixes", withEffect(u, fixed), false},
		{u.GetTarget() + " introduces", withEffect(u, introduced), true},
		{"Only releases on the way have", withEffect(u, onTheWay), true},
	}, func(s section) bool { return len(s.findings) == 0 })
}

// notesOf returns the sentences that close an upgrade.
func notesOf(u *pb.Upgrade) (notes []string) {
	if u.GetCurrent() == u.GetTarget() {
		notes = append(notes, "Nothing was compared: the target is not later than the release in use.")
	}
	if remaining := withEffect(u, remains); len(remaining) > 0 {
		notes = append(notes, "Both now and at the target: "+countsOf(remaining)+", which `plumbline check` lists.")
	}
	if strings.HasPrefix(u.GetTool(), "hashicorp/") && len(withEffect(u, introduced)) > 0 {
		notes = append(notes, "`plumbline check`, given the target as the release in use, "+
			"prints the commands that a remedy refers to.")
	}
	waived := 0
	for _, f := range u.GetFindings() {
		if f.GetFinding().GetWaiverReason() != "" {
			waived += weight(f.GetFinding())
		}
	}
	if waived > 0 {
		notes = append(notes, "Waived, and not counted: "+phrase.Count(waived, "finding")+".")
	}
	return notes
}

func (u *Upgrades) caveats() []string {
	if slices.ContainsFunc(u.GetUpgrades(), (*pb.Upgrade).GetIncludesPlans) {
		return []string{plansCaveat, scopeCaveat}
	}
	return []string{scopeCaveat}
}

// outcome returns the verdict as a word, and what follows it.
func (u *Upgrades) outcome() (word, detail string) {
	word = strings.TrimPrefix(u.GetVerdict().String(), "VERDICT_")
	switch {
	case u.Gaps.Unchecked != "":
		detail = u.Gaps.Unchecked
	case len(u.GetUpgrades()) == 0:
		word = "PASS"
		detail = "nothing to compare"
	default:
		detail = "the upgrade introduces " + countsOf(u.With(introduced)) + " and fixes " + countsOf(u.With(fixed))
	}
	return word, detail + u.Gaps.unjudgedChanges()
}

// ruleLines gives findings of one rule, each wording once, within a width. It lists at most `most` places.
func ruleLines(findings []*pb.Finding, withWords bool, most, width int) (lines []string) {
	listed := findings[:min(len(findings), most)]
	wording := func(f *pb.Finding) [2]string {
		if !withWords {
			return [2]string{}
		}
		return [2]string{f.GetMessage(), f.GetRemedy()}
	}
	for _, alike := range groupBy(listed, wording) {
		for _, f := range alike {
			if f.GetLocation() != nil {
				lines = append(lines, "- "+placeOf(f))
			}
		}
		if withWords {
			message := wrap(alike[0].GetMessage(), width-2)
			remedy := wrap("remedy: "+alike[0].GetRemedy(), width-2)
			for _, line := range slices.Concat(message, remedy) {
				lines = append(lines, "  "+line)
			}
		}
	}
	if rest := total(findings) - total(listed); rest > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", rest))
	}
	return lines
}
