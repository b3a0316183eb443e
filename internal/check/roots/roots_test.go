package roots_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// Each file in testdata is a folder to check. A line on which findings stand ends in "# want: RULE…", and there must be
// no others. The text before the files may have the lines "verdict: WORD" and "options: JSON".
func TestFindingsStandWhereTheyAreWanted(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	testkit.Must(t, err)
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			testkit.Must(t, err)
			req, want := readCase(t, archive)
			resp, err := check.Run(t.Context(), req, limit.Local())
			testkit.Must(t, err)
			got := []string{"verdict: " + strings.TrimPrefix(resp.GetVerdict().String(), "VERDICT_")}
			for _, f := range resp.GetFindings() {
				at := f.GetLocation()
				got = append(got, fmt.Sprintf("%s:%d: %s", at.GetFile(), max(at.GetLine(), 1), f.GetRule()))
			}
			slices.Sort(got)
			slices.Sort(want)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got)\n%s\n%v", diff, resp.GetFindings())
			}
		})
	}
}

func readCase(t *testing.T, archive *txtar.Archive) (req *pb.CheckRequest, want []string) {
	req = &pb.CheckRequest{Options: &pb.CheckOptions{}}
	for line := range strings.Lines(string(archive.Comment)) {
		if options, isOptions := strings.CutPrefix(line, "options: "); isOptions {
			testkit.Must(t, protojson.Unmarshal([]byte(options), req.GetOptions()))
		}
		if strings.HasPrefix(line, "verdict: ") {
			want = append(want, strings.TrimSpace(line))
		}
	}
	for _, f := range archive.Files {
		var text strings.Builder
		for i, line := range strings.Split(string(f.Data), "\n") {
			code, rules, _ := strings.Cut(line, "# want: ")
			text.WriteString(code + "\n")
			for id := range strings.FieldsSeq(rules) {
				want = append(want, fmt.Sprintf("%s:%d: %s", f.Name, i+1, id))
			}
		}
		content := &pb.InputFile_Text{Text: text.String()}
		req.Files = append(req.Files, &pb.InputFile{Name: f.Name, Content: content, Discovered: true})
	}
	return req, want
}
