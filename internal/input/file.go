package input

import (
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
)

// File is one input.
type File struct {
	Name string
	// Index is the file's position in the request.
	Index int
	// Given is the file as the request has it.
	Given *pb.InputFile
	// Discovered is true if nobody named the file.
	Discovered bool
	// InHelmChart is true if it was discovered in or below a folder with a Chart.yaml.
	InHelmChart bool
	// Terraform holds the options that change what is read, and not only how it is judged.
	Terraform *pb.TerraformOptions
	// IsGivenAsVariables is true if any file's options list this one in var_files.
	IsGivenAsVariables bool
	// LinkTarget is the folder in which a module really lies, if this input is a symbolic link to one.
	LinkTarget string

	// IsCompared is true if the request has a base, and IsInBase if the file is one of that base's.
	IsCompared, IsInBase bool
	// IsUnchanged is true if both sides of the change have the file alike.
	IsUnchanged bool
	// IsInUntouchedRoot is true if it lies in a folder of Terraform source that the change can't bear on.
	IsInUntouchedRoot bool
	// IsInChangedRoot is true if a Terraform root that the change does bear on is judged from it.
	IsInChangedRoot bool

	// Root is set for a plan that belongs to a root of Terraform source. It is that root's first file.
	Root *File

	// Data is the file as it was sent, if it holds anything to judge or has a fault.
	Data []byte
	// HasNamesake is true if another input has the same path.
	HasNamesake bool
	isUTF8      bool
	validate    sync.Once

	// Content is what a Reader's ReadFile made of a file that is neither YAML nor JSON.
	Content any
	// Fault says why the file could not be read. Unless a reader then skips the file, it becomes a finding.
	Fault  *diagnose.Diagnosis
	Report *pb.FileReport
}

// CleanPath is a file's name, cleaned and with forward slashes.
func CleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Path is the CleanPath of the file's name.
func (f *File) Path() string { return CleanPath(f.Name) }

// Folder is the folder of the file's name.
func (f *File) Folder() string { return path.Dir(f.Path()) }

// IsEditable reports whether an edit can name the file and its bytes.
func (f *File) IsEditable() bool {
	f.validate.Do(func() { f.isUTF8 = utf8.Valid(f.Data) })
	return f.isUTF8 && !f.HasNamesake
}

// MarkChecked reports the file as checked.
func (f *File) MarkChecked(detail string) {
	f.Report.Status = pb.FileStatus_FILE_STATUS_CHECKED
	f.Report.Detail = detail
}

// MarkSkipped reports the file as skipped.
func (f *File) MarkSkipped(detail string) {
	f.Report.Status = pb.FileStatus_FILE_STATUS_SKIPPED
	f.Report.Detail = detail
}

// MarkUnreadable reports the file as unreadable.
func (f *File) MarkUnreadable(fault *diagnose.Diagnosis) {
	f.Report.Status = pb.FileStatus_FILE_STATUS_UNREADABLE
	f.Report.Detail = fault.Problem
	f.Fault = fault
}

// FileResult is a file's content with what to say of it, or else why it is unreadable.
type FileResult struct {
	Content   any
	Detail    string
	Diagnosis *diagnose.Diagnosis
}
