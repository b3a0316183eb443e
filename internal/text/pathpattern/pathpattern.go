// Package pathpattern matches the paths of .plumbline.yaml and of waivers, such as "clusters/*/prod".
package pathpattern

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// IsValid reports whether the pattern is well-formed.
func IsValid(pattern string) bool { return doublestar.ValidatePattern(pattern) }

// Clean removes what makes no difference, such as "./" at the start. "." stands for everything.
func Clean(pattern string) string {
	pattern = path.Clean(strings.Trim(pattern, "/"))
	if pattern == "." {
		return "**"
	}
	return pattern
}

// Fits reports whether the pattern fits the path, or a folder above it. Both have forward slashes.
func Fits(pattern, name string) bool {
	pattern = Clean(pattern)
	name = strings.TrimPrefix(path.Clean(name), "/")
	return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
}
