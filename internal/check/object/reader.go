package object

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// Reader is one ecosystem's way from files to decisions. Only Load is required.
type Reader struct {
	// ReadFile reads a file that is neither YAML nor JSON. It returns nil if the file is not the reader's.
	ReadFile func(f *File, text []byte, quota *limit.Quota) *FileResult
	// RecogniseByKind says what a Kubernetes object is; "" if it is not the reader's.
	RecogniseByKind func(*Object) Kind
	// RecogniseByKeys does the same for a mapping that has no kind, and names its subject.
	RecogniseByKeys func(*Object) (kind Kind, subject string)
	// Wrappers are the keys under which an API's reply lists the reader's objects.
	Wrappers []string
	// Incidental are the kinds that are no sign that a damaged file was meant for the reader.
	Incidental []Kind
	// IsMarked reports whether a text that could not be read was probably meant for the reader.
	// It must hold for each large file that the reader recognises: one that was found in a folder is parsed only if it is marked.
	IsMarked func(f *File, text []byte) bool
	// CheckFile sees a file that parses, with the objects of all readers in it. It says why the file is unreadable even so, or nil.
	CheckFile func(*document.Source, []*Object) *diagnose.Diagnosis
	// Load joins the objects and builds their requests. It reports what is wrong whatever the options.
	Load func(in *Inputs, out *Results) []*Task
	// Finish comes after all loading. What it returns is given the results of any tasks, once they are done.
	Finish func(in *Inputs, out *Results) func(judged *Results)
}

// FileResult is a file's content with what to say of it, or else why it is unreadable.
type FileResult struct {
	Content   any
	Detail    string
	Diagnosis *diagnose.Diagnosis
}

// Options gives the options that hold for a file.
type Options func(*File) *pb.CheckOptions

// Inputs is all files and their objects, in the order given.
type Inputs struct {
	Files  []*File
	ByKind map[Kind][]*Object
	// TerraformSource is what its reader made of Terraform's source, for the readers after it.
	TerraformSource any
}
