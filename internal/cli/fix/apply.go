package fix

import (
	"cmp"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// editedFile is a file with its fixes made in memory.
type editedFile struct {
	Outcome
	before, after []byte
	// target is its path, with links followed.
	target string
}

var errBadEdits = errors.New("its edits overlap, or do not lie within it")

// editInMemory returns the inputs that have fixes, in their order.
func editInMemory(inputs []*pb.InputFile, findings []*pb.Finding) (files []*editedFile) {
	byFile := map[string][]*pb.Finding{}
	for _, f := range findings {
		if edits := f.GetFix().GetEdits(); len(edits) > 0 && !f.GetExisting() {
			byFile[edits[0].GetFile()] = append(byFile[edits[0].GetFile()], f)
		}
	}
	for _, input := range inputs {
		if fixed := byFile[input.GetName()]; len(fixed) > 0 {
			f := &editedFile{Outcome: Outcome{File: input.GetName(), Fixed: fixed}, before: input.GetData()}
			f.after, f.Err = Apply(f.File, f.before, fixed)
			files = append(files, f)
		}
	}
	return files
}

// Apply returns a file's bytes with the fixes of the findings made. An edit that several of them have is made once.
func Apply(name string, data []byte, findings []*pb.Finding) ([]byte, error) {
	var edits []*pb.TextEdit
	for _, f := range findings {
		edits = append(edits, f.GetFix().GetEdits()...)
	}
	slices.SortFunc(edits, func(a, b *pb.TextEdit) int {
		return cmp.Or(
			cmp.Compare(a.GetStartByte(), b.GetStartByte()),
			cmp.Compare(a.GetEndByte(), b.GetEndByte()),
			cmp.Compare(a.GetNewText(), b.GetNewText()),
		)
	})
	edited := make([]byte, 0, len(data))
	done := int64(0)
	for _, e := range slices.CompactFunc(edits, func(a, b *pb.TextEdit) bool { return proto.Equal(a, b) }) {
		isWithin := done <= e.GetStartByte() && e.GetStartByte() <= e.GetEndByte() && e.GetEndByte() <= int64(len(data))
		if e.GetFile() != name || !isWithin {
			return nil, errBadEdits
		}
		edited = append(edited, data[done:e.GetStartByte()]...)
		edited = append(edited, e.GetNewText()...)
		done = e.GetEndByte()
	}
	return append(edited, data[done:]...), nil
}
