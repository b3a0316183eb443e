package check

// Which of the fixes that readers offer are given.

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
)

// findSpansForFixes does the slow part of working out fixes for several files at once.
func (inventory *Inventory) findSpansForFixes(listed []*pb.Finding, out *reader.Results) {
	var sources []*document.Source
	for _, f := range listed {
		// No fix is made for a waived finding, nor in files that share a name.
		if named := inventory.sources[f.GetLocation().GetFile()]; len(named) == 1 && out.Offers[f] != nil && f.GetWaiverReason() == "" {
			sources = append(sources, named[0])
		}
	}
	sources = slices.Compact(sources) // findings come in order of their files
	out.Stop(parallel.Each(out.Context(), len(sources), parsersFor(inventory.limits), func(i int) error {
		sources[i].FindSpans()
		return nil
	}))
}

// attachFixes gives findings their fixes. Several may stand on one line of source, for its instances and environments:
// it is edited only if all of them ask for the same, and none is waived.
func attachFixes(listed []*pb.Finding, out *reader.Results) {
	type spot struct {
		file         string
		line, column int32
		rule, remedy string
	}
	spotOf := func(f *pb.Finding) spot {
		at := f.GetLocation()
		return spot{at.GetFile(), at.GetLine(), at.GetColumn(), f.GetRule(), f.GetRemedy()}
	}
	offered := map[spot][]*pb.Finding{}
	for f := range out.Offers {
		offered[spotOf(f)] = append(offered[spotOf(f)], f)
	}
	agreed := map[spot]*pb.Fix{}
	for f := range reader.Each(out, listed) {
		if out.Offers[f] == nil {
			continue
		}
		at := spotOf(f)
		if _, isSettled := agreed[at]; !isSettled {
			agreed[at] = agreedFix(offered[at], out)
		}
		out.SetFix(f, proto.CloneOf(agreed[at]))
	}
}

func agreedFix(findings []*pb.Finding, out *reader.Results) (agreed *pb.Fix) {
	for f := range reader.Each(out, findings) {
		if f.GetWaiverReason() != "" {
			return nil
		}
		fix := out.Offers[f]()
		if fix == nil || agreed != nil && !proto.Equal(fix, agreed) {
			return nil
		}
		agreed = fix
	}
	return agreed
}

// markNamesakes finds the files that an edit could not tell apart.
func markNamesakes(files []*file) {
	first := make(map[string]*file, len(files))
	for _, f := range files {
		if other := first[f.Path()]; other != nil {
			f.HasNamesake, other.HasNamesake = true, true
		}
		first[f.Path()] = f
	}
}
