package testkit

// Running the real Terraform, to compare its answers with ours.

import (
	"bytes"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Terraform is the program on PATH, with the providers that conda-forge has installed beside it.
type Terraform struct {
	path string
	env  []string
}

// WithTerraform runs the rest of a top-level test in a network namespace that has only loopback, so that neither
// Terraform nor a provider can reach anything. It does so by starting the test's own program again. That needs root.
func WithTerraform(t *testing.T, test func(*Terraform)) {
	const marker = "TEST_IS_IN_OWN_NETWORK"
	if os.Getenv(marker) == "" {
		again := exec.CommandContext(t.Context(), "unshare", "-n", os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), marker+"=1")
		out, err := again.CombinedOutput()
		t.Logf("%s", out)
		Must(t, err)
		return
	}
	interfaces, err := net.Interfaces()
	Must(t, err)
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		t.Fatal("this is no new network namespace")
	}
	Must(t, exec.CommandContext(t.Context(), "ip", "link", "set", "lo", "up").Run())

	// Google's provider asks who the user is. It retries for minutes if nothing answers, and goes on if it is refused.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	path, err := exec.LookPath("terraform")
	Must(t, err)
	test(&Terraform{path: path, env: []string{
		"CHECKPOINT_DISABLE=1",
		"AWS_EC2_METADATA_DISABLED=true",
		"GOOGLE_OAUTH_ACCESS_TOKEN=dummy",
		"HTTPS_PROXY=" + proxy.URL,
		"HOME=" + t.TempDir(),
		"TF_CLI_ARGS=-no-color",
	}})
}

// Plan writes the files of a root, plans it, and returns the plan as JSON.
func (tf *Terraform) Plan(t *testing.T, files map[string]string, env, flags []string) []byte {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		Must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	run := func(args ...string) []byte {
		t.Helper()
		var stderr bytes.Buffer
		command := exec.CommandContext(t.Context(), tf.path, args...)
		command.Dir = folder
		command.Env = slices.Concat(tf.env, env)
		command.Stderr = &stderr
		out, err := command.Output()
		if err != nil {
			t.Fatalf("terraform %v: %v\n%s", args, err, &stderr)
		}
		return out
	}
	run("init", "-plugin-dir="+filepath.Join(filepath.Dir(tf.path), "..", "plugins"))
	run(append([]string{"plan", "-input=false", "-refresh=false", "-out=plan"}, flags...)...)
	return run("show", "-json", "plan")
}
