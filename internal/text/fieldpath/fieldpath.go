// Package fieldpath writes and reads paths such as `instanceGroups[2].role` and `labels["a.b/c"]`.
package fieldpath

import (
	"strconv"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Key is the path of a member of parent.
func Key(parent, key string) string {
	switch {
	case key == "" || strings.ContainsFunc(key, needsBrackets):
		return parent + "[" + quote.Key(key) + "]"
	case parent == "":
		return quote.Cut(key)
	default:
		return parent + "." + quote.Cut(key)
	}
}

func needsBrackets(r rune) bool {
	return r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}

// Index is the path of an element of parent.
func Index(parent string, i int) string {
	return parent + "[" + strconv.Itoa(i) + "]"
}

// Step is one part of a path: an index, or a key if Index is negative.
type Step struct {
	Key   string
	Index int
}

// Split takes apart a path that Key and Index made.
func Split(path string) []Step {
	var steps []Step
	for path != "" {
		step := Step{Index: -1}
		switch {
		case strings.HasPrefix(path, `["`):
			quoted, err := strconv.QuotedPrefix(path[1:])
			if err != nil {
				return steps
			}
			step.Key, _ = strconv.Unquote(quoted)
			path = strings.TrimPrefix(path[1+len(quoted):], "]")
		case path[0] == '[':
			var digits string
			digits, path, _ = strings.Cut(path[1:], "]")
			step.Index, _ = strconv.Atoi(digits)
		default:
			path = strings.TrimPrefix(path, ".")
			end := strings.IndexAny(path, ".[")
			if end < 0 {
				end = len(path)
			}
			step.Key = path[:end]
			path = path[end:]
		}
		steps = append(steps, step)
	}
	return steps
}

// Snake spells a lowerCamel name as Terraform does.
func Snake(name string) string {
	var b strings.Builder
	for _, r := range name {
		if r >= 'A' && r <= 'Z' {
			b.WriteByte('_')
			r += 'a' - 'A'
		}
		b.WriteRune(r)
	}
	return b.String()
}

// CutPrefix returns the rest of a field's path after a prefix.
func CutPrefix(field, prefix string) (string, bool) {
	rest, found := strings.CutPrefix(field, prefix)
	return rest, found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// WithoutIndexes returns a path as people write it, with dots between its keys.
func WithoutIndexes(path string) string {
	var keys []string
	for _, step := range Split(path) {
		if step.Index < 0 {
			keys = append(keys, quote.KeyName(step.Key))
		}
	}
	return strings.Join(keys, ".")
}
