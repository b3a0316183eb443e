package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Instance is one of a resource, or of a call of a public module.
type Instance struct {
	// Body is the resource's, or that of the call which makes it.
	*eval.Body
	Address syntax.Address
	// Module is set if Body is a call's.
	Module *Public
	// Uncertain says why the instances are not known. This one then stands for any.
	Uncertain *eval.Cause
	// Ignored holds the dotted paths of ignore_changes; the empty one stands for all.
	Ignored []string
	// Name is its name in the cloud; empty if that is not known. The provider's reader sets it.
	Name string

	Existence Existence
	// Stored is set if the instance exists and state has it.
	Stored *Stored

	environment *Environment
	provider    string
	isTainted   bool
}

// Makes returns the instance of a resource that a call makes.
func (i *Instance) Makes(resource syntax.Step) *Instance {
	made := *i
	made.Address = i.Address.With(resource)
	return &made
}

// Ignores reports whether ignore_changes covers all of a dotted path.
func (i *Instance) Ignores(path string) bool {
	return slices.ContainsFunc(i.Ignored, func(ignored string) bool { return ignored == "" || strings.HasPrefix(path+".", ignored+".") })
}

// MayBeDescribed reports whether a description from the cloud can be this instance's.
func (i *Instance) MayBeDescribed() bool { return !i.isTainted && i.Uncertain == nil }

// Place is where a value of the instance is written. field is the argument's dotted path.
func (i *Instance) Place(v eval.Value, field string) input.Place {
	at := v.Place()
	if at.Filename == "" {
		at = i.Presence().Place()
	}
	return i.environment.place(i.Address.String(), at, field)
}

// ProviderRelease is the release that the files call for.
func (i *Instance) ProviderRelease(provider *Provider) release.Used {
	releases := i.environment.releases
	if _, found := releases[i.provider]; !found {
		releases[i.provider] = i.environment.root.providerRelease(provider, i.provider)
	}
	return releases[i.provider]
}

// PlannedAs returns the instance's address in the environment's plan; empty if there is no plan, or it lacks the instance.
func (i *Instance) PlannedAs() string {
	if i.environment.plan == nil || i.Uncertain != nil {
		return ""
	}
	return i.environment.plan.planned[i.Address.String()]
}

var leftOutOfPlan = &eval.Cause{Reason: "the plan that belongs to its root leaves it out"}

// IsLeftToPlan reports whether a plan has the last word on the instance, which it has unless it failed before it reached a cluster.
func (i *Instance) IsLeftToPlan() bool {
	p := i.environment.plan
	return p != nil && (!p.isErrored() || i.PlannedAs() != "" || i.Uncertain != nil || i.Address.Last().Type == terraform.GKENodePool)
}

// NoteLeftToPlan records an instance for which IsLeftToPlan holds.
func (i *Instance) NoteLeftToPlan() {
	root := i.environment.root
	if i.PlannedAs() == "" && i.Uncertain == nil {
		root.notChecked = append(root.notChecked, i.miss(i.Presence().Unknown(leftOutOfPlan), ""))
	}
	root.anyJudged = true
}

// NoteJudged records that a decision is made about the instance, or about the part of it that has a dotted path.
func (i *Instance) NoteJudged(part string) {
	root := i.environment.root
	root.noteJudged(i.Address.String(), part)
	if i.Existence == Either && root.either == nil && !i.IsLeftToPlan() {
		root.either = new(i.Place(i.Presence(), ""))
		root.either.Source.Environment, root.eitherHasState = "", i.environment.state != nil
	}
}

// NoteUnseen records that a part cannot be judged, or only in part, because a value at field is unknown.
func (i *Instance) NoteUnseen(part string, unknown eval.Value, field string) {
	if !i.IsLeftToPlan() {
		m := i.miss(unknown, field)
		m.part = part
		i.environment.root.noteUnseen(m)
	}
}

// NotePartlyJudged records that some rules still apply to what is unseen.
func (i *Instance) NotePartlyJudged() { i.environment.root.anyJudged = true }

// NoteNotChecked records an unknown value that the other rules can do without.
func (i *Instance) NoteNotChecked(unknown eval.Value, field string) {
	if root := i.environment.root; !i.IsLeftToPlan() {
		root.notChecked = append(root.notChecked, i.miss(unknown, field))
	}
}

func (i *Instance) miss(unknown eval.Value, field string) miss {
	what := quote.Value(i.Address.String())
	if field != "" {
		what = quote.Value(field) + " of " + what
	}
	return miss{place: i.Place(unknown, field), what: what, cause: unknown.Cause()}
}

// ValuesPerDecision is what a request, its places and its answer take from a call's quota.
const ValuesPerDecision = 32

// Refused is the cause of a value that a decision refuses.
func Refused(field, reason string) *eval.Cause {
	return &eval.Cause{Reason: cmp.Or(field, "it") + " " + reason}
}

// Relocate moves a plan's findings to the source. Their subjects and fields stay the plan's, and so do the places of other files.
func Relocate(inPlan, inSource input.Locator) input.Locator {
	return func(field string) input.Place {
		place := inPlan(field)
		if place.In.Kind == terraform.PlanKind {
			place.Source = inSource(field).Source
		}
		return place
	}
}
