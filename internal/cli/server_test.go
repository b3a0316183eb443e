package cli_test

// What the command sends to a server.

import (
	"bytes"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/testkit/recorder"
)

func TestOnlyWhatACheckNeedsArrives(t *testing.T) {
	recorder.ReplayWalks(t, func(t *testing.T, address string, options *pb.CheckOptions, base string, paths []string) (*pb.CheckResponse, bool) {
		terraform := options.GetTerraform()
		args := []string{"check", "--format", "json", "--server", address, "--workspace", terraform.GetWorkspace()}
		if mode := terraform.GetMode(); mode != pb.TerraformMode_TERRAFORM_MODE_UNSPECIFIED {
			args = append(args, "--terraform-mode", strings.ToLower(strings.TrimPrefix(mode.String(), "TERRAFORM_MODE_")))
		}
		for _, path := range terraform.GetVarFiles() {
			args = append(args, "--var-file", path)
		}
		for name, value := range terraform.GetVars() {
			args = append(args, "--var", name+"="+value)
		}
		if base != "" {
			args = append(args, "--base-dir", base)
		}
		var stdout, stderr bytes.Buffer
		cli.Run(t.Context(), append(args, paths...), nil, &stdout, &stderr)
		reply := &pb.CheckResponse{}
		if err := protojson.Unmarshal(stdout.Bytes(), reply); err != nil {
			t.Fatalf("%v: %s", err, &stderr)
		}
		return reply, strings.Contains(stderr.String(), "were not sent")
	})
}

func TestFilesGoInClearOnlyToLoopback(t *testing.T) {
	// The command does not take this spelling of the server's address for loopback.
	address := "passthrough:///" + startServer(t)
	t.Chdir(testkit.Path())
	for _, command := range []string{
		"check testdata/walk/sound",
		"check --terraform-mode lenient testdata/walk/selected",
		"upgrade --kops-version 1.36.0 examples/fleet/kops",
		"call Check examples/requests/check.json",
		"call PlanUpgrade examples/requests/upgrade.json",
		"call ListNeededFiles examples/requests/needed-files.json",
	} {
		args := append(strings.Fields(command), "--server", address, "--fail-on", "never")
		var stdout, stderr bytes.Buffer
		code := cli.Run(t.Context(), args, nil, &stdout, &stderr)
		if code != 2 || !strings.Contains(stderr.String(), "--cleartext-files") {
			t.Errorf("%s: exit code %d: %s", command, code, &stderr)
		}
		code, output := run(t, nil, append(args, "--cleartext-files")...)
		if code != 0 {
			t.Errorf("%s, allowed: exit code %d: %s", command, code, output)
		}
	}
}
