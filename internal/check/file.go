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
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// largestParsedUnmarked keeps a data dump in a folder from costing twenty times its size.
const largestParsedUnmarked = 1 << 20

type file struct {
	*object.File
	input  *pb.InputFile
	source *document.Source

	report            *pb.FileReport
	unreadableFinding *pb.Finding
	objects           []*object.Object
}

func readFiles(ctx context.Context, inputs []*pb.InputFile, limits limit.Limits) ([]*file, error) {
	const valuesPerFile = 8
	if err := limits.Values.Take(valuesPerFile * len(inputs)); err != nil {
		return nil, err
	}
	files := make([]*file, len(inputs))
	for i, input := range inputs {
		data := input.GetData()
		if data == nil {
			data = []byte(input.GetText())
		}
		files[i] = &file{
			File:  &object.File{Name: input.GetName(), Index: i, Discovered: input.GetDiscovered()},
			input: input, source: document.Open(data), report: &pb.FileReport{Name: input.GetName()},
		}
	}
	markHelmCharts(files)
	workers := runtime.GOMAXPROCS(0)
	if limits.Values != nil {
		workers = 1 // so that it is always the same file that finds the quota spent
	}
	return files, parallel.Each(ctx, len(files), workers, func(i int) error { return files[i].read(ctx, limits) })
}

// read returns an error only if the whole call must stop.
func (f *file) read(ctx context.Context, limits limit.Limits) error {
	defer func() {
		if len(f.objects) == 0 {
			f.source.Release()
			f.source = nil
		}
	}()
	switch content := f.input.GetContent().(type) {
	case *pb.InputFile_SkipReason:
		f.skip(quote.Cut(content.SkipReason))
		return nil
	case *pb.InputFile_OpenFailure:
		f.fail(&diagnose.Diagnosis{
			Problem: quote.Cut(cmp.Or(content.OpenFailure.GetProblem(), "it could not be opened")),
			Remedy:  quote.Cut(cmp.Or(content.OpenFailure.GetRemedy(), "Make it readable.")),
		})
		return nil
	}
	if terraform.IsLockFile(f.Name, f.source.Text) {
		values := terraform.MostLockFileValues(f.source.Text)
		if err := limits.Values.Take(values); err != nil {
			return err
		}
		defer limits.Values.Give(values)
	}
	if result := readOwnFormat(f.Name, f.source.Text); result != nil {
		f.Content = result.Content
		f.skip(result.Detail)
		if result.Diagnosis != nil {
			f.fail(result.Diagnosis)
		}
		return nil
	}
	if f.Discovered && len(f.source.Text) > largestParsedUnmarked && !f.isMarked() {
		f.skip("it is large, and names nothing that Plumbline judges")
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
		f.fail(mistake)
		return
	}
	if len(f.objects) > 0 {
		f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_CHECKED, describeObjects(f.objects)
		return
	}
	mistake := diagnose.WrongFile(f.Name, f.source, documents)
	switch {
	case mistake == nil && slices.ContainsFunc(documents, looksGarbled) && f.isMarked():
		f.fail(diagnose.Garbled(documents[0]))
	case mistake == nil:
		f.skip("nothing that Plumbline judges")
	case mistake.WellFormed && f.Discovered:
		f.skip(mistake.Problem)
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
	return doc.Kind() == document.String || doc.Get("kind").Text() == "List" && !doc.Has("items") || len(doc.TakeDuplicates()) > 0
}

func (f *file) skip(detail string) {
	f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_SKIPPED, detail
}

// failOrSkip spares a file that nobody named and that is none of ours: folders are full of Helm templates.
func (f *file) failOrSkip(d *diagnose.Diagnosis) {
	if f.Discovered && !f.isMarked() {
		f.skip(d.Problem + ", and it names nothing that Plumbline judges")
		return
	}
	f.fail(d)
}

func (f *file) fail(d *diagnose.Diagnosis) {
	f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_UNREADABLE, d.Problem
	f.unreadableFinding = object.Unreadable.Finding("", "This file was not checked: "+d.Problem+".", d.Remedy)
	f.unreadableFinding.Location = &pb.SourceLocation{File: f.Name, Line: int32(d.At.Line), Column: int32(d.At.Column), Subject: f.Name}
}
