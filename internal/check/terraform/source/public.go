package source

// Modules that are judged by their inputs, whether or not their code is downloaded.

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// PublicModule describes one.
type PublicModule struct {
	Tool *release.Tool
	// Registry is its address without a host, and Repository its owner and name.
	Registry, Repository string
	// Releases are those among which the newest that a constraint allows is sought, beside the constraint's own.
	Releases []release.Version
	// Judges reports whether the inputs of a release and submodule are known. The module itself is the submodule "".
	Judges func(v release.Version, submodule string) bool
	// Requires returns the type of the provider that it uses, and the constraint that it puts on it, if one matters.
	Requires func(v release.Version, submodule string) (provider, constraint string)
	// TellingInputs show that a call of any other module makes something that is judged.
	TellingInputs []string
}

// Public is a call of a PublicModule.
type Public struct {
	Release   release.Version
	Submodule string

	tool                 *release.Tool
	provider, constraint string
}

// sourceAddress is a module's source, without what may differ between a call and modules.json.
type sourceAddress struct{ packagePath, submodule, ref string }

// scheme is all that may stand before a path: a forced getter, a scheme, a user, and a host.
var scheme = regexp.MustCompile(`^([a-z0-9]+::)?([a-z+]+://)?([^/@]+@)?([^/:]*\.[^/:]+(:\d+/|[:/])|localhost(:\d+)?/)?`)

func parseSourceAddress(source string) sourceAddress {
	source, query, _ := strings.Cut(source, "?")
	parameters, _ := url.ParseQuery(query) // it keeps those that are well-formed
	packagePath, submodule, _ := strings.Cut(source[len(scheme.FindString(source)):], "//")
	return sourceAddress{strings.ToLower(strings.TrimSuffix(packagePath, ".git")), strings.Trim(submodule, "/"), parameters.Get("ref")}
}

// fits reports whether the download is still that of a call.
func (d downloaded) fits(source, constraint string) bool {
	return parseSourceAddress(d.Source) == parseSourceAddress(source) && (constraint == "" || allows(constraint, d.Version))
}

// recognisePublic takes the release that is installed, if one is. It returns nil for an ordinary module.
func (r *Repository) recognisePublic(source, constraint, installed string) *Public {
	address := parseSourceAddress(source)
	for _, provider := range r.providers {
		m := provider.Module
		var version release.Version
		switch {
		case address.packagePath == m.Repository:
			version = exactRelease(address.ref)
		case address.packagePath != m.Registry:
		case installed != "":
			version = exactRelease(installed)
		default:
			version = newestAllowed([]string{constraint}, append([]release.Version{m.Tool.Newest}, m.Releases...))
		}
		if version.Named() && m.Judges(version, address.submodule) {
			public := &Public{Release: version, Submodule: address.submodule, tool: m.Tool}
			public.provider, public.constraint = m.Requires(version, address.submodule)
			return public
		}
	}
	return nil
}

// isPublic reports whether a source names a public module itself, whatever the release.
func (r *Repository) isPublic(source string) bool {
	address := parseSourceAddress(source)
	return address.submodule == "" && slices.ContainsFunc(r.providers, func(p *Provider) bool {
		return address.packagePath == p.Module.Repository || address.packagePath == p.Module.Registry
	})
}
