package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// ModuleType is the type of a Step that is a module call.
const ModuleType = "module"

// Step is a module call or a resource. Key is an instance's, with its brackets; empty for none.
type Step struct{ Type, Name, Key string }

// Address is the way from a module to a call or a resource.
type Address []Step

func (a Address) String() string {
	parts := make([]string, len(a))
	for i, step := range a {
		parts[i] = step.Type + "." + step.Name + step.Key
	}
	return strings.Join(parts, ".")
}

// With returns the address with more steps.
func (a Address) With(steps ...Step) Address { return slices.Concat(a, Address(steps)) }

// Last is the call or resource that the address names.
func (a Address) Last() Step { return a[len(a)-1] }

// Declaration is the address without its keys.
func (a Address) Declaration() Address {
	bare := slices.Clone(a)
	for i := range bare {
		bare[i].Key = ""
	}
	return bare
}

// KeyOf spells an instance's key, which is a string or a whole number.
func KeyOf(key cty.Value) string {
	switch key.Type() {
	case cty.String:
		return "[" + quote.HCL(key.AsString()) + "]"
	case cty.Number:
		index, _ := key.AsBigFloat().Int64()
		return "[" + strconv.FormatInt(index, 10) + "]"
	default:
		return ""
	}
}

// ParseAddress reads an address as state and plans write it; nil if the text is none.
func ParseAddress(text string) Address {
	expr, err := ParseExpression(text)
	if err != nil {
		return nil
	}
	return addressOf(traversalOf(expr))
}

func addressIn(block *hclsyntax.Block, argument string) Address {
	return addressOf(traversalOf(Expression(block, argument)))
}

// traversalOf leaves out the keys that are computed, as an import's may be.
func traversalOf(expr hclsyntax.Expression) hcl.Traversal {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return slices.Clone(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return append(traversalOf(e.Source), e.Traversal...)
	case *hclsyntax.IndexExpr:
		return traversalOf(e.Collection)
	default:
		return nil
	}
}

// nameOf returns "" for an index.
func nameOf(step hcl.Traverser) string {
	switch s := step.(type) {
	case hcl.TraverseRoot:
		return s.Name
	case hcl.TraverseAttr:
		return s.Name
	default:
		return ""
	}
}

func addressOf(traversal hcl.Traversal) Address {
	var address Address
	for len(traversal) > 0 {
		if len(traversal) < 2 || nameOf(traversal[0]) == "" || nameOf(traversal[1]) == "" {
			return nil
		}
		step := Step{Type: nameOf(traversal[0]), Name: nameOf(traversal[1])}
		traversal = traversal[2:]
		if len(traversal) > 0 {
			if index, isIndex := traversal[0].(hcl.TraverseIndex); isIndex {
				step.Key = KeyOf(index.Key)
				traversal = traversal[1:]
			}
		}
		address = append(address, step)
	}
	return address
}

// Apply returns the address that an instance has after the move; nil if it stays.
// depth is that of the module which declares the move.
func (m Move) Apply(address Address, depth int) Address {
	end := depth + len(m.From)
	if len(address) < end || !slices.Equal(address[depth:end-1], m.From[:len(m.From)-1]) {
		return nil
	}
	found := address[end-1]
	from := m.From.Last()
	to := slices.Clone(m.To)
	movesAllInstances := from.Key == "" && to.Last().Key == ""
	if movesAllInstances {
		from.Key = found.Key
		to[len(to)-1].Key = found.Key
	}
	if found != from {
		return nil
	}
	return slices.Concat(address[:depth], to, address[end:])
}
