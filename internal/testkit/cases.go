package testkit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// Case is one request and what its reply must hold. testdata/README.md has the format.
type Case struct {
	Name, RPC, Evidence string
	Request, Options    json.RawMessage
	Files               []string
	Discovered          bool
	Expectation
}

// caseFile is one of our own YAML files. A case with Releases stands for one case for each of them,
// which goes into ReleaseField, and in the place of $RELEASE.
type caseFile struct {
	RPC, Evidence string
	Cases         []struct {
		Case
		ReleaseField string
		Releases     map[string]Expectation
	}
}

// Cases returns the conformance cases and our own, of the given RPCs or else of all.
func Cases(t testing.TB, rpcs ...string) []Case {
	t.Helper()
	var cases []Case
	for _, pattern := range []string{
		"testdata/conformance/*.jsonl", "internal/decision/*/testdata/*.yaml", "internal/check/testdata/*.yaml",
		"internal/upgrade/testdata/*.yaml",
	} {
		paths, err := filepath.Glob(Path(pattern))
		Must(t, err)
		if len(paths) == 0 {
			t.Fatal("no file fits " + pattern)
		}
		for _, path := range paths {
			inFile := readCases(t, path)
			if len(inFile) == 0 {
				t.Fatal(path + " holds no case")
			}
			cases = append(cases, inFile...)
		}
	}
	cases = slices.DeleteFunc(cases, func(c Case) bool { return len(rpcs) > 0 && !slices.Contains(rpcs, c.RPC) })
	if len(cases) == 0 {
		t.Fatal("no cases found")
	}
	return cases
}

// setAside holds, by case, a finding of PlanDisruption that the specification's Check cases leave out by design.
var setAside = map[string]string{
	"field/new-cluster-role-replaces-cluster":  "eks/change-refused",
	"terraform-files/gke-module-static-policy": "gke/nodes-rolled",
}

// readCases names each case after its file: "nth/…" for conformance cases, and "nth.releases/…" for ours.
func readCases(t testing.TB, path string) []Case {
	data, err := os.ReadFile(path)
	Must(t, err)
	prefix := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + "/"
	var cases []Case
	if filepath.Ext(path) == ".jsonl" {
		for line := range bytes.Lines(data) {
			c := decodeStrictly[Case](t, path, line)
			c.Name = prefix + c.Name
			if id := setAside[c.Name]; id != "" {
				c.Rules = append(c.Rules, id)
			}
			cases = append(cases, c)
		}
		return cases
	}

	var tree any
	Must(t, yaml.Load([]byte(withReleases(string(data))), &tree))
	file := decodeStrictly[caseFile](t, path, marshal(t, tree))
	for _, c := range file.Cases {
		c.Name = filepath.Base(filepath.Dir(filepath.Dir(path))) + "." + prefix + c.Name
		c.RPC = file.RPC
		c.Evidence = cmp.Or(c.Evidence, file.Evidence)
		if len(c.Releases) == 0 {
			cases = append(cases, c.Case)
		}
		for _, version := range slices.Sorted(maps.Keys(c.Releases)) {
			request := decodeStrictly[map[string]any](t, path, c.Request)
			holder := request
			if options, isCheck := request["options"].(map[string]any); isCheck {
				holder = options
			}
			if c.ReleaseField != "" {
				holder[c.ReleaseField] = version
			}
			one := c.Case
			one.Name = c.Name + "@" + version
			one.Request = marshal(t, request)
			one.Expectation = c.Releases[version]
			one.Request = bytes.ReplaceAll(one.Request, []byte("$RELEASE"), []byte(version))
			cases = append(cases, one)
		}
	}
	return cases
}

// withReleases fills in $newest(TOOL) and $unverified(TOOL), so that a new release needs no change to a case.
func withReleases(text string) string {
	for _, tool := range release.Tools {
		text = strings.ReplaceAll(text, "$newest("+tool.Key+")", tool.Newest.String())
		text = strings.ReplaceAll(text, "$unverified("+tool.Key+")", tool.FirstUnverified().String())
	}
	return text
}

// decodeStrictly fails on an unknown key, since a misspelt expectation would assert nothing.
func decodeStrictly[T any](t testing.TB, path string, data []byte) (value T) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(path, err)
	}
	return value
}

// Message is the case's request.
func (c Case) Message(t testing.TB) proto.Message {
	t.Helper()
	if c.Request != nil {
		request := NewMessage(t, c.RPC+"Request")
		Must(t, protojson.Unmarshal(c.Request, request))
		return request
	}
	request := &pb.CheckRequest{Options: &pb.CheckOptions{}}
	if c.Options != nil {
		Must(t, protojson.Unmarshal(c.Options, request.GetOptions()))
	}
	for _, name := range c.Files {
		content := &pb.InputFile_Data{Data: Read(t, "testdata", name)}
		request.Files = append(request.Files, &pb.InputFile{Name: name, Content: content, Discovered: c.Discovered})
	}
	return request
}
