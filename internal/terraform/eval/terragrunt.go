package eval

// Terragrunt's files as scopes. Each has its locals, and its inputs are ordinary expressions, so a value leads back to
// where it is written as any other does.

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// config is one of Terragrunt's files, as one unit evaluates it.
type config struct {
	*syntax.Config
	// name is the file's absolute path.
	name string
	// includer is nil unless the file is included. Most functions then answer for that file's folder.
	includer *Scope

	includes []*include
	// fault is the first include that can't be followed.
	fault *Fault
	// layers holds the objects that the file's own inputs are merged from, once they are asked for.
	layers []Value
	// arguments holds those of the calls through which a value has been followed.
	arguments map[*hclsyntax.FunctionCallExpr][]Value
}

type include struct {
	label string
	scope *Scope
	// strategy is "no_merge", "deep", or anything else for the shallow merge.
	strategy string
}

// Fault says why a unit can't be evaluated.
type Fault struct {
	At hcl.Range
	// Problem is a clause about the file at that place, and Remedy a sentence.
	Problem, Remedy string
}

// The kinds of reference in Terragrunt's files, beside local. No file can spell inputKind.
const (
	includeKind    = "include"
	dependencyKind = "dependency"
	inputKind      = "#input"
)

// openConfig returns nil if the file was not sent, or can't be read.
func (r *Root) openConfig(name string, includer *Scope) *Scope {
	parsed := r.Files.Config(name)
	if parsed == nil {
		r.lacksConfig = r.lacksConfig || !r.Files.Has(name)
		return nil
	}
	r.meter.spend(stepsPerInstance)
	s := newScope(r, &Module{Source: &syntax.Module{Locals: parsed.Locals}}, nil)
	s.config = &config{
		Config:    parsed,
		name:      name,
		includer:  includer,
		arguments: map[*hclsyntax.FunctionCallExpr][]Value{},
	}
	return s
}

// configAt returns the scope of a file that is read by itself, with its includes; nil if it can't be read.
func (r *Root) configAt(name string) *Scope {
	s, isOpen := r.configs[name]
	if isOpen {
		return s
	}
	s = r.openConfig(name, nil)
	r.configs[name] = s
	if s == nil {
		return nil
	}
	for _, block := range s.config.Includes {
		if fault := s.addInclude(block); s.config.fault == nil {
			s.config.fault = fault
		}
	}
	return s
}

func (s *Scope) addInclude(block *hclsyntax.Block) *Fault {
	const checkThePath = "Correct the include's path. The file must lie in the checked folders or their repository."
	body := &Body{block: block, frame: s.frame}
	written := body.Argument("path")
	fault := func(problem, remedy string) *Fault { return &Fault{written.origin.at, problem, remedy} }
	if cause := written.Cause(); cause != nil {
		return fault("the path of its include is not known, since "+cause.Reason, checkThePath)
	}
	if written.Text() == "" {
		return fault("its include has no path", checkThePath)
	}
	name := s.locate(written.Text())
	included := s.root.openConfig(name, s)
	switch {
	case name == s.config.name:
		return fault("it includes itself", checkThePath)
	case included == nil && s.root.Files.Has(name):
		return fault("it includes a file that can't be read", "Mend the included file.")
	case included == nil:
		return fault("it includes a file that is missing, lies outside the repository, or was not sent", checkThePath)
	}
	strategy := body.Argument("merge_strategy").Text()
	s.config.includes = append(s.config.includes, &include{syntax.LabelOf(block), included, strategy})
	if len(included.config.Includes) > 0 { // which is also what ends every circle
		return fault("it includes a file that has an include too, and Terragrunt takes only one level of them",
			"Move all the includes into the unit.")
	}
	return nil
}

// merged returns the scopes whose settings make up those of a file. A later one wins.
func (s *Scope) merged() []*Scope {
	var scopes []*Scope
	for _, included := range s.config.includes {
		if included.strategy != "no_merge" {
			scopes = append(scopes, included.scope)
		}
	}
	return append(scopes, s)
}

// unitFolder is the folder for which Terragrunt evaluates a file.
func (s *Scope) unitFolder() string {
	if s.config.includer != nil {
		return s.config.includer.unitFolder()
	}
	return path.Dir(s.config.name)
}

// tool names the program that the scope's source is written for.
func (s *Scope) tool() string {
	if s.config != nil {
		return "Terragrunt"
	}
	return "Terraform"
}

// lookUpInConfig returns what a reference other than a declared local names, and how many of its steps name that.
func (s *Scope) lookUpInConfig(traversal hcl.Traversal) (v *Value, used int) {
	kind := traversal.RootName()
	name := nameAt(traversal, 1)
	switch kind {
	case inputKind:
		return s.input(name), 2
	case includeKind:
		return s.once(kind, name, func() Value { return s.exposed(name) }), 2
	case dependencyKind:
		return s.dependency(name, nameAt(traversal, 3)), 2
	case "local":
		return s.undeclared(kind, name), 2
	case "inputs", "var": // Terragrunt has neither, so try takes its fallback
		return &Value{value: null}, 1
	default:
		return new(unknown(dependsOn(kind, name, "which only Terragrunt knows", NeedsPlan))), 2
	}
}

// dependencyCause never gives way to mock_outputs, which are not what is applied.
func dependencyCause(dependency, output string) *Cause {
	what := "the outputs"
	if output != "" {
		what = "the output " + quote.Value(output)
	}
	return &Cause{Reason: "it depends on " + what + " of the dependency " + quote.Value(dependency)}
}

// exposed returns include.NAME, where the name is a label, or else a part of the one include that has none.
func (s *Scope) exposed(name string) Value {
	for _, included := range s.config.includes {
		switch included.label {
		case "":
			return included.scope.content().Get(name)
		case name:
			return *included.scope.content()
		}
	}
	return *s.undeclared(includeKind, name)
}

// content is the file as another one sees it.
func (s *Scope) content() *Value {
	return s.once("config", "", func() Value {
		if s.config.fault != nil {
			return unknown(&Cause{Reason: "it depends on a file of Terragrunt's whose include can't be followed"})
		}
		return s.contentOrigin().evaluate()
	})
}

// contentOrigin writes the file out as one object.
func (s *Scope) contentOrigin() origin {
	locals := &hclsyntax.ObjectConsExpr{}
	for _, name := range slices.Sorted(maps.Keys(s.config.Locals)) {
		addItem(locals, name, s.config.Locals[name].NameRange, reference("local", name))
	}
	whole := &hclsyntax.ObjectConsExpr{}
	at := hcl.Range{}
	addItem(whole, "locals", at, locals)
	dependencies := &hclsyntax.ObjectConsExpr{}
	for _, label := range slices.Sorted(maps.Keys(s.config.Dependencies)) {
		addItem(dependencies, label, s.config.Dependencies[label].TypeRange, reference(dependencyKind, label))
	}
	addItem(whole, dependencyKind, at, dependencies)
	switch {
	case len(s.config.includes) > 0:
		addItem(whole, "inputs", at, s.mergedInputs())
	case s.config.Inputs != nil:
		addItem(whole, "inputs", s.config.Inputs.NameRange, s.config.Inputs.Expr)
	}
	if source := s.config.Source; source != nil {
		settings := &hclsyntax.ObjectConsExpr{}
		addItem(settings, "source", source.NameRange, source.Expr)
		addItem(whole, "terraform", source.NameRange, settings)
	}
	return origin{at: at, expr: whole, frame: s.frame}
}

func addItem(object *hclsyntax.ObjectConsExpr, key string, at hcl.Range, value hclsyntax.Expression) {
	keyExpr := &hclsyntax.LiteralValueExpr{Val: cty.StringVal(key), SrcRange: at}
	object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: keyExpr, ValueExpr: value})
}

func reference(kind, name string) *hclsyntax.ScopeTraversalExpr {
	steps := hcl.Traversal{hcl.TraverseRoot{Name: kind}, hcl.TraverseAttr{Name: name}}
	return &hclsyntax.ScopeTraversalExpr{Traversal: steps}
}

// stepIntoCall follows a part of a value into the file that read_terragrunt_config has read, or into the argument of
// merge that gives it.
func (o origin) stepIntoCall(call *hclsyntax.FunctionCallExpr, path []cty.Value) (origin, []cty.Value, bool) {
	if o.frame.scope.config == nil || len(path) == 0 || !isKey(path[0], cty.String) || call.ExpandFinal {
		return origin{}, nil, false
	}
	switch call.Name {
	case readConfig:
		if read := o.configRead(call); read != nil && read.content().origin.expr != nil {
			return read.content().origin, path, true
		}
	case "merge":
		if layer, found := lastGiving(o.argumentsOf(call), path[0].AsString()); found && layer.value.IsKnown() {
			return layer.origin, path, true
		}
	}
	return origin{}, nil, false
}

// configRead returns the file that a call of read_terragrunt_config reads; nil if that is not known.
func (o origin) configRead(call *hclsyntax.FunctionCallExpr) *Scope {
	arguments := o.argumentsOf(call)
	if len(arguments) == 0 || arguments[0].Text() == "" {
		return nil
	}
	return o.frame.scope.root.configAt(o.frame.scope.configName(arguments[0].Text()))
}

// argumentsOf evaluates those of a call in one of Terragrunt's files, once.
func (o origin) argumentsOf(call *hclsyntax.FunctionCallExpr) []Value {
	known := o.frame.scope.config.arguments
	if known[call] == nil {
		var arguments []Value
		for _, argument := range call.Args {
			arguments = append(arguments, origin{at: argument.Range(), expr: argument, frame: o.frame}.evaluate())
		}
		known[call] = arguments
	}
	return known[call]
}
