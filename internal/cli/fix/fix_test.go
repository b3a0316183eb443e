package fix_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/fix"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const (
	before = "nodeTerminationHandler:\n  enableScheduledEventDraining: false\n"
	after  = "nodeTerminationHandler: {}\n"
)

var check = service.New(limit.Local()).Check

// checked writes files, each in a folder of its own, and checks them.
func checked(t testing.TB, count int) (*pb.CheckRequest, *pb.CheckResponse, map[string]string) {
	req := &pb.CheckRequest{Options: &pb.CheckOptions{KopsVersion: "1.36.0"}}
	paths := map[string]string{}
	root := t.TempDir()
	for i := range count {
		name := fmt.Sprint(i, "/nth.yaml")
		paths[name] = filepath.Join(root, name)
		req.Files = append(req.Files, testkit.TextFiles(name, before)...)
		testkit.Must(t, os.Mkdir(filepath.Dir(paths[name]), 0o700))
		testkit.Must(t, os.WriteFile(paths[name], []byte(before), 0o600))
	}
	resp, err := check(t.Context(), req)
	testkit.Must(t, err)
	return req, resp, paths
}

func contentOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(data)
}

func TestAFileThatCannotBeFixedIsLeftWholeAndCostsNoOther(t *testing.T) {
	for _, c := range []struct {
		says, content string
		spoil         func(path string, edit *pb.TextEdit) error
	}{
		{"changed since it was read", "# mine", func(path string, _ *pb.TextEdit) error { return os.WriteFile(path, []byte("# mine"), 0o600) }},
		{"do not lie within it", before, func(_ string, edit *pb.TextEdit) error { edit.EndByte = 1 << 20; return nil }},
		{"bring an error to light", before, func(_ string, edit *pb.TextEdit) error { edit.NewText = " ["; return nil }},
		{"permission denied", before, func(path string, _ *pb.TextEdit) error { return os.Chmod(filepath.Dir(path), 0o500) }}, //nolint:gosec // a folder
	} {
		if c.says == "permission denied" && os.Geteuid() <= 0 {
			continue // no mode stops root, nor anyone on Windows
		}
		req, resp, paths := checked(t, 2)
		testkit.Must(t, c.spoil(paths["0/nth.yaml"], resp.GetFindings()[0].GetFix().GetEdits()[0]))
		left, outcomes, err := fix.Run(t.Context(), req, resp, paths, check)
		testkit.Must(t, err)
		testkit.Must(t, os.Chmod(filepath.Dir(paths["0/nth.yaml"]), 0o700)) //nolint:gosec // a folder
		if !strings.Contains(fmt.Sprint(outcomes[0].Err), c.says) || outcomes[1].Err != nil || left.GetVerdict() != pb.Verdict_VERDICT_WARN {
			t.Errorf("%s: %v, and then %v", c.says, outcomes, left.GetVerdict())
		}
		first := contentOf(t, paths["0/nth.yaml"])
		second := contentOf(t, paths["1/nth.yaml"])
		if first != c.content || second != after {
			t.Errorf("%s: the files hold %q and %q", c.says, first, second)
		}
	}
}

func TestNothingIsWrittenIfTheSecondCheckFails(t *testing.T) {
	req, resp, paths := checked(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := fix.Run(ctx, req, resp, paths, check); err == nil || contentOf(t, paths["0/nth.yaml"]) != before {
		t.Error("the file was written, or there is no error:", err)
	}
}

func BenchmarkFix(b *testing.B) {
	for _, count := range []int{200, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				req, _, paths := checked(b, count)
				b.StartTimer()
				resp, err := check(b.Context(), req)
				testkit.Must(b, err)
				if _, outcomes, err := fix.Run(b.Context(), req, resp, paths, check); err != nil || len(outcomes) != count {
					b.Fatal(len(outcomes), err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/file")
		})
	}
}
