package eval

// Terragrunt's functions of paths and of its own files. Those that ask the machine or run something are unknown, as
// any function is that is not here.

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const (
	readConfig      = "read_terragrunt_config"
	findInParents   = "find_in_parent_folders"
	readVariableSet = "read_tfvars_file"
)

// terragruntFunction returns nil outside Terragrunt's files.
func (s *Scope) terragruntFunction(name string) scopedFunction {
	if s.config == nil {
		return nil
	}
	switch name {
	case readConfig:
		return (*evaluation).readConfig
	case readVariableSet:
		return (*evaluation).readVariableSet
	case findInParents:
		return (*evaluation).findInParents
	case deepMergeFunction:
		return func(_ *evaluation, arguments []cty.Value) (cty.Value, error) {
			return deepMerge(Value{value: arguments[0]}, Value{value: arguments[1]}), nil
		}
	case "abspath":
		return func(_ *evaluation, arguments []cty.Value) (cty.Value, error) {
			name, err := textArgument(arguments, 1, 1)
			if err != nil || !name.value.IsKnown() {
				return cty.DynamicVal, err
			}
			return cty.StringVal(within(s.unitFolder(), name.Text())), nil
		}
	default:
		return s.folderFunction(name)
	}
}

// folderFunction returns one of those that give a folder, or the way between two; nil for another name.
func (s *Scope) folderFunction(name string) scopedFunction {
	unit := s.unitFolder()
	switch name {
	case "get_terragrunt_dir":
		return constantPath(unit)
	case "get_original_terragrunt_dir":
		return constantPath(path.Dir(s.root.Unit.Name))
	case "get_parent_terragrunt_dir":
		return s.ofIncludedFolder(func(included string) string { return included })
	case "path_relative_to_include":
		return s.ofIncludedFolder(func(included string) string { return Way(included, unit) })
	case "path_relative_from_include":
		return s.ofIncludedFolder(func(included string) string { return Way(unit, included) })
	}
	if !strings.HasPrefix(unit+"/", Top+"/") {
		return nil // the repository's top is not known
	}
	switch name {
	case "get_repo_root":
		return constantPath(Top)
	case "get_path_from_repo_root":
		return constantPath(Way(Top, unit))
	case "get_path_to_repo_root":
		return constantPath(Way(unit, Top))
	default:
		return nil
	}
}

// Way returns the relative path from one folder to a place; "" if their names do not show it.
func Way(from, to string) string {
	way, err := filepath.Rel(filepath.FromSlash(from), filepath.FromSlash(to))
	if err != nil {
		return ""
	}
	return filepath.ToSlash(way)
}

var aboveTheTop = &Cause{Reason: "it depends on the name of a folder that differs from one machine to the next"}

func constantPath(name string) scopedFunction {
	return func(run *evaluation, _ []cty.Value) (cty.Value, error) { return run.pathValue(name), nil }
}

// pathValue is unknown for a relative path through a folder whose name is not known.
func (run *evaluation) pathValue(name string) cty.Value {
	if !path.IsAbs(name) && strings.Contains(name, unnamedFolder) {
		return run.unknownFor(aboveTheTop)
	}
	return cty.StringVal(name)
}

// ofIncludedFolder makes a function of the included file's folder. In a unit with several includes it takes the label
// of one, and in a unit with none the folder is the unit's own.
func (s *Scope) ofIncludedFolder(of func(included string) string) scopedFunction {
	return func(run *evaluation, arguments []cty.Value) (cty.Value, error) {
		if s.config.includer != nil || len(s.config.Includes) == 0 {
			return run.pathValue(of(path.Dir(s.config.name))), nil
		}
		for _, included := range s.config.includes {
			if len(s.config.Includes) == 1 || len(arguments) == 1 && (Value{value: arguments[0]}).Text() == included.label {
				return run.pathValue(of(path.Dir(included.scope.config.name))), nil
			}
		}
		return run.unknownFor(fileNotSent), nil
	}
}

// foldersAbove lists the nearest first.
func foldersAbove(folder string) []string {
	const mostLevels = 100 // as Terragrunt has
	var folders []string
	for folder != path.Dir(folder) && len(folders) < mostLevels {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}

var notInParents = &Cause{
	Reason: "it depends on a file that find_in_parent_folders finds in no folder above, among those that were sent",
}

// findInParents takes the nearest file of the request. With a fallback, the source itself says that there may be none.
func (run *evaluation) findInParents(arguments []cty.Value) (cty.Value, error) {
	s := run.frame.scope
	if len(arguments) == 0 {
		arguments = []cty.Value{cty.StringVal(tfname.Unit)}
	}
	name, err := textArgument(arguments, 1, 2)
	if err != nil || !name.value.IsKnown() {
		return cty.DynamicVal, err
	}
	for _, folder := range foldersAbove(s.unitFolder()) {
		candidate := path.Join(folder, name.Text())
		if spent := run.meter.spend(1 + len(candidate)/bytesPerStep); spent != nil {
			return run.unknownFor(spent), nil
		}
		if s.root.Files.Has(candidate) {
			return cty.StringVal(candidate), nil
		}
	}
	if len(arguments) == 2 {
		return arguments[1], nil
	}
	s.root.lacksConfig = s.root.lacksConfig || tfname.IsTerragrunt(name.Text())
	return run.unknownFor(notInParents), nil
}

// configName returns the file that a path given to read_terragrunt_config stands for. It may name a unit's folder.
func (s *Scope) configName(written string) string {
	name := within(s.unitFolder(), written)
	if unit := path.Join(name, tfname.Unit); s.root.Files.Has(unit) {
		return unit
	}
	return name
}

var configUnreadable = &Cause{Reason: "it depends on a file of Terragrunt's that can't be read"}

func (run *evaluation) readConfig(arguments []cty.Value) (cty.Value, error) {
	s := run.frame.scope
	written, err := textArgument(arguments, 1, 2)
	if err != nil || !written.value.IsKnown() {
		return cty.DynamicVal, err
	}
	name := s.configName(written.Text())
	isListed := s.root.Files.Has(name)
	if !isListed && len(arguments) == 2 {
		return arguments[1], nil
	}
	read := s.root.configAt(name)
	switch {
	case !isListed:
		return run.unknownFor(fileNotSent), nil
	case read == nil:
		return run.unknownFor(configUnreadable), nil
	}
	content := read.content()
	run.cause = content.cause
	return content.value, nil
}

// readVariableSet gives a variable file as JSON.
func (run *evaluation) readVariableSet(arguments []cty.Value) (cty.Value, error) {
	s := run.frame.scope
	written, err := textArgument(arguments, 1, 1)
	if err != nil || !written.value.IsKnown() {
		return cty.DynamicVal, err
	}
	data, cause := s.readFile(within(s.unitFolder(), written.Text()))
	if cause = cause.Or(run.meter.payToParse(string(data))); cause != nil {
		return run.unknownFor(cause), nil
	}
	assignments, fault := syntax.ParseVariables("", data, path.Ext(written.Text()) == ".json")
	if fault != nil {
		return cty.NilVal, errArguments
	}
	members := map[string]cty.Value{}
	for name, assignment := range assignments {
		members[name] = s.unplaced(assignment.Expr).value
	}
	arguments = []cty.Value{cty.ObjectVal(members)}
	if !arguments[0].IsWhollyKnown() {
		return run.unknownFor(run.meter.spent.Or(notConstant)), nil
	}
	if past := run.meter.payForCall("jsonencode", arguments); past != nil {
		return run.unknownFor(past), nil
	}
	return functions["jsonencode"].Call(arguments)
}
