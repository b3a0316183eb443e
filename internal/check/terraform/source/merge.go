package source

// Findings that several environments, or a plan and source, give alike.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// sameFinding is what equal findings share.
type sameFinding struct {
	root, file                     *input.File
	line, column                   int
	rule, subject, message, remedy string
}

// mergeFindings reports each once, and adds to its message where its value came from.
func (r *Repository) mergeFindings(out *reader.Results) {
	if len(out.InSource) == 0 {
		return
	}
	planned := r.findingsOfLonePlans(out)
	first, environments := map[sameFinding]*pb.Finding{}, map[*pb.Finding][]string{}
	out.Findings = slices.DeleteFunc(out.Findings, func(f *pb.Finding) bool {
		place, inSource := out.InSource[f]
		if !inSource {
			return false
		}
		at := place.Source
		key := sameFinding{place.In.File, at.File, at.Line, at.Column, f.GetRule(), place.In.Subject, f.GetMessage(), f.GetRemedy()}
		kept := first[key]
		if ofPlan := planned[[2]string{f.GetRule(), place.In.Subject}]; ofPlan != nil && place.At == nil {
			out.Decided[ofPlan] = append(out.Decided[ofPlan], out.Decided[f]...)
			return true
		}
		if kept == nil {
			kept, first[key] = f, f
		} else if len(out.Decided[f]) > 0 && !slices.Contains(out.Decided[kept], out.Decided[f][0]) {
			out.Decided[kept] = append(out.Decided[kept], out.Decided[f]...)
		}
		if at.Environment != "" && !slices.Contains(environments[kept], at.Environment) {
			environments[kept] = append(environments[kept], at.Environment)
		}
		return kept != f
	})
	for _, f := range first {
		f.Message += r.describeOrigin(out.InSource[f], environments[f])
	}
}

// findingsOfLonePlans holds them by rule and subject. A plan that belongs to a root says nothing of another root's namesakes.
func (r *Repository) findingsOfLonePlans(out *reader.Results) map[[2]string]*pb.Finding {
	names, planned := map[string]bool{}, map[[2]string]*pb.Finding{}
	for f := range r.lonePlans {
		names[f.Name] = true
	}
	for _, f := range out.Findings {
		if names[f.GetLocation().GetFile()] {
			planned[[2]string{f.GetRule(), f.GetLocation().GetSubject()}] = f
		}
	}
	return planned
}

func (r *Repository) describeOrigin(place input.Place, environments []string) (text string) {
	if place.Source.IsDefault {
		text += " The value is a default."
	}
	switch {
	case place.At != nil:
		text += " This is from the plan " + quote.Value(place.In.File.Name) + "."
	case len(environments) > 0:
		text += " This is with " + quote.List(environments) + "."
	case len(r.roots) > 1 && place.Source.File.Folder() != place.In.File.Folder():
		text += " This is for the root " + quote.Value(place.In.File.Folder()) + "."
	}
	return text
}
