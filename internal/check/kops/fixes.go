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

// mistyped is a key of the block whose value has the wrong type.
type mistyped struct {
	finding *rule.Finding
	place   input.Place
	// unquote is zero unless the value is right but for its quotes.
	unquote rule.Correction
}

// addMistyped also puts a value that is only quoted into the spec.
func (b *nthBlock) addMistyped(member *document.Value, f *rule.Finding) {
	key, unquoted := mistyped{finding: f, place: b.In.Place(member)}, &pb.NTHSpec{}
	if c, isQuoted := nth.Unquote(member.Key(), member.Text()); isQuoted && member.Kind() == document.String {
		if err := protojson.Unmarshal([]byte(`{"`+member.Key()+`":`+c.Text+`}`), unquoted); err == nil { // else it is of the other type
			proto.Merge(b.spec, unquoted)
			key.unquote = c
		}
	}
	b.mistyped = append(b.mistyped, key)
}

func (b *nthBlock) correct(c rule.Correction) *pb.Fix {
	return edit.InDocument(b.In.File, b.locate(c.Field).At, c)
}

// isSureOfMode matters since enableScheduledEventDraining has an effect in the other one.
func (b *nthBlock) isSureOfMode(findings rule.Findings) bool {
	return !b.hasUnknownKey && !slices.ContainsFunc(findings, nth.CastsDoubtOnMode)
}

// reportMistyped offers to take quotes off, unless the block that kOps could then read has an error.
func (c *cluster) reportMistyped(options *pb.CheckOptions, out *reader.Results) {
	preview := sync.OnceValues(func() (bool, bool) { return c.previewUnquoted(options, out) })
	for _, key := range c.nth.mistyped {
		f := reader.At(key.finding, key.place)
		out.Add(f)
		if key.unquote.Action == 0 {
			continue
		}
		f.Fix = func() *pb.Fix {
			switch isSound, ignoresScheduled := preview(); {
			case !isSound:
				return nil
			case !ignoresScheduled:
				return c.nth.correct(key.unquote)
			case key.unquote.Field == nth.DeleteScheduledDraining.Field:
				return c.nth.correct(nth.DeleteScheduledDraining)
			default:
				return edit.All(c.nth.correct(key.unquote), c.nth.correct(nth.DeleteScheduledDraining))
			}
		}
	}
}

// previewUnquoted judges the cluster as it would be without the quotes. Deleting an ignored key is a part of the fix, and no error.
func (c *cluster) previewUnquoted(options *pb.CheckOptions, out *reader.Results) (isSound, ignoresScheduled bool) {
	if c.nth.isUnusable || slices.ContainsFunc(c.nth.mistyped, func(key mistyped) bool { return key.unquote.Action == 0 }) {
		return true, false // kOps will still refuse it for something else
	}
	block, unquoted := *c.nth, *c
	block.mistyped, unquoted.nth = nil, &block
	before, after := out.Scratch(), out.Scratch()
	c.judge(options, before)
	unquoted.judge(options, after)
	findings := after.Findings.Unplaced()
	ignoresScheduled = slices.ContainsFunc(findings, nth.IsAboutScheduledDraining)
	if ignoresScheduled && !c.nth.isSureOfMode(findings) {
		return false, true
	}
	remaining := slices.DeleteFunc(findings, nth.IsAboutScheduledDraining)
	return !remaining.HasErrorBeyond(before.Findings.Unplaced()), ignoresScheduled
}
