package roots

// What was judged in each root, what was missed, and what that means for the run.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// part identifies what is judged on its own, in any environment of a root.
type part struct{ subject, name string }

// miss is a gap, and the part that it lies in.
type miss struct {
	terraform.Gap
	part part
}

// coverage is how much of a root was judged.
type coverage struct {
	root   *terraform.Root
	misses []miss
	// isJudged holds the parts that were judged in full in some environment.
	isJudged  map[part]bool
	anyJudged bool
	// mayExist holds the instances of which it is not known whether they exist.
	mayExist []*terraform.Change
	// uncompared names the unknown values that were not compared with state.
	uncompared      []string
	firstUncompared input.Place
	// dependsOnRelease holds the calls of public modules whose release matters to an answer.
	dependsOnRelease map[*public.Call]bool
	// hasRequirements holds the providers' releases for which a task carries the modules' constraints.
	hasRequirements map[release.Used]bool
}

func newCoverage(root *terraform.Root) *coverage {
	c := &coverage{
		root:             root,
		isJudged:         map[part]bool{},
		dependsOnRelease: map[*public.Call]bool{},
		hasRequirements:  map[release.Used]bool{},
	}
	for _, gap := range root.Gaps {
		c.misses = append(c.misses, miss{Gap: gap})
	}
	defersToPlan := func(e *terraform.Environment) bool { return e.DefersToPlan }
	isRefused := func(call terraform.PublicCall) bool { return len(call.Refused) > 0 }
	c.anyJudged = slices.ContainsFunc(root.Environments, defersToPlan) || slices.ContainsFunc(root.PublicCalls, isRefused)
	return c
}

func (c *coverage) add(change *terraform.Change, reading Reading) {
	if fault := reading.Fault; fault != nil {
		cause := &eval.Cause{Reason: "in state, " + fault.At.Path() + " " + fault.Reason}
		reading.Gaps = append(reading.Gaps, change.Gap(change.Subject, "", cause))
	}
	read := part{change.Subject.In.Subject, reading.Part}
	isWhole := true
	for _, gap := range reading.Gaps {
		c.misses = append(c.misses, miss{gap, read})
		isWhole = isWhole && gap.IsMinor
	}
	c.isJudged[read] = c.isJudged[read] || isWhole
	c.anyJudged = c.anyJudged || isWhole || reading.Task != nil
	if isWhole && reading.MayExist {
		c.mayExist = append(c.mayExist, change)
	}
	if len(reading.Uncompared) > 0 && c.uncompared == nil {
		c.firstUncompared = change.PlaceAfter(reading.Uncompared[0])
	}
	for _, path := range reading.Uncompared {
		c.uncompared = append(c.uncompared, fieldpath.WithoutIndexes(path))
	}
	if reading.DependsOnModuleRelease {
		c.dependsOnRelease[change.Module] = true
	}
}

func (c *coverage) mode() pb.TerraformMode { return c.root.File.Terraform.GetMode() }

func (c *coverage) isLenient() bool { return c.mode() == pb.TerraformMode_TERRAFORM_MODE_LENIENT }

func (c *coverage) isStrict() bool { return c.mode() == pb.TerraformMode_TERRAFORM_MODE_STRICT }

// isChecked reports whether anything in the root was judged, or else nothing was missed.
func (c *coverage) isChecked() bool {
	missedAny := slices.ContainsFunc(c.misses, func(m miss) bool { return !m.IsMinor })
	return c.root.IsReadable && (c.anyJudged || !missedAny)
}

// isLeftToCallers reports whether a gap lies in a library that nobody calls, whose values only a caller could give.
func (c *coverage) isLeftToCallers(m miss) bool {
	isLibrary := !c.isStrict() && c.root.IsFragment() && !c.root.IsNamed()
	return isLibrary && !m.Cause.IsLimit() && (m.Cause.Need == eval.NeedsValue || c.root.NeedsCaller())
}

const (
	giveAPlan = "give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`."
	runInit   = "Run `terraform init -backend=false` and check the root's folder again"
)

var remedies = map[eval.Need]rule.Step{
	eval.NeedsPlan:          rule.Say("To have it checked, " + giveAPlan),
	eval.NeedsApply:         rule.Say("To have it checked, " + giveAPlan),
	eval.NeedsValue:         rule.Say("Give the value with --var-file or --var, or " + giveAPlan),
	eval.NeedsWorkspace:     rule.Say("Name the workspace with --workspace, or " + giveAPlan),
	eval.NeedsModule:        rule.Say(runInit + ", or " + giveAPlan),
	eval.NeedsBase:          rule.Say("Review this change by hand and waive this finding, or " + giveAPlan),
	eval.NeedsSimplerSource: rule.Say("Simplify it, check fewer roots at a time, or " + giveAPlan),
}

// oneForEachLimit lets the first miss that a limit has caused stand for all. There may be thousands, with one remedy.
func oneForEachLimit(misses []miss) []miss {
	var kept []miss
	first := map[string]int{} // the position in kept, by the limit
	others := map[int]int{}
	for _, m := range misses {
		limit := m.Cause.LimitPassed()
		position, isRepeated := first[limit]
		if limit == "" || !isRepeated {
			first[limit] = len(kept)
			kept = append(kept, m)
			continue
		}
		others[position]++
		if kept[position].IsMinor && !m.IsMinor {
			kept[position] = m
		}
	}
	for position, count := range others {
		kept[position].What += " (and " + phrase.Count(count, "more part") + " of this root)"
	}
	return kept
}

func (c *coverage) report(out *reader.Results) {
	for m := range reader.Each(out, oneForEachLimit(c.misses)) {
		remedy := remedies[m.Cause.Need]
		isJudgedElsewhere := c.isJudged[m.part] && !m.Cause.IsLimit()
		if m.IsMinor || isJudgedElsewhere || c.isLenient() || c.isLeftToCallers(m) {
			out.Report(notChecked.Finding("", m.What+" was passed over: "+m.Cause.Reason+".", remedy), m.Place)
			continue
		}
		message := m.What + " could not be judged, so the run is incomplete: " + m.Cause.Reason + "."
		out.ReportIncomplete(notEvaluated.Finding("", message, remedy), m.Place)
	}
	c.reportCalls(out)
	reportChangedCalls(c.root.ChangedCalls, out)
	c.reportRemovedEnvironments(out)
	c.reportNoState(out)
	c.reportUncompared(out)
}

func (c *coverage) reportRemovedEnvironments(out *reader.Results) {
	for _, f := range c.root.RemovedEnvironments {
		message := "The variable file " + quote.Value(f.Name) + " is deleted. What was applied with it keeps running."
		remedy := rule.Say("If that is meant to go, run `terraform destroy` with the file first.")
		out.Report(environmentRemoved.Finding("", message, remedy), c.root.PlaceOf(f))
	}
}

func (c *coverage) reportUncompared(out *reader.Results) {
	if len(c.uncompared) == 0 {
		return
	}
	names := slices.Compact(slices.Sorted(slices.Values(c.uncompared)))
	message := "In this root, source leaves " + phrase.Count(len(c.uncompared), "value") + " unknown that could replace " +
		"or roll something, so state was not compared there: " + quote.List(names) + "."
	out.Report(notCompared.Finding("", message, rule.Say("To have them compared, "+giveAPlan)), c.firstUncompared)
}

func (c *coverage) reportNoState(out *reader.Results) {
	isReported := false
	for change := range reader.Each(out, c.mayExist) {
		place := change.Subject
		place.Source = new(*place.Source)
		place.Source.Environment = ""
		switch {
		case change.Stored().IsSet(): // it gets a new name, which is reported as a replacement
			continue
		case isReported:
		case change.Environment.ComparesSource():
			message := "The base does not show whether " + quote.Value(place.In.Subject) + " exists, so changes to it " +
				"were not judged: it is imported, or the code of its module was not among the files."
			out.Report(noState.Finding("", message, rule.Say("To have them judged, "+giveAPlan)), place)
		case change.Environment.HasState():
			message := "State does not show whether " + quote.Value(place.In.Subject) + " exists, so changes to it " +
				"were not judged: its address is not in state, it is imported, or its count is unknown."
			out.Report(noState.Finding("", message, rule.Say("To have them judged, "+giveAPlan)), place)
		default:
			out.Report(c.withoutState(), place)
		}
		isReported = true
	}
}

func (c *coverage) withoutState() *rule.Finding {
	message := "This root has no state among the files, so changes to what exists were not judged."
	remedy := rule.Remedy{
		rule.Say("Run `terraform state pull > state.json` in its folder, and check again."),
		rule.Say("State holds secrets: don't commit it."),
	}
	if c.root.HasSeveralStates() {
		message = "This root has several states among the files, and none was used, so changes were not judged."
		remedy = rule.Remedy{rule.Say("Name the one to use beside the folder, as in `plumbline check . state.json`.")}
	}
	if c.isStrict() {
		message += " In strict mode that leaves the run incomplete."
		remedy = append(remedy, rule.Say("If nothing exists yet, give --assume-new."))
	}
	f := noState.Finding("", message, remedy...)
	f.Incomplete = c.isStrict()
	return f
}
