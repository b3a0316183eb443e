package terraform

// The values of a root's variables, in each of its environments.

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const mostEnvironments = 32

var tooManyEnvironments = eval.Limit(fmt.Sprintf("%d environments for one root", mostEnvironments))

// variableFiles is a root's variable files, by the part that they play.
type variableFiles struct {
	// automatic are those that Terraform loads by itself, and given those of --var-file. A later one wins.
	automatic, given []*input.File
	// spare are the others that set a variable of the root, or can't be read. There are none if any are given.
	spare []*input.File
}

func (v variableFiles) all() []*input.File { return slices.Concat(v.automatic, v.given, v.spare) }

func assignmentsOf(f *input.File) variableFile {
	assignments, _ := f.Content.(variableFile)
	return assignments
}

func (l *loader) sortVariableFiles(root *Root) variableFiles {
	var files variableFiles
	for _, name := range root.File.Terraform.GetVarFiles() {
		if f := l.variableFiles[input.CleanPath(name)]; f != nil && !l.isAnotherRoots(f, root) {
			files.given = append(files.given, f)
		}
	}
	var auto []*input.File
	for _, f := range root.variableFiles { // in the order of their names
		name := strings.TrimSuffix(path.Base(f.Path()), ".json")
		isBeside := f.Folder() == root.module.folder
		switch {
		case isBeside && name == "terraform.tfvars":
			files.automatic = append(files.automatic, f)
		case isBeside && strings.HasSuffix(name, ".auto.tfvars"):
			auto = append(auto, f)
		case len(files.given) == 0 && (f.Fault != nil || len(root.variablesSetBy(f)) > 0):
			files.spare = append(files.spare, f)
		}
	}
	files.automatic = append(files.automatic, auto...)
	return root.withUnitsFiles(files)
}

// isAnotherRoots keeps a/prod.tfvars from root b, when one option holds for both.
func (l *loader) isAnotherRoots(f *input.File, root *Root) bool {
	owner := l.rootAbove(f.Folder())
	if owner == nil || owner == root || owner == l.rootAbove(path.Dir(root.module.folder)) {
		return false
	}
	namesFile := func(name string) bool { return input.CleanPath(name) == f.Path() }
	return slices.ContainsFunc(owner.File.Terraform.GetVarFiles(), namesFile)
}

func (r *Root) variablesSetBy(f *input.File) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(assignmentsOf(f))), func(name string) bool {
		return r.module.source == nil || !r.module.source.HasVariable(name)
	})
}

func (r *Root) variableNames() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(r.module.source.Undeclared)), maps.Keys(r.module.source.Variables))
}

// inputs layers the values as Terraform does. chosen is one of the spare files, or nil. The variables of the
// doubtful ones are unknown, for the reason given.
func (r *Root) inputs(
	files variableFiles, chosen *input.File, doubtful []*input.File, reason string,
) map[string]eval.Input {
	inputs := map[string]eval.Input{}
	setTexts := func(texts map[string]string) {
		for _, name := range r.variableNames() {
			if text, isGiven := texts[name]; isGiven {
				inputs[name] = eval.Input{Text: &text}
			}
		}
	}
	setFrom := func(f *input.File) {
		for _, name := range r.variablesSetBy(f) {
			inputs[name] = eval.Input{Written: assignmentsOf(f)[name]}
		}
	}
	setTexts(r.File.Terraform.GetEnvVars())
	for _, f := range slices.Concat(files.automatic, files.given) {
		setFrom(f)
	}
	maps.Copy(inputs, r.unitsVariables())
	for _, f := range doubtful {
		for _, name := range r.variablesSetBy(f) {
			why := fmt.Sprintf("it depends on %s, which %s sets, and %s", quote.Value("var."+name), quote.Value(f.Name), reason)
			given := eval.Input{Unknown: &eval.Cause{Reason: why, Need: eval.NeedsValue}}
			if chosen == nil { // otherwise each file is compared in an environment of its own
				given.Candidates = inputs[name].Candidates
				given.Candidates = append(given.Candidates, assignmentsOf(f)[name])
			}
			inputs[name] = given
		}
	}
	if chosen != nil {
		setFrom(chosen)
	}
	setTexts(r.File.Terraform.GetVars())
	for position, given := range r.File.Terraform.GetVarFiles() { // a file wins over a --var that comes before it
		i := slices.IndexFunc(files.given, func(f *input.File) bool { return f.Path() == input.CleanPath(given) })
		if i < 0 {
			continue
		}
		for _, name := range r.variablesSetBy(files.given[i]) {
			varPosition, isEarly := r.File.Terraform.GetVarPositions()[name]
			if isEarly && int(varPosition) <= position {
				inputs[name] = eval.Input{Written: assignmentsOf(files.given[i])[name]}
			}
		}
	}
	return inputs
}

// findStrays finds, for each unused variable file, the nearest root with a cluster that has half of its variables.
// A root that was given its variable files needs no others.
func (l *loader) findStrays(unused []*input.File) []Stray {
	const mostLevels = 3
	// below holds the roots that lie in each folder, or just below it.
	below := map[string][]*Root{}
	for _, root := range l.roots {
		folder := root.module.folder
		for range mostLevels {
			if root.IsOurs && len(root.File.Terraform.GetVarFiles()) == 0 && len(below[folder]) < mostEnvironments {
				below[folder] = append(below[folder], root)
			}
			folder = path.Dir(folder)
		}
	}
	var strays []Stray
	for _, f := range unused {
		var near []*Root
		for _, folder := range []string{f.Folder(), path.Dir(f.Folder()), path.Dir(path.Dir(f.Folder()))} {
			near = append(near, below[folder]...)
		}
		hasMost := func(root *Root) bool { return 2*len(root.variablesSetBy(f)) >= max(len(assignmentsOf(f)), 1) }
		if i := slices.IndexFunc(near, hasMost); i >= 0 {
			strays = append(strays, Stray{f, near[i], l.base.Repository != nil && !f.IsUnchanged})
		}
	}
	return strays
}

// plannedEnvironments returns the environments of the root's plans, with the values that each was made with.
func (r *Root) plannedEnvironments(files variableFiles) []*Environment {
	environments := r.plans[:min(len(r.plans), mostEnvironments)]
	for _, environment := range environments {
		environment.inputs = r.inputs(files, nil, nil, "")
		for _, name := range r.variableNames() {
			given := environment.inputs[name]
			given.Planned = environment.Plan.variable(name)
			environment.inputs[name] = given
		}
	}
	return slices.Clip(environments)
}

// writtenEnvironments returns those that the root's own files give: one for the state, else one for each spare
// variable file that can be read.
func (r *Root) writtenEnvironments(files variableFiles, chosen *state) []*Environment {
	if chosen != nil || len(files.spare) == 0 {
		inputs := r.inputs(files, nil, files.spare, "it is not known whether that file goes with the state")
		return []*Environment{{inputs: inputs, state: chosen}}
	}
	var environments []*Environment
	files.spare = slices.DeleteFunc(slices.Clone(files.spare), hasFault)
	for i, f := range files.spare {
		if i >= mostEnvironments && r.HasPlan() {
			break
		}
		if i >= mostEnvironments {
			what := "The environment " + quote.Value(f.Name)
			r.Gaps = append(r.Gaps, Gap{Place: r.PlaceOf(f), What: what, Cause: tooManyEnvironments})
			continue
		}
		// Files that set one variable are alternatives. Files that share none may be layers of one environment.
		layers := slices.DeleteFunc(slices.Clone(files.spare), func(other *input.File) bool {
			return slices.ContainsFunc(r.variablesSetBy(other), func(name string) bool { return assignmentsOf(f)[name] != nil })
		})
		inputs := r.inputs(files, f, layers, "that file may be given together with this one")
		environments = append(environments, &Environment{name: f.Name, inputs: inputs})
	}
	return environments
}
