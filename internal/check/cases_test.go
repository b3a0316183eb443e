package check_test

import (
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "Check", func(req *pb.CheckRequest) (*pb.CheckResponse, error) {
		return check.Run(t.Context(), req, limit.Local())
	})
}
