package check

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
)

// file is one input and what became of it.
type file struct {
	name    string
	input   *pb.InputFile
	options *pb.CheckOptions
	source  *document.Source
	// overBudget is set for a file that no call could get the memory to parse.
	overBudget *document.Error

	report  *pb.FileReport
	fault   *pb.Finding // why it is unreadable
	objects []*object
	locked  map[string]string // of a lock file: releases by provider
}

func (f *file) folder() string { return path.Dir(strings.ReplaceAll(f.name, `\`, "/")) }

func (f *file) open() {
	if f.source != nil {
		return
	}
	data := f.input.GetData()
	if data == nil {
		data = []byte(f.input.GetText())
	}
	f.source = document.Open(data)
}

func readFiles(ctx context.Context, files []*file, limits limit.Limits) error {
	workers, forParsing, err := reserveMemory(ctx, files, limits)
	if err != nil {
		return err
	}
	defer limit.LeaseOf(ctx).Give(forParsing)
	return parallel.Each(ctx, len(files), workers, func(i int) error { return files[i].read(ctx, limits) })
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
		if f.open(); f.source.CheckSize(limits) != nil {
			continue
		}
		tree, transient := f.source.Cost()
		if f.isLockFile() {
			tree, transient = 0, lockFileCost(f.source)
		}
		if tree+transient > capacity {
			f.overBudget = &document.Error{Flag: limit.MemoryBudgetFlag, Problem: fmt.Sprintf(
				"it holds so many values that parsing could take %s of memory, and one call can get at most %s", (tree+transient)/limit.MiB*limit.MiB, capacity/limit.MiB*limit.MiB)}
			continue
		}
		kept, peak = kept+tree, max(peak, transient)
	}
	if workers = min(workers, len(files)); peak > modest {
		workers = 1
	}
	forParsing := peak * limit.Size(workers)
	return workers, forParsing, lease.Take(ctx, kept+forParsing)
}

// read returns an error only if the whole call must stop.
func (f *file) read(ctx context.Context, limits limit.Limits) error {
	f.open()
	defer func() { f.source = nil }() // the objects hold on to what they need

	var documents []*document.Value
	var err error
	switch {
	case f.overBudget != nil:
		err = f.overBudget
	case f.isLockFile():
		f.readLockFile()
		return nil
	default:
		documents, err = f.source.Parse(ctx, limits)
	}
	var syntax *document.Error
	switch {
	case errors.As(err, &syntax):
		f.failOrSkip(causeOfError(f.source, syntax))
	case err != nil:
		return err
	default:
		f.recogniseAll(documents)
	}
	return nil
}

func (f *file) recogniseAll(documents []*document.Value) {
	for _, doc := range documents {
		if c, cut := causeOfCutList(doc); cut {
			f.objects = nil
			f.failOrSkip(c)
			return
		}
		f.recognise(doc, nil)
	}
	if len(f.objects) > 0 {
		f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_CHECKED, describeObjects(f.objects)
		return
	}
	switch c, mistaken := causeOfWrongFile(f.source, documents); {
	case !mistaken:
		f.skip("nothing that Plumbline judges")
	case c.wellFormed && f.input.GetDiscovered():
		f.skip(c.problem)
	default:
		f.failOrSkip(c)
	}
}

func (f *file) skip(detail string) {
	f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_SKIPPED, detail
}

// failOrSkip spares a file that nobody named and that is none of ours: folders are full of Helm templates.
func (f *file) failOrSkip(c cause) {
	if f.input.GetDiscovered() && !namesOurKind(f.source.Text) {
		f.skip(c.problem + ", and it names nothing that Plumbline judges")
		return
	}
	f.fail(c)
}

func (f *file) fail(c cause) {
	f.report.Status, f.report.Detail = pb.FileStatus_FILE_STATUS_UNREADABLE, c.problem
	f.fault = unreadable.Finding("", "This file was not checked: "+c.problem+".", c.remedy)
	f.fault.Location = &pb.SourceLocation{File: f.name, Line: int32(c.at.Line), Column: int32(c.at.Column), Subject: f.name}
}
