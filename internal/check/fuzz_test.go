package check_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func FuzzCheck(f *testing.F) {
	const largestSeed = 4 << 10 // the fuzzer is slow to shrink larger ones
	for _, c := range testkit.Cases(f, "Check") {
		var contents [2][]byte
		for i, file := range c.Message(f).(*pb.CheckRequest).GetFiles() {
			contents[i%2] = append([]byte(file.GetText()), file.GetData()...)
		}
		if len(contents[0])+len(contents[1]) < largestSeed {
			f.Add(contents[0], contents[1])
		}
	}
	options := &pb.CheckOptions{Now: timestamppb.New(time.Date(2026, 9, 14, 10, 0, 0, 0, time.UTC)), InstanceGroups: []string{"nodes"}}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		req := &pb.CheckRequest{Files: testkit.TextFiles("first", string(first), "second", string(second)), Options: options}
		resp := run(t, req)
		testkit.JSON(t, resp) // fails on text that is not UTF-8, as sending it would
		if !proto.Equal(resp, run(t, req)) {
			t.Error("two answers to one request")
		}
		for _, file := range resp.GetFiles() {
			if status := file.GetStatus(); status == pb.FileStatus_FILE_STATUS_UNSPECIFIED ||
				status == pb.FileStatus_FILE_STATUS_UNREADABLE && resp.GetVerdict() != pb.Verdict_VERDICT_INCOMPLETE {
				t.Errorf("%v with %s", file, resp.GetVerdict())
			}
		}
	})
}
