package terraform

// .terraform.lock.hcl, which holds the exact releases of the providers.

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// A real lock file has about 1 KiB for each provider, and a list in a block at its deepest.
const (
	maxLockFileSize  = 512 * limit.KiB
	maxLockFileDepth = 4
)

var lockedProvider = regexp.MustCompile(`^(\s*#.*\n)*\s*provider "[^"/\n]+/[^"\n]+" *\{`)

// lockFile is releases by each provider's source, and by the ends of it: "hashicorp/aws" and "aws".
// An end that providers of different releases share has none.
type lockFile map[string]string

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
		if other, taken := l[end]; taken && other != version {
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

// isLockFile tells a lock file by its name or its first lines.
func isLockFile(name string, text []byte) bool {
	head := text[:min(len(text), 1<<10)]
	return strings.HasSuffix(name, ".terraform.lock.hcl") || bytes.Contains(head, []byte(`provider "`)) && lockedProvider.Match(head)
}

// TooManyValues is the fault of a file in HCL that the call's quota cannot hold. Each byte may be a token.
var TooManyValues = &diagnose.Diagnosis{
	Problem: "it takes more memory than is left for this call",
	Remedy:  "Send fewer files at a time, or raise --" + limit.MemoryBudgetFlag + ".",
}

// LockedRelease returns a provider's release if the file is a lock file that has one, and reports whether it is a lock file.
func LockedRelease(f *input.File, provider string) (string, bool) {
	locked, isLockFile := f.Content.(lockFile)
	return locked.releaseOf(provider), isLockFile
}

func readLockFile(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	if !isLockFile(f.Name, text) {
		return nil
	}
	tokens := min(len(text), int(maxLockFileSize))
	if err := quota.Take(tokens); err != nil {
		return &input.FileResult{Diagnosis: TooManyValues}
	}
	defer quota.Give(tokens)
	locked, bad := parseLockFile(text)
	if bad != nil {
		return &input.FileResult{Diagnosis: &diagnose.Diagnosis{
			At:      document.Position{Line: bad.Line, Column: bad.Column},
			Problem: "it is not a lock file as Terraform writes one, so the providers' releases are not known",
			Remedy:  "Run `terraform init` to write it again.",
		}}
	}
	return &input.FileResult{Content: locked, Detail: "lock file: gives provider releases to the source and plans in its folder"}
}

// parseLockFile returns the releases, or the place of a fault.
func parseLockFile(text []byte) (lockFile, *hcl.Pos) {
	if limit.Size(len(text)) > maxLockFileSize {
		return nil, &hcl.Pos{}
	}
	text = bytes.ToValidUTF8(text, []byte("?"))
	if bad := firstForeignToken(text); bad != nil {
		return nil, bad
	}
	parsed, diagnostics := hclsyntax.ParseConfig(text, "", hcl.InitialPos)
	body, isNative := parsed.Body.(*hclsyntax.Body)
	if diagnostics.HasErrors() || !isNative {
		if len(diagnostics) > 0 && diagnostics[0].Subject != nil {
			return nil, &diagnostics[0].Subject.Start
		}
		return nil, &hcl.Pos{}
	}
	locked := lockFile{}
	for _, block := range body.Blocks {
		if block.Type != "provider" || len(block.Labels) != 1 {
			continue
		}
		attribute := block.Body.Attributes["version"]
		if attribute == nil {
			return nil, &block.TypeRange.Start
		}
		value, diagnostics := attribute.Expr.Value(nil)
		if diagnostics.HasErrors() || value.Type() != cty.String || !isExactRelease(value.AsString()) {
			return nil, &attribute.NameRange.Start
		}
		locked.add(block.Labels[0], value.AsString())
	}
	return locked, nil
}

func isExactRelease(text string) bool {
	version, _ := release.AWSProvider.Parse("", text) // every provider's releases look alike
	return version.IsExact()
}

// firstForeignToken keeps expressions and deep nesting from the parser, which recurses without a bound.
func firstForeignToken(text []byte) *hcl.Pos {
	tokens, _ := hclsyntax.LexConfig(text, "", hcl.InitialPos) // the parser repeats these diagnostics
	depth := 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack:
			depth++
			if depth > maxLockFileDepth {
				return &token.Range.Start
			}
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack:
			depth--
			if depth < 0 {
				return &token.Range.Start
			}
		case hclsyntax.TokenIdent, hclsyntax.TokenEqual, hclsyntax.TokenComma, hclsyntax.TokenNewline, hclsyntax.TokenComment,
			hclsyntax.TokenOQuote, hclsyntax.TokenQuotedLit, hclsyntax.TokenCQuote, hclsyntax.TokenEOF:
		default:
			return &token.Range.Start
		}
	}
	return nil
}
