// Package quote keeps users' text as text when it goes into messages, commands and terminals.
package quote

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	maxValueLength = 200
	maxListed      = 10
)

// Cut shortens s to the length that a message may repeat.
func Cut(s string) string {
	if len(s) <= maxValueLength {
		return s
	}
	count := 0
	for i := range s {
		if count == maxValueLength {
			return s[:i] + "…"
		}
		count++
	}
	return s
}

// Value puts a user's value in quotes, cut short and with control characters escaped.
func Value(s string) string {
	return strconv.Quote(Cut(s))
}

// List quotes the first few values and counts the rest.
func List(values []string) string {
	shown := values[:min(len(values), maxListed)]
	quoted := make([]string, len(shown))
	for i, value := range shown {
		quoted[i] = Value(value)
	}
	text := strings.Join(quoted, ", ")
	if rest := len(values) - len(shown); rest > 0 {
		text += fmt.Sprintf(" and %d more", rest)
	}
	return text
}

// Word returns s if any shell would read it as one plain argument, and else the placeholder.
// Shells disagree about quoting, and no real cluster, group or Node has a name that needs it.
func Word(s, placeholder string) string {
	if s == "" || len(s) > 253 || s[0] == '-' || strings.ContainsFunc(s, needsShellQuotes) {
		return placeholder
	}
	return s
}

func needsShellQuotes(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-/", r)
}

// GitHub Actions obeys "::name" and "##[name]" in a job's output, and Azure Pipelines "##vso[name]".
var (
	runnerCommand        = regexp.MustCompile(`::[A-Za-z]|##(vso)?\[`)
	runnerCommandEscaper = strings.NewReplacer("::", `:\u003a`, "##", `#\u0023`)
)

// Printable escapes whatever a terminal or a CI runner would act on. It writes \uXXXX, which
// means the same inside a JSON or an HCL string, so printed commands and blocks stay correct.
func Printable(s string) string {
	if strings.Contains(s, "::") || strings.Contains(s, "##") {
		s = runnerCommand.ReplaceAllStringFunc(s, runnerCommandEscaper.Replace)
	}
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if !unprintable(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

func unprintable(r rune) bool {
	return (r < ' ' || r > '~') && (r == unicode.ReplacementChar || !unicode.IsPrint(r))
}

// HCL writes s as an HCL string literal in which nothing is interpolated.
func HCL(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case unprintable(r) && r > 0xffff:
			fmt.Fprintf(&b, `\U%08x`, r)
		case unprintable(r), r == '{' && i > 0 && (s[i-1] == '$' || s[i-1] == '%'):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Sensitive stands for a value that a plan marks as sensitive.
const Sensitive = "a sensitive value"

// keyStart is as much of a text as can be a key's name: Kubernetes' labels have the widest syntax.
var keyStart = regexp.MustCompile(`^[\pL\pN_./*$-]*`)

// KeyName cuts a key where it stops looking like one. With no space after its colon, YAML takes a value for part of its
// key.
func KeyName(key string) string {
	if name := keyStart.FindString(key); name != key {
		return name + "…"
	}
	return key
}

// Key is Value for a mapping's key.
func Key(key string) string { return Value(KeyName(key)) }

// ShellJSON writes a value as JSON in single quotes, one argument for a POSIX shell whatever it holds.
func ShellJSON(value map[string]any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic("quote: a request's body is not JSON")
	}
	return "'" + strings.ReplaceAll(string(text), "'", `\u0027`) + "'"
}
