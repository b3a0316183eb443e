package check_test

import (
	"fmt"
	"regexp"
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
				if got := len(run(b, req).GetSubjects()); got == 0 || decisionsPerUnit > 0 && got != size*decisionsPerUnit {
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

// Each shoot has twenty Machines, and all use the same twenty Node names.
func BenchmarkShootsThatShareNodeNames(b *testing.B) {
	machines, nodes := testkit.Machines(20)
	name := regexp.MustCompile(`(?m)^( +(?:name|node): node-(\d+)\n(?:    name.*\n)*)`)
	benchmarkGrowth(b, "shoot", 50, 20, func(count int) (files []*pb.InputFile) {
		for i := range count {
			identify := func(text string) string {
				text = strings.ReplaceAll(text, "shoot--demo--shop", fmt.Sprint("shoot--", i))
				return name.ReplaceAllString(text, fmt.Sprintf("${1}  spec: {providerID: i-%d-${2}}\n", i))
			}
			files = append(files, testkit.TextFiles(fmt.Sprint(i, "-machines.yaml"), identify(machines), fmt.Sprint(i, "-nodes.yaml"), identify(nodes))...)
		}
		return files
	})
}

func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func BenchmarkUnknownKeys(b *testing.B) {
	for _, block := range []string{"nodeTerminationHandler", "kubeletConfig"} {
		b.Run(block, func(b *testing.B) {
			benchmarkGrowth(b, "key", 4000, 0, func(count int) []*pb.InputFile {
				return testkit.TextFiles("block.yaml", block+":\n"+numbered("  key%d: 1\n", count))
			})
		})
	}
}

// The Node has as many conditions as the Machine lists.
func BenchmarkConditions(b *testing.B) {
	benchmarkGrowth(b, "condition", 10_000, 0, func(count int) []*pb.InputFile {
		machines, nodes := testkit.Machines(1)
		return testkit.TextFiles(
			"machines.yaml", strings.Replace(machines, "  status:", "  spec:\n    nodeConditions: "+numbered("Listed%d,", count)+"\n  status:", 1),
			"nodes.yaml", strings.Replace(nodes, "conditions:\n", "conditions:\n"+numbered("    - {type: Other%d, status: 'True'}\n", count), 1))
	})
}

func BenchmarkUnrelatedJSON(b *testing.B) {
	files := testkit.TextFiles("block.yaml", "nodeTerminationHandler: {}", "dump.json", "["+numbered(`{"id":%d,"tags":["a","b"]},`, 1_400_000)+"{}]")
	files[1].Discovered = true
	b.ReportAllocs()
	for b.Loop() {
		if got := run(b, &pb.CheckRequest{Files: files}).GetVerdict(); got != pb.Verdict_VERDICT_PASS {
			b.Fatal(got)
		}
	}
}
