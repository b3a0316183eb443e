// Package public knows the public modules that are judged by their inputs, whether or not their code is downloaded.
//
// Each is described by a table: a YAML file that holds a small model of the module, written in Terraform's own
// language. The model is evaluated like any other module, so its resources are paired and judged like any others.
package public

import (
	"embed"
	"io/fs"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v4"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Call is a call of a public module.
type Call struct {
	Tool      *release.Tool
	Release   release.Version
	Submodule string
	// Model stands in for the module's code.
	Model *syntax.Module
	// Inputs holds the inputs behind each argument of the model's resources, all as dotted paths.
	// A later input is behind a value that the module fills in because the earlier ones are not given.
	Inputs map[string][]string
	// Refused lists inputs that only other releases have.
	Refused []string
}

// table is one module's file.
type table struct {
	// Tool is the module's name among the tools of package release.
	Tool string
	// Registry is its address without a host, and Repository its owner and name.
	Registry, Repository string
	// Makes lists the types of the clusters and pools in the model.
	Makes []string
	// Releases are those that a call's version is resolved among, beside the newest and those that the call names.
	Releases []string
	// TellingInputs show that a call of any other module makes a cluster too.
	TellingInputs []string `yaml:"tellingInputs"`
	// Covers lists the releases and submodules that the model is true of.
	Covers []selector
	// Layers make up the model. Each overrides those before it, as an override file does in Terraform.
	Layers []*layer
}

// selector picks releases by a version constraint and submodules by a pattern. What it leaves out picks all.
type selector struct {
	Releases   string
	Submodules *regexp.Regexp
}

type layer struct {
	When    selector
	Source  string
	Inputs  map[string][]string
	Refused []string

	parsed *syntax.File
}

func (s selector) picks(version release.Version, submodule string) bool {
	return (s.Releases == "" || constraint.Allows(s.Releases, version.String())) &&
		(s.Submodules == nil || s.Submodules.MatchString(submodule))
}

//go:embed *.yaml
var files embed.FS

// tables are read when the first module is called. A fault in one is ours, and a test shows it.
var tables = sync.OnceValue(func() []*table {
	var all []*table
	names, _ := fs.Glob(files, "*.yaml")
	for _, name := range names {
		t := &table{}
		data, _ := files.ReadFile(name)
		if err := yaml.Load(data, t, yaml.WithKnownFields()); err != nil {
			panic(name + ": " + err.Error())
		}
		for _, l := range t.Layers {
			parsed, err := syntax.ParseSource(name, []byte(l.Source), false, t.Makes)
			if err != nil {
				panic(err.At.String() + ": " + err.Problem)
			}
			parsed.IsOverride = true
			l.parsed = parsed
		}
		all = append(all, t)
	}
	return all
})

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
	packagePath = strings.ToLower(strings.TrimSuffix(packagePath, ".git"))
	return Source{packagePath, strings.Trim(submodule, "/"), parameters.Get("ref")}
}

func (s Source) table() *table {
	for _, t := range tables() {
		if s.packagePath == t.Registry || s.packagePath == t.Repository {
			return t
		}
	}
	return nil
}

// IsNamedBy reports whether a source names a public module itself, whatever the release.
func IsNamedBy(source string) bool {
	address := ParseSource(source)
	return address.submodule == "" && address.table() != nil
}

// HasTellingInput reports whether a call of any module has an input which shows that it makes a cluster.
func HasTellingInput(call *hclsyntax.Block) bool {
	return slices.ContainsFunc(tables(), func(t *table) bool {
		return slices.ContainsFunc(t.TellingInputs, func(name string) bool { return call.Body.Attributes[name] != nil })
	})
}

// Recognise takes a call's source and version, and the release that is installed for it, if one is.
// It returns nil for an ordinary module, and for a release or submodule that no model covers.
func Recognise(source, version, installed string) *Call {
	address := ParseSource(source)
	t := address.table()
	if t == nil {
		return nil
	}
	tool := release.Tools[slices.IndexFunc(release.Tools, func(tool *release.Tool) bool { return tool.Name == t.Tool })]
	c := &Call{Tool: tool, Submodule: address.submodule, Inputs: map[string][]string{}}
	switch {
	case address.packagePath == t.Repository:
		c.Release = constraint.ParseRelease(address.ref)
	case installed != "":
		c.Release = constraint.ParseRelease(installed)
	default:
		c.Release = constraint.Newest([]string{version}, append(release.MustParseAll(t.Releases...), tool.Newest))
	}
	isCovered := slices.ContainsFunc(t.Covers, func(s selector) bool { return s.picks(c.Release, c.Submodule) })
	if !isCovered || release.Compare(c.Release, tool.Newest) > 0 {
		return nil
	}
	var layers []*syntax.File
	for _, l := range t.Layers {
		if l.When.picks(c.Release, c.Submodule) {
			layers = append(layers, l.parsed)
			maps.Copy(c.Inputs, l.Inputs)
			c.Refused = append(c.Refused, l.Refused...)
		}
	}
	c.Model, _ = syntax.NewModule(layers) // overrides can't clash
	return c
}
