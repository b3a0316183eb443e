package kops

// The fixes of a nodeTerminationHandler block.

import (
	"slices"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// mistypedKey is a key of the block whose value has the wrong type.
type mistypedKey struct {
	finding *rule.Finding
	place   input.Place
	// unquote is the edit that takes the value's quotes off; nil unless it is right but for those.
	unquote *rule.Correction
}

// addMistyped also puts a value that is only quoted into the spec.
func (b *nthBlock) addMistyped(member *document.Value, wanted string) {
	key := mistypedKey{
		finding: nth.WrongType(member.Key(), wanted, describeType(member)),
		place:   b.In.Place(member),
	}
	correction, isQuoted := nth.Unquote(member.Key(), member.Text())
	if isQuoted && member.Kind() == document.String {
		unquoted := &pb.NTHSpec{}
		// This fails for a number where a boolean belongs, and the other way round.
		err := protojson.Unmarshal([]byte(`{"`+member.Key()+`":`+correction.Text+`}`), unquoted)
		if err == nil {
			proto.Merge(b.spec, unquoted)
			key.unquote = &correction
		}
	}
	b.mistyped = append(b.mistyped, key)
}

func (b *nthBlock) correct(c rule.Correction) *pb.Fix {
	return edit.InDocument(b.In.File, b.locate(c.Field).At, c)
}

// isSureOfMode reports whether the block was judged in the mode that its author means. If not,
// enableScheduledEventDraining must stay, because it has an effect in the other mode.
func (b *nthBlock) isSureOfMode(findings rule.Findings) bool {
	return !b.mayMeanIMDS && !slices.ContainsFunc(findings, nth.CastsDoubtOnMode)
}

// reportMistyped offers to take quotes off, unless the block that kOps could then read has an error.
func (c *cluster) reportMistyped(options *pb.CheckOptions, out *reader.Results) {
	if c.nth == nil {
		return
	}
	preview := sync.OnceValue(func() unquotedBlock { return c.previewUnquoted(options, out) })
	for _, key := range c.nth.mistyped {
		placed := reader.At(key.finding, key.place)
		if key.unquote != nil {
			placed.Fix = func() *pb.Fix { return c.nth.fixQuotes(*key.unquote, preview()) }
		}
		out.Add(placed)
	}
}

// unquotedBlock is what would be found in a block once its quotes are off.
type unquotedBlock int

const (
	nothingNew unquotedBlock = iota
	// ignoredScheduledKey is an enableScheduledEventDraining that has no effect, which the fix deletes too.
	ignoredScheduledKey
	// choiceToMake is a fault that only the user can settle, so there is no fix.
	choiceToMake
)

func (b *nthBlock) fixQuotes(unquote rule.Correction, then unquotedBlock) *pb.Fix {
	switch {
	case then == choiceToMake:
		return nil
	case then == nothingNew:
		return b.correct(unquote)
	case unquote.Field == nth.DeleteScheduledDraining.Field:
		return b.correct(nth.DeleteScheduledDraining)
	default:
		return edit.All(b.correct(unquote), b.correct(nth.DeleteScheduledDraining))
	}
}

// previewUnquoted judges the cluster as it would be without the quotes.
func (c *cluster) previewUnquoted(options *pb.CheckOptions, out *reader.Results) unquotedBlock {
	staysMistyped := func(key mistypedKey) bool { return key.unquote == nil }
	if c.nth.isUnusable || slices.ContainsFunc(c.nth.mistyped, staysMistyped) {
		return nothingNew // kOps will still refuse it for something else
	}
	before := out.Scratch()
	c.judge(options, before)

	unquoted := *c
	unquoted.nth = new(*c.nth)
	unquoted.nth.mistyped = nil
	after := out.Scratch()
	unquoted.judge(options, after)

	findings := after.Findings.Unplaced()
	others := slices.DeleteFunc(slices.Clone(findings), nth.IsAboutScheduledDraining)
	switch {
	case others.HasErrorBeyond(before.Findings.Unplaced()):
		return choiceToMake
	case len(others) == len(findings):
		return nothingNew
	case c.nth.isSureOfMode(findings):
		return ignoredScheduledKey
	default:
		return choiceToMake
	}
}
