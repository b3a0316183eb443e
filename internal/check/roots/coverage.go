package roots

// What was judged in each root, what was missed, and what that means for the run.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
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
	// mayExist is the first instance of which it is not known whether it exists.
	mayExist *terraform.Change
}

func newCoverage(root *terraform.Root) *coverage {
	c := &coverage{root: root, isJudged: map[part]bool{}}
	for _, gap := range root.Gaps {
		c.misses = append(c.misses, miss{Gap: gap})
	}
	c.anyJudged = slices.ContainsFunc(root.Environments, func(e *terraform.Environment) bool { return e.DefersToPlan })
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
	if isWhole && reading.MayExist && c.mayExist == nil {
		c.mayExist = change
	}
}

func refusedInput(change *terraform.Change) terraform.Gap {
	reason := "the call uses the input names of another major version than " + change.Module.Release.String()
	refused := change.RefusedInputs[0]
	return change.Gap(refused.Place(""), change.After.Get("compute_config").Name(), &eval.Cause{Reason: reason})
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
	eval.NeedsSimplerSource: rule.Say("Simplify it, check fewer roots at a time, or " + giveAPlan),
}

// fileUse is what the roots that use a file make of it. A module's files are used by every root that calls it.
type fileUse struct {
	lastRoot              *terraform.Root
	isChecked, mustBeRead bool
}

// reportRoots reports what was missed in each root, and settles the status of its files.
func (l *loader) reportRoots(roots []*terraform.Root, files []*input.File) {
	uses := map[*input.File]*fileUse{}
	for _, root := range roots {
		for _, f := range root.Files {
			uses[f] = &fileUse{lastRoot: root}
		}
	}
	othersChecked := slices.ContainsFunc(files, func(f *input.File) bool { return f.IsChecked() && uses[f] == nil })
	for root := range reader.Each(l.out, roots) {
		lenient := isLenient(root, othersChecked)
		covered := l.coverage[root]
		covered.report(lenient, l.out)
		for _, f := range root.Files {
			uses[f].isChecked = uses[f].isChecked || covered.isChecked()
			uses[f].mustBeRead = uses[f].mustBeRead || !lenient
		}
	}
	for f := range reader.Each(l.out, files) {
		if uses[f] != nil {
			uses[f].settle(f, l.out)
		}
	}
}

func isLenient(root *terraform.Root, othersChecked bool) bool {
	if mode := root.File.Terraform.GetMode(); mode != pb.TerraformMode_TERRAFORM_MODE_UNSPECIFIED {
		return mode == pb.TerraformMode_TERRAFORM_MODE_LENIENT
	}
	return !root.IsNamed() && (root.IsFragment() || othersChecked)
}

// isChecked reports whether anything in the root was judged, or else nothing was missed.
func (c *coverage) isChecked() bool {
	missedAny := len(c.root.UnreadCalls) > 0 || slices.ContainsFunc(c.misses, func(m miss) bool { return !m.IsMinor })
	return len(c.root.Environments) > 0 && (c.anyJudged || !missedAny)
}

func (use *fileUse) settle(f *input.File, out *reader.Results) {
	kind := terraform.DescribeFile(f)
	switch {
	case f.Fault != nil && (use.mustBeRead || f.Fault.IsOpenFailure && !f.Discovered):
		f.MarkUnreadable(f.Fault)
	case f.Fault != nil:
		f.MarkSkipped(f.Fault.Problem)
		place := use.lastRoot.PlaceOf(f)
		place.Source.Position = f.Fault.At
		message := "This file was not checked: " + f.Fault.Problem + "."
		out.Report(notChecked.Finding("", message, rule.Say(f.Fault.Remedy)), place)
	case use.isChecked:
		f.MarkChecked(kind)
	case len(use.lastRoot.Environments) == 0:
		f.MarkSkipped(kind + " of a root with a file that could not be read")
	default:
		f.MarkSkipped(kind + " of a root in which nothing could be judged")
	}
}

func (c *coverage) report(isLenient bool, out *reader.Results) {
	for m := range reader.Each(out, c.misses) {
		remedy := remedies[m.Cause.Need]
		message := m.What + " could not be judged: " + m.Cause.Reason + "."
		switch {
		case m.IsMinor:
			out.Report(notChecked.Finding("", m.What+" was not checked: "+m.Cause.Reason+".", remedy), m.Place)
		case isLenient, c.isJudged[m.part] && !m.Cause.IsLimit():
			out.Report(notChecked.Finding("", message, remedy), m.Place)
		default:
			out.ReportIncomplete(notEvaluated.Finding("", message, remedy), m.Place)
		}
	}
	c.reportUnreadCalls(out)
	c.reportNoState(out)
}

func (c *coverage) reportUnreadCalls(out *reader.Results) {
	calls := c.root.UnreadCalls
	if len(calls) == 0 || c.root.HasPlan() {
		return
	}
	var names []string
	for _, call := range calls {
		names = append(names, call.Address)
	}
	message := "The code of " + quote.List(names) +
		" is not among the files, so any cluster or pool in it was not checked."
	if slices.ContainsFunc(calls, func(call terraform.UnreadCall) bool { return call.IsPublic }) {
		message += " A public module is judged from its inputs only in the releases that Plumbline knows."
	}
	out.Report(notChecked.Finding("", message, remedies[eval.NeedsModule]), calls[0].Place)
}

func (c *coverage) reportNoState(out *reader.Results) {
	if c.mayExist == nil {
		return
	}
	place := c.mayExist.Subject
	place.Source = new(*place.Source)
	place.Source.Environment = ""
	message := "This root has no state among the files, so changes to what exists were not judged."
	remedy := "Run `terraform state pull > state.json` in its folder, and check again. " +
		"State holds secrets: don't commit it."
	if c.mayExist.Environment.HasState() {
		message = "State does not show whether " + quote.Value(place.In.Subject) + " exists, so changes to it were not " +
			"judged: its address or name differs from state's, it is imported, or its count is unknown."
		remedy = "Give this root's present state (`terraform state pull > state.json`), or " + giveAPlan
	}
	out.Report(noState.Finding("", message, rule.Say(remedy)), place)
}
