package source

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

// variableFiles is a root's, by their part.
type variableFiles struct {
	// automatic and given are in order: a later one wins.
	automatic, given []*input.File
	// spare are the others that set a variable of the root, or that could not be read. There are none if any are given.
	spare []*input.File
}

func (v variableFiles) all() []*input.File { return slices.Concat(v.automatic, v.given, v.spare) }

func assignmentsOf(f *input.File) variableFile {
	assignments, _ := f.Content.(variableFile)
	return assignments
}

func (r *Repository) sortVariableFiles(root *root) variableFiles {
	var files variableFiles
	var auto []*input.File
	for _, name := range root.file().Terraform.GetVarFiles() {
		if f := r.variableFiles[input.CleanPath(name)]; f != nil && !r.isAnotherRoots(f, root) {
			files.given = append(files.given, f)
		}
	}
	for _, f := range root.variableFiles { // in name order
		name, isBeside := strings.TrimSuffix(path.Base(f.Path()), ".json"), f.Folder() == root.module.folder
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
	return files
}

// isAnotherRoots keeps a/prod.tfvars from root b, when one option holds for both.
func (r *Repository) isAnotherRoots(f *input.File, root *root) bool {
	owner := r.variableOwners[f.Path()]
	if owner == nil || owner == root || owner == r.rootAbove(path.Dir(root.module.folder)) {
		return false
	}
	return slices.ContainsFunc(owner.file().Terraform.GetVarFiles(), func(name string) bool { return input.CleanPath(name) == f.Path() })
}

func (r *root) variablesSetBy(f *input.File) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(assignmentsOf(f))), func(name string) bool {
		return r.module.source == nil || !r.module.source.HasVariable(name)
	})
}

// inputs layers the values. environment is one of the spare files or nil, and unknown gives a cause to others of them.
func (r *root) inputs(files variableFiles, environment *input.File, unknown func(spare *input.File) string) map[string]eval.Input {
	inputs, options := map[string]eval.Input{}, r.file().Terraform
	setTexts := func(texts map[string]string) {
		for name := range r.variableNames() {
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
	setTexts(options.GetEnvVars())
	for _, f := range slices.Concat(files.automatic, files.given) {
		setFrom(f)
	}
	for _, f := range files.spare {
		if why := unknown(f); why != "" {
			for _, name := range r.variablesSetBy(f) {
				reason := "it depends on " + quote.Value("var."+name) + ", which " + quote.Value(f.Name) + " sets, and " + why
				inputs[name] = eval.Input{Unknown: &eval.Cause{Reason: reason, Need: eval.NeedsValue}}
			}
		}
	}
	if environment != nil {
		setFrom(environment)
	}
	setTexts(options.GetVars())
	for position, given := range options.GetVarFiles() { // a file wins over a -var that comes before it
		i := slices.IndexFunc(files.given, func(f *input.File) bool { return f.Path() == input.CleanPath(given) })
		if i < 0 {
			continue
		}
		for _, name := range r.variablesSetBy(files.given[i]) {
			if varPosition, isEarly := options.GetVarPositions()[name]; isEarly && int(varPosition) <= position {
				inputs[name] = eval.Input{Written: assignmentsOf(files.given[i])[name]}
			}
		}
	}
	return inputs
}

func (r *root) variableNames() map[string]bool {
	names := maps.Clone(r.module.source.Undeclared)
	for name := range r.module.source.Variables {
		names[name] = true
	}
	return names
}

// environmentsOf returns them with their names, inputs, state and plans, not yet opened.
func (r *root) environmentsOf(files variableFiles) []*Environment {
	var environments []*Environment
	switch {
	case len(r.plans) > 0:
		for _, p := range r.plans[:min(len(r.plans), mostEnvironments)] {
			inputs := r.inputs(files, nil, func(*input.File) string { return "" })
			for name := range r.variableNames() {
				input := inputs[name]
				input.Planned = p.variable(name)
				inputs[name] = input
			}
			environments = append(environments, &Environment{inputs: inputs, state: p.prior, plan: p})
		}
	case r.chosen != nil || len(files.spare) == 0:
		inputs := r.inputs(files, nil, func(*input.File) string { return "it is not known whether that file goes with the state" })
		environments = append(environments, &Environment{inputs: inputs, state: r.chosen})
	default:
		for _, f := range files.spare[:min(len(files.spare), mostEnvironments)] {
			inputs := r.inputs(files, f, func(other *input.File) string {
				if slices.ContainsFunc(r.variablesSetBy(other), func(name string) bool { return assignmentsOf(f)[name] != nil }) {
					return ""
				}
				return "that file may be given together with this one"
			})
			environments = append(environments, &Environment{name: f.Name, inputs: inputs})
		}
		for _, f := range files.spare[len(environments):] {
			r.noteUnseen(miss{place: filePlace(r, f), what: "The environment " + quote.Value(f.Name), cause: tooManyEnvironments})
		}
	}
	return environments
}
