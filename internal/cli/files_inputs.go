package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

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

// inputs finds and reads the files of one run.
type inputs struct {
	settings *config.Config
	flags    *pb.CheckOptions
	// withholdsTerraform is true if Terraform's files go to the server only if they are named.
	withholdsTerraform bool
}

// optionsFor returns what the settings file gives a path; nil if nothing. A flag wins, so that an upgrade can be tried out.
func (in inputs) optionsFor(path string) *pb.CheckOptions {
	options := in.settings.OptionsFor(path)
	if options == nil {
		return nil
	}
	if config.HasFilter(in.flags) {
		options.InstanceGroups, options.InstanceGroupRoles = nil, nil
	}
	terraform := options.GetTerraform()
	for field := range in.flags.ProtoReflect().Range {
		options.ProtoReflect().Clear(field)
	}
	if terraform != nil {
		if in.withholdsTerraform {
			terraform.VarFiles = nil
		}
		options.Terraform = overriding(terraform, in.flags.GetTerraform())
	}
	return options
}

func (in inputs) find(paths []string) walk.Found {
	return walk.Find(paths, walk.Rules{
		// Standard input goes through the walk like a missing file, which keeps its place in the order.
		Excludes: func(path string) bool { return path != stdinArgument && in.settings.Excludes(path) },
		Terraform: func(path string) *pb.TerraformOptions {
			return cmp.Or(in.optionsFor(path).GetTerraform(), in.flags.GetTerraform())
		},
		WithholdTerraform: in.withholdsTerraform,
	})
}

// read returns the files that were read, then those that could not be opened, then those that are excluded.
func (in inputs) read(ctx context.Context, walked walk.Found, stdin io.Reader, largest int64) []*pb.InputFile {
	found, settings := walked.Files, in.settings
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
			failure := &pb.InputFile_OpenFailure{OpenFailure: describeUnopened(f.Err)}
			others = append(others, &pb.InputFile{
				Name: walk.Name(f.Path), Content: failure, Discovered: f.Discovered,
				Options: in.optionsFor(f.Path), WaiverPath: settings.Relative(f.Path),
			})
		case read[i] != nil:
			read[i].Options, read[i].WaiverPath = in.optionsFor(f.Path), settings.Relative(f.Path)
			opened = append(opened, read[i])
		}
	}
	for _, path := range slices.Compact(walked.Excluded) {
		// As discovered, it is skipped even by a server that does not know the reason's field.
		reason := &pb.InputFile_SkipReason{SkipReason: "excluded by " + walk.Name(settings.Path)}
		others = append(others, &pb.InputFile{Name: walk.Name(path), Content: reason, Discovered: true})
	}
	return append(opened, others...)
}

func pathsByName(walked walk.Found) map[string]string {
	paths := make(map[string]string, len(walked.Files))
	for _, f := range walked.Files {
		paths[walk.Name(f.Path)] = f.Path
	}
	return paths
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

// pathInRepository returns a file's path from the root of its repository, which is what CI systems expect; "" for standard input.
// Outside any repository, the working folder takes the root's place.
func pathInRepository(name string) string {
	if name == stdinName || name == "" {
		return ""
	}
	absolute, err := filepath.Abs(filepath.FromSlash(name))
	workingDir, dirErr := os.Getwd()
	if err != nil || dirErr != nil {
		return name
	}
	// The working folder's repository comes first: a file in a submodule is known by its path in the outer one.
	for _, root := range []string{walk.RepositoryRoot(workingDir), walk.RepositoryRoot(filepath.Dir(absolute)), workingDir} {
		if relative, err := filepath.Rel(root, absolute); root != "" && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return name
}
