package terraform

// .terraform.lock.hcl, which holds the exact releases of the providers.

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// lockFile holds releases by each provider's source, and by the ends of it: "hashicorp/aws" and "aws".
// An end that providers of different releases share has none.
type lockFile map[string]string

var lockedProvider = regexp.MustCompile(`^(\s*#.*\n)*\s*provider "[^"/\n]+/[^"\n]+" *\{`)

// isLockFile tells a lock file by its name or its first lines.
func isLockFile(name string, text []byte) bool {
	start := text[:min(len(text), 1<<10)]
	return strings.HasSuffix(name, ".terraform.lock.hcl") ||
		bytes.Contains(start, []byte(`provider "`)) && lockedProvider.Match(start)
}

func readLockFile(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	result := parse(f, bytes.ToValidUTF8(text, []byte("?")), quota, parseLockFile)
	result.Detail = "lock file: gives provider releases to the source and plans in its folder"
	if result.Diagnosis != nil && result.Diagnosis != tooManyValues {
		result.Diagnosis = &diagnose.Diagnosis{
			At:      result.Diagnosis.At,
			Problem: "it is not a lock file as Terraform writes one, so the providers' releases are not known",
			Remedy:  "Run `terraform init` to write it again.",
		}
	}
	return result
}

func parseLockFile(f *input.File, text []byte, _ bool) (any, int, *syntax.Error) {
	file, err := syntax.ParseSource(f.Name, text, false, nil)
	if err != nil {
		return nil, 0, err
	}
	locked := lockFile{}
	for _, block := range file.Blocks("provider") {
		argument := block.Body.Attributes["version"]
		if argument == nil {
			return nil, 0, &syntax.Error{At: block.TypeRange}
		}
		version := syntax.Text(argument.Expr)
		if !isExactRelease(version) {
			return nil, 0, &syntax.Error{At: argument.NameRange}
		}
		locked.add(block.Labels[0], version)
	}
	return locked, len(locked), nil
}

func isExactRelease(text string) bool {
	version, _ := release.AWSProvider.Parse("", text) // every provider's releases look alike
	return version.IsExact()
}

// endsOf lists a source and its ends, the longest first.
func endsOf(source string) []string {
	parts := strings.SplitN(strings.ToLower(source), "/", 3)
	ends := make([]string, len(parts))
	for i := range parts {
		ends[i] = strings.Join(parts[i:], "/")
	}
	return ends
}

func (l lockFile) add(source, version string) {
	for _, end := range endsOf(source) {
		if other, isTaken := l[end]; isTaken && other != version {
			l[end] = ""
		} else {
			l[end] = version
		}
	}
}

// releaseOf prefers the whole name. The ends are for a mirror, or OpenTofu's registry in place of Terraform's.
func (l lockFile) releaseOf(source string) string {
	for _, end := range endsOf(source) {
		if version, found := l[end]; found {
			return version
		}
	}
	return ""
}
