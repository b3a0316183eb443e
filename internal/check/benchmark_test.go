package check_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// benchmarkGrowth reports the time per unit at two sizes, a factor of ten apart. Linear growth keeps it level.
func benchmarkGrowth(b *testing.B, unit string, small, decisionsPerUnit int, files func(size int) []*pb.InputFile) {
	now, err := time.Parse(time.RFC3339, testkit.MachinesNow)
	testkit.Must(b, err)
	for _, size := range []int{small, 10 * small} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			req := &pb.CheckRequest{Files: files(size), Options: &pb.CheckOptions{Now: timestamppb.New(now)}}
			b.ReportAllocs()
			for b.Loop() {
				if got := len(run(b, req).GetSubjects()); got != max(size*decisionsPerUnit, 1) {
					b.Fatalf("%d decisions", got)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/"+unit)
		})
	}
}

func BenchmarkMachines(b *testing.B) {
	benchmarkGrowth(b, "Machine", 1000, 1, func(count int) []*pb.InputFile {
		machines, nodes := testkit.Machines(count)
		return testkit.TextFiles("machines.yaml", machines, "nodes.yaml", nodes)
	})
}

func BenchmarkClusters(b *testing.B) {
	manifest := string(testkit.Read(b, "testdata", "samples", "replicas", "ha.yaml"))
	benchmarkGrowth(b, "cluster", 200, 2, func(count int) (files []*pb.InputFile) {
		for i := range count {
			name := fmt.Sprintf("shop-%d", i)
			files = append(files, testkit.TextFiles(name+".yaml", strings.ReplaceAll(manifest, "shop", name))...)
		}
		return files
	})
}

func BenchmarkPlan(b *testing.B) {
	benchmarkGrowth(b, "MB", 5, 0, func(megabytes int) []*pb.InputFile {
		return testkit.TextFiles("plan.json", testkit.Plan(megabytes*1_000_000))
	})
}
