// Package fix makes the edits that findings carry.
package fix

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path"
	"slices"
	"syscall"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Outcome is what became of one file that had fixes.
type Outcome struct {
	File string
	// Fixed holds the findings whose fixes were made, or were to be.
	Fixed []*pb.Finding
	// Err says why the file was left as it was.
	Err error
}

// Checker answers a request, as the one that offered the fixes did.
type Checker func(context.Context, *pb.CheckRequest) (*pb.CheckResponse, error)

var errNewError = errors.New("the edits would bring an error to light, so they are yours to make")

// Run makes the fixes of a reply, and returns the reply for the files as they then are. paths holds each file's path by
// its name in the request. Nothing is written before the edited text has been checked.
func Run(
	ctx context.Context, req *pb.CheckRequest, before *pb.CheckResponse, paths map[string]string, check Checker,
) (*pb.CheckResponse, []Outcome, error) {
	files := editInMemory(req.GetFiles(), before.GetFindings())
	if len(files) == 0 {
		return before, nil, nil
	}
	resolveLinks(files, req.GetFiles(), paths)
	after, err := check(ctx, withEdits(req, files))
	if err != nil {
		return nil, nil, err
	}
	harmed := foldersWithNewErrors(before, after)
	failedBefore := countFailures(files)
	for _, f := range files {
		if f.Err == nil && harmed[path.Dir(f.File)] {
			f.Err = errNewError
		}
	}
	if err := writeAll(ctx, files); err != nil {
		return nil, nil, err
	}
	outcomes := make([]Outcome, len(files))
	for i, f := range files {
		outcomes[i] = f.Outcome
	}
	if countFailures(files) > failedBefore { // the files are not as they were checked
		after, err = check(ctx, withEdits(req, files))
	}
	return after, outcomes, err
}

func countFailures(files []*editedFile) int {
	count := 0
	for _, f := range files {
		if f.Err != nil {
			count++
		}
	}
	return count
}

// writeAll writes the files that have no error. A signal ends it between two files, when no temporary one exists.
func writeAll(ctx context.Context, files []*editedFile) error {
	ctx, stopListening := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopListening()
	written := 0
	for _, f := range files {
		if f.Err != nil || ctx.Err() != nil {
			continue
		}
		f.Err = f.write()
		if f.Err == nil {
			written++
		}
	}
	if ctx.Err() != nil {
		return fmt.Errorf("--fix was interrupted after %d of %d files; the others are as they were", written, len(files))
	}
	return nil
}

// withEdits leaves out those of a file that has an error.
func withEdits(req *pb.CheckRequest, files []*editedFile) *pb.CheckRequest {
	edited := map[string][]byte{}
	for _, f := range files {
		if f.Err == nil {
			edited[f.File] = f.after
		}
	}
	inputs := slices.Clone(req.GetFiles())
	for i, input := range inputs {
		if data, isEdited := edited[input.GetName()]; isEdited {
			inputs[i] = proto.CloneOf(input)
			inputs[i].Content = &pb.InputFile_Data{Data: data}
		}
	}
	return &pb.CheckRequest{
		Files:          inputs,
		Options:        req.GetOptions(),
		Waivers:        req.GetWaivers(),
		UnmatchedPaths: req.GetUnmatchedPaths(),
	}
}

// foldersWithNewErrors goes by folder, since an edit in one file of a cluster or a module may show in another.
func foldersWithNewErrors(before, after *pb.CheckResponse) map[string]bool {
	key := func(f *pb.Finding) [3]string {
		return [3]string{f.GetLocation().GetFile(), f.GetLocation().GetSubject(), f.GetRule()}
	}
	known := map[[3]string]bool{}
	for _, f := range before.GetFindings() {
		known[key(f)] = true
	}
	folders := map[string]bool{}
	for _, f := range after.GetFindings() {
		if f.GetSeverity() == pb.Severity_SEVERITY_ERROR && f.GetWaiverReason() == "" && !known[key(f)] {
			folders[path.Dir(f.GetLocation().GetFile())] = true
		}
	}
	return folders
}
