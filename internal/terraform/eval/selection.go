package eval

// Picking one element out of a collection that exists already. That takes no longer for a large collection, so only the
// element is paid for.

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// selectors are the functions that look at no more than one element of their first argument. They are called directly,
// since go-cty's way to call a function walks every argument.
var selectors = map[string]func(arguments []cty.Value) (cty.Value, error){"length": length, "lookup": lookup}

// wrapCollection is wrap for an expression of whose value the parent takes one element, or the length.
func (run *evaluation) wrapCollection(expr hclsyntax.Expression) hclsyntax.Expression {
	switch expr.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return &node{Expression: expr, run: run, isSelectedFrom: true}
	default:
		return run.wrap(expr)
	}
}

// hasDirectAccess reports whether an element of a value can be had without looking at the others.
func hasDirectAccess(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && v.CanIterateElements() && !v.Type().IsSetType()
}

func callSelector(name string, arguments []cty.Value) (cty.Value, hcl.Diagnostics) {
	value, err := selectors[name](arguments)
	if err != nil {
		return cty.DynamicVal, hcl.Diagnostics{{Severity: hcl.DiagError}}
	}
	return value, nil
}
