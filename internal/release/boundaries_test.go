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
			if !slices.ContainsFunc(cases, fails) {
				t.Errorf("%s, and no case in a releases.yaml noticed", move)
			}
		}
	}
	t.Logf("%d moves", moves)
}

func TestOnlyTheTablesSpellARelease(t *testing.T) {
	number := regexp.MustCompile(`\b\d+\.\d+\.(\d+|x)\b`)
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "releases.go" {
			return err
		}
		source, err := os.ReadFile(path)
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
}

func TestRangesInWords(t *testing.T) {
	tool := &release.Tool{Name: "tool"}
	defect := tool.Defect("miscounts", "read", release.Before("1.2.0"), release.Between("1.3.0", "2.0.0"), release.Between("2.1.0", "2.1.1"))
	feature := tool.Feature("counts", "observed", release.Between("1.2.0", "1.2.4"), release.From("3.0.0"))
	for got, want := range map[string]string{
		defect.Describe():                "tool (before 1.2.0, and 1.3.0 to 1.x, and 2.1.0) miscounts (read). Fixed in 1.2.0 and 2.0.0 and 2.1.1.",
		feature.Describe():               "tool (1.2.0 to 1.2.3, and from 3.0.0) counts (observed).",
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

func TestReferencePage(t *testing.T) {
	page := "# What each release does\n\n<!-- Made by `make golden` from each decision's releases.go. Do not edit. -->\n\n" +
		"An answer depends on a release only through these behaviours. [Rules](rules.md) explains the words for evidence.\n\n" +
		string(testkit.Read(t, "internal/release/testdata/what-was-run.md"))
	for _, tool := range release.Tools {
		page += fmt.Sprintf("\n## %s\n\nVerified up to %s. An answer can change at: %s.\n\n| Releases | Behaviour | Kind | Evidence |\n|---|---|---|---|\n",
			tool.Name, tool.Newest, strings.ReplaceAll(strings.Trim(fmt.Sprint(tool.TurningPoints()), "[]"), " ", ", "))
		for _, b := range tool.Behaviours() {
			page += fmt.Sprintf("| %s | %s | %s | %s |\n", b, b.Does, map[bool]string{true: "defect", false: "design"}[b.IsDefect], b.Evidence)
		}
	}
	testkit.Golden(t, "docs/releases.md", page)
}
