package check

// Which of the fixes that readers offer are given.

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
)

// fixesOf returns the fixes of the listed findings, by index.
// Several may stand on one line of source, for its instances and environments:
// it is edited only if all of them ask for the same, and none is waived.
func fixesOf(listed reader.Findings, out *reader.Results) []*pb.Fix {
	type spot struct {
		file         string
		line, column int32
		rule, remedy string
	}
	spotOf := func(f *reader.Finding) spot {
		at := f.Location
		return spot{at.GetFile(), at.GetLine(), at.GetColumn(), f.Rule.ID, f.Remedy.String()}
	}
	offered := map[spot]reader.Findings{}
	for _, f := range out.Findings {
		if f.Fix != nil {
			offered[spotOf(f)] = nil
		}
	}
	if len(offered) == 0 {
		return nil
	}
	for _, f := range out.Findings {
		at := spotOf(f)
		if others, isOffered := offered[at]; isOffered {
			offered[at] = append(others, f)
		}
	}
	fixes := make([]*pb.Fix, len(listed))
	agreed := map[spot]*pb.Fix{}
	for i, f := range listed {
		if f.Fix == nil || out.Err() != nil {
			continue
		}
		at := spotOf(f)
		if _, isSettled := agreed[at]; !isSettled {
			agreed[at] = agreedFix(offered[at], out)
		}
		fixes[i] = proto.CloneOf(agreed[at])
		out.Grow(proto.Size(fixes[i]))
	}
	return fixes
}

func agreedFix(findings reader.Findings, out *reader.Results) (agreed *pb.Fix) {
	for f := range reader.Each(out, findings) {
		if f.IsWaived() || f.Fix == nil {
			return nil
		}
		fix := f.Fix()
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
			f.HasNamesake = true
			other.HasNamesake = true
		}
		first[f.Path()] = f
	}
}
