package source

// What was missed in each root, and what becomes of its files.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// miss is something that was not judged.
type miss struct {
	place input.Place
	// part tells apart what is judged on its own within the subject.
	part string
	// what is the start of a sentence.
	what  string
	cause *eval.Cause
}

// outcome is what became of a root.
type outcome struct {
	isOpen        bool
	usedVariables variableFiles
	environments  []*Environment

	// judged holds the subjects and parts that were judged in any environment.
	judged             map[[2]string]bool
	anyJudged          bool
	unseen, notChecked []miss
	// either is the first instance that may or may not exist.
	either         *input.Place
	eitherHasState bool
}

func (o *outcome) noteJudged(address, part string) {
	if o.judged == nil {
		o.judged = map[[2]string]bool{}
	}
	o.judged[[2]string{quote.Cut(address), part}], o.anyJudged = true, true
}

func (o *outcome) noteUnseen(m miss) { o.unseen = append(o.unseen, m) }

const giveAPlan = "give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`."

var remedies = map[eval.Need]string{
	eval.NeedsPlan:          "To have it checked, " + giveAPlan,
	eval.NeedsValue:         "Give the value with --var-file or --var, or " + giveAPlan,
	eval.NeedsWorkspace:     "Name the workspace with --workspace, or " + giveAPlan,
	eval.NeedsModule:        "Run `terraform init -backend=false` and check the root's folder again, or " + giveAPlan,
	eval.NeedsSimplerSource: "Simplify it, check fewer roots at a time, or " + giveAPlan,
}

func (r *Repository) finish(in *reader.Inputs, out *reader.Results) func(*reader.Results) {
	r.Environments(out)
	r.settleLoneFiles()
	othersChecked := r.anyOtherFileIsChecked(in)
	// A module's file is checked if it is for any root, and unreadable if it is for any strict one.
	checked, mustBeRead, used := map[*input.File]bool{}, map[*input.File]bool{}, map[*input.File]*root{}
	for root := range reader.Each(out, r.roots) {
		lenient := root.isLenient(othersChecked)
		missedAny := root.report(lenient, out)
		for _, f := range root.files() {
			used[f] = root
			checked[f] = checked[f] || root.environments != nil && (root.anyJudged || !missedAny)
			mustBeRead[f] = mustBeRead[f] || !lenient
		}
		root.skipUnusedFiles()
	}
	for f := range reader.Each(out, in.Files) {
		if used[f] != nil {
			settle(f, used[f], checked[f], mustBeRead[f], out)
		}
	}
	return r.mergeFindings
}

func (r *Repository) anyOtherFileIsChecked(in *reader.Inputs) bool {
	ownedState := map[*input.File]bool{}
	for _, root := range r.roots {
		for _, s := range root.states {
			ownedState[s.file] = true
		}
	}
	return slices.ContainsFunc(in.Files, func(f *input.File) bool { return f.IsChecked() && !ownedState[f] })
}

func (r *Repository) settleLoneFiles() {
	for _, s := range r.loneStates {
		switch {
		case s.file.Discovered && isOff(s.file):
			s.file.MarkSkipped(turnedOff.Problem)
		case s.file.Discovered:
			s.file.MarkSkipped("Terraform state that belongs to no source")
		case s.file.Fault == nil && !slices.ContainsFunc(s.instances, isJudged):
			s.file.MarkSkipped("Terraform state with nothing that Plumbline judges")
		}
	}
	for _, f := range r.files {
		if isVariables(f) && (f.Content != nil || f.Fault != nil && f.Discovered) {
			f.MarkSkipped("a variable file that no source uses; one outside its root needs --var-file") // until a root does
		}
		if isSource(f) && f.Fault != nil && f.Discovered && r.modules[f.Folder()] != nil && r.modules[f.Folder()].isDownloaded {
			f.MarkSkipped("downloaded Terraform source that was not needed")
		}
	}
}

func isJudged(s *Stored) bool { return slices.Contains(terraform.JudgedTypes, s.address.Last().Type) }

func (r *root) isLenient(othersChecked bool) bool {
	if mode := r.file().Terraform.GetMode(); mode != pb.TerraformMode_TERRAFORM_MODE_UNSPECIFIED {
		return mode == pb.TerraformMode_TERRAFORM_MODE_LENIENT
	}
	anyNamed := slices.ContainsFunc(r.tree.modules, func(m *module) bool { return slices.ContainsFunc(m.files, isNamed) })
	return !anyNamed && (r.isFragment() || othersChecked)
}

// files returns those that the root was judged from, or would have been.
func (r *root) files() []*input.File {
	files := r.usedVariables.all()
	for _, m := range r.tree.modules {
		files = append(files, m.files...)
	}
	for _, s := range r.states {
		if s == r.chosen || s.file.Fault != nil {
			files = append(files, s.file)
		}
	}
	return files
}

func (r *root) skipUnusedFiles() {
	for _, s := range r.states {
		switch {
		case s == r.chosen, s.file.Fault != nil:
		case len(r.plans) > 0:
			s.file.MarkSkipped("Terraform state, in whose place the plan's is used")
		default:
			s.file.MarkSkipped("one of several Terraform states of its root; name the one to use")
		}
	}
}

func settle(f *input.File, r *root, isChecked, mustBeRead bool, out *reader.Results) {
	kind := "Terraform state"
	if isVariables(f) {
		kind = "Terraform variables"
	} else if isSource(f) {
		kind = "Terraform source"
	}
	switch {
	case f.Fault != nil && (mustBeRead || f.Fault.IsOpenFailure && !f.Discovered):
		f.MarkUnreadable(f.Fault)
	case f.Fault != nil:
		f.MarkSkipped(f.Fault.Problem)
		place := filePlace(r, f)
		place.Source.Position = f.Fault.At
		out.Report(notChecked.Finding("", "This file was not checked: "+f.Fault.Problem+".", rule.Say(f.Fault.Remedy)), place)
	case isChecked:
		f.MarkChecked(kind)
	case r.environments == nil:
		f.MarkSkipped(kind + " of a root with a file that could not be read")
	default:
		f.MarkSkipped(kind + " of a root in which nothing could be judged")
	}
}

// report reports whether anything was missed.
func (r *root) report(lenient bool, out *reader.Results) bool {
	if r.environments == nil {
		return true
	}
	reported := map[string]bool{}
	for m := range reader.Each(out, r.unseen) {
		subject := m.place.In.Subject
		reported[subject] = true
		message, remedy := m.what+" could not be judged: "+m.cause.Reason+".", remedies[m.cause.Need]
		if lenient || r.judged[[2]string{subject, m.part}] && !m.cause.IsLimit() {
			out.Report(notChecked.Finding("", message, rule.Say(remedy)), m.place)
		} else {
			out.ReportIncomplete(notEvaluated.Finding("", message, rule.Say(remedy)), m.place)
		}
	}
	for m := range reader.Each(out, r.notChecked) {
		out.Report(notChecked.Finding("", m.what+" was not checked: "+m.cause.Reason+".", rule.Say(remedies[m.cause.Need])), m.place)
	}
	others := slices.DeleteFunc(slices.Clone(r.tree.unsent), func(c *call) bool { return reported[quote.Cut(c.address.String())] })
	if len(others) > 0 && len(r.plans) == 0 {
		var names []string
		for _, c := range others {
			names = append(names, c.address.String())
		}
		message := "The code of " + quote.List(names) + " is not among the files, so any cluster or pool in it was not checked."
		if slices.ContainsFunc(others, func(c *call) bool { return c.missing == unknownRelease }) {
			message += " A public module is judged from its inputs only in the releases that Plumbline knows."
		}
		out.Report(notChecked.Finding("", message, rule.Say(remedies[eval.NeedsModule])), r.environments[0].callPlace(others[0]))
	}
	r.reportNoState(out)
	return len(r.unseen)+len(others) > 0
}

func (r *root) reportNoState(out *reader.Results) {
	switch {
	case r.either == nil:
	case r.eitherHasState:
		out.Report(noState.Finding("",
			"State does not show whether "+quote.Value(r.either.In.Subject)+" exists, so changes to it were not judged: "+
				"its address or name differs from state's, it is imported, or its count is unknown.",
			rule.Say("Give this root's present state (`terraform state pull > state.json`), or "+giveAPlan)), *r.either)
	default:
		out.Report(noState.Finding("", "This root has no state among the files, so changes to what exists were not judged.",
			rule.Say("Run `terraform state pull > state.json` in its folder, and check again. State holds secrets: don't commit it.")), *r.either)
	}
}
