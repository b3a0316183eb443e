package syntax

// The configurations of providers, which are named as in "aws" and "aws.west".

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func (m *Module) addConfiguration(block *hclsyntax.Block) {
	name := strings.TrimSuffix(block.Labels[0]+"."+Text(Expression(block, "alias")), ".")
	if base := m.Configurations[name]; base != nil {
		block = Merge(base, block)
	}
	m.Configurations[name] = block
}

// ProviderReference returns the name of the configuration that an expression refers to; empty for nil.
func ProviderReference(expr hclsyntax.Expression) string {
	if expr == nil {
		return ""
	}
	traversal, diagnostics := hcl.AbsTraversalForExpr(expr)
	if diagnostics.HasErrors() {
		return Text(expr) // JSON has it as a string
	}
	if len(traversal) > 1 {
		return traversal.RootName() + "." + nameOf(traversal[1])
	}
	return traversal.RootName()
}

// PassedProvider returns the caller's name for a configuration that a called module uses.
func PassedProvider(call *hclsyntax.Block, name string) string {
	if passed, isObject := Expression(call, "providers").(*hclsyntax.ObjectConsExpr); isObject {
		for _, item := range passed.Items {
			if ProviderReference(item.KeyExpr) == name {
				return ProviderReference(item.ValueExpr)
			}
		}
	}
	return name
}
