package terraform

// Terragrunt's units as roots.

import (
	"maps"
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/charset"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// terragruntText is the content of a file of Terragrunt's, which is parsed only if a unit leads to it.
type terragruntText struct{}

const terragruntNotNeeded = "HCL that no Terragrunt unit uses"

// unit is what makes a module that of a Terragrunt unit. That module's folder is the unit's, and its source is what
// Terragrunt would lay out for Terraform: the local module's files, and over them the unit's own.
type unit struct {
	*reads.Unit
	// parts are the modules whose files it takes, and which are therefore no roots.
	parts []*module
	// isRemote is true if its module is not among the files.
	isRemote bool
	// variableFiles and variables are those of extra_arguments. No later file sets one of the variables.
	variableFiles []*input.File
	variables     map[string]eval.Input
	// passedOver holds the optional variable files whose paths are not known.
	passedOver []eval.Argument
}

// withUnits adds a module for each unit.
func (l *loader) withUnits(modules []*module) []*module {
	if !l.hasUnits {
		return modules
	}
	for _, found := range l.sentFiles().Units() {
		if m := l.readUnit(found); m != nil {
			modules = append(modules, m)
		}
	}
	return modules
}

// parseConfig marks a file that does not parse as unreadable.
func (l *loader) parseConfig(sent *pb.InputFile) *syntax.Config {
	const bytesPerKeptValue = 4
	f := l.fileOf[sent]
	if l.ctx.Err() != nil || isOff(f) {
		return nil
	}
	read := func(f *input.File, text []byte, _ bool) (any, int, *syntax.Error) {
		config, err := syntax.ParseConfig(f.Name, text)
		return config, len(text) / bytesPerKeptValue, err
	}
	f.Data = reads.ContentOf(sent)
	f.Content = terragruntText{}
	f.Fault = nil
	l.files[f.Name] = f
	result := parse(f, charset.Decode(f.Data), l.quota, read)
	if result.Diagnosis != nil {
		f.MarkUnreadable(result.Diagnosis)
		return nil
	}
	return result.Content.(*syntax.Config)
}

// readUnit returns nil for a terragrunt.hcl that has neither a source nor a fault, and lies beside no source.
func (l *loader) readUnit(found *reads.Unit) *module {
	u := &unit{Unit: found, variables: map[string]eval.Input{}}
	m := &module{folder: found.Folder(), unit: u, isParsed: true}
	for _, sent := range found.Used {
		if f := l.fileOf[sent]; isTerragrunt(f) {
			m.files = append(m.files, f)
		}
	}
	if len(m.files) == 0 || isOff(m.files[0]) || tfname.IsDownloaded(m.folder) {
		return nil
	}
	isLocal := found.Source == nil || found.Source.Way != ""
	u.isRemote = !isLocal || l.modules[found.ModuleFolder()] == nil
	for _, folder := range slices.Compact([]string{found.ModuleFolder(), found.Folder()}) {
		if part := l.modules[folder]; part != nil {
			l.parseModule(part)
			u.parts = append(u.parts, part)
			m.mayLackFiles = m.mayLackFiles || part.mayLackFiles
		}
	}
	isSound := !slices.ContainsFunc(m.files, hasFault) && found.Settings != nil && l.followSettings(u)
	if isSound && found.Source == nil && u.isRemote {
		return nil
	}
	laidOut := u.layOut()
	m.files = append(m.files, laidOut.files...)
	if !isSound {
		return m
	}
	l.parseModule(laidOut)
	m.source = laidOut.source
	if m.source != nil {
		m.source.ConfiguresRoot = true
	}
	return m
}

// layOut returns the source that Terraform would see, but for that of a remote module.
func (u *unit) layOut() *module {
	byName := map[string]*input.File{}
	for _, part := range u.parts {
		for _, f := range part.files {
			byName[path.Base(f.Path())] = f
		}
	}
	laidOut := &module{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		laidOut.files = append(laidOut.files, byName[name])
	}
	return laidOut
}

// followSettings takes the unit's includes and extra arguments. It reports whether it could, and else marks the file
// that has the fault.
func (l *loader) followSettings(u *unit) bool {
	fault := u.Settings.Fault()
	for _, argument := range u.Settings.Arguments() {
		if fault == nil {
			fault = l.addArgument(u, argument)
		}
	}
	if fault == nil {
		return true
	}
	// A file that several units include may be at fault for one alone.
	at := document.Position{}
	if fault.At.Filename == u.File.GetName() {
		at = document.Position{Line: fault.At.Start.Line, Column: fault.At.Start.Column}
	}
	l.fileOf[u.File].MarkUnreadable(&diagnose.Diagnosis{At: at, Problem: fault.Problem, Remedy: fault.Remedy})
	return false
}

func (l *loader) addArgument(u *unit, argument eval.Argument) *eval.Fault {
	const remedy = "Correct its extra_arguments, or check a plan in its place."
	switch {
	case argument.Name != "":
		u.variables[argument.Name] = eval.Input{Text: &argument.Text, Unknown: argument.Unknown}
		return nil
	case argument.Unknown != nil && argument.IsOptional:
		u.passedOver = append(u.passedOver, argument)
		return nil
	case argument.Unknown != nil:
		problem := "the variables of its extra_arguments are not known, since " + argument.Unknown.Reason
		return &eval.Fault{At: argument.At, Problem: problem, Remedy: remedy}
	}
	sent := u.View.File(argument.File)
	if sent == nil && argument.IsOptional {
		return nil
	}
	if !reads.HasContent(sent) {
		const problem = "it gives Terraform a variable file that is missing, lies outside the repository, or was not sent"
		return &eval.Fault{At: argument.At, Problem: problem, Remedy: remedy}
	}
	f := l.asVariableFile(sent)
	u.variableFiles = append(u.variableFiles, f)
	maps.DeleteFunc(u.variables, func(name string, _ eval.Input) bool { return assignmentsOf(f)[name] != nil })
	return nil
}

// asVariableFile reads a file for one, whatever its name. An empty one is a common placeholder among a unit's layers.
func (l *loader) asVariableFile(sent *pb.InputFile) *input.File {
	f := l.fileOf[sent]
	if !isVariables(f) {
		f.IsGivenAsVariables = true
		f.Data = reads.ContentOf(sent)
		result := readVariables(f, charset.Decode(f.Data), l.quota)
		f.Content = result.Content
		f.Fault = result.Diagnosis
	}
	if f.Fault == emptyVariables {
		f.Content = variableFile{}
		f.Fault = nil
	}
	return f
}

func isTerragrunt(f *input.File) bool {
	_, isMarked := f.Content.(terragruntText)
	return isMarked || tfname.IsTerragrunt(f.Path()) && f.Fault != nil
}

// sourceFolder is the folder at which the module's calls start.
func (m *module) sourceFolder() string {
	if m.unit != nil {
		return m.unit.ModuleFolder()
	}
	return m.folder
}

// isShared reports whether the module is one that a unit takes from elsewhere, and that other units may take too.
func (m *module) isShared() bool { return m.sourceFolder() != m.folder }

// withUnitsFiles adds the variable files that lie beside a unit's module, and those of its extra_arguments.
func (r *Root) withUnitsFiles(files variableFiles) variableFiles {
	u := r.module.unit
	if u == nil {
		return files
	}
	var ofModule []*input.File
	if u.ModuleFolder() != u.Folder() {
		for _, pattern := range []string{"terraform.tfvars*", "*.auto.tfvars*"} {
			for _, sent := range u.View.Matches(u.ModuleFolder(), pattern) {
				if f := r.loader.fileOf[sent]; r.loader.variableFiles[f.Path()] == f && !isReplacedIn(files.automatic, f) {
					ofModule = append(ofModule, f)
				}
			}
		}
	}
	files.automatic = slices.Concat(ofModule, files.automatic, u.variableFiles)
	if len(u.variableFiles) > 0 {
		files.spare = nil
	}
	return files
}

func isReplacedIn(files []*input.File, f *input.File) bool {
	name := path.Base(f.Path())
	return slices.ContainsFunc(files, func(other *input.File) bool { return path.Base(other.Path()) == name })
}

// unitsVariables returns those that a unit gives with -var.
func (r *Root) unitsVariables() map[string]eval.Input {
	if r.module.unit == nil {
		return nil
	}
	return r.module.unit.variables
}

var notAmongTheFiles = &eval.Cause{Reason: "the unit's module is not among the files, and is none that Plumbline knows"}

// evaluatedUnit returns nil for a root that is no unit.
func (r *Root) evaluatedUnit() *eval.Unit {
	if r.module.unit == nil {
		return nil
	}
	top := r.tree.calls[r.tree.top]
	lacks := func(input string) bool {
		_, isRefused := top.public.Refuses(input)
		return isRefused
	}
	return &eval.Unit{Name: r.module.unit.Name, Call: top.block, Lacks: lacks}
}

// IsUnit reports whether Terragrunt gives the root its module and its inputs.
func (r *Root) IsUnit() bool { return r.module.unit != nil }

var besideRemote = &eval.Cause{Reason: "it names a cluster or a pool, and is laid over a module that is not read"}

// noteUnitsGaps adds one for a cluster or a pool in source beside a remote module, which makes the root ours, and a
// minor one for each optional variable file of which it is not known which it is.
func (r *Root) noteUnitsGaps() {
	if r.module.unit == nil {
		return
	}
	for _, part := range r.module.unit.parts {
		if r.module.unit.isRemote && r.loader.mayLeadToJudged(part, map[*module]bool{}) {
			r.IsOurs = true
			r.Gaps = append(r.Gaps, Gap{Place: r.PlaceOf(r.File), What: "The source beside this unit", Cause: besideRemote})
		}
	}
	if !r.IsOurs {
		return
	}
	for _, argument := range r.module.unit.passedOver {
		place := r.place(r.File.Name, eval.Place{Range: argument.At}, "")
		r.Gaps = append(r.Gaps, Gap{Place: place, What: "An optional variable file", Cause: argument.Unknown}.Minor())
	}
}
