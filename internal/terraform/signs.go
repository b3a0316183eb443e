package terraform

// Which roots and calls show a sign of a cluster or a pool.

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// UnreadCall is a call of a module whose code is not among the files.
type UnreadCall struct {
	// Place is the user's module block, whose subject is the module's address.
	Place input.Place
	// SuggestsCluster is true if the module's name, its inputs or an outdated download of it hint at a cluster or pool.
	SuggestsCluster bool
}

// PublicCall is a call of a public module that is judged by its inputs.
type PublicCall struct {
	*public.Call
	// Place is the user's module block, whose subject is the module's address.
	Place input.Place
	// Refused are the inputs that it gives, and that the module's release does not have.
	Refused      []RefusedInput
	HasDependsOn bool
}

// RefusedInput is an input that only other releases of a module have.
type RefusedInput struct {
	// Place has the input's name as its field.
	Place input.Place
	// OtherName is what this release calls it; empty if it is gone.
	OtherName string
}

// namesCluster reports whether the text of a file shows a cluster or a pool, even if it does not parse.
func namesCluster(f *input.File) bool {
	return marks.NewDocument(path.Base(f.Path()), false, f.Data).NamesCluster()
}

func (r *Root) isOurs() bool {
	isTelling := func(s *state) bool { return s.hasJudged() || hasFault(s.file) && namesCluster(s.file) }
	seen := map[*module]bool{}
	isBrokenAndOurs := func(m *module) bool { return m.source == nil && r.loader.mayLeadToJudged(m, seen) }
	return r.tree.calls[r.tree.top].leadsToJudged ||
		slices.ContainsFunc(r.tree.unread, (*call).makesCluster) ||
		slices.ContainsFunc(r.tree.modules, isBrokenAndOurs) ||
		slices.ContainsFunc(r.states, isTelling)
}

// mayLeadToJudged reports whether a module, or a local one that it calls, may make a cluster or a pool.
// It goes by the text alone, so it can tell of source that does not parse. An unopened file may hold anything.
func (l *loader) mayLeadToJudged(m *module, seen map[*module]bool) bool {
	if m == nil || seen[m] {
		return false
	}
	seen[m] = true
	for _, f := range m.files {
		if hasFault(f) && f.Fault.IsOpenFailure || namesCluster(f) {
			return true
		}
		for _, source := range marks.ModulePaths(f.Data) {
			if l.mayLeadToJudged(l.localModule(m, source), seen) {
				return true
			}
		}
	}
	return false
}

func (c *call) source() string { return syntax.Text(syntax.Expression(c.block, "source")) }

// makesCluster reports whether an unread call is known to make a cluster or pool, or a limit hides that.
func (c *call) makesCluster() bool {
	return public.MakesClusters(c.source()) || public.HasTellingInput(c.block) || c.whyUnread.IsLimit() ||
		c.isNamedAsCluster
}

func (r *Root) placeOfCall(c *call) input.Place {
	return r.place(c.name(), eval.Place{Range: c.usersCall.block.TypeRange}, "")
}

// textOf returns a block as it is written, without its white space.
func (r *Root) textOf(block *hclsyntax.Block) string {
	f := r.loader.files[block.TypeRange.Filename]
	if f == nil || !block.Range().CanSliceBytes(f.Data) {
		return ""
	}
	return string(bytes.Join(bytes.Fields(block.Range().SliceBytes(f.Data)), nil))
}

// textOfCall returns the user's module block. A unit has none, so it returns what stands for its source and its inputs.
func (r *Root) textOfCall(c *call) string {
	if len(c.address) > 0 {
		return r.textOf(c.usersCall.block)
	}
	return c.code() + " " + r.module.unit.Settings.InputsText()
}

// sortCalls makes a gap of each unread call that is known to hold a cluster or pool, and lists the other calls.
func (r *Root) sortCalls() {
	var holdsJudged map[string]bool
	if len(r.Environments) > 0 {
		holdsJudged = r.Environments[0].callsWithJudgedState() // without a plan, they all have the same state
	}
	for _, c := range r.tree.unread {
		switch {
		case r.HasPlan(): // it shows what the module makes
		case c.makesCluster() || holdsJudged[c.address.String()]:
			r.Gaps = append(r.Gaps, Gap{Place: r.placeOfCall(c), What: quote.Value(c.name()), Cause: c.whyUnread})
		default:
			suggests := public.SuggestsCluster(c.source(), c.block) ||
				r.loader.mayLeadToJudged(c.downloaded, map[*module]bool{})
			place := r.placeOfCall(c)
			place.Source.Value = r.textOfCall(c) // so that the base's note on it stands only while it is the same
			r.UnreadCalls = append(r.UnreadCalls, UnreadCall{place, suggests})
		}
	}
	for _, c := range r.tree.modelled {
		r.PublicCalls = append(r.PublicCalls, PublicCall{
			Call:         c.public,
			Place:        r.placeOfCall(c),
			Refused:      r.refusedInputs(c),
			HasDependsOn: c.block.Body.Attributes["depends_on"] != nil,
		})
	}
}

func (r *Root) refusedInputs(c *call) []RefusedInput {
	var refused []RefusedInput
	arguments := c.block.Body.Attributes
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if otherName, isRefused := c.public.Refuses(name); isRefused {
			at := arguments[name].NameRange
			if c.usersCall != c {
				at = c.usersCall.block.TypeRange
			}
			refused = append(refused, RefusedInput{r.place(c.name(), eval.Place{Range: at}, name), otherName})
		}
	}
	return refused
}

// usesOtherNames reports whether a call gives inputs by the names of another release. The model sees none of those,
// so what it makes is not what the author means.
func (c *call) usesOtherNames() bool {
	for name := range c.block.Body.Attributes {
		if otherName, _ := c.public.Refuses(name); otherName != "" {
			return true
		}
	}
	return false
}
