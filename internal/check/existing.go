package check

// Telling the findings that a change brings from those that its base has too.

import (
	"context"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// likeness is what a finding shares with its counterpart in the base.
type likeness struct {
	rule *rule.Rule
	terraform.Identity
	field, value string
}

// anyEnvironment stands for that of a plan, which does not say which variable file it was made with.
const anyEnvironment = "*"

func likenessOf(f *reader.Finding, identity terraform.Identity) likeness {
	return likeness{f.Rule, identity, f.SteadyField(), f.Place.Value()}
}

func isAboutRoot(f *reader.Finding) bool {
	return f.IsInSource() || isFromPlan(f) && f.Place.In.File.Root != nil
}

// compareWithBase judges the base, and marks the findings that it has too.
func (inventory *Inventory) compareWithBase(ctx context.Context, out *reader.Results) {
	former := inventory.base.NewResults(ctx, inventory.base.Loaded.Findings)
	former.DropsDecisions = true
	inventory.base.judgeTasks(inventory.base.options, former)
	out.Stop(former.Err())

	var inRoots, formerInRoots, others, formerOthers reader.Findings
	for _, f := range former.Findings {
		if isAboutRoot(f) {
			formerInRoots = append(formerInRoots, f)
		} else {
			formerOthers = append(formerOthers, f)
		}
	}
	for _, f := range out.Findings {
		switch {
		case !inventory.mayBeExisting(f):
		case isAboutRoot(f):
			inRoots = append(inRoots, f)
		default:
			others = append(others, f)
		}
	}
	markExistingInRoots(inRoots, formerInRoots, inventory.inputs.Terraform)
	markExistingObjects(others, formerOthers)
	inventory.reportUnreadBase(formerOthers, out)
}

// mayBeExisting is false of what applying the change brings about, and of what went unseen where the change is.
func (inventory *Inventory) mayBeExisting(f *reader.Finding) bool {
	if f.Harm != nil || !f.Incomplete {
		return f.Harm == nil
	}
	in := inventory.files[f.Location.GetFile()]
	return !isAboutRoot(f) && in != nil && in.IsUnchanged && !in.IsInChangedRoot && in.given.GetWithheld() == nil
}

func markExistingInRoots(findings, former reader.Findings, repository *terraform.Repository) {
	isKnown := map[likeness]bool{}
	for _, f := range former {
		known := likenessOf(f, repository.IdentityInBase(f.Place))
		isKnown[known] = true
		known.Environment = anyEnvironment
		isKnown[known] = true
	}
	for _, f := range findings {
		identity := terraform.IdentityOf(f.Place)
		if isFromPlan(f) {
			identity.Environment = anyEnvironment
		}
		f.IsExisting = isKnown[likenessOf(f, identity)]
	}
}

// markExistingObjects lets each finding of the base stand for one, so that a renamed file brings nothing new and a
// copied one does. Those in the same file are paired first.
func markExistingObjects(findings, former reader.Findings) {
	inFile := func(f *reader.Finding) likeness {
		at := f.Location
		return likenessOf(f, terraform.Identity{Root: input.CleanPath(at.GetFile()), Subject: at.GetSubject()})
	}
	anywhere := func(f *reader.Finding) likeness {
		return likenessOf(f, terraform.Identity{Subject: f.Location.GetSubject()})
	}
	leftInFile := map[likeness]int{}
	left := map[likeness]int{}
	for _, f := range former {
		leftInFile[inFile(f)]++
		left[anywhere(f)]++
	}
	for _, f := range findings {
		if leftInFile[inFile(f)] > 0 {
			leftInFile[inFile(f)]--
			left[anywhere(f)]--
			f.IsExisting = true
		}
	}
	for _, f := range findings {
		if !f.IsExisting && left[anywhere(f)] > 0 {
			left[anywhere(f)]--
			f.IsExisting = true
		}
	}
}

// reportUnreadBase reports each changed file whose earlier form could not be read, since the change to it was then
// not judged. Terraform's roots report their own.
func (inventory *Inventory) reportUnreadBase(former reader.Findings, out *reader.Results) {
	isReported := map[string]bool{}
	for _, f := range out.Findings {
		if f.Incomplete {
			isReported[f.Location.GetFile()] = true
		}
	}
	for f := range reader.Each(out, former) {
		name := f.Location.GetFile()
		in := inventory.base.files[name]
		if !reader.SaysUnreadable(f) || isReported[name] || in.IsUnchanged || in.IsInChangedRoot || in.isAboutWhatRuns() {
			continue
		}
		isReported[name] = true
		unread := reader.BaseUnreadable.Finding("",
			"The change to "+quote.Value(name)+" was not judged, because the base's version of it could not be read. "+
				f.Message,
			rule.Say("Review this change by hand, and then waive this finding. Later changes will be judged."))
		unread.Incomplete = true
		out.ReportAt(unread, in.wholeLocation())
	}
}
