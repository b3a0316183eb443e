package reads

// Which of Terragrunt's files are units, and what each takes for its module.

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Unit is a terragrunt.hcl that no other includes.
type Unit struct {
	File *pb.InputFile
	// Name is its absolute path in the view.
	Name string
	View *View
	// Settings is nil if the file can't be read.
	Settings *eval.Settings
	// Source is nil if none is written.
	Source *Source
	// Used holds the files that its includes and its source have needed, itself among them.
	Used []*pb.InputFile
}

// Source is a unit's terraform.source.
type Source struct {
	At hcl.Range
	// Way leads from the unit's folder to a local module. It is empty for any other.
	Way string
	// Address and Version are those that a module block would have for a remote one.
	Address, Version string
	// Unknown is set if the source is not known.
	Unknown *eval.Cause
}

// Units returns them in the order of their names.
func (x *Index) Units() []*Unit {
	var units []*Unit
	isIncluded := map[*pb.InputFile]bool{}
	for _, name := range slices.Sorted(maps.Keys(x.byName)) {
		f := x.byName[name]
		if !tfname.IsUnit(name) || !HasContent(f) && f.GetOpenFailure() == nil {
			continue
		}
		unit := x.openUnit(f)
		units = append(units, unit)
		for _, used := range unit.includes() {
			isIncluded[used] = true
		}
	}
	// One that includes another in turn stays, since that is a fault and may be a circle.
	return slices.DeleteFunc(units, func(unit *Unit) bool {
		return isIncluded[unit.File] && (unit.Settings == nil || !unit.Settings.HasIncludes())
	})
}

func (x *Index) openUnit(f *pb.InputFile) *Unit {
	view := x.ViewFrom(f)
	unit := &Unit{File: f, Name: path.Join(view.location, tfname.Unit), View: view}
	view.OnUse = func(used *pb.InputFile) {
		if !slices.Contains(unit.Used, used) {
			unit.Used = append(unit.Used, used)
		}
	}
	defer func() { view.OnUse = nil }()
	unit.Settings = eval.OpenSettings(unit.Name, view, x.budget)
	if unit.Settings == nil {
		return unit
	}
	written, at := unit.Settings.Source()
	switch {
	case written.Cause() != nil:
		unit.Source = &Source{At: at, Unknown: written.Cause()}
	case written.Text() != "":
		unit.Source = view.readSource(written.Text())
		unit.Source.At = at
	}
	if unit.Source != nil && unit.Source.Way != "" {
		view.moduleFolder = x.RealFolder(path.Join(view.folder, unit.Source.Way))
	}
	return unit
}

func (u *Unit) includes() []*pb.InputFile {
	if u.Settings == nil {
		return nil
	}
	var files []*pb.InputFile
	for _, name := range u.Settings.Included() {
		files = append(files, u.View.File(name))
	}
	return files
}

// Folder is the unit's own, among the names of the request.
func (u *Unit) Folder() string { return u.View.folder }

// ModuleFolder is that of its local module, or else its own.
func (u *Unit) ModuleFolder() string { return u.View.moduleFolder }

var ofOneMachine = &eval.Cause{Reason: "its source is an absolute path, which is not among the files"}

func (v *View) readSource(text string) *Source {
	address, query, _ := strings.Cut(strings.ReplaceAll(text, `\`, "/"), "?")
	address = strings.TrimPrefix(address, "file://")
	first, _, _ := strings.Cut(address, "/")
	inRegistry, isInRegistry := strings.CutPrefix(address, "tfr://")
	switch {
	case isInRegistry:
		parameters, _ := url.ParseQuery(query) // it keeps those that are well-formed
		return &Source{Address: strings.TrimPrefix(inRegistry, "/"), Version: parameters.Get("version")}
	case path.IsAbs(address) && v.wayTo(address) == "":
		return &Source{Unknown: ofOneMachine}
	case path.IsAbs(address):
		return &Source{Way: v.wayTo(address)}
	case tfname.IsLocalModule(address), !strings.ContainsAny(first, ".:@"):
		return &Source{Way: path.Clean(address)}
	default:
		return &Source{Address: text}
	}
}

// Patterns returns, from the unit's folder, those of the files that it includes or reads. It takes the reads of its
// module, and adds those of them that start where Terraform runs, or at an input.
func (u *Unit) Patterns(ofModule Reads) []string {
	if u.Settings == nil {
		return nil
	}
	var patterns []string
	for _, absolute := range u.Settings.Reads(ofModule.FromVariables()) {
		patterns = append(patterns, narrowed(u.View.wayTo(absolute), false)...)
	}
	for _, pattern := range ofModule.FromRoot().Patterns(true) {
		patterns = append(patterns, pattern)
		if u.Source != nil && u.Source.Way != "" {
			patterns = append(patterns, path.Join(u.Source.Way, pattern))
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}
