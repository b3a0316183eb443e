package release_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestMovingAnyBoundaryFailsACase(t *testing.T) {
	decisions := service.New(limit.Local())
	cases := slices.DeleteFunc(testkit.Cases(t), func(c testkit.Case) bool { return !strings.Contains(c.Name, ".releases/") })
	fails := func(c testkit.Case) bool {
		reply, err := testkit.Call(t, decisions, c.RPC, c.Message(t))
		testkit.Must(t, err)
		return len(c.Mismatches(t, "OK", testkit.JSON(t, reply))) > 0
	}
	if slices.ContainsFunc(cases, fails) {
		t.Fatal("a case fails with every boundary in its place")
	}
	moves := 0
	for _, tool := range append(slices.Clone(release.Tools), release.Kubernetes, release.Gardener) {
		for move := range tool.Moves() {
			moves++
			changesARemedy := tool == release.EKSModule && len(eksModuleMismatches(t)) > 0
			if !changesARemedy && !slices.ContainsFunc(cases, fails) {
				t.Errorf("%s, and no case in a releases.yaml noticed", move)
			}
		}
	}
	if moves < 100 {
		t.Errorf("only %d moves were made", moves)
	}
}

func TestOnlyTheTablesSpellARelease(t *testing.T) {
	number := regexp.MustCompile(`\b\d+\.\d+\.(\d+|x)\b`)
	scanned := 0
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "releases.go" {
			return err
		}
		source, err := os.ReadFile(path)
		scanned++
		var tokens scanner.Scanner
		tokens.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for _, kind, text := tokens.Scan(); kind != token.EOF; _, kind, text = tokens.Scan() {
			if kind == token.STRING && number.MatchString(text) {
				t.Errorf("%s spells a release: %s", path, text)
			}
		}
		return err
	}
	for _, folder := range []string{"decision", "check", "service"} {
		testkit.Must(t, filepath.WalkDir(testkit.Path("internal", folder), visit))
	}
	if scanned < 50 {
		t.Errorf("only %d files were read", scanned)
	}
}

func TestRangesInWords(t *testing.T) {
	tool, err := release.ReadTool([]byte(`
name: tool
behaviours:
  - name: miscounts
    does: miscounts
    defect: true
    releases: [{until: 1.2.0}, {from: 1.3.0, until: 2.0.0}, {from: 2.1.0, until: 2.1.1}]
    evidence: read
  - {name: counts, does: counts, releases: [{from: 1.2.0, until: 1.2.4}, {from: 3.0.0}], evidence: observed}
`))
	testkit.Must(t, err)
	defect := tool.Behaviour("miscounts")
	feature := tool.Behaviour("counts")
	upgrade := defect.UpgradePast("version", release.MustParse("1.4.0"))
	for got, want := range map[string]string{
		defect.Describe():                "tool (before 1.2.0, and 1.3.0 to 1.x, and 2.1.0) miscounts (read). Fixed in 1.2.0 and 2.0.0 and 2.1.1.",
		feature.Describe():               "tool (1.2.0 to 1.2.3, and from 3.0.0) counts (observed).",
		upgrade.Text:                     "Upgrade to tool 2.0.0, or 2.1.1 or later.",
		feature.AddedIn():                "1.2.0, or 3.0.0 or later",
		fmt.Sprint(tool.TurningPoints()): "[1.2.0 1.2.4 1.3.0 2.0.0 2.1.0 2.1.1 3.0.0]",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if unnamed := (release.Version{}); defect.In(unnamed) || !defect.MayBeIn(unnamed) || defect.MissingFrom(unnamed) {
		t.Error("a release that was not named is taken for a known one")
	}
}

func TestAFaultyToolFileIsRefused(t *testing.T) {
	const sound = "{name: a, does: b, evidence: read, releases: [{from: 1.0.0}]}"
	for name, behaviours := range map[string]string{
		"unknown key":   "{name: a, does: b, evidence: read, releases: [{from: 1.0.0, before: 2.0.0}]}",
		"no evidence":   "{name: a, does: b, releases: [{from: 1.0.0}]}",
		"empty range":   "{name: a, does: b, evidence: read, releases: [{from: 2.0.0, until: 1.0.0}]}",
		"out of order":  "{name: a, does: b, evidence: read, releases: [{from: 2.0.0}, {until: 1.0.0}]}",
		"repeated name": sound + ", " + sound,
	} {
		if _, err := release.ReadTool([]byte("behaviours: [" + behaviours + "]")); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	_, err := release.ReadTool([]byte("behaviours: [" + sound + "]"))
	testkit.Must(t, err)
}

const pageHead = `# What each release does

<!-- Made by "make golden" from internal/release/tools. Do not edit. -->

An answer depends on a release only through these behaviours. [Rules](rules.md) explains the words for evidence.

The newest release that was run or read is called *verified*. Later ones may exist. Plumbline takes them to behave like the
newest one that it knows, and adds the note ` + "`release/unverified`" + `.
`

func TestReferencePage(t *testing.T) {
	var page strings.Builder
	page.WriteString(pageHead)
	for _, tool := range release.Tools {
		var points []string
		for _, point := range tool.TurningPoints() {
			points = append(points, point.String())
		}
		fmt.Fprintf(&page, "\n## %s\n\n", tool.Name)
		fmt.Fprintf(&page, "Verified up to %s. An answer can change at: %s.\n\n", tool.Newest, strings.Join(points, ", "))
		fmt.Fprintf(&page, "What was run: %s. What was only read: %s.\n\n", tool.Run, tool.Read)
		page.WriteString("| Releases | Behaviour | Kind | Evidence |\n|---|---|---|---|\n")
		for _, b := range tool.Behaviours() {
			kind := "design"
			if b.IsDefect {
				kind = "defect"
			}
			fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", b, b.Does, kind, b.Evidence)
		}
	}
	testkit.Golden(t, "docs/releases.md", page.String())
}
