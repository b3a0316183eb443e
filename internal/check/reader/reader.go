// Package reader is what the readers of each kind of file share: how one is declared, its tasks, and the results.
package reader

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// Reader is one ecosystem's way from files to decisions. Each part may be nil.
type Reader struct {
	// ReadFile reads a file that is neither YAML nor JSON. It returns nil if the file is not the reader's.
	ReadFile func(f *input.File, text []byte, quota *limit.Quota) *input.FileResult
	// RecogniseByKind says what a Kubernetes object is; "" if it is not the reader's.
	RecogniseByKind func(*input.Object) input.Kind
	// RecogniseByKeys does the same for a mapping that has no kind, and names its subject.
	RecogniseByKeys func(*input.Object) (kind input.Kind, subject string)
	// Wrappers are the keys under which an API's reply lists the reader's objects.
	Wrappers []string
	// Descriptions are the kinds that a cloud or a cluster prints of what is running. Both sides of a change have them.
	Descriptions []input.Kind
	// IsMarked reports whether a text that could not be read was probably meant for the reader.
	// It must hold for each large file that the reader recognises, because a large file that was found in a
	// folder is parsed only if it is marked.
	IsMarked func(f *input.File, text []byte) bool
	// CheckFile sees a file that parses, with the objects of all readers in it.
	// It says why the file is unreadable even so, or nil.
	CheckFile func(*document.Source, []*input.Object) *diagnose.Diagnosis
	// Load joins the objects and builds their requests. It reports what is wrong whatever the options.
	Load func(in *Inputs, out *Results) []*Task
}

// Options gives the options that hold for a file.
type Options func(*input.File) *pb.CheckOptions

// Inputs is all files and their objects, in the order given.
type Inputs struct {
	Files  []*input.File
	ByKind map[input.Kind][]*input.Object
	// Base is the files as they were, loaded already; nil if the request has none. In the base, it is the base itself.
	Base *Inputs
	// Terraform is set once Terraform's files are loaded.
	Terraform *terraform.Repository
}

// IsBase reports whether these are the files as they were, in which nothing changes.
func (in *Inputs) IsBase() bool { return in.Base == in }
