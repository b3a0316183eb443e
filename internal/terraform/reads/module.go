package reads

// The files that a module reads for a cluster or a pool.

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// judgedArguments holds the arguments that a check can depend on, by the type of resource. Nil stands for all.
var judgedArguments = map[string][]string{
	"aws_eks_cluster":            nil,
	"aws_eks_node_group":         nil,
	"aws_launch_template":        nil,
	"google_container_cluster":   nil,
	"google_container_node_pool": nil,
	"aws_iam_role":               {"count", "for_each", "name", "name_prefix", "path"},
	"google_service_account":     {"count", "for_each", "account_id", "project"},
}

// ResourceTypes are those whose arguments OfModule looks at.
var ResourceTypes = slices.Sorted(maps.Keys(judgedArguments))

// fileFunction begins with a literal, which makes the search fast.
var fileFunction = regexp.MustCompile(`file\w*\s*(\(|/\*)`)

// MayRead reports whether the text of source may call a function that reads a file.
func MayRead(text []byte) bool { return fileFunction.Match(text) }

// Reads are those of one module.
type Reads []eval.Read

// OfModule returns what a module may read for its clusters and pools, its outputs and the inputs of its calls.
// called gives the reads of the module at a call's source.
func OfModule(source *syntax.Module, called func(source string) Reads, budget *eval.Budget) Reads {
	var exprs []hclsyntax.Expression
	for _, resourceType := range ResourceTypes {
		exprs = appendArguments(exprs, inOrder(source.Resources[resourceType]), judgedArguments[resourceType])
	}
	exprs = appendArguments(exprs, inOrder(source.Outputs), []string{"value"})
	exprs = appendArguments(exprs, inOrder(source.Calls), nil)

	var reads Reads
	var paths []eval.PathArgument
	for _, call := range inOrder(source.Calls) {
		inner := called(syntax.Text(syntax.Expression(call, "source")))
		reads = append(reads, inner.FromRoot()...)
		for _, read := range inner.FromVariables() {
			if given := syntax.Expression(call, read.Variable); given != nil {
				paths = append(paths, eval.PathArgument{Expr: given, Read: read})
			}
		}
	}
	return append(reads, eval.ReadsOf(source, exprs, paths, budget)...).Sorted()
}

// IsReadByName reports whether a part of a module reads a file for a value that the other parts can refer to.
func IsReadByName(part *syntax.Module, budget *eval.Budget) bool {
	var exprs []hclsyntax.Expression
	for _, local := range inOrder(part.Locals) {
		exprs = append(exprs, local.Expr)
	}
	for _, named := range inOrder(part.Resources) {
		exprs = appendArguments(exprs, inOrder(named), []string{"count", "for_each"})
	}
	return len(eval.ReadsOf(part, exprs, nil, budget)) > 0
}

func inOrder[T any](byName map[string]T) []T {
	var values []T
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}

// appendArguments appends the arguments of the names. For nil it appends all, with those of nested blocks.
func appendArguments(exprs []hclsyntax.Expression, blocks []*hclsyntax.Block, names []string) []hclsyntax.Expression {
	for _, block := range blocks {
		for _, argument := range inOrder(block.Body.Attributes) {
			if names == nil || slices.Contains(names, argument.Name) {
				exprs = append(exprs, argument.Expr)
			}
		}
		if names == nil {
			exprs = appendArguments(exprs, block.Body.Blocks, nil)
		}
	}
	return exprs
}

// Sorted has each read once. Past a bound it drops some, since calls within calls can multiply them.
func (r Reads) Sorted() Reads {
	const mostReads = 1024
	slices.SortFunc(r, func(a, b eval.Read) int {
		return cmp.Or(cmp.Compare(a.Variable, b.Variable), cmp.Compare(a.Pattern, b.Pattern), rank(a)-rank(b))
	})
	r = slices.Compact(r)
	return r[:min(len(r), mostReads)]
}

func rank(read eval.Read) int {
	if read.IsYAML {
		return 1
	}
	return 0
}

func (r Reads) only(keeps func(eval.Read) bool) Reads {
	return slices.DeleteFunc(slices.Clone(r), func(read eval.Read) bool { return !keeps(read) })
}

// FromRoot returns the reads whose paths start where Terraform runs.
func (r Reads) FromRoot() Reads {
	return r.only(func(read eval.Read) bool { return read.Variable == "" && !path.IsAbs(read.Pattern) })
}

// FromVariables returns the reads whose paths a caller begins.
func (r Reads) FromVariables() Reads {
	return r.only(func(read eval.Read) bool { return read.Variable != "" })
}

// IsExact reports whether every path is wholly known.
func (r Reads) IsExact() bool {
	return !slices.ContainsFunc(r, func(read eval.Read) bool {
		return read.Variable != "" || strings.Contains(read.Pattern, "*")
	})
}

// Patterns returns those that start at the module's folder. For a module that is called, the others are its caller's.
func (r Reads) Patterns(isRoot bool) []string {
	var patterns []string
	for _, read := range r {
		inModule, isInModule := strings.CutPrefix(read.Pattern, eval.Top+"/")
		switch {
		case read.Variable == "" && isInModule:
			patterns = append(patterns, narrowed(inModule, read.IsYAML)...)
		case !isRoot:
		case read.Variable != "":
			patterns = append(patterns, narrowed("*"+read.Pattern, read.IsYAML)...)
		case !path.IsAbs(read.Pattern):
			patterns = append(patterns, narrowed(read.Pattern, read.IsYAML)...)
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

var stars = regexp.MustCompile(`\*+`)

// narrowed keeps a pattern from asking for whatever lies beside source or above it, such as state and keys. A name
// that is wholly unknown is taken for YAML's if it is decoded as that, and else counts only in a folder that is named.
func narrowed(pattern string, isYAML bool) []string {
	const longestPath = 4096
	pattern = path.Clean(stars.ReplaceAllString(strings.ReplaceAll(pattern, `\`, "/"), "*"))
	switch {
	case len(pattern) > longestPath, strings.Contains("/"+pattern+"/", "/.git/"): // Git's settings may hold a token
		return nil
	case path.Base(pattern) == "*" && isYAML:
		return []string{pattern + ".yaml", pattern + ".yml"}
	case strings.Trim(pattern, "./*") == "", strings.Contains(pattern, eval.Top):
		return nil
	default:
		return []string{pattern}
	}
}
