package check_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/rogpeppe/go-internal/txtar"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/fix"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var fixtureFiles = []string{"internal/check/testdata/fixes/documents.txtar", "internal/check/testdata/fixes/source.txtar"}

// fixtures returns a request for each file or folder at the top of an archive.
func fixtures(t testing.TB, path string) (requests []*pb.CheckRequest) {
	last := ""
	for _, f := range txtar.Parse(testkit.Read(t, path)).Files {
		if strings.HasSuffix(f.Name, ".fixed") {
			continue
		}
		if top, _, _ := strings.Cut(f.Name, "/"); top != last {
			last = top
			requests = append(requests, &pb.CheckRequest{Options: &pb.CheckOptions{KopsVersion: "1.33.0"}})
		}
		req := requests[len(requests)-1]
		req.Files = append(req.Files, testkit.TextFiles(f.Name, string(f.Data))...)
	}
	return requests
}

func bytesOf(f *pb.InputFile) []byte { return append([]byte(f.GetText()), f.GetData()...) }

// withFixesMade holds each edited file to the laws, and returns the request for the edited files.
func withFixesMade(t *testing.T, req *pb.CheckRequest) (fixed *pb.CheckRequest, fixes int) {
	t.Helper()
	before := run(t, req)
	fixed = proto.CloneOf(req)
	for i, file := range fixed.GetFiles() {
		findings := slices.DeleteFunc(slices.Clone(before.GetFindings()), func(f *pb.Finding) bool {
			return f.GetFix() == nil || f.GetFix().GetEdits()[0].GetFile() != file.GetName()
		})
		if len(findings) == 0 {
			continue
		}
		old := bytesOf(file)
		edited, err := fix.Apply(file.GetName(), old, findings)
		testkit.Must(t, err)
		file.Content = &pb.InputFile_Data{Data: edited}
		fixes += len(findings)
		if !utf8.Valid(old) || before.GetFiles()[i].GetStatus() != pb.FileStatus_FILE_STATUS_CHECKED {
			t.Errorf("%s has a fix, but is not UTF-8, or was not checked", file.GetName())
		}
		requireOnlyNamedValuesChange(t, file.GetName(), old, edited, findings)
		for _, f := range findings { // other tooling may make only one
			alone, err := fix.Apply(file.GetName(), old, []*pb.Finding{f})
			testkit.Must(t, err)
			requireOnlyNamedValuesChange(t, file.GetName(), old, alone, []*pb.Finding{f})
		}
	}
	if fixes > 0 {
		requireNothingNew(t, before, run(t, fixed))
	}
	return fixed, fixes
}

func requireNothingNew(t *testing.T, before, after *pb.CheckResponse) {
	t.Helper()
	key := func(f *pb.Finding) string { return f.GetRule() + " in " + f.GetLocation().GetFile() }
	left := map[string]int{}
	for _, f := range before.GetFindings() {
		if f.GetFix() == nil {
			left[key(f)]++
		}
	}
	for _, f := range after.GetFindings() {
		left[key(f)]--
		if f.GetFix() != nil || f.GetSeverity() == pb.Severity_SEVERITY_ERROR && left[key(f)] < 0 {
			t.Errorf("after the fixes there is %v", f)
		}
	}
}

func requireOnlyNamedValuesChange(t *testing.T, name string, old, edited []byte, findings []*pb.Finding) {
	t.Helper()
	named := map[string]bool{}
	for _, f := range findings {
		for word := range strings.FieldsSeq(f.GetFix().GetDescription()) {
			named[strings.TrimSuffix(word, ".")] = true
		}
	}
	list := documentValues
	if strings.HasSuffix(name, ".tf") {
		list = sourceValues
		isFormatted := func(data []byte) bool { return bytes.Equal(hclwrite.Format(data), data) }
		if isFormatted(old) && !isFormatted(edited) {
			t.Errorf("terraform fmt would now change\n%s", edited)
		}
	}
	if diff := cmp.Diff(list(t, old, named), list(t, edited, named)); diff != "" {
		t.Errorf("%s: other values changed:\n%s\nfrom\n%s", name, diff, old)
	}
	bareLines := func(data []byte) bool { return bytes.Count(data, []byte("\n")) > bytes.Count(data, []byte("\r\n")) }
	if !bareLines(old) && bareLines(edited) || bytes.HasPrefix(old, []byte("\ufeff")) != bytes.HasPrefix(edited, []byte("\ufeff")) {
		t.Errorf("%s: the line ends or the byte order mark changed: %q", name, edited)
	}
}

// documentValues lists the scalars that lie under no named key, and says whether the text is JSON.
func documentValues(t *testing.T, data []byte, named map[string]bool) []string {
	source := document.Open(data)
	documents, err := source.Parse(t.Context(), limit.Local())
	if err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	values := []string{fmt.Sprint(len(documents), " documents; JSON: ", json.Valid(source.Text))}
	var visit func(*document.Value)
	visit = func(v *document.Value) {
		if named[quote.Cut(quote.KeyName(v.Key()))] {
			return
		}
		values = append(values, fmt.Sprintf("%s: %s %q", v.Path(), v.Kind(), v.Text()))
		for _, child := range slices.AppendSeq(slices.Collect(v.Members()), v.Items()) {
			visit(child)
		}
	}
	for _, doc := range documents {
		visit(doc)
	}
	return values
}

func sourceValues(t *testing.T, data []byte, named map[string]bool) (values []string) {
	file, diagnostics := hclsyntax.ParseConfig(data, "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v in\n%s", diagnostics, data)
	}
	var visit func(path string, body *hclsyntax.Body)
	visit = func(path string, body *hclsyntax.Body) {
		for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
			if !named[name] {
				values = append(values, fmt.Sprintf("%s.%s = %s", path, name, body.Attributes[name].Expr.Range().SliceBytes(data)))
			}
		}
		for _, block := range body.Blocks {
			if !named[block.Type] {
				visit(fmt.Sprint(path, ".", block.Type, block.Labels), block.Body)
			}
		}
	}
	visit("", file.Body.(*hclsyntax.Body))
	return values
}

func TestFixesBeforeAndAfter(t *testing.T) {
	for _, path := range fixtureFiles {
		archive := &txtar.Archive{Comment: txtar.Parse(testkit.Read(t, path)).Comment}
		for _, req := range fixtures(t, path) {
			fixed, fixes := withFixesMade(t, req)
			name := req.GetFiles()[0].GetName()
			if strings.HasPrefix(name, "left-") != (fixes == 0) || run(t, req).GetVerdict() != pb.Verdict_VERDICT_FAIL {
				t.Errorf("%s has %d fixes for %v", name, fixes, run(t, req).GetFindings())
			}
			for i, f := range req.GetFiles() {
				archive.Files = append(archive.Files, txtar.File{Name: f.GetName(), Data: f.GetData()})
				if edited := fixed.GetFiles()[i].GetData(); !bytes.Equal(edited, f.GetData()) {
					archive.Files = append(archive.Files, txtar.File{Name: f.GetName() + ".fixed", Data: edited})
				}
			}
		}
		testkit.Golden(t, path, string(txtar.Format(archive)))
	}
}

func TestLawsOfFixesInEveryForm(t *testing.T) {
	requests := slices.Concat(fixtures(t, fixtureFiles[0]), fixtures(t, fixtureFiles[1]))
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error == "" {
			requests = append(requests, c.Message(t).(*pb.CheckRequest))
		}
	}
	forms := maps.Clone(encodings)
	maps.Copy(forms, layouts)
	forms["comments in UTF-8"] = func(t *testing.T, data []byte) []byte {
		return bytes.ToValidUTF8(layouts["comments"](t, data), []byte("é"))
	}
	made := 0
	for _, req := range requests {
		_, clean := withFixesMade(t, req)
		for name, save := range forms {
			resaved := proto.CloneOf(req)
			for _, f := range resaved.GetFiles() {
				isDocument := strings.HasSuffix(f.GetName(), ".yaml") || len(req.GetFiles()) == 1 && strings.HasSuffix(f.GetName(), ".json")
				if data := bytesOf(f); len(data) > 0 && len(data) < 4<<10 && (encodings[name] != nil || isDocument) {
					if saved := save(t, data); saved != nil {
						f.Content = &pb.InputFile_Data{Data: saved}
					}
				}
			}
			_, fixes := withFixesMade(t, resaved)
			if encodings[name] != nil && !strings.HasPrefix(name, "UTF-16") && fixes != clean {
				t.Errorf("%s, %s: %d fixes, and %d when clean", req.GetFiles()[0].GetName(), name, fixes, clean)
			}
			made += fixes
		}
	}
	t.Logf("%d fixes", made)
}

func TestWhenNoFixIsOffered(t *testing.T) {
	const block = "nodeTerminationHandler: {enableScheduledEventDraining: false}"
	for name, req := range map[string]*pb.CheckRequest{
		"waived":   {Files: testkit.TextFiles("a.yaml", block), Waivers: []*pb.Waiver{{Rule: "nth/scheduled-draining-ignored", Reason: "known"}}},
		"too old":  {Files: testkit.TextFiles("a.yaml", block), Options: &pb.CheckOptions{KopsVersion: "1.25.0"}},
		"namesake": {Files: testkit.TextFiles("a.yaml", block, "./a.yaml", "# another\n"+block)},
	} {
		if _, fixes := withFixesMade(t, req); fixes > 0 {
			t.Errorf("%s: %d fixes", name, fixes)
		}
	}
}

func FuzzFixes(f *testing.F) {
	requests := slices.Concat(fixtures(f, fixtureFiles[0]), fixtures(f, fixtureFiles[1]))
	for i, req := range requests {
		f.Add(uint8(i), req.GetFiles()[0].GetData())
	}
	f.Fuzz(func(t *testing.T, fixture uint8, data []byte) {
		req := proto.CloneOf(requests[int(fixture)%len(requests)])
		if strings.HasSuffix(req.GetFiles()[0].GetName(), ".tf") || !bytes.Contains(data, []byte("resource")) {
			req.Files[0].Content = &pb.InputFile_Data{Data: data}
			withFixesMade(t, req)
		}
	})
}
