package eval

// The paths that an expression may give, with a star for each part that is not known.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

var (
	anyText         = []Read{{Pattern: "*"}}
	wholeFormatVerb = regexp.MustCompile(`%[a-zA-Z]`)
)

// pathsOf returns the texts that an expression may give.
func (r *readFinder) pathsOf(o origin, depth int) []Read {
	const mostLevels = 16
	value := o.evaluate()
	if value.value.IsKnown() {
		return []Read{{Pattern: value.Text()}}
	}
	if depth == mostLevels || r.meter.spent != nil {
		return anyText
	}
	of := func(exprs ...hclsyntax.Expression) (each [][]Read) {
		for _, expr := range exprs {
			each = append(each, r.pathsOf(o.inner(expr), depth+1))
		}
		return each
	}
	switch e := o.expr.(type) {
	case *hclsyntax.TemplateExpr:
		return r.joined(of(e.Parts...))
	case *hclsyntax.ConditionalExpr:
		return slices.Concat(of(e.TrueResult, e.FalseResult)...)
	case *hclsyntax.FunctionCallExpr:
		switch {
		case e.Name == "try", e.Name == "coalesce":
			return slices.Concat(of(e.Args...)...)
		case e.Name == "format" && len(e.Args) > 0:
			return r.joined(formatted(syntax.Text(e.Args[0]), of(e.Args[1:]...)))
		}
	case *hclsyntax.ScopeTraversalExpr:
		if s := o.frame.scope; s.config == nil && len(e.Traversal) == 2 && e.Traversal.RootName() == "var" {
			paths := []Read{{Variable: nameAt(e.Traversal, 1)}}
			if fallback := s.readVariable(paths[0].Variable).Argument("default").Text(); fallback != "" {
				paths = append(paths, Read{Pattern: fallback})
			}
			return paths
		}
	}
	if end, isWhole := value.definition(); isWhole && end.expr != o.expr {
		return r.pathsOf(end, depth+1)
	}
	return anyText
}

// formatted returns the parts of a format, with the arguments in the places of its verbs.
func formatted(format string, arguments [][]Read) [][]Read {
	literals := wholeFormatVerb.Split(format, -1)
	if len(literals) != len(arguments)+1 || strings.Count(format, "%") != len(arguments) {
		return [][]Read{anyText}
	}
	var parts [][]Read
	for i, literal := range literals {
		if literal != "" {
			parts = append(parts, []Read{{Pattern: literal}})
		}
		if i < len(arguments) {
			parts = append(parts, arguments[i])
		}
	}
	return parts
}

// joined returns each way to put the parts together. A variable counts only at the start.
func (r *readFinder) joined(parts [][]Read) []Read {
	const mostWays = 32
	if len(parts) == 0 {
		return anyText
	}
	paths := parts[0]
	for _, part := range parts[1:] {
		if len(paths)*len(part) > mostWays {
			part = anyText
		}
		var longer []Read
		for _, start := range paths {
			for _, next := range part {
				if next.Variable != "" {
					next.Pattern = "*" + next.Pattern
				}
				if r.meter.spend(1+(len(start.Pattern)+len(next.Pattern))/bytesPerStep) != nil {
					return anyText
				}
				longer = append(longer, Read{Variable: start.Variable, Pattern: start.Pattern + next.Pattern})
			}
		}
		paths = longer
	}
	return paths
}
