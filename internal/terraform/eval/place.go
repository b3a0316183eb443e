package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Place is where the user wrote a value.
type Place struct {
	hcl.Range
	// IsDefault is true if nobody gave the value, so that a default holds.
	IsDefault bool
}

// Place follows bare references, through literal objects and lists, to the module input, variable file or default.
// For a value in downloaded code it is the user's module block.
func (v Value) Place() Place {
	end := v.follow()
	for end.frame != nil && end.frame.scope.Module.IsDownloaded {
		call := end.frame.scope.Call
		end = origin{at: call.block.TypeRange, frame: call.frame, isDefault: end.isDefault}
	}
	return Place{end.at, end.isDefault}
}

// mostHops bounds the references that are followed, since locals may refer to each other.
const mostHops = 100

// follow returns the last origin that bare references lead to. It evaluates nothing anew: it takes a variable's origin
// from the value that the reference gave.
func (v Value) follow() origin {
	o := v.origin
	path := v.path
	for range mostHops {
		next, rest, found := o.step(path)
		if !found {
			break
		}
		next.isDefault = next.isDefault || o.isDefault
		o = next
		path = rest
	}
	_, isObject := o.expr.(*hclsyntax.ObjectConsExpr)
	if isObject && len(path) > 0 && v.value.IsKnown() && !v.IsNull() {
		o.isDefault = true // the object lacks the key, so an optional attribute's default gave it
	}
	return o
}

func (o origin) step(path []cty.Value) (next origin, rest []cty.Value, found bool) {
	switch e := o.expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		o.expr = e.Expression
		return o, path, true
	case *hclsyntax.TemplateWrapExpr:
		o.expr = e.Wrapped
		return o, path, true
	case *hclsyntax.ScopeTraversalExpr:
		target := o.frame.definitionOf(e.Traversal)
		if target == nil || target.origin.expr == nil {
			break
		}
		rest = slices.Clone(target.path)
		for _, step := range e.Traversal[2:] {
			rest = append(rest, keyOf(step))
		}
		return target.origin, append(rest, path...), true
	case *hclsyntax.FunctionCallExpr:
		return o.stepIntoCall(e, path)
	case *hclsyntax.ObjectConsExpr:
		if len(path) == 0 || !isKey(path[0], cty.String) {
			break
		}
		if item := syntax.Member(e, path[0].AsString()); item != nil {
			return origin{at: item.KeyExpr.Range(), expr: item.ValueExpr, frame: o.frame}, path[1:], true
		}
	case *hclsyntax.TupleConsExpr:
		if len(path) == 0 || !isKey(path[0], cty.Number) {
			break
		}
		if i, _ := path[0].AsBigFloat().Int64(); i >= 0 && i < int64(len(e.Exprs)) {
			return origin{at: e.Exprs[i].Range(), expr: e.Exprs[i], frame: o.frame}, path[1:], true
		}
	}
	return origin{}, nil, false
}

func isKey(key cty.Value, t cty.Type) bool { return key.Type() == t && key.IsKnown() && !key.IsNull() }

// definitionOf returns the variable, local or element that a reference begins with; nil for anything else.
func (f *frame) definitionOf(traversal hcl.Traversal) *Value {
	kind := traversal.RootName()
	name := nameAt(traversal, 1)
	el := f.elementOf(kind)
	switch {
	case el != nil && name == "value":
		return &el.value
	case el == nil && !f.isConstant && (kind == "var" || kind == "local" || f.scope.config != nil && len(traversal) > 1):
		return f.scope.values[syntax.Step{Type: kind, Name: name}]
	default:
		return nil
	}
}
