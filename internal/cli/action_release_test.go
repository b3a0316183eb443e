//go:build unix

package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// serveRelease serves v1.2.3 from the workspace, as GitHub lays a release out, after a script has had its way with it.
func (r *runner) serveRelease(damage string) {
	requireProgram(r.T, "curl")
	requireProgram(r.T, "shasum")
	r.must(`mkdir -p shop/plumbline/releases/download/v1.2.3 && cd shop/plumbline/releases/download/v1.2.3
		name=plumbline_v1.2.3_linux_arm64
		mkdir $name
		printf '#!/bin/sh\necho released\n' > $name/plumbline
		chmod +x $name/plumbline
		tar -czf $name.tar.gz $name
		shasum -a 256 $name.tar.gz > checksums.txt
		` + damage)
	server := httptest.NewServer(http.FileServer(http.Dir(r.workspace)))
	r.Cleanup(server.Close)
	r.env = append(r.env, "RUNNER_OS=Linux", "RUNNER_ARCH=ARM64")
	r.contexts["github.server_url"] = server.URL
	r.contexts["github.action_repository"] = "shop/plumbline"
	r.contexts["github.action_ref"] = "v1.2.3"
}

func TestTheActionUsesTheReleaseThatItIsPinnedTo(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	r.serveRelease("")
	code, output := r.runActionStep("Download Plumbline", nil)
	r.expect(code, output, 0, "")
	code, output = r.shell(`cat "$GITHUB_OUTPUT" && "$RUNNER_TEMP/plumbline-action/plumbline"`)
	r.expect(code, output, 0, "downloaded=true\nreleased\n")
}

func TestTheActionUnpacksNoDamagedRelease(t *testing.T) {
	for _, c := range []struct{ name, damage, text string }{
		{"wrong checksum", "echo more >> $name/plumbline && tar -czf $name.tar.gz $name", "does not have the checksum"},
		{"no checksum", ": > checksums.txt", "does not have the checksum"},
		{"no archive", "rm $name.tar.gz", "Could not download"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := newRunner(t)
			r.serveRelease(c.damage)
			code, output := r.runActionStep("Download Plumbline", nil)
			r.expect(code, output, 3, c.text)
			r.must(`test ! -e "$RUNNER_TEMP/plumbline-action/plumbline"`)
		})
	}
}

func TestTheActionsCacheKeyFollowsItsSource(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	r.must(`mkdir -p clients/go cmd gen internal/testdata server tools && touch go.mod go.sum internal/table.yaml
		cp -R "$GITHUB_ACTION_PATH/tools/action" tools`)
	r.env = append(r.env, "GITHUB_ACTION_PATH="+r.workspace, "RUNNER_OS=Linux", "RUNNER_ARCH=X64")
	r.contexts["github.action_ref"] = "main"
	for _, change := range []string{":", "echo a > internal/testdata/case", "echo a > internal/table.yaml"} {
		r.must(change)
		code, output := r.runActionStep("Download Plumbline", nil)
		r.expect(code, output, 0, "")
	}
	keys := strings.Fields(r.must(`cat "$GITHUB_OUTPUT"`))
	if len(keys) != 3 || !strings.HasPrefix(keys[0], "cache-key=") || keys[0] != keys[1] || keys[1] == keys[2] {
		t.Errorf("only the last change should give a new key: %q", keys)
	}
}

func TestTheActionBuildsTheCommand(t *testing.T) {
	r := newRunner(t)
	r.env = append(os.Environ(), "GITHUB_ACTION_PATH="+testkit.Path("."), "RUNNER_TEMP="+r.temp)
	code, output := r.runActionStep("Build Plumbline", nil)
	r.expect(code, output, 0, "")
	code, output = r.shell(`"$RUNNER_TEMP/plumbline-action/plumbline" version`)
	r.expect(code, output, 0, "Newest verified releases:")
}

func TestReleaseNotesAreOneSectionOfTheChangelog(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	r.must(`printf '## Unreleased\nlater\n## v1.2.3 (2027-01-04)\n\n### Gate\n[a](docs/a.md#b)\n## v1.2.2\nearlier\n' > log.md`)
	const notes = `"$GITHUB_ACTION_PATH/tools/release/notes.sh" `
	want := "### Gate\n[a](https://github.com/plumbline-k8s/plumbline/blob/v1.2.3/docs/a.md#b)"
	if got := r.must(notes + "v1.2.3 log.md"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	code, output := r.shell(notes + "v1.2.4 log.md")
	r.expect(code, output, 1, `has nothing under "## v1.2.4"`)
}
