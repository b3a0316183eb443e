package public

import (
	"net/url"
	"regexp"
	"strings"
)

// Source is a module's source, without what may differ between a call and modules.json.
type Source struct{ packagePath, submodule, ref string }

// beforePath is all that may stand before a source's path: a forced getter, a scheme, a user and a host.
var beforePath = regexp.MustCompile(
	`^([a-z0-9]+::)?([a-z+]+://)?([^/@]+@)?([^/:]*\.[^/:]+(:\d+/|[:/])|localhost(:\d+)?/)?`)

// ParseSource reads the source argument of a call.
func ParseSource(source string) Source {
	source, query, _ := strings.Cut(source, "?")
	parameters, _ := url.ParseQuery(query) // it keeps those that are well-formed
	packagePath, submodule, _ := strings.Cut(source[len(beforePath.FindString(source)):], "//")
	// In this short form, all that follows the owner and the repository is a folder within it.
	if parts := strings.SplitN(packagePath, "/", 3); strings.HasPrefix(source, "github.com/") && len(parts) == 3 {
		packagePath = parts[0] + "/" + parts[1]
		submodule = parts[2] + "/" + submodule
	}
	packagePath = strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(packagePath, "/"), ".git"))
	return Source{packagePath, strings.Trim(submodule, "./"), parameters.Get("ref")}
}
