package eval

// Which files some expressions may read, told before those files are there.

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Read is a file that source may read, or several of which it reads one.
type Read struct {
	// Variable is the one whose value the path begins with; empty if there is none.
	Variable string
	// Pattern is the rest of the path. A "*" stands for a part that is not known.
	Pattern string
	// IsYAML is true if the content goes straight to yamldecode.
	IsYAML bool
}

// PathArgument is an expression that gives the start of a path, and the read that it is the Variable of.
type PathArgument struct {
	Expr hclsyntax.Expression
	Read Read
}

// ReadsOf returns what the expressions of a module may read, through its locals too, and what the paths name. Top
// stands for path.module in the patterns, and a relative one starts at the root.
func ReadsOf(source *syntax.Module, exprs []hclsyntax.Expression, paths []PathArgument, budget *Budget) []Read {
	module := &Module{Source: source, Folder: Top, Children: map[string]*Module{}}
	for name := range source.Calls {
		module.Children[name] = &Module{}
	}
	s := Root{Module: module, MayBeGiven: func(string) bool { return true }}.Open(budget)
	finder := newReadFinder(s)
	for _, expr := range exprs {
		finder.visit(origin{expr: expr, frame: s.frame}, nil)
	}
	for _, argument := range paths {
		finder.addContinued(origin{expr: argument.Expr, frame: s.frame}, argument.Read)
	}
	return finder.reads
}

// Reads returns the absolute patterns of the files that the unit includes, and of those that its source, its variable
// files and its inputs may need. continued holds the reads of its module whose paths begin with a variable.
func (s *Settings) Reads(continued []Read) []string {
	unit := s.scope
	finder := newReadFinder(unit)
	finder.visitIncludes(unit)
	for _, scope := range unit.merged() {
		for _, argument := range []*hclsyntax.Attribute{scope.config.Source, scope.config.Inputs} {
			if argument != nil {
				finder.visit(scope.frame.originOf(argument), nil)
			}
		}
	}
	for _, body := range s.extraArguments() {
		for _, name := range []string{"arguments", "required_var_files", "optional_var_files"} {
			finder.visit(origin{expr: syntax.Expression(body.block, name), frame: body.frame}, nil)
		}
	}
	for _, argument := range s.Arguments() {
		if argument.File != "" && argument.Unknown == nil {
			finder.reads = append(finder.reads, Read{Pattern: argument.File})
		}
	}
	for _, read := range continued {
		if start := unit.input(read.Variable).Text(); start != "" {
			finder.reads = append(finder.reads, Read{Pattern: within(unit.unitFolder(), start+read.Pattern)})
		}
	}
	var patterns []string
	for _, read := range finder.reads {
		// While a file of Terragrunt's is yet to come, that may be what makes a path known.
		if !unit.root.lacksConfig || !strings.Contains(read.Pattern, "*") {
			patterns = append(patterns, read.Pattern)
		}
	}
	return patterns
}

type readFinder struct {
	meter *meter
	reads []Read
	seen  map[visited]bool
	depth int
}

// visited is a part of an expression's value.
type visited struct {
	expr  hclsyntax.Expression
	frame *frame
	part  string
}

func newReadFinder(s *Scope) *readFinder {
	return &readFinder{meter: s.root.meter, seen: map[visited]bool{}}
}

// visit finds what is read for the part of an expression's value that the keys lead to.
func (r *readFinder) visit(o origin, keys []string) {
	key := visited{o.expr, o.frame, strings.Join(keys, ".")}
	if o.expr == nil || r.seen[key] || r.depth >= deepestEvaluation || r.meter.spend(1+len(keys)) != nil {
		return
	}
	r.seen[key] = true
	r.depth++
	defer func() { r.depth-- }()
	switch e := o.expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		r.visitReference(o.frame.scope, e.Traversal, keys)
	case *hclsyntax.RelativeTraversalExpr:
		r.visit(o.inner(e.Source), keysOf(e.Traversal, keys))
	case *hclsyntax.FunctionCallExpr:
		r.visitCall(o, e, keys)
	default:
		if len(keys) > 0 && syntax.Member(e, keys[0]) != nil {
			r.visit(o.inner(syntax.Member(e, keys[0]).ValueExpr), keys[1:])
			return
		}
		for _, operand := range operandsOf(e) {
			r.visit(o.inner(operand), nil)
		}
	}
}

func (o origin) inner(expr hclsyntax.Expression) origin { return origin{expr: expr, frame: o.frame} }

// keysOf returns the names of some steps and then more keys, as far as all are names.
func keysOf(steps hcl.Traversal, more []string) []string {
	var keys []string
	for i := range steps {
		if nameAt(steps, i) == "" {
			return keys
		}
		keys = append(keys, nameAt(steps, i))
	}
	return append(keys, more...)
}

func (r *readFinder) visitReference(s *Scope, traversal hcl.Traversal, keys []string) {
	kind := traversal.RootName()
	name := nameAt(traversal, 1)
	rest := keysOf(traversal[min(2, len(traversal)):], keys)
	switch {
	case kind == "local" && s.Module.Source.Locals[name] != nil:
		r.visit(s.frame.originOf(s.Module.Source.Locals[name]), rest)
	case s.config != nil && kind == includeKind:
		for _, included := range s.config.includes {
			switch included.label {
			case "":
				r.visitConfig(included.scope, keysOf(traversal[1:], keys))
			case name:
				r.visitConfig(included.scope, rest)
			}
		}
	case s.declaration(kind, name) != nil:
		for _, argument := range []string{"count", "for_each"} {
			r.visit(origin{expr: syntax.Expression(s.declaration(kind, name), argument), frame: s.frame}, nil)
		}
	}
}

// visitConfig finds what is read for a part of a file that is exposed, or read by read_terragrunt_config.
func (r *readFinder) visitConfig(s *Scope, keys []string) {
	r.visitIncludes(s)
	r.visit(s.content().origin, keys)
	if len(keys) > 0 && keys[0] != "inputs" {
		return
	}
	for _, scope := range s.merged() {
		if scope.config.Inputs != nil {
			r.visit(scope.frame.originOf(scope.config.Inputs), keys[min(1, len(keys)):])
		}
	}
}

func (r *readFinder) visitIncludes(s *Scope) {
	for _, block := range s.config.Includes {
		if written := syntax.Expression(block, "path"); written != nil && !r.seen[visited{written, s.frame, ""}] {
			r.visit(origin{expr: written, frame: s.frame}, nil)
			r.addContinued(origin{expr: written, frame: s.frame}, Read{})
		}
	}
}

func (r *readFinder) visitCall(o origin, call *hclsyntax.FunctionCallExpr, keys []string) {
	s := o.frame.scope
	switch {
	case call.Name == "sensitive", s.config != nil && !s.evaluates(call.Name):
		return // its value is unknown whatever it is given, and that is often a secret
	case s.config != nil && call.Name == findInParents:
		r.addInParents(o, call)
	case len(call.Args) == 0:
	case s.config != nil && call.Name == readConfig:
		r.addConfigRead(o, call, keys)
	case s.config != nil && call.Name == readVariableSet:
		r.addFrom(s.unitFolder(), o.inner(call.Args[0]))
	case readsFile(call.Name):
		r.addContinued(o.inner(call.Args[0]), Read{})
	case s.config == nil && call.Name == "fileset" && len(call.Args) == 2:
		if pattern := o.inner(call.Args[1]).evaluate().Text(); listablePattern.MatchString(pattern) {
			r.addContinued(o.inner(call.Args[0]), Read{Pattern: "/" + pattern})
		}
	case call.Name == "yamldecode":
		inner, isCall := call.Args[0].(*hclsyntax.FunctionCallExpr)
		if isCall && readsFile(inner.Name) && len(inner.Args) > 0 {
			r.addContinued(o.inner(inner.Args[0]), Read{IsYAML: true})
		}
	}
	if call.Name != "merge" {
		keys = nil
	}
	for _, argument := range call.Args {
		r.visit(o.inner(argument), keys)
	}
}

func (r *readFinder) addConfigRead(o origin, call *hclsyntax.FunctionCallExpr, keys []string) {
	s := o.frame.scope
	for _, read := range r.pathsOf(o.inner(call.Args[0]), 0) {
		if path.Ext(read.Pattern) == "" && !strings.HasSuffix(read.Pattern, "*") { // it names a unit's folder
			read.Pattern += "/" + tfname.Unit
		}
		r.addBelow(s.unitFolder(), read.Pattern)
	}
	if read := o.configRead(call); read != nil {
		r.visitConfig(read, keys)
	}
}

// addInParents adds the file in each folder up to the repository's top, since one may appear in any of them.
func (r *readFinder) addInParents(o origin, call *hclsyntax.FunctionCallExpr) {
	names := []Read{{Pattern: tfname.Unit}}
	if len(call.Args) > 0 {
		names = r.pathsOf(o.inner(call.Args[0]), 0)
	}
	below := o.frame.scope.unitFolder()
	for _, folder := range foldersAbove(below) {
		if path.Base(below) == unnamedFolder || r.meter.spend(len(names)*(1+len(folder)/bytesPerStep)) != nil {
			return
		}
		below = folder
		for _, name := range names {
			r.addBelow(folder, name.Pattern)
		}
	}
}

// addContinued adds the paths that begin with an expression's value, and go on as a read's does.
func (r *readFinder) addContinued(o origin, rest Read) {
	s := o.frame.scope
	if s.config != nil {
		r.addFrom(path.Dir(s.config.name), o)
		return
	}
	for _, start := range r.pathsOf(o, 0) {
		r.reads = append(r.reads, Read{start.Variable, start.Pattern + rest.Pattern, rest.IsYAML})
	}
}

func (r *readFinder) addFrom(folder string, o origin) {
	for _, read := range r.pathsOf(o, 0) {
		r.addBelow(folder, read.Pattern)
	}
}

// addBelow adds a unit's path, unless its start or all of its last name is unknown.
func (r *readFinder) addBelow(folder, pattern string) {
	if !strings.HasPrefix(pattern, "*") && strings.Trim(path.Base(pattern), "*") != "" {
		r.reads = append(r.reads, Read{Pattern: within(folder, pattern)})
	}
}

// operandsOf returns the expressions directly within one.
func operandsOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return []hclsyntax.Expression{e.Expression}
	case *hclsyntax.TemplateWrapExpr:
		return []hclsyntax.Expression{e.Wrapped}
	case *hclsyntax.TemplateExpr:
		return e.Parts
	case *hclsyntax.TemplateJoinExpr:
		return []hclsyntax.Expression{e.Tuple}
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	case *hclsyntax.IndexExpr:
		return []hclsyntax.Expression{e.Collection, e.Key}
	case *hclsyntax.SplatExpr:
		return []hclsyntax.Expression{e.Source, e.Each}
	case *hclsyntax.UnaryOpExpr:
		return []hclsyntax.Expression{e.Val}
	case *hclsyntax.BinaryOpExpr:
		return []hclsyntax.Expression{e.LHS, e.RHS}
	case *hclsyntax.ConditionalExpr:
		return []hclsyntax.Expression{e.Condition, e.TrueResult, e.FalseResult}
	case *hclsyntax.ForExpr:
		return []hclsyntax.Expression{e.CollExpr, e.KeyExpr, e.ValExpr, e.CondExpr}
	case *hclsyntax.ObjectConsKeyExpr:
		return []hclsyntax.Expression{e.Wrapped}
	case *hclsyntax.ObjectConsExpr:
		var operands []hclsyntax.Expression
		for _, item := range e.Items {
			operands = append(operands, item.KeyExpr, item.ValueExpr)
		}
		return operands
	default:
		return nil
	}
}
