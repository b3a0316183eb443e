package check

// Giving findings and decisions their places in the files.

import (
	"errors"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// place is where a finding points.
type place struct {
	in *object
	at *document.Value
	// option replaces the path where the value came from CheckOptions and not from the file.
	option string
}

func (o *object) place(at *document.Value) place { return place{in: o, at: at} }
func (o *object) itself() place                  { return o.place(o.Value) }

func (p place) ofOption(name string) place {
	p.option = name
	return p
}

func (p place) location() *pb.SourceLocation {
	at := p.at.Position()
	return &pb.SourceLocation{File: p.in.file.name, Line: int32(at.Line), Column: int32(at.Column), Subject: p.in.subject}
}

func (p place) field() string {
	if p.option != "" {
		return p.option
	}
	return p.at.Path()
}

// locator finds the place that a field of a request was read from.
type locator func(field string) place

// below returns the rest of a field's path after a prefix.
func below(field, prefix string) (string, bool) {
	rest, found := strings.CutPrefix(field, prefix)
	return rest, found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// follow walks a path of a request through the document that it was copied from. It steps into
// Terraform's blocks, which are lists of one.
func follow(v *document.Value, path string) *document.Value {
	for _, step := range fieldpath.Split(path) {
		switch {
		case step.Index >= 0:
			v = v.Index(step.Index)
		case v.Kind() == document.List:
			v = v.Index(0).Get(step.Key)
		default:
			v = v.Get(step.Key)
		}
	}
	return v
}

// report adds a finding, if there is one, at its place.
func (r *run) report(f *pb.Finding, p place) {
	if f != nil && r.afford(workload.Finding) {
		f.Field, f.Location = p.field(), p.location()
		r.findings = append(r.findings, f)
	}
}

// reportBlind adds a finding that makes the verdict INCOMPLETE unless it is waived.
func (r *run) reportBlind(f *pb.Finding, p place) {
	r.report(f, p)
	r.blind = append(r.blind, f)
}

// record adds a decision about the thing at a place, and moves its findings to the response.
func (r *run) record(subject place, decision *pb.Decision, findings *[]*pb.Finding, used usedRelease, locate locator) {
	for _, f := range *findings {
		r.report(f, locate(f.GetField()))
	}
	*findings = nil
	r.subjects = append(r.subjects, &pb.CheckedSubject{Location: subject.location(), Decision: decision, Release: used.text, ReleaseOrigin: used.origin})
}

// flaw is why an object cannot be judged.
type flaw struct {
	place
	// reason continues a sentence that begins with the field.
	reason string
}

func (f *flaw) message() string {
	text := quote.Value(f.in.subject) + " was not checked: " + strings.TrimSpace(f.field()+" "+f.reason) + "."
	if looksUnrendered(f.at) {
		text += " It looks like an unrendered template."
	}
	return text
}

const flawRemedy = "Correct the field, or write the file again with the tool that made it."

func flawOfRefusal(err error, locate locator) *flaw {
	var refusal *rule.Refusal
	if !errors.As(err, &refusal) {
		panic("check: a decision failed with something other than a refusal")
	}
	return &flaw{locate(refusal.Field), refusal.Reason}
}

func (r *run) reportFlaw(f *flaw) {
	r.reportBlind(invalidObject.Finding("", f.message(), flawRemedy), f.place)
}

func (r *run) reportSuperseded(dropped, winner *object) {
	r.report(superseded.Finding("",
		fmt.Sprintf("%s was not judged as it stands here: it comes again, with other content, in %s at line %d.",
			quote.Value(dropped.subject), quote.Value(winner.file.name), winner.Position().Line),
		"Give each object once."), dropped.itself())
}

func (r *run) reportDuplicateKeys() {
	lists := map[*list]bool{}
	for _, f := range r.files {
		for _, o := range f.objects {
			duplicates := o.Duplicates()
			if o.list != nil && !lists[o.list] {
				lists[o.list] = true
				duplicates = append(duplicates, o.list.Duplicates()...)
			}
			for _, key := range duplicates {
				r.report(duplicateKey.Finding("",
					"The key "+quote.Value(key.Key())+" is given more than once. This last one wins, and the earlier value has no effect.",
					"Delete all but one. If two objects were pasted together, put a line with --- between them."), o.place(key))
			}
		}
	}
}
