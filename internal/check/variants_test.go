package check_test

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// A resave returns nil for a file that cannot be saved that way.
type resave func(t *testing.T, data []byte) []byte

func utf16(order unicode.Endianness) resave {
	return func(t *testing.T, data []byte) []byte {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(crlf(t, data))
		testkit.Must(t, err)
		return encoded
	}
}

func crlf(_ *testing.T, data []byte) []byte {
	return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
}

// These move nothing, so lines and columns must stay too.
var encodings = map[string]resave{
	"CRLF":             crlf,
	"BOM":              func(_ *testing.T, data []byte) []byte { return append([]byte("\ufeff"), data...) },
	"UTF-16":           utf16(unicode.LittleEndian),
	"UTF-16 BE":        utf16(unicode.BigEndian),
	"no final newline": func(_ *testing.T, data []byte) []byte { return bytes.TrimRight(data, "\n") },
}

var layouts = map[string]resave{
	"comments": func(_ *testing.T, data []byte) []byte {
		return slices.Concat([]byte("# saved by Ren\xe9\n"), bytes.ReplaceAll(data, []byte("\n"), []byte("  # note\n\n")))
	},
	"trailing comment": func(_ *testing.T, data []byte) []byte { return slices.Concat(data, []byte("\n# end\n")) },
	"indentation":      func(t *testing.T, data []byte) []byte { return redump(t, data, func(*yaml.Node) {}) },
	"reordered keys": func(t *testing.T, data []byte) []byte {
		if bytes.Contains(data, []byte("&id")) || bytes.Contains(data, []byte("twice")) {
			return nil // an anchor must come first, and the order of duplicates has a meaning
		}
		return redump(t, data, func(n *yaml.Node) {
			if n.Kind == yaml.MappingNode {
				pairs := slices.Collect(slices.Chunk(n.Content, 2))
				slices.Reverse(pairs)
				n.Content = slices.Concat(pairs...)
			}
		})
	},
	"JSON": func(t *testing.T, data []byte) []byte {
		documents, err := document.Open(data).Parse(t.Context(), limit.Local())
		if err != nil || bytes.Contains(data, []byte("twice")) {
			return nil
		}
		var text []byte
		for _, doc := range documents {
			converted, err := protojson.MarshalOptions{Indent: "\t"}.Marshal(doc.Proto())
			testkit.Must(t, err)
			text = append(text, converted...)
		}
		// As a YAML 1.1 converter writes them.
		return []byte(strings.NewReplacer(`"yes"`, "true", `"no"`, "false", `"off"`, "false").Replace(string(text)))
	},
}

// redump writes a file again as block YAML with six spaces and empty documents, after editing each node.
func redump(t *testing.T, data []byte, edit func(*yaml.Node)) []byte {
	var documents []yaml.Node
	if yaml.Load(data, &documents, yaml.WithAllDocuments()) != nil {
		return nil
	}
	var visit func(*yaml.Node)
	visit = func(n *yaml.Node) {
		n.Style &^= yaml.FlowStyle
		edit(n)
		for _, child := range n.Content {
			visit(child)
		}
	}
	text := []byte("---\n")
	for i := range documents {
		visit(&documents[i])
		dumped, err := yaml.Dump(&documents[i], yaml.WithIndent(6))
		testkit.Must(t, err)
		text = slices.Concat(text, []byte("---\n"), dumped)
	}
	return text
}

func run(t testing.TB, req *pb.CheckRequest) *pb.CheckResponse {
	t.Helper()
	resp, err := check.Run(t.Context(), req, limit.Local())
	testkit.Must(t, err)
	return resp
}

// meaning is all of a response but positions and order.
func meaning(resp *pb.CheckResponse) string {
	lines := []string{resp.GetVerdict().String()}
	for _, f := range resp.GetFindings() {
		lines = append(lines, fmt.Sprintln(f.GetLocation().GetFile(), f.GetLocation().GetSubject(), f.GetRule(), f.GetField(), f.GetMessage()))
	}
	for _, s := range resp.GetSubjects() {
		decision, _ := proto.MarshalOptions{Deterministic: true}.Marshal(s.GetDecision())
		lines = append(lines, fmt.Sprintf("%s %s %s %x\n", s.GetLocation().GetSubject(), s.GetRelease(), answer.Of(s.GetDecision()).GetVerdict(), decision))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error != "" || c.Files == nil {
			continue
		}
		want := run(t, c.Message(t).(*pb.CheckRequest))
		if slices.ContainsFunc(want.GetFiles(), func(f *pb.FileReport) bool { return f.GetStatus() == pb.FileStatus_FILE_STATUS_UNREADABLE }) {
			continue // there is no clean file to compare with
		}
		resaved := func(save resave, hclToo bool) *pb.CheckResponse {
			req := c.Message(t).(*pb.CheckRequest)
			for _, f := range req.GetFiles() {
				if !hclToo && slices.Contains([]string{".hcl", ".tf", ".tofu", ".tfvars"}, path.Ext(f.GetName())) ||
					!hclToo && strings.HasSuffix(f.GetName(), ".json") && strings.HasPrefix(c.Name, "terraform-files/") {
					continue // Terraform takes these in no other syntax
				}
				if data := save(t, f.GetData()); data != nil {
					f.Content = &pb.InputFile_Data{Data: data}
				}
			}
			return run(t, req)
		}
		for name, save := range encodings {
			if got := resaved(save, true); !proto.Equal(withoutFixes(got), withoutFixes(want)) {
				t.Errorf("%s, %s:\n%v\nwant\n%v", c.Name, name, got.GetFindings(), want.GetFindings())
			}
		}
		for name, save := range layouts {
			if got := resaved(save, false); meaning(got) != meaning(want) {
				t.Errorf("%s, %s:\n%v\nwant\n%v", c.Name, name, got.GetFindings(), want.GetFindings())
			}
		}
		reversed := c.Message(t).(*pb.CheckRequest)
		slices.Reverse(reversed.GetFiles())
		got := run(t, reversed)
		slices.Reverse(got.GetFiles())
		if !proto.Equal(got, want) {
			t.Errorf("%s, files reversed:\n%v\nwant\n%v", c.Name, got, want)
		}
	}
}

// withoutFixes drops what counts bytes.
func withoutFixes(resp *pb.CheckResponse) *pb.CheckResponse {
	resp = proto.CloneOf(resp)
	for _, f := range resp.GetFindings() {
		f.Fix = nil
	}
	return resp
}

func isAboutSettings(f *pb.Finding) bool {
	return slices.Contains([]string{"input/unused-waiver", "input/expired-waiver", "input/unmatched-path"}, f.GetRule())
}

func TestEveryFindingHasAPlace(t *testing.T) {
	for _, c := range testkit.Cases(t, "Check") {
		if c.Error != "" {
			continue
		}
		for _, f := range run(t, c.Message(t).(*pb.CheckRequest)).GetFindings() {
			at := f.GetLocation()
			wholeFile := slices.Contains([]string{"input/unreadable", "input/base-unreadable", "terraform/environment-removed"}, f.GetRule())
			if !isAboutSettings(f) && (at.GetFile() == "" || at.GetSubject() == "" || !wholeFile && min(at.GetLine(), at.GetColumn()) < 1) {
				t.Errorf("%s: %v", c.Name, f)
			}
		}
	}
}
