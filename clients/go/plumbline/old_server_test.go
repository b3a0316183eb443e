package plumbline_test

import (
	"context"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// ignoresBase is a connection to a server from before the base, which drops that field as an unknown one.
type ignoresBase struct{ grpc.ClientConnInterface }

func (c ignoresBase) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	known := proto.CloneOf(request.(*pb.CheckRequest))
	known.Base = nil
	return c.ClientConnInterface.Invoke(ctx, method, known, reply, options...)
}

func TestAServerThatIgnoresTheBaseGivesNoPass(t *testing.T) {
	current := service.New(limit.Local()).Conn()
	old := plumbline.FromConn(ignoresBase{current})
	files := []*pb.InputFile{{Name: "nth.yaml", Content: &pb.InputFile_Text{Text: "nodeTerminationHandler: {}"}}}
	change := &pb.CheckRequest{Files: files, Base: &pb.Base{Files: files}}

	if _, err := old.Check(t.Context(), change); status.Code(err) != codes.Unimplemented {
		t.Errorf("an old server's answer to a change gives the error %v", err)
	}
	_, err := old.Check(t.Context(), &pb.CheckRequest{Files: files})
	testkit.Must(t, err)
	_, err = plumbline.FromConn(current).Check(t.Context(), change)
	testkit.Must(t, err)
}

// ignoresFingerprints is a connection to a server from before fingerprints, which neither reads nor gives any.
type ignoresFingerprints struct{ grpc.ClientConnInterface }

func (c ignoresFingerprints) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	known := proto.CloneOf(request.(*pb.CheckRequest))
	for _, waiver := range known.GetWaivers() {
		waiver.Fingerprint = ""
	}
	err := c.ClientConnInterface.Invoke(ctx, method, known, reply, options...)
	for _, finding := range reply.(*pb.CheckResponse).GetFindings() {
		finding.Fingerprint = ""
	}
	return err
}

func TestAServerThatIgnoresFingerprintsWaivesNothing(t *testing.T) {
	current := service.New(limit.Local()).Conn()
	old := plumbline.FromConn(ignoresFingerprints{current})
	const text = "nodeTerminationHandler: {enabeld: true}"
	req := &pb.CheckRequest{Files: []*pb.InputFile{{Name: "nth.yaml", Content: &pb.InputFile_Text{Text: text}}}}
	resp, err := plumbline.FromConn(current).Check(t.Context(), req)
	testkit.Must(t, err)
	finding := resp.GetFindings()[0]

	req.Waivers = []*pb.Waiver{{Rule: finding.GetRule(), Reason: "meant"}}
	_, err = old.Check(t.Context(), req)
	testkit.Must(t, err)
	req.Waivers[0].Fingerprint = finding.GetFingerprint()
	if _, err := old.Check(t.Context(), req); status.Code(err) != codes.Unimplemented {
		t.Errorf("an old server's answer to a waiver with a fingerprint gives the error %v", err)
	}
	_, err = plumbline.FromConn(current).Check(t.Context(), req)
	testkit.Must(t, err)
}
