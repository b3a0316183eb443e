package check

// What becomes of each file: checked, skipped or unreadable.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	// overBudget is set for a file that no call could get the memory to parse.
	overBudget *document.Error

	report            *pb.FileReport
	unreadableFinding *pb.Finding
	objects           []*object.Object
}

func readFiles(ctx context.Context, inputs []*pb.InputFile, limits limit.Limits) ([]*file, error) {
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
	workers, forParsing, err := reserveMemory(ctx, files, limits)
	if err != nil {
		return nil, err
	}
	defer limit.LeaseOf(ctx).Give(forParsing)
	return files, parallel.Each(ctx, len(files), workers, func(i int) error { return files[i].read(ctx, limits) })
}

// reserveMemory takes from a server's budget, in one go, what the files will need. It returns how
// many of them that allows to be parsed at once, and the part that only parsing needs.
func reserveMemory(ctx context.Context, files []*file, limits limit.Limits) (int, limit.Size, error) {
	const modest = 16 * limit.MiB
	workers, lease := runtime.GOMAXPROCS(0), limit.LeaseOf(ctx)
	capacity, bounded := lease.Capacity()
	if !bounded {
		return workers, 0, nil
	}
	var kept, peak limit.Size
	for _, f := range files {
		if f.source.CheckSize(limits) != nil {
			continue
		}
		tree, transient := f.source.Cost()
		if terraform.IsLockFile(f.Name, f.source.Text) {
			tree, transient = 0, terraform.LockFileCost(f.source.Text)
		}
		if tree+transient > capacity {
			f.overBudget = &document.Error{Flag: limit.MemoryBudgetFlag, Problem: fmt.Sprintf(
				"it holds so many values that parsing could take %s of memory, and one call can get at most %s",
				(tree+transient)/limit.MiB*limit.MiB, capacity/limit.MiB*limit.MiB)}
			continue
		}
		kept, peak = kept+tree, max(peak, transient)
	}
	workers = min(workers, len(files))
	if peak > modest {
		workers = 1
	}
	forParsing := peak * limit.Size(workers)
	return workers, forParsing, lease.Take(ctx, kept+forParsing)
}

// read returns an error only if the whole call must stop.
func (f *file) read(ctx context.Context, limits limit.Limits) error {
	defer func() { f.source = nil }() // the objects hold on to what they need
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
	if f.overBudget != nil {
		f.failOrSkip(diagnose.SyntaxError(f.source, f.overBudget))
		return nil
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
