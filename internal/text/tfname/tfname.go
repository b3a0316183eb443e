// Package tfname tells Terraform's and OpenTofu's files by their names.
package tfname

import (
	"path"
	"slices"
	"strings"
)

// Names that Terraform gives to what it writes.
const (
	DataFolder        = ".terraform"
	ModuleManifest    = DataFolder + "/modules/modules.json"
	SelectedWorkspace = DataFolder + "/environment"
	DefaultWorkspace  = "default"
	DefaultState      = "terraform.tfstate"
	WorkspacesFolder  = "terraform.tfstate.d"
)

// Unit is the name of the file that makes a folder a Terragrunt unit.
const Unit = "terragrunt.hcl"

// Each function takes a path with forward slashes.

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, path.Ext(strings.TrimSuffix(name, ".json")))
}

// IsSource reports whether the file is source, which Terraform reads unless it is hidden.
func IsSource(name string) bool { return hasExtension(name, ".tf", ".tofu") }

// IsUnit reports whether the file is a terragrunt.hcl.
func IsUnit(name string) bool { return path.Base(name) == Unit }

// IsTerragrunt reports whether the file may be a unit, or one that a unit includes.
func IsTerragrunt(name string) bool {
	return path.Ext(name) == ".hcl" && !strings.HasSuffix(name, ".lock.hcl")
}

// MakesSourceFolder reports whether the file makes its folder a module or a unit.
func MakesSourceFolder(name string) bool { return IsSource(name) || IsUnit(name) }

// IsHidden reports whether Terraform passes over the file, as it does an editor's.
func IsHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

// IsVariables reports whether the file is a variable file.
func IsVariables(name string) bool { return hasExtension(name, ".tfvars") }

// IsState reports whether the file is named as state is.
func IsState(name string) bool { return hasExtension(name, ".tfstate") }

// IsManifest reports whether the file lists a root's downloaded modules.
func IsManifest(name string) bool { return strings.HasSuffix("/"+name, "/"+ModuleManifest) }

// IsSelectedWorkspace reports whether the file holds the name that `terraform workspace select` was last given.
func IsSelectedWorkspace(name string) bool { return strings.HasSuffix("/"+name, "/"+SelectedWorkspace) }

// IsDownloaded reports whether the path lies in a folder that `terraform init` fills.
func IsDownloaded(name string) bool { return strings.Contains("/"+name+"/", "/"+DataFolder+"/") }

// IsOverride reports whether a file of source is merged into the others.
func IsOverride(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	return strings.HasSuffix("_"+strings.TrimSuffix(base, path.Ext(base)), "_override")
}

// HiddenBy returns the name of the OpenTofu file that takes the place of a file of source, if it is there.
func HiddenBy(name string) string {
	stem, isJSON := strings.CutSuffix(name, ".json")
	stem, isTerraforms := strings.CutSuffix(stem, ".tf")
	switch {
	case !isTerraforms:
		return ""
	case isJSON:
		return stem + ".tofu.json"
	default:
		return stem + ".tofu"
	}
}

// IsLocalModule reports whether a module's source is a path.
func IsLocalModule(source string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(source, `\`, "/"), "/")
	return first == "." || first == ".."
}

// IsTerraforms reports whether the name alone shows the file to be one of Terraform's or Terragrunt's.
func IsTerraforms(name string) bool {
	return IsSource(name) || IsVariables(name) || IsState(name) || IsDownloaded(name) || path.Ext(name) == ".hcl"
}
