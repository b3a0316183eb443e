// Package testkit is what the tests share: the cases in testdata, certificates, and the real binary.
package testkit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Path is a path from the repository's root.
func Path(elements ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(here), "..", ".."}, elements...)...)
}

// Command stands in for a test where a command uses these helpers: a failure panics.
var Command testing.TB = command{}

type command struct{ testing.TB }

func (command) Helper()           {}
func (command) Fatal(args ...any) { panic(fmt.Sprint(args...)) }

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Read returns the content of a file of the repository.
func Read(t testing.TB, elements ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(elements...))
	Must(t, err)
	return data
}

// Case is one line of a case file. testdata/README.md has the format.
type Case struct {
	Name, RPC, Error string
	Request, Options json.RawMessage
	Files, Rules     []string
	Expect           any
}

// Cases returns the conformance cases and our own, of the given RPCs or else of all.
func Cases(t testing.TB, rpcs ...string) []Case {
	t.Helper()
	files, err := filepath.Glob(Path("testdata", "*", "*.jsonl"))
	Must(t, err)
	var cases []Case
	for _, file := range files {
		data, err := os.ReadFile(file)
		Must(t, err)
		for line := range bytes.Lines(data) {
			var c Case
			Must(t, json.Unmarshal(line, &c))
			c.Name = strings.TrimSuffix(filepath.Base(file), ".jsonl") + "/" + c.Name
			if len(rpcs) == 0 || slices.Contains(rpcs, c.RPC) {
				cases = append(cases, c)
			}
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases found")
	}
	return cases
}

// NewMessage returns an empty message of the contract, by its name.
func NewMessage(t testing.TB, name string) proto.Message {
	t.Helper()
	messageType, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName("plumbline.v1." + name))
	Must(t, err)
	return messageType.New().Interface()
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
	Must(t, protojson.Unmarshal(c.Options, request.GetOptions()))
	for _, name := range c.Files {
		request.Files = append(request.Files, &pb.InputFile{Name: name, Content: &pb.InputFile_Data{Data: Read(t, "testdata", name)}})
	}
	return request
}

// JSON is a message as the server writes it.
func JSON(t testing.TB, message proto.Message) []byte {
	t.Helper()
	data, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
	Must(t, err)
	return data
}

// Verify holds a reply to the case. code is the name of the status, as in "INVALID_ARGUMENT".
func (c Case) Verify(t testing.TB, code string, reply []byte) {
	t.Helper()
	if c.Error != "" || code != "OK" {
		if code != c.Error {
			t.Errorf("status %s, want %q: %s", code, c.Error, reply)
		}
		return
	}
	var got any
	Must(t, json.Unmarshal(reply, &got))
	if c.Expect != nil {
		for _, mismatch := range mismatches(c.Expect, got, "") {
			t.Error(mismatch)
		}
	}
	var typed struct {
		Findings []struct{ Rule, Severity, Message, Remedy string }
	}
	Must(t, json.Unmarshal(reply, &typed))
	var loud []string
	for _, f := range typed.Findings {
		if f.Severity != "SEVERITY_INFO" {
			loud = append(loud, f.Rule)
		}
		if f.Message == "" || f.Remedy == "" || strings.Contains(f.Message+f.Remedy, "%!") {
			t.Errorf("%s lacks a sound message or remedy: %+v", f.Rule, f)
		}
	}
	slices.Sort(loud)
	if loud, want := slices.Compact(loud), slices.Sorted(slices.Values(c.Rules)); !slices.Equal(loud, want) {
		t.Errorf("rules %v, want %v", loud, want)
	}
}

// mismatches compares objects as subsets, arrays in full, and null as absent.
func mismatches(want, got any, path string) []string {
	var found []string
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for key, value := range want {
				found = append(found, mismatches(value, got[key], path+"."+key)...)
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, mismatches(want[i], got[i], fmt.Sprintf("%s[%d]", path, i))...)
			}
			return found
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %v, want %v", path, got, want)}
}

// Routes are the HTTP routes that take a body, by RPC.
var Routes = map[string]string{
	"ValidateNTH":                 "/v1/nth:validate",
	"ComputeControlPlaneReplicas": "/v1/control-plane-replicas:compute",
	"PlanEKSComputeConfigUpdate":  "/v1/eks-compute-config:plan",
	"NormalizeKubeletConfig":      "/v1/kubelet-config:normalize",
	"EvaluateMachineHealth":       "/v1/machine-health:evaluate",
	"BatchDecide":                 "/v1/decisions:batch",
	"Check":                       "/v1/files:check",
}
