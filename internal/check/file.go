package check

// What becomes of each file: checked, skipped or unreadable.

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

type file struct {
	*input.File
	given  *pb.InputFile
	source *document.Source

	objects []*input.Object
}

// listFiles reads none of them yet.
func listFiles(inputs []*pb.InputFile, options reader.Options, limits limit.Limits) ([]*file, error) {
	const valuesPerFile = 8
	if err := limits.Values.Take(valuesPerFile * len(inputs)); err != nil {
		return nil, err
	}
	files := make([]*file, len(inputs))
	for i, given := range inputs {
		files[i] = &file{
			File: &input.File{
				Name:       given.GetName(),
				Index:      i,
				Given:      given,
				Discovered: given.GetDiscovered(),
				Data:       dataOf(given),
				Report:     &pb.FileReport{Name: given.GetName()},
			},
			given: given,
		}
		files[i].Terraform = options(files[i].File).GetTerraform()
	}
	markHelmCharts(files)
	markNamesakes(files)
	markVariableFiles(files)
	markWithheld(files)
	return files, nil
}

func dataOf(given *pb.InputFile) []byte {
	if data := given.GetData(); data != nil {
		return data
	}
	return []byte(given.GetText())
}

func readAll(ctx context.Context, files []*file, limits limit.Limits) error {
	return parallel.Each(ctx, len(files), parsersFor(limits), func(i int) error { return files[i].read(ctx, limits) })
}

// waiverPath is what the patterns of waivers are matched against.
func (f *file) waiverPath() string { return cmp.Or(f.given.GetWaiverPath(), f.Path()) }

// wholeLocation is that of a finding about the whole file.
func (f *file) wholeLocation() *pb.SourceLocation {
	return &pb.SourceLocation{File: f.Name, Subject: f.Name}
}

// isAboutWhatRuns reports whether the file was meant to be a plan or state.
func (f *file) isAboutWhatRuns() bool {
	return terraform.IsMarked(f.File, f.Data) && !tfname.IsSource(f.Path())
}

// parsersFor says how many files may be parsed at once. Under a quota that is one, so that it is always the same
// file that finds the quota spent.
func parsersFor(limits limit.Limits) int {
	if limits.Values != nil {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// read returns an error only if the whole call must stop.
func (f *file) read(ctx context.Context, limits limit.Limits) error {
	f.source = document.Open(f.Data)
	defer func() {
		if len(f.objects) == 0 {
			f.source.Release()
			f.source = nil
		}
		if len(f.objects) == 0 && f.Content == nil && f.Fault == nil {
			f.Data = nil
		}
	}()
	switch content := f.given.GetContent().(type) {
	case *pb.InputFile_SkipReason:
		f.MarkSkipped(quote.Cut(content.SkipReason))
		return nil
	case *pb.InputFile_LinkTarget:
		f.LinkTarget = input.CleanPath(content.LinkTarget)
		f.MarkSkipped("a symbolic link to a module, which is read in " + quote.Value(f.LinkTarget))
		return nil
	case *pb.InputFile_Withheld:
		return nil // markWithheld has settled it
	case *pb.InputFile_OpenFailure:
		f.MarkUnreadable(&diagnose.Diagnosis{
			Problem:       quote.Cut(cmp.Or(content.OpenFailure.GetProblem(), "it could not be opened")),
			Remedy:        quote.Cut(cmp.Or(content.OpenFailure.GetRemedy(), "Make it readable.")),
			IsOpenFailure: true,
		})
		return nil
	}
	if result := readOwnFormat(f.File, f.source.Text, limits.Values); result != nil {
		f.Content = result.Content
		f.MarkSkipped(result.Detail)
		if result.Diagnosis != nil {
			f.MarkUnreadable(result.Diagnosis)
		}
		return nil
	}
	if f.Discovered && len(f.source.Text) > marks.LargestUnmarked && !f.isMarked() {
		f.MarkSkipped(marks.LargeAndUnmarked)
		return nil
	}
	documents, err := f.source.Parse(ctx, limits)
	if syntax, ok := errors.AsType[*document.Error](err); ok {
		f.failOrSkip(diagnose.SyntaxError(f.source, syntax))
		return nil
	}
	if err == nil {
		f.readDocuments(documents)
	}
	return err
}

func (f *file) readDocuments(documents []*document.Value) {
	if i := slices.IndexFunc(documents, isCutList); i >= 0 {
		f.failOrSkip(diagnose.CutList(documents[i].Get("items")))
		return
	}
	for _, doc := range documents {
		f.recognise(doc, nil)
	}
	if err := f.source.Err(); err != nil {
		f.objects = nil
		f.failOrSkip(diagnose.SyntaxError(f.source, err))
		return
	}
	if mistake := f.checkAsWhole(); mistake != nil {
		f.objects = nil
		f.MarkUnreadable(mistake)
		return
	}
	if len(f.objects) > 0 {
		f.MarkChecked(describeObjects(f.objects))
		return
	}
	mistake := diagnose.WrongFile(f.Name, f.source, documents)
	switch {
	case mistake == nil && slices.ContainsFunc(documents, looksGarbled) && f.isMarked():
		f.MarkUnreadable(diagnose.Garbled(documents[0]))
	case mistake == nil:
		f.MarkSkipped("nothing that Plumbline judges")
	case mistake.WellFormed && f.Discovered && (len(documents) > 0 || !f.isMarked()):
		f.MarkSkipped(mistake.Problem)
	default:
		f.failOrSkip(mistake)
	}
}

// looksGarbled knows the shapes that no tool writes: plain text, a log's prefix as a key, a List without items,
// and documents that have lost the --- between them.
func looksGarbled(doc *document.Value) bool {
	for member := range doc.Members() {
		if strings.Contains(member.Key(), " ") {
			return true
		}
	}
	lacksItems := doc.Get("kind").Text() == "List" && !doc.Has("items")
	return doc.Kind() == document.String || lacksItems || len(doc.TakeDuplicates()) > 0
}

// failOrSkip spares a file that nobody named and that is none of ours: folders are full of Helm templates.
func (f *file) failOrSkip(d *diagnose.Diagnosis) {
	if f.Discovered && !f.isMarked() {
		f.MarkSkipped(d.Problem + ", and it names nothing that Plumbline judges")
		return
	}
	f.MarkUnreadable(d)
}
