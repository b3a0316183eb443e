package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "testdata/README.md"} {
		paths, err := filepath.Glob(testkit.Path(pattern))
		testkit.Must(t, err)
		if len(paths) == 0 {
			t.Fatal("no page fits " + pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			testkit.Must(t, err)
			texts[path] = string(text)
		}
	}
	return texts
}

// blocks returns the content of a page's code blocks in one language.
func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

func inRepository(t *testing.T, command ...string) string {
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = testkit.Path()
	cmd.Env = append(testkit.CleanEnvironment(), "no_proxy=*", "PATH="+filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, _ := cmd.CombinedOutput() // findings exit 1, and a real failure shows in the output
	return strings.TrimSpace(string(out))
}

// Each "$ command" of a console block is run, and must print what follows it. "…" stands for any text.
func TestCommandsInTheDocs(t *testing.T) {
	s := serve(t, nil)
	addresses := strings.NewReplacer("localhost:50051", s.GRPCAddr, "localhost:8080", s.HTTPAddr)
	commands := 0
	for path, page := range pages(t) {
		for _, exchange := range strings.Split("\n"+strings.Join(blocks(page, "console"), ""), "\n$ ")[1:] {
			commands++
			command, want, _ := strings.Cut(exchange, "\n")
			t.Run(filepath.Base(path), func(t *testing.T) {
				for _, tool := range append(regexp.MustCompile(`\b(jq|curl|grpcurl)\b`).FindAllString(command, -1), "bash") {
					if _, err := exec.LookPath(tool); err != nil {
						t.Skipf("%s is not installed", tool)
					}
				}
				pattern := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*") + `$`)
				if got := inRepository(t, "bash", "-c", addresses.Replace(command)); !pattern.MatchString(got) {
					t.Errorf("%s\nprints\n%s\nand the page says\n%s", command, got, want)
				}
			})
		}
	}
	if commands == 0 {
		t.Error("the docs hold no command")
	}
}

func TestGoSnippetOfTheClientsPage(t *testing.T) {
	page := string(testkit.Read(t, "docs", "clients.md"))
	program := testkit.WriteFile(t, "main.go", strings.ReplaceAll(blocks(page, "go")[0], "localhost:50051", serve(t, nil).GRPCAddr))
	got := inRepository(t, "go", "run", program)
	if want := strings.TrimSpace(blocks(page, "text")[0]); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettingsFileOfTheCheckPage(t *testing.T) {
	_, section, _ := strings.Cut(string(testkit.Read(t, "docs", "check.md")), "## .plumbline.yaml")
	settings := testkit.WriteFile(t, "settings.yaml", blocks(section, "yaml")[0])
	got := inRepository(t, binary, "check", "--config", settings, "examples/fleet/kops")
	if !strings.Contains(got, `The path "clusters/legacy/**" fits no file`) {
		t.Error(got)
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	flag := regexp.MustCompile(`(?m)^ +(--[a-z-]+) .*?(?:\(default "?([^")]+)"?\))?$`)
	wrapped := regexp.MustCompile(`\n {8,}`)
	for command, name := range map[string]string{"serve": "operations.md", "check": "check.md"} {
		page := string(testkit.Read(t, "docs", name))
		help := wrapped.ReplaceAllString(inRepository(t, binary, command, "--help"), " ")
		flags := flag.FindAllStringSubmatch(help, -1)
		if len(flags) < 20 {
			t.Errorf("%s has only %d flags", command, len(flags))
		}
		for _, match := range flags {
			want := "`" + match[1]
			if command == "serve" && match[2] != "" {
				want += "` | `" + match[2] + "`"
			}
			if !strings.Contains(page, want) {
				t.Errorf("%s lacks %s", name, want)
			}
		}
	}
}

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(page string) []string {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	var anchors []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestLinksInTheDocs(t *testing.T) {
	texts := pages(t)
	links := 0
	for path, page := range texts {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(page, -1) {
			links++
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			if text, isPage := texts[target]; isPage && anchor != "" && !slices.Contains(anchorsOf(text), anchor) {
				t.Errorf("%s: %s has no heading for #%s", path, target, anchor)
			}
		}
	}
	if links == 0 {
		t.Error("the docs hold no link")
	}
}

func TestArchitectureNamesEveryPackage(t *testing.T) {
	page := string(testkit.Read(t, "docs", "architecture.md"))
	packages := strings.Fields(inRepository(t, "go", "list", "./internal/..."))
	if len(packages) == 0 {
		t.Fatal("go lists no package")
	}
	for _, path := range packages {
		if name := filepath.Base(path); !strings.Contains(page, name+"`") && !strings.Contains(path, "testkit") {
			t.Errorf("architecture.md lacks %s", path)
		}
	}
	for _, match := range regexp.MustCompile("`((?:internal|server)/[^`]+)`").FindAllStringSubmatch(page, -1) {
		if _, err := os.Stat(testkit.Path(match[1])); err != nil {
			t.Error(err)
		}
	}
}
