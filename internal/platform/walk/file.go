package walk

import (
	"path/filepath"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// File is a file to check, or a path that is only listed.
type File struct {
	Path string
	// Discovered is true unless the user named the file.
	Discovered bool
	// SkipReason says why the path is only listed.
	SkipReason string
	// Err says why the path could not be opened or listed.
	Err error

	role role
	data []byte
	// readAgain is nil unless the content was forgotten, as large and none of ours.
	readAgain func() ([]byte, error)
	// linkTarget is where a module really lies, if the path leads to one through a symbolic link.
	linkTarget string
	// isWithheld is true of a file of Terraform's whose content must not be sent.
	isWithheld bool
	// isGivenAsVariables is true if the options list the file in var_files.
	isGivenAsVariables bool
	// realPath is absolute and has no symbolic link; "" if the path leads nowhere.
	realPath       string
	repositoryPath string
	// isStream is true of standard input, a pipe and whatever else is no regular file.
	isStream bool
	// isUnchanged is true of a file of the base that is the same as the change's.
	isUnchanged bool
	// isOutdated is true of state or a plan that only the base has in this form.
	isOutdated bool
}

// role is what a file is to Terraform.
type role int

const (
	// document is YAML, JSON or a lock file: anything that may be sent without a Terraform mode.
	document role = iota
	source
	variables
	state
	// besideSource is a file that Terraform writes for a root, such as its list of downloaded modules.
	besideSource
	// needed is any other file that source reads or includes.
	needed
	// toolVersions is a version manager's file, and none of Terraform's.
	toolVersions
)

// roleOf goes by the name alone.
func roleOf(path string) role {
	name := filepath.Base(path)
	switch {
	case name == marks.Shared.UnitFile || marks.Shared.SourceName.Fits(name):
		return source
	case marks.Shared.VariablesName.Fits(name):
		return variables
	case marks.Shared.StateName.Fits(name):
		return state
	case slices.Contains(marks.Shared.ToolFiles, name):
		return toolVersions
	default:
		return document
	}
}

// IsTerraform reports whether the file is one of Terraform's, which may hold secrets.
func (f *File) IsTerraform() bool { return f.role != document && f.role != toolVersions }

// skip makes a file that was found one that is only listed.
func (f *File) skip(reason string) {
	*f = File{Path: f.Path, Discovered: true, SkipReason: reason, repositoryPath: f.repositoryPath}
}

// isReadable is false of a path that is only listed, or that could not be opened.
func (f *File) isReadable() bool { return f.Err == nil && f.SkipReason == "" && f.linkTarget == "" }

// Input returns the file as a part of a request. One that could not be opened has no content, for the caller to word.
func (f *File) Input() *pb.InputFile {
	input := &pb.InputFile{Name: Name(f.Path), Discovered: f.Discovered, RepositoryPath: f.repositoryPath}
	switch {
	case f.isUnchanged:
		input.Content = &pb.InputFile_Unchanged{Unchanged: true}
	case f.Err != nil:
	case f.linkTarget != "":
		input.Content = &pb.InputFile_LinkTarget{LinkTarget: Name(f.linkTarget)}
	case f.SkipReason != "":
		input.Content = &pb.InputFile_SkipReason{SkipReason: f.SkipReason}
	case f.isWithheld:
		input.Content = &pb.InputFile_Withheld{Withheld: &pb.Withheld{NamesCluster: f.namesCluster()}}
	default:
		input.Content = &pb.InputFile_Data{Data: f.data}
	}
	return input
}

// namesCluster is also true of a unit that may take a cluster from its includes, which are not found while it is
// withheld.
func (f *File) namesCluster() bool {
	if f.role != source && f.role != state && !f.isIncludable() {
		return false
	}
	text := f.asDocument()
	return text.NamesCluster() || text.HidesItsModule()
}

func (f *File) asDocument() marks.Document {
	return marks.NewDocument(filepath.Base(f.Path), false, f.data)
}
