package recorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// secret stands in every part of testdata/walk that must never be sent.
const secret = "hunter2"

// walkCase is an entry of testdata/walk.json, which testdata/README.md describes.
type walkCase struct {
	Name    string
	Paths   []string
	Options json.RawMessage
	Greedy  bool
	Base    string
	// BaseSends and Unchanged are those of the base.
	BaseSends []string
	Unchanged []string
	Sends     []string
	Lists     []string
	Verdict   string
	Findings  []string
	Warns     bool
}

// Checker checks paths through the server at an address, and says whether it warned of files that it kept back.
// baseFolder is empty for no base.
type Checker func(
	t *testing.T, address string, options *pb.CheckOptions, baseFolder string, paths []string,
) (*pb.CheckResponse, bool)

// ReplayWalks holds a client to the cases of testdata/walk.json, which the Python and TypeScript clients replay too.
func ReplayWalks(t *testing.T, check Checker) {
	var cases []walkCase
	testkit.Must(t, json.Unmarshal(testkit.Read(t, "testdata", "walk.json"), &cases))
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	t.Chdir(testkit.Path("testdata", "walk"))
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) { c.replay(t, check) })
	}
}

func (c walkCase) replay(t *testing.T, check Checker) {
	record, err := os.Create(filepath.Join(t.TempDir(), "record"))
	testkit.Must(t, err)
	defer func() { testkit.Must(t, record.Close()) }()
	address, stop, err := Start(record, c.Greedy)
	testkit.Must(t, err)
	defer stop()
	options := &pb.CheckOptions{}
	testkit.Must(t, protojson.Unmarshal(c.Options, options))

	reply, hasWarned := check(t, address, options, c.Base, c.Paths)
	if reply.GetVerdict().String() != c.Verdict || hasWarned != c.Warns {
		t.Errorf("the verdict is %s, and that it warned is %v", reply.GetVerdict(), hasWarned)
	}
	var sent, sentInBase, unchanged, listed, findings []string
	for _, arrival := range ReadRecord(t, record.Name()) {
		if bytes.Contains(bytes.ReplaceAll(arrival.Data, []byte{0}, nil), []byte(secret)) {
			t.Errorf("a secret arrived in %s", arrival.Name)
		}
		if arrival.RepositoryPath != "testdata/walk/"+arrival.Name && arrival.RepositoryPath != arrival.Name {
			t.Errorf("%s has the path %q in its repository", arrival.Name, arrival.RepositoryPath)
		}
		switch {
		case arrival.IsUnchanged:
			unchanged = append(unchanged, arrival.Name)
		case arrival.Data != nil && arrival.Part == InBase:
			sentInBase = append(sentInBase, arrival.Name)
		case arrival.Data != nil && (arrival.Part == InFiles || c.Base == ""):
			sent = append(sent, arrival.Name)
		}
	}
	for _, f := range reply.GetFiles() {
		if !slices.Contains(sent, f.GetName()) {
			listed = append(listed, f.GetName())
		}
	}
	for _, f := range reply.GetFindings() {
		if f.GetSeverity() > pb.Severity_SEVERITY_INFO {
			findings = append(findings, fmt.Sprintf("%s:%d", f.GetLocation().GetFile(), f.GetLocation().GetLine()))
		}
	}
	compareSets(t, "sent", sent, c.Sends)
	compareSets(t, "sent in the base", sentInBase, c.BaseSends)
	compareSets(t, "unchanged", unchanged, c.Unchanged)
	compareSets(t, "only listed", listed, c.Lists)
	compareSets(t, "findings at", findings, c.Findings)
}

// ReadRecord returns what has arrived at a server whose record is the file at a path.
func ReadRecord(t *testing.T, path string) []Arrival {
	text, err := os.ReadFile(path)
	testkit.Must(t, err)
	var arrivals []Arrival
	for line := range bytes.Lines(text) {
		var arrival Arrival
		testkit.Must(t, json.Unmarshal(line, &arrival))
		arrivals = append(arrivals, arrival)
	}
	return arrivals
}

func compareSets(t *testing.T, what string, got, want []string) {
	slices.Sort(got)
	got = slices.Compact(got)
	if !slices.Equal(got, want) {
		t.Errorf("%s %q, want %q", what, got, want)
	}
}
