package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var flagsByOption = map[string]string{
	"kopsVersion": "--kops-version", "awsProviderVersion": "--aws-provider-version", "googleProviderVersion": "--google-provider-version",
	"mcmVersion": "--mcm-version", "now": "--now", "instanceGroups": "--instance-group", "instanceGroupRoles": "--instance-group-roles",
	"mode": "--terraform-mode", "varFiles": "--var-file", "assumeNew": "--assume-new",
}

func run(t *testing.T, stdin []byte, args ...string) (int, []byte) {
	var stdout, stderr bytes.Buffer
	code := cli.Run(t.Context(), args, bytes.NewReader(stdin), &stdout, &stderr)
	return code, stdout.Bytes()
}

// copyInOrder puts the files into a folder in which a walk meets them in their order, and keeps those of one folder together.
func copyInOrder(t *testing.T, files []string) string {
	root := t.TempDir()
	for i, name := range files {
		path := filepath.Join(root, name)
		if !strings.HasSuffix(name, "Chart.yaml") && !strings.HasPrefix(name, "samples/terraform/") {
			path = filepath.Join(root, filepath.Dir(name), fmt.Sprintf("%d-%s", i, filepath.Base(name)))
		}
		testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testkit.Must(t, os.WriteFile(path, testkit.Read(t, "testdata", name), 0o600))
	}
	return root
}

func TestFileCasesThroughTheCommand(t *testing.T) {
	address := startServer(t)
	t.Chdir(testkit.Path("testdata"))
	cases := slices.DeleteFunc(testkit.Cases(t, "Check"), func(c testkit.Case) bool { return c.Files == nil })
	if len(cases) == 0 {
		t.Fatal("no case has files")
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var options map[string]any
			if c.Options != nil {
				testkit.Must(t, json.Unmarshal(c.Options, &options))
			}
			args := append([]string{"check", "--format", "json"}, c.Files...)
			if c.Discovered {
				t.Chdir(copyInOrder(t, c.Files))
				args = []string{"check", "--format", "json", "."}
			}
			if terraform, isGiven := options["terraform"].(map[string]any); isGiven {
				delete(options, "terraform")
				for name, value := range terraform {
					text := strings.TrimPrefix(strings.Trim(fmt.Sprint(value), "[]"), "TERRAFORM_MODE_")
					args = append(args, flagsByOption[name]+"="+strings.ToLower(text))
				}
			}
			for name, value := range options {
				args = append(args, flagsByOption[name], strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ","))
			}
			code, local := run(t, nil, args...)
			switch {
			case c.Name == "machine-files/machines-without-now":
				if code != 0 { // the RPC refuses this; the command sends its clock
					t.Errorf("exit code %d", code)
				}
			case code == 2:
				c.Verify(t, "INVALID_ARGUMENT", local)
			default:
				c.Verify(t, "OK", local)
				var reply struct{ Verdict string }
				testkit.Must(t, json.Unmarshal(local, &reply))
				if want := map[string]int{"VERDICT_FAIL": 1, "VERDICT_INCOMPLETE": 3}[reply.Verdict]; code != want {
					t.Errorf("exit code %d for %s", code, reply.Verdict)
				}
				if strings.HasPrefix(c.Name, "terraform-files/") { // a server gets the files that are found only with a mode
					args = append(args, "--terraform-mode=standard")
					code, local = run(t, nil, args...)
				}
				remoteCode, remote := run(t, nil, append(args, "--server", address)...)
				if remoteCode != code || !proto.Equal(withoutReasonsToSkip(t, remote), withoutReasonsToSkip(t, local)) {
					t.Errorf("with --server: exit code %d, %s", remoteCode, remote)
				}
			}
		})
	}
}

// withoutReasonsToSkip reads a reply. A server that was not sent a file cannot say what is wrong with it.
func withoutReasonsToSkip(t *testing.T, output []byte) *pb.CheckResponse {
	reply := &pb.CheckResponse{}
	testkit.Must(t, protojson.Unmarshal(output, reply))
	for _, f := range reply.GetFiles() {
		if f.GetStatus() == pb.FileStatus_FILE_STATUS_SKIPPED {
			f.Detail = ""
		}
	}
	return reply
}

func TestTooMuchForAServerSaysWhatToDo(t *testing.T) {
	var stderr bytes.Buffer
	code := cli.Run(t.Context(), []string{"check", "--server", startServer(t), "-"}, bytes.NewReader(make([]byte, 65<<20)), io.Discard, &stderr)
	if code != 3 || !strings.Contains(stderr.String(), "Without --server") {
		t.Errorf("exit code %d: %s", code, &stderr)
	}
}

func TestRequestCasesThroughCall(t *testing.T) {
	cases := slices.DeleteFunc(testkit.Cases(t), func(c testkit.Case) bool { return c.Request == nil })
	if len(cases) == 0 {
		t.Fatal("no case has a request")
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			// The comment sends it the way of YAML.
			code, reply := run(t, append([]byte("# a request\n"), c.Request...), "call", c.RPC)
			c.Verify(t, map[int]string{0: "OK", 2: "INVALID_ARGUMENT"}[code], reply)
		})
	}
}
