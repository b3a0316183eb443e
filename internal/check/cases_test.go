package check_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "Check", func(req *pb.CheckRequest) (*pb.CheckResponse, error) {
		return check.Run(t.Context(), req, limit.Local())
	})
}

// The race detector shows a Judge that writes to what was loaded.
func TestJudgingIsRepeatable(t *testing.T) {
	now := timestamppb.New(time.Date(2026, 9, 14, 10, 0, 0, 0, time.UTC))
	optionSets := []*pb.CheckOptions{
		{Now: now},
		{Now: now, KopsVersion: "1.27.0", AwsProviderVersion: "5.81.0", GoogleProviderVersion: "5.38.0", McmVersion: "0.57.2"},
		{Now: now, KopsVersion: "1.33.0", InstanceGroups: []string{"nodes"}, GoogleProviderVersion: "7.33.0"},
	}
	waivers := []*pb.Waiver{{Rule: "input/unreadable", Reason: "only with a release"}}
	for _, c := range testkit.Cases(t, "Check") {
		req := c.Message(t).(*pb.CheckRequest)
		files := req.GetFiles()
		if c.Error != "" || req.GetBase() != nil || slices.ContainsFunc(files, func(f *pb.InputFile) bool { return f.GetOptions() != nil }) {
			continue
		}
		inventory, err := check.Load(t.Context(), files, func(*input.File) *pb.CheckOptions { return nil }, limit.Local())
		testkit.Must(t, err)
		var judging sync.WaitGroup
		for i, options := range optionSets {
			want := run(t, &pb.CheckRequest{Files: files, Options: options, Waivers: waivers[:i%2]})
			judging.Go(func() {
				for range 2 {
					got, err := check.Judge(t.Context(), inventory, func(*input.File) *pb.CheckOptions { return options }, check.Settings{Waivers: waivers[:i%2]})
					if err != nil || !proto.Equal(got, want) {
						t.Errorf("%s with %v: %v\n%s", c.Name, options, err, cmp.Diff(want, got, protocmp.Transform()))
					}
				}
			})
		}
		judging.Wait()
	}
}
