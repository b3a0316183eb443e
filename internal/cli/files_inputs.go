package cli

// From the paths on the command line to the files of a request.

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

// inputs knows what the flags and the settings file say of each path of one run.
type inputs struct {
	settings *config.Config
	flags    *pb.CheckOptions
	// base and baseSettings are nil unless a change is judged.
	base         *walk.Base
	baseSettings *config.Config
	// withholdsTerraform is true if Terraform's files go to the server only if they are named.
	withholdsTerraform bool
	// workspace is that of TF_WORKSPACE, which holds where neither a flag nor the settings file names one.
	workspace string
}

// inBase returns the inputs for the base's files, whose releases and variables are those of the base's own settings.
func (in inputs) inBase() inputs {
	in.settings = in.settings.WithReleasesOf(in.baseSettings)
	return in
}

// optionsFor returns what the settings file gives a path; nil if nothing. A flag wins, so that an upgrade can be tried
// out.
func (in inputs) optionsFor(path string) *pb.CheckOptions {
	options := in.settings.OptionsFor(path)
	if options == nil {
		return nil
	}
	if config.HasFilter(in.flags) {
		options.InstanceGroups = nil
		options.InstanceGroupRoles = nil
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

func (in inputs) rules() walk.Rules {
	return walk.Rules{
		Excludes: func(path string) bool { return path != walk.StdinArgument && in.settings.Excludes(path) },
		Terraform: func(path string) *pb.TerraformOptions {
			options := cmp.Or(in.optionsFor(path).GetTerraform(), in.flags.GetTerraform())
			return withWorkspace(options, in.workspace)
		},
	}
}

// list returns the files that were read, then those that could not be opened, then those that are excluded.
func (in inputs) list(found walk.Found) []*pb.InputFile {
	var opened, others []*pb.InputFile
	for _, f := range found.Files {
		input := f.Input()
		input.Options = in.optionsFor(f.Path)
		input.WaiverPath = in.settings.Relative(f.Path)
		if input.GetContent() != nil {
			opened = append(opened, input)
			continue
		}
		input.Content = &pb.InputFile_OpenFailure{OpenFailure: describeUnopened(f.Err)}
		others = append(others, input)
	}
	for _, path := range slices.Compact(found.Excluded) {
		reason := &pb.InputFile_SkipReason{SkipReason: "excluded by " + walk.Name(in.settings.Path)}
		others = append(others, &pb.InputFile{Name: walk.Name(path), Content: reason, Discovered: true})
	}
	return append(opened, others...)
}

func pathsByName(found walk.Found) map[string]string {
	paths := make(map[string]string, len(found.Files))
	for _, f := range found.Files {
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
		return &pb.OpenFailure{
			Problem: "it is larger than any file that may be read",
			Remedy:  "Split it, exclude it in .plumbline.yaml, or raise --" + limit.JSONSizeFlag + ".",
		}
	case errors.Is(err, walk.ErrLinkOut):
		return &pb.OpenFailure{Problem: walk.ErrLinkOut.Error(), Remedy: "Name the file that it leads to."}
	case isPathErr:
		err = pathErr.Err
	}
	return &pb.OpenFailure{
		Problem: "it could not be opened (" + err.Error() + ")",
		Remedy:  "Make it readable, or exclude it in .plumbline.yaml.",
	}
}

// pathInRepository returns a file's path from the root of its repository, which is what CI systems expect; "" for
// standard input. Outside any repository, the working folder takes the root's place.
func pathInRepository(name string) string {
	if name == walk.StdinName || name == "" {
		return ""
	}
	absolute, err := filepath.Abs(filepath.FromSlash(name))
	if err != nil {
		return name
	}
	workingDir, err := os.Getwd()
	if err != nil {
		return name
	}
	// The working folder's repository comes first: a file in a submodule is known by its path in the outer one.
	roots := []string{walk.RepositoryRoot(workingDir), walk.RepositoryRoot(filepath.Dir(absolute)), workingDir}
	for _, root := range roots {
		relative, err := filepath.Rel(root, absolute)
		if root != "" && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return name
}
