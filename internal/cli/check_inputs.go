package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	stdinArgument = "-"
	stdinName     = "<stdin>"
)

// inputs are the files to send, and those that never get that far.
type inputs struct {
	files    []*pb.InputFile
	unopened []walk.File
	excluded []string
}

func readInputs(ctx context.Context, paths []string, stdin io.Reader, settings *config.Config, flags *pb.CheckOptions, largest int64) *inputs {
	// Standard input goes through the walk like a missing file, which keeps its place in the order.
	found, excluded := walk.Find(paths, func(path string) bool { return path != stdinArgument && settings.Excludes(path) })
	read := make([]*pb.InputFile, len(found))
	// A file's own error stops no other. If ctx is done, the check itself says so.
	_ = parallel.Each(ctx, len(found), runtime.GOMAXPROCS(0), func(i int) error {
		if found[i].Path != stdinArgument {
			read[i], found[i].Err = found[i].Read(largest)
			return nil
		}
		data, err := walk.ReadAll(stdin, largest)
		read[i], found[i] = &pb.InputFile{Name: stdinName, Content: &pb.InputFile_Data{Data: data}}, walk.File{Path: stdinName, Err: err}
		return nil
	})

	in := &inputs{excluded: excluded}
	for i, f := range found {
		switch {
		case f.Err != nil:
			in.unopened = append(in.unopened, f)
		case read[i] != nil:
			read[i].Options = withoutFlags(settings.ReleasesFor(f.Path), flags)
			in.files = append(in.files, read[i])
		}
	}
	return in
}

// withoutFlags lets a flag win over the settings file, so that an upgrade can be tried out.
func withoutFlags(releases, flags *pb.CheckOptions) *pb.CheckOptions {
	if releases != nil {
		flags.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, _ protoreflect.Value) bool {
			releases.ProtoReflect().Clear(field)
			return true
		})
	}
	return releases
}

// complete adds to the response what only the command knows.
func (in *inputs) complete(resp *pb.CheckResponse, settings *config.Config) {
	for _, f := range resp.GetFindings() {
		if steps := fieldpath.Split(f.GetField()); f.GetLocation() == nil && len(steps) == 2 && steps[0].Key == "waivers" && steps[1].Index < len(settings.Waivers) {
			at := settings.WaiverPositions[steps[1].Index]
			f.Location = &pb.SourceLocation{File: walk.Name(settings.Path), Line: int32(at.Line), Column: int32(at.Column), Subject: f.GetField()}
		}
	}
	for _, f := range in.unopened {
		problem, remedy := describeUnopened(f.Err)
		check.AddUnopened(resp, walk.Name(f.Path), problem, remedy)
	}
	for _, path := range slices.Compact(in.excluded) {
		resp.Files = append(resp.Files, &pb.FileReport{Name: walk.Name(path), Status: pb.FileStatus_FILE_STATUS_SKIPPED, Detail: "excluded by " + walk.Name(settings.Path)})
	}
	check.SortFindings(resp.GetFindings())
}

func describeUnopened(err error) (problem, remedy string) {
	switch pathErr, isPathErr := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return "it does not exist", "Correct the path."
	case errors.Is(err, walk.ErrTooLarge):
		return "it is larger than any file that may be read", "Split it, exclude it in .plumbline.yaml, or raise --" + limit.JSONSizeFlag + "."
	case isPathErr:
		err = pathErr.Err
	}
	return "it could not be opened (" + err.Error() + ")", "Make it readable, or exclude it in .plumbline.yaml."
}
