package eval

// Which files a root reads, told by evaluating it. That finds the paths which its text alone does not give.

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// dataFileEnding is that of a file which a module may decode or render. Keys and certificates have others.
const dataFileEnding = `\.(ya?ml|json|toml|csv|tpl|tftpl|tmpl|sh)`

var (
	dataFilePath   = regexp.MustCompile(`^[^\s:*]+` + dataFileEnding + `$`)
	quotedDataFile = regexp.MustCompile(dataFileEnding + `"`)
)

// NamesDataFile reports whether a string in the text of source or of a variable file ends as a data file's name does.
func NamesDataFile(text []byte) bool { return quotedDataFile.Match(text) }

// trace holds the paths that an evaluation has asked for, as Files knows them.
type trace struct {
	asked map[string]bool
	// plain holds those that a local spells out. A local is evaluated whole, so only ReadsOf can tell whether the part
	// that reads one is used.
	plain map[string]bool
}

// Trace evaluates some arguments of a root's resources, and the inputs of the calls whose code is not seen. It returns
// the paths of the files that this reads or would read. The arguments are by the type of resource; nil stands for all.
// A downloaded module whose code is not seen is taken to read each data file that its inputs name.
func (r Root) Trace(arguments map[string][]string, budget *Budget) []string {
	t := &trace{asked: map[string]bool{}, plain: map[string]bool{}}
	r.trace = t
	for _, s := range r.Open(budget).Walk(func(m *Module) bool { return m.Source != nil }) {
		for _, resourceType := range slices.Sorted(maps.Keys(arguments)) {
			for instance := range s.Resources(resourceType) {
				evaluateArguments(instance.Body, arguments[resourceType])
			}
		}
		for call := range s.Resources(syntax.ModuleType) {
			if called := s.Module.Children[call.Address.Last().Name]; called != nil && called.Source == nil {
				t.addInputs(call, called.IsDownloaded)
			}
		}
		t.addPlainPaths(s)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.asked)), func(name string) bool { return t.plain[name] })
}

// add takes a path that a scope's source reads. Those of Terragrunt's files are all told by Settings.Reads.
func (t *trace) add(s *Scope, name string) {
	if t != nil && s.config == nil {
		t.asked[s.locate(name)] = true
	}
}

// evaluateArguments evaluates those of the names. For nil it evaluates all, with those of nested blocks.
func evaluateArguments(body *Body, names []string) {
	var blockTypes []string
	if names == nil {
		names, blockTypes = body.Names()
	}
	for _, name := range names {
		body.Argument(name)
	}
	for _, blockType := range blockTypes {
		for _, block := range body.Blocks(blockType) {
			evaluateArguments(block, nil)
		}
	}
}

func (t *trace) addInputs(call *Instance, isDownloaded bool) {
	names, _ := call.Names()
	for _, name := range names {
		input := call.Argument(name)
		if !isDownloaded {
			continue
		}
		for _, part := range cty.DeepValues(input.value) {
			if text := (Value{value: part}).Text(); dataFilePath.MatchString(text) && !path.IsAbs(text) {
				t.add(call.Scope(), text)
			}
		}
	}
}

func (t *trace) addPlainPaths(s *Scope) {
	if s.Module.Source == nil || s.Module.IsDownloaded {
		return
	}
	isComputed := func(reference hcl.Traversal) bool { return reference.RootName() != "path" }
	addCall := func(node hclsyntax.Node) hcl.Diagnostics {
		call, isCall := node.(*hclsyntax.FunctionCallExpr)
		if !isCall || !readsFile(call.Name) || len(call.Args) == 0 {
			return nil
		}
		// Outside its loop, a loop's symbol is a reference like any other.
		if !slices.ContainsFunc(call.Args[0].Variables(), isComputed) {
			t.plain[s.locate(origin{expr: call.Args[0], frame: s.frame}.evaluate().Text())] = true
		}
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.Module.Source.Locals)) {
		expr := s.Module.Source.Locals[name].Expr
		if s.root.meter.spend(1+(expr.Range().End.Byte-expr.Range().Start.Byte)/bytesPerStep) != nil {
			return
		}
		_ = hclsyntax.VisitAll(expr, addCall) // it returns only what addCall does
	}
}
