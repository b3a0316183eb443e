// Package public knows the public modules that are judged by their inputs, whether or not their code is downloaded.
//
// Each is described by a table: a YAML file that holds a small model of the module, written in Terraform's own
// language. The model is evaluated like any other module, so its resources are paired and judged like any others.
package public

import (
	"embed"
	"io/fs"
	"maps"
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
	Tool *release.Tool
	// Release may be newer than the tool's newest, whose model then stands for it.
	Release release.Version
	// IsAssumed is true if the call allows other releases too, which make something else of the same inputs.
	IsAssumed bool
	Submodule string
	// Model stands in for the module's code.
	Model *syntax.Module
	// InnerModels stand in for the modules that the model calls, by the names of those calls.
	InnerModels map[string]*syntax.Module
	// Within is the way to the inner module that makes the resources; empty if the module makes them itself.
	Within syntax.Address
	// Lacks lists the resources that other submodules make and this one does not, as addresses without keys.
	Lacks []string
	// Inputs are behind the arguments of the cluster and what it needs, and EntryInputs behind those of a pool and
	// what it needs.
	Inputs, EntryInputs Inputs
	// KeptInName lists the arguments of a pool that show a keeper of its random name, and would not replace it alone.
	KeptInName []string
	// IgnoresKubeletKeys is true if the module passes over the kubelet's settings in a pool's entry.
	IgnoresKubeletKeys bool

	refusals []refusal
}

// Inputs holds the inputs behind each argument of a model's resources, all as dotted paths. A later input is behind a
// value that the module fills in because the earlier ones are not given.
//
// An argument may start with its resource's type, and "*" stands for any other. In an input, "each" is a pool's entry,
// "$key" is that entry's key, and "$name" is the argument's last name.
type Inputs map[string][]string

// Behind returns the inputs behind an argument.
func (i Inputs) Behind(resourceType, path string) []string {
	for _, argument := range []string{resourceType + "." + path, path} {
		if inputs, isListed := i[argument]; isListed {
			return inputs
		}
	}
	return i["*"]
}

// Verified returns the call's release, or the newest verified one if that is older.
func (c *Call) Verified() release.Version {
	return slices.MinFunc([]release.Version{c.Release, c.Tool.Newest}, release.Compare)
}

// DescribeAssumed names the release if it is only assumed, and is empty otherwise.
func (c *Call) DescribeAssumed() string {
	if !c.IsAssumed {
		return ""
	}
	return "release " + c.Release.String() + " of " + c.Tool.Name + ", the newest that the call allows"
}

// Refuses reports whether only other releases have an input. It also returns its name in this one, if it has one.
func (c *Call) Refuses(input string) (otherName string, isRefused bool) {
	for _, r := range c.refusals {
		if r.Input.FindString(input) == input && input != r.Except {
			return r.Input.ReplaceAllString(input, r.Use), true
		}
	}
	return "", false
}

// table is one module's file.
type table struct {
	// Tool is the module's name among the tools of package release.
	Tool string
	// Registry is its address without a host, and Repository its owner and name.
	Registry, Repository string
	// Makes lists the types of the resources whose arguments the model gives.
	Makes []string
	// ClusterSubmodules matches all the submodules that make a cluster or a pool, even those that no model covers.
	ClusterSubmodules *regexp.Regexp `yaml:"clusterSubmodules"`
	// TellingInputs show that a call of any other module makes a cluster too.
	TellingInputs []string `yaml:"tellingInputs"`
	// Twins names each pool resource that has all the arguments of another, unless it gives its own.
	Twins []struct{ Type, Name, Of string }
	// Covers lists the releases and submodules that the model is true of.
	Covers []selector
	// Standalone names, by submodule, the inner model that stands for it when it is called directly.
	Standalone map[string]string
	// Providers are those that Floors hold for.
	Providers []string
	Floors    []floor
	// Layers make up the model. Each overrides those before it, as an override file does in Terraform.
	Layers []*layer
}

// selector picks releases by a version constraint and submodules by a pattern. What it leaves out picks all.
type selector struct {
	Releases   string
	Submodules *regexp.Regexp
}

type layer struct {
	When selector
	// Inner names the call whose model the source belongs to; empty for the module's own.
	Inner              string
	Source             string
	Within             string
	Lacks              []string
	Inputs             Inputs
	EntryInputs        Inputs   `yaml:"entryInputs"`
	KeptInName         []string `yaml:"keptInName"`
	IgnoresKubeletKeys bool     `yaml:"ignoresKubeletKeys"`
	Refused            []refusal

	parsed *syntax.File
}

// refusal matches inputs that a release does not have. Use is their name in that release, with $1 for a group.
type refusal struct {
	Input       *regexp.Regexp
	Except, Use string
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

func (s Source) table() *table {
	for _, t := range tables() {
		if s.packagePath == t.Registry || s.packagePath == t.Repository {
			return t
		}
	}
	return nil
}

// MakesClusters reports whether a source names a public module that makes a cluster or a pool, whatever the release.
func MakesClusters(source string) bool {
	address := ParseSource(source)
	return address.table() != nil && address.table().ClusterSubmodules.MatchString(address.submodule)
}

// ClusterNameInputs takes a source for which MakesClusters holds. It returns the type of the module's cluster, and the
// inputs that its releases have had for the name; none if the source is a submodule for a pool.
func ClusterNameInputs(source string) (resourceType string, inputs []string) {
	address := ParseSource(source)
	if strings.Contains(address.submodule, "node") {
		return "", nil
	}
	return address.table().Makes[0], []string{"cluster_name", "name"}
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
	releases := t.releasesOf(address, version, installed, tool)
	if len(releases) == 0 {
		return nil
	}
	c := &Call{Tool: tool, Release: releases[len(releases)-1], Submodule: address.submodule}
	if !slices.ContainsFunc(t.Covers, func(s selector) bool { return s.picks(c.Release, c.Submodule) }) {
		return nil
	}
	c.IsAssumed = len(tool.TurningPointsOnTheWay(releases[0], c.Release)) > 0
	var picked []*layer
	inner := t.Standalone[c.Submodule]
	for _, l := range t.Layers {
		if inner != "" && l.Inner != inner {
			continue
		}
		isPicked := l.When.picks(c.Release, c.Submodule)
		c.IsAssumed = c.IsAssumed || l.Source != "" && isPicked != l.When.picks(releases[0], c.Submodule)
		if isPicked {
			picked = append(picked, l)
		}
	}
	c.assemble(picked, inner)
	isUnpinned := version == "" && len(releases) > 1 // its download may be older than any release in the tables
	if least := t.commonFloor(releases, c.Submodule); least != "" && !isUnpinned {
		c.require(t.Providers, least)
	}
	for _, twin := range t.Twins {
		if named := c.Model.Resources[twin.Type]; named[twin.Name] != nil {
			named[twin.Name] = syntax.Merge(named[twin.Of], named[twin.Name])
		}
	}
	return c
}

// assemble lays each layer over those before it. top names the model that the user calls, as a layer's Inner does.
func (c *Call) assemble(layers []*layer, top string) {
	c.Inputs = Inputs{}
	c.EntryInputs = Inputs{}
	sources := map[string][]*syntax.File{}
	for _, l := range layers {
		sources[l.Inner] = append(sources[l.Inner], l.parsed)
		maps.Copy(c.Inputs, l.Inputs)
		maps.Copy(c.EntryInputs, l.EntryInputs)
		c.KeptInName = append(c.KeptInName, l.KeptInName...)
		c.Within = append(c.Within, syntax.ParseAddress(l.Within)...)
		c.Lacks = append(c.Lacks, l.Lacks...)
		c.IgnoresKubeletKeys = c.IgnoresKubeletKeys || l.IgnoresKubeletKeys
		c.refusals = append(c.refusals, l.Refused...)
	}
	c.InnerModels = map[string]*syntax.Module{}
	for name, files := range sources {
		c.InnerModels[name], _ = syntax.NewModule(files) // overrides can't clash
	}
	c.Model = c.InnerModels[top]
	delete(c.InnerModels, top)
}

// releasesOf returns, in order, the releases that a call may get. There are none for a commit, or an unknown branch.
func (t *table) releasesOf(address Source, version, installed string, tool *release.Tool) []release.Version {
	isLatest := address.ref == "" || address.ref == "main" || address.ref == "master"
	exact := installed
	switch {
	case address.packagePath == t.Repository && isLatest:
		return constraint.Allowed("", tool)
	case address.packagePath == t.Repository:
		exact = address.ref
	case installed == "":
		return constraint.Allowed(version, tool)
	}
	if only := constraint.ParseRelease(exact); only.Named() {
		return []release.Version{only}
	}
	return nil
}
