package kops

// Reading kOps' release from the file of a version manager: asdf's .tool-versions, or mise's TOML.

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// largestToolFile bounds the work of the TOML parser, which no quota meters.
const largestToolFile = 64 << 10

// toolName is kOps' name, perhaps after that of a backend, as in "aqua:kubernetes/kops".
var toolName = regexp.MustCompile(`^(\w+:([\w.-]+/)*(asdf-|mise-)?)?kops$`)

// readToolFile gives a file that names kOps, or may, a *pin as its content.
func readToolFile(f *input.File, text []byte, _ *limit.Quota) *input.FileResult {
	if !slices.Contains(marks.Shared.ToolFiles, path.Base(f.Path())) {
		return nil
	}
	written, isNamed, err := writtenRelease(f, text)
	if err != nil {
		return &input.FileResult{Content: &pin{file: f, fault: err.Error()}, Detail: "it " + err.Error()}
	}
	if !isNamed {
		return &input.FileResult{Detail: "it names no release of kOps"}
	}
	version, err := release.Kops.Parse("", strings.TrimPrefix(strings.TrimPrefix(written, "prefix:"), "v"))
	if err != nil || !version.Named() {
		fault := "gives " + quote.Value(written) + " for kOps, which is not one exact release"
		return &input.FileResult{Content: &pin{file: f, fault: fault}, Detail: "it " + fault}
	}
	return &input.FileResult{
		Content: &pin{file: f, version: version},
		Detail:  "it names a release of kOps, but holds for no manifest",
	}
}

// writtenRelease returns the first of several, which is the one that runs. An error continues a sentence that begins
// with the file, and repeats nothing of it.
func writtenRelease(f *input.File, text []byte) (written string, isNamed bool, err error) {
	switch {
	case !strings.Contains(string(text), "kops"):
		return "", false, nil
	case path.Ext(f.Path()) != ".toml":
		written, isNamed = releaseInToolVersions(string(text))
		return written, isNamed, nil
	case len(text) > largestToolFile:
		return "", false, fmt.Errorf("is larger than the limit of %d bytes", largestToolFile)
	default:
		return releaseInTOML(text)
	}
}

func releaseInToolVersions(text string) (written string, isNamed bool) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words := append(strings.Fields(line), "", "")
		if toolName.MatchString(words[0]) {
			return words[1], true
		}
	}
	return "", false
}

func releaseInTOML(text []byte) (written string, isNamed bool, err error) {
	var settings map[string]any
	if err := toml.Unmarshal(text, &settings); err != nil {
		if syntax, hasPlace := errors.AsType[*toml.DecodeError](err); hasPlace {
			line, _ := syntax.Position()
			return "", false, fmt.Errorf("is not valid TOML at line %d", line)
		}
		return "", false, errors.New("is not valid TOML")
	}
	tools, _ := settings["tools"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		if toolName.MatchString(name) {
			return firstVersionIn(tools[name]), true, nil
		}
	}
	return "", false, nil
}

// firstVersionIn takes a version, a table that has one, or a list of either.
func firstVersionIn(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case map[string]any:
		return firstVersionIn(value["version"])
	case []any:
		if len(value) > 0 {
			return firstVersionIn(value[0])
		}
	}
	return ""
}
