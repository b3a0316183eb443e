//go:build unix

package cli_test

// What the command reads from Git, and sends as the base.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/testkit/recorder"
)

// arrivalsFor plays a script of bash among the files of a scene, and returns what a server gets. In the script, `check`
// sends Terraform's files to that server.
func arrivalsFor(t *testing.T, scene string) []recorder.Arrival {
	record, err := os.Create(filepath.Join(t.TempDir(), "record"))
	testkit.Must(t, err)
	defer func() { testkit.Must(t, record.Close()) }()
	address, stop, err := recorder.Start(record, false)
	testkit.Must(t, err)
	defer stop()

	archive := txtar.Parse([]byte(scene))
	s := newStage(t, address, archive.Files)
	const check = `check() { plumbline check --server "$SERVER" --terraform-mode "${MODE-standard}" "$@" || true; }`
	result := s.run(s.commandOf("% set -e\n" + check + "\n" + string(archive.Comment)))
	arrivals := recorder.ReadRecord(t, record.Name())
	if result.code != 0 || len(arrivals) == 0 {
		t.Fatalf("exit code %d, and %d files arrive: %s", result.code, len(arrivals), result.stderr)
	}
	return arrivals
}

// describeBase gives each file of the base as "NAME:CONTENT", as "NAME=" if it is unchanged, or else as its name.
func describeBase(arrivals []recorder.Arrival) string {
	var files []string
	for _, arrival := range arrivals {
		switch {
		case arrival.Part != recorder.InBase:
		case arrival.IsUnchanged:
			files = append(files, arrival.Name+"=")
		case arrival.Data != nil:
			files = append(files, arrival.Name+":"+strings.TrimSpace(string(arrival.Data)))
		default:
			files = append(files, arrival.Name)
		}
	}
	slices.Sort(files)
	return strings.Join(files, " ")
}

const editedRoot = `
-- same.tf --
#same
-- before:main.tf --
#old
-- after:main.tf --
#new
`

func TestWhatTheBaseHolds(t *testing.T) {
	for _, c := range []struct{ name, scene, want string }{
		{"an edit", "check --base main ." + editedRoot, "main.tf:#old same.tf="},
		{"a touched file", "touch -t 200101010000 same.tf; check --base main ." + editedRoot, "main.tf:#old same.tf="},
		{
			"line ends that a checkout converts",
			"git config core.autocrlf true; rm *.tf; git checkout -q .; touch -t 200101010000 *.tf; check --base HEAD ." + editedRoot,
			"main.tf= same.tf=",
		},
		{"a file that is no longer tracked", "git rm -q --cached main.tf; check --base main ." + editedRoot, "main.tf:#old same.tf="},
		{"a named file that is new", "echo '#' >new.tf; check --base main new.tf" + editedRoot, "main.tf:#old same.tf="},
		{"a named file that was deleted", "rm main.tf; check --base main main.tf" + editedRoot, "main.tf:#old same.tf="},
		{"files that are withheld", "MODE= check --base main ." + editedRoot, "main.tf same.tf="},
		{"a plan from outside", "echo '{}' >../plan.json; check --base main . ../plan.json" + editedRoot, "main.tf:#old same.tf="},
		{"no commit yet", "git init -q; git add main.tf; check --base HEAD .\n-- main.tf --\n-- a.tfvars --\n", "a.tfvars="},
		{
			"a deleted folder", `check --base main gone
-- .terraform.lock.hcl --
-- before:gone/deep/a b.tf --
#old
`, "gone/deep/a b.tf:#old",
		},
		{
			"what Git does not track", "check --base main ." + editedRoot + `-- .gitignore --
ignored.tf
-- untracked:ignored.tf --
-- untracked:new.tf --
-- untracked:new/main.tf --
-- untracked:plan.json --
-- untracked:prod.tfvars --
-- untracked:terraform.tfstate --
-- untracked:.terraform.lock.hcl --
-- untracked:.terraform/modules/modules.json --
{"Modules": [{"Dir": ".terraform/modules/pool"}]}
-- untracked:.terraform/modules/pool/main.tf --
-- after:staged.tfvars --
`, ".terraform.lock.hcl= .terraform/modules/modules.json= .terraform/modules/pool/main.tf= ignored.tf= " +
				"main.tf:#old prod.tfvars= same.tf= terraform.tfstate=",
		},
		{
			"old state and an old plan", `check --base main .
-- main.tf --
-- before:terraform.tfstate --
old
-- after:terraform.tfstate --
new
-- before:gone/terraform.tfstate --
-- before:pulled.json --
{"version": 4, "serial": 1, "lineage": "old"}
-- before:plan.json --
{"format_version": "1.2", "resource_changes": []}
`, "main.tf= terraform.tfstate=",
		},
		{
			"given variable files", `check --base main --var-file new.tfvars --var-file new.json --var-file own.vars .
-- main.tf --
-- after:new.tfvars --
a = 1
-- after:new.json --
{"a": 2}
-- untracked:own.vars --
a = 3
`, "main.tf= new.json:{} new.tfvars: own.vars=",
		},
		{
			"a secret that was deleted", `check --base main .
-- before:secret.yaml --
apiVersion: v1
kind: Secret
data: {key: hunter2}
`, "secret.yaml",
		},
		{
			"a module that only the base calls", `cd root; check --base main .
-- before:root/main.tf --
module "a" { source = "../a" }
-- after:root/main.tf --
-- before:a/main.tf --
#old
`, `../a/main.tf:#old main.tf:module "a" { source = "../a" }`,
		},
		{
			"a hook in a subfolder", `cd root; GIT_DIR=$PWD/../.git GIT_INDEX_FILE=.git/index check --base main .
-- root/same.tf --
-- before:root/main.tf --
#old
`, "main.tf:#old same.tf=",
		},
		{
			"links", `echo '#outside' >../outside.tf; ln -sf b.txt main.tf; rm out.tf; check --base main .
-- a.txt --
#a
-- before:b.txt --
#b
-- link:main.tf --
a.txt
-- link:out.tf --
../outside.tf
`, "main.tf:#a out.tf",
		},
		{
			"a folder that became a link", `rm -r a; ln -s b a; check --base HEAD .
-- after:a/main.tf --
#a
-- b/other.tf --
`, "a/main.tf:#a b/other.tf=",
		},
		{
			"a submodule that moved on", `git clone -q --bare . ../inner; git -c protocol.file.allow=always submodule -q add "$HOME/inner" sub
git commit -qm sub; git -C sub checkout -q origin/main; check --base HEAD sub` + editedRoot,
			"sub/main.tf:#new sub/same.tf=",
		},
		{
			"tool versions above the path", `check --base main a/b
-- a/b/main.tf --
-- a/mise.toml --
[env]
-- before:.tool-versions --
kops 1.33.0 # hunter2
-- after:.tool-versions --
kops 1.34.0
`, ".tool-versions:kops 1.33.0 a/b/main.tf=",
		},
		{
			"a folder as the base", `check --base-dir was .
-- was/main.tf --
#old
-- was/same.tf --
-- was/terraform.tfstate --
old
-- main.tf --
-- same.tf --
-- new.tf --
-- envs/prod.tfvars --
-- terraform.tfstate --
-- .terraform.lock.hcl --
`, "envs/prod.tfvars= main.tf:#old same.tf= terraform.tfstate=",
		},
		{
			"the folders above such a base", `cd new/root; check --base-dir ../../old/root .
-- new/root/main.tf --
module "a" { source = "../a" }
-- old/root/main.tf --
module "a" { source = "../a" }
-- new/a/main.tf --
-- old/a/main.tf --
#old
`, "../a/main.tf:#old main.tf=",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := describeBase(arrivalsFor(t, c.scene)); got != c.want {
				t.Errorf("the base is %q, want %q", got, c.want)
			}
		})
	}
}

func TestTheBaseAsksOnlyAboutChangedFolders(t *testing.T) {
	var asked []string
	for _, arrival := range arrivalsFor(t, "check --base main ."+editedRoot+"-- other/main.tf --\n") {
		if arrival.Part == recorder.InQuestion {
			asked = append(asked, arrival.Name)
		}
	}
	slices.Sort(asked)
	if want := []string{"main.tf", "main.tf", "other/main.tf", "same.tf", "same.tf"}; !slices.Equal(asked, want) {
		t.Errorf("it asks about %q, want %q", asked, want)
	}
}

func TestEachSideHasItsOwnReleasesAndItsPathInTheRepository(t *testing.T) {
	var got []string
	for _, arrival := range arrivalsFor(t, `cd kops; check --base main .
-- kops/nth.yaml --
nodeTerminationHandler: {enabled: true}
-- before:.plumbline.yaml --
releases: [{path: kops, kopsVersion: 1.33.0}]
-- after:.plumbline.yaml --
releases: [{path: kops, kopsVersion: 1.34.0}]
`) {
		got = append(got, arrival.Part+" "+arrival.RepositoryPath+" "+arrival.KopsVersion)
	}
	if want := []string{"files kops/nth.yaml 1.34.0", "base kops/nth.yaml 1.33.0"}; !slices.Equal(got, want) {
		t.Errorf("%q arrive, want %q", got, want)
	}
}

func TestAFileThatTheChangeExcludesIsNeverSent(t *testing.T) {
	for _, arrival := range arrivalsFor(t, `check --base main .
-- private/main.tf --
#private
-- after:.plumbline.yaml --
exclude: [private]
`) {
		if arrival.Data != nil {
			t.Errorf("%s arrives in the %s", arrival.Name, arrival.Part)
		}
	}
}
