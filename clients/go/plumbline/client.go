// Package plumbline is the client of Plumbline's DecisionService. It links none of the rules; to
// decide in process behind the same interface, use package embedded.
package plumbline

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// Client makes decisions, and is safe for concurrent use. The error of a failed call is an *Error.
// Later releases may add methods, so a fake should embed the interface.
type Client interface {
	pb.DecisionServiceClient

	// DecideAll makes any number of decisions, in as many batches as that takes, and returns them in order.
	DecideAll(ctx context.Context, requests []*pb.DecisionRequest) ([]*pb.Decision, error)
	// CheckPaths checks files and folders as `plumbline check` does. options may be nil; now defaults to this
	// machine's clock. A file that is found goes to a server only if it is of a kind that Plumbline reads. Terraform's
	// source, variable files and state hold secrets: those that are not named go only if options has a Terraform mode.
	// The files of var_files are read too.
	CheckPaths(ctx context.Context, options *pb.CheckOptions, paths ...string) (*pb.CheckResponse, error)
	// CheckChange is CheckPaths for a change, as `plumbline check --base-dir` judges it. baseFolder stands for the
	// working folder as it was.
	CheckChange(
		ctx context.Context, options *pb.CheckOptions, baseFolder string, paths ...string,
	) (*pb.CheckResponse, error)
	// PlanUpgradePaths compares releases for files and folders as `plumbline upgrade` does. It finds them as
	// CheckPaths does. targets may be nil, for the newest verified release of every tool.
	PlanUpgradePaths(
		ctx context.Context, options *pb.CheckOptions, targets *pb.UpgradeTargets, paths ...string,
	) (*pb.PlanUpgradeResponse, error)
	// Close ends the connection that Connect made.
	Close() error

	// Only this package implements the interface, which lets it grow without breaking anybody.
	sealed()
}

type client struct {
	pb.DecisionServiceClient
	close func() error
	// inProcess is true if no request leaves this process.
	inProcess bool
}

// FromConn returns a client on a connection of your own, which Close leaves open. It adds no deadline and no
// retries, and sends files whether or not the connection has TLS.
func FromConn(conn grpc.ClientConnInterface) Client {
	_, inProcess := conn.(interface{ InProcess() })
	return &client{
		DecisionServiceClient: pb.NewDecisionServiceClient(typedErrors{conn}),
		close:                 func() error { return nil },
		inProcess:             inProcess,
	}
}

func (c *client) Close() error { return c.close() }
func (*client) sealed()        {}

// Batches stay well inside a server's limits, so that each is quick and cheap to retry.
const (
	batchCount = 1000
	batchBytes = 4 << 20
)

func (c *client) DecideAll(ctx context.Context, requests []*pb.DecisionRequest) ([]*pb.Decision, error) {
	decisions := make([]*pb.Decision, 0, len(requests))
	for len(requests) > 0 {
		count := fitInBatch(requests)
		resp, err := c.BatchDecide(ctx, &pb.BatchDecideRequest{Requests: requests[:count]})
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, resp.GetDecisions()...)
		requests = requests[count:]
	}
	return decisions, nil
}

// fitInBatch returns how many of the first requests go into one batch, which is at least one.
func fitInBatch(requests []*pb.DecisionRequest) int {
	size := 0
	for i, request := range requests {
		size += proto.Size(request)
		if i == batchCount || i > 0 && size > batchBytes {
			return i
		}
	}
	return len(requests)
}

// Check refuses the answer of a server that is too old to know a base, or a waiver's fingerprint. Such a server ignores
// them, and so would pass a change that it has not judged, or waive every finding of a rule.
func (c *client) Check(
	ctx context.Context, req *pb.CheckRequest, options ...grpc.CallOption,
) (*pb.CheckResponse, error) {
	resp, err := c.DecisionServiceClient.Check(ctx, req, options...)
	if err != nil {
		return nil, err
	}
	if req.GetBase() != nil && resp.GetScope() == nil {
		return nil, &Error{Code: codes.Unimplemented, Message: "the server is too old to judge a change; upgrade it"}
	}
	if ignoresFingerprints(req, resp) {
		const message = "the server is too old to know a waiver's fingerprint; upgrade it"
		return nil, &Error{Code: codes.Unimplemented, Message: message}
	}
	return resp, nil
}

// ignoresFingerprints reports whether a waived finding has no fingerprint, although a waiver gave one.
func ignoresFingerprints(req *pb.CheckRequest, resp *pb.CheckResponse) bool {
	hasFingerprint := func(waiver *pb.Waiver) bool { return waiver.GetFingerprint() != "" }
	isWaivedBlindly := func(f *pb.Finding) bool { return f.GetWaiverReason() != "" && f.GetFingerprint() == "" }
	return slices.ContainsFunc(req.GetWaivers(), hasFingerprint) &&
		slices.ContainsFunc(resp.GetFindings(), isWaivedBlindly)
}

func (c *client) CheckPaths(ctx context.Context, options *pb.CheckOptions, paths ...string) (*pb.CheckResponse, error) {
	req, err := c.readPaths(ctx, options, nil, paths)
	if err != nil {
		return nil, err
	}
	return c.Check(ctx, req)
}

func (c *client) CheckChange(
	ctx context.Context, options *pb.CheckOptions, baseFolder string, paths ...string,
) (*pb.CheckResponse, error) {
	base, err := walk.FolderBase(baseFolder)
	if err != nil {
		return nil, err
	}
	req, err := c.readPaths(ctx, options, base, paths)
	if err != nil {
		return nil, err
	}
	return c.Check(ctx, req)
}

func (c *client) PlanUpgradePaths(
	ctx context.Context, options *pb.CheckOptions, targets *pb.UpgradeTargets, paths ...string,
) (*pb.PlanUpgradeResponse, error) {
	req, err := c.readPaths(ctx, options, nil, paths)
	if err != nil {
		return nil, err
	}
	return c.PlanUpgrade(ctx, &pb.PlanUpgradeRequest{
		Files:   req.GetFiles(),
		Options: req.GetOptions(),
		Targets: targets,
	})
}

// readPaths takes a nil base for none.
func (c *client) readPaths(
	ctx context.Context, options *pb.CheckOptions, base *walk.Base, paths []string,
) (*pb.CheckRequest, error) {
	req := &pb.CheckRequest{Options: &pb.CheckOptions{}}
	proto.Merge(req.GetOptions(), options)
	if req.GetOptions().GetNow() == nil {
		req.Options.Now = timestamppb.New(time.Now())
	}
	hasMode := options.GetTerraform().GetMode() != pb.TerraformMode_TERRAFORM_MODE_UNSPECIFIED
	collection, err := walk.Collect(ctx, paths, walk.Options{
		Rules: walk.Rules{
			Excludes:  func(string) bool { return false },
			Terraform: func(string) *pb.TerraformOptions { return options.GetTerraform() },
		},
		Service:            c,
		IsRemote:           !c.inProcess,
		WithholdsTerraform: !c.inProcess && !hasMode,
		LargestFile:        int64(limit.Local().JSONSize),
		Base:               base,
	})
	if errors.Is(err, walk.ErrOutsideBase) {
		return nil, err
	}
	if err != nil {
		return nil, asError(err)
	}
	if collection.HasWithheld() {
		slog.WarnContext(ctx, marks.Shared.Texts.Withheld)
	}
	files, err := inputsOf(collection.Files)
	if err != nil {
		return nil, err
	}
	req.Files = collection.Screen(files)
	if base == nil {
		return req, nil
	}
	former, err := inputsOf(collection.Base.Files)
	if err != nil {
		return nil, err
	}
	req.Base = &pb.Base{Files: collection.ScreenBase(former)}
	return req, nil
}

func inputsOf(files []*walk.File) ([]*pb.InputFile, error) {
	inputs := make([]*pb.InputFile, len(files))
	for i, f := range files {
		inputs[i] = f.Input()
		if inputs[i].GetContent() != nil {
			continue
		}
		if !f.Discovered || !f.IsTerraform() {
			return nil, f.Err
		}
		// Whether that fails the check depends on the mode.
		inputs[i].Content = &pb.InputFile_OpenFailure{OpenFailure: &pb.OpenFailure{}}
	}
	return inputs, nil
}
