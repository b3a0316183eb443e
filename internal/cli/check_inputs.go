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
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

const (
	stdinArgument = "-"
	stdinName     = "<stdin>"
)

// readInputs returns the files that were read, then those that could not be opened, then those that are excluded.
func readInputs(
	ctx context.Context, paths []string, stdin io.Reader, settings *config.Config, flags *pb.CheckOptions, largest int64,
) []*pb.InputFile {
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

	var opened, others []*pb.InputFile
	for i, f := range found {
		switch {
		case f.Err != nil:
			others = append(others, &pb.InputFile{Name: walk.Name(f.Path), Content: &pb.InputFile_OpenFailure{OpenFailure: describeUnopened(f.Err)}})
		case read[i] != nil:
			read[i].Options = withoutFlags(settings.ReleasesFor(f.Path), flags)
			opened = append(opened, read[i])
		}
	}
	for _, path := range slices.Compact(excluded) {
		// As discovered, it is skipped even by a server that does not know the reason's field.
		reason := &pb.InputFile_SkipReason{SkipReason: "excluded by " + walk.Name(settings.Path)}
		others = append(others, &pb.InputFile{Name: walk.Name(path), Content: reason, Discovered: true})
	}
	return append(opened, others...)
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

func describeUnopened(err error) *pb.OpenFailure {
	pathErr, isPathErr := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &pb.OpenFailure{Problem: "it does not exist", Remedy: "Correct the path."}
	case errors.Is(err, walk.ErrTooLarge):
		return &pb.OpenFailure{Problem: "it is larger than any file that may be read",
			Remedy: "Split it, exclude it in .plumbline.yaml, or raise --" + limit.JSONSizeFlag + "."}
	case isPathErr:
		err = pathErr.Err
	}
	return &pb.OpenFailure{
		Problem: "it could not be opened (" + err.Error() + ")", Remedy: "Make it readable, or exclude it in .plumbline.yaml.",
	}
}
