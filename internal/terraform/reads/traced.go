package reads

// The files whose paths a variable file, a unit's input, a loop or a template gives.

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// VariableFiles holds the assignments in a root's variable files, from the weakest to the strongest.
type VariableFiles struct {
	// Automatic are those that always hold. Each of the Others may be used alone, or all of them together.
	Automatic, Others []hclsyntax.Attributes
}

// IsAutomatic reports whether Terraform loads a variable file of this name by itself, if it lies in the root.
func IsAutomatic(name string) bool {
	name = strings.TrimSuffix(path.Base(name), ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars")
}

// choices returns each set of files that the root may be applied with.
func (v VariableFiles) choices() [][]hclsyntax.Attributes {
	const mostEnvironments = 32
	choices := [][]hclsyntax.Attributes{slices.Concat(v.Automatic, v.Others)}
	if len(v.Others) > 1 {
		for i := range min(len(v.Others), mostEnvironments) {
			choices = append(choices, slices.Concat(v.Automatic, v.Others[i:i+1]))
		}
	}
	return choices
}

// Trace evaluates a root with each choice of its variable files, and returns the paths that it reads for its clusters
// and pools. The options' vars outrank the files, and those their env_vars.
func Trace(root eval.Root, files VariableFiles, options *pb.TerraformOptions, budget *eval.Budget) []string {
	var names []string
	for _, chosen := range files.choices() {
		root.Inputs = map[string]eval.Input{}
		setTexts(root.Inputs, options.GetEnvVars())
		for _, assignments := range chosen {
			if budget.Spend(len(assignments)) != nil {
				return names
			}
			for name, assignment := range assignments {
				root.Inputs[name] = eval.Input{Written: assignment}
			}
		}
		setTexts(root.Inputs, options.GetVars())
		names = append(names, root.Trace(judgedArguments, budget)...)
	}
	return names
}

// PatternsOf returns, from the root's folder, the patterns that stand for some paths which a root has read.
func (v *View) PatternsOf(names []string) []string {
	var patterns []string
	for _, name := range names {
		switch {
		case path.IsAbs(name):
			patterns = append(patterns, narrowed(v.wayTo(name), false)...)
		case v.moduleFolder != v.folder:
			patterns = append(patterns, narrowed(path.Join(eval.Way(v.folder, v.moduleFolder), name), false)...)
			fallthrough
		default:
			patterns = append(patterns, narrowed(name, false)...)
		}
	}
	return patterns
}

func setTexts(inputs map[string]eval.Input, texts map[string]string) {
	for name, text := range texts {
		inputs[name] = eval.Input{Text: &text}
	}
}
