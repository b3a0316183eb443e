package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// labelCounts has the types of block that are read.
var labelCounts = map[string]int{
	"resource": 2, "data": 2, "module": 1, "variable": 1, "output": 1, "provider": 1,
	"locals": 0, "terraform": 0, "moved": 0, "import": 0, "removed": 0,
}

// File is one file of source.
type File struct {
	// IsOverride is true if its blocks are merged into their namesakes.
	IsOverride bool
	// IsNative is false of JSON.
	IsNative  bool
	name      string
	blocks    []*hclsyntax.Block
	plain     []plainResource
	variables map[string]bool
}

// plainResource is one that is not wanted and has one instance. Most are such, so only their names are kept.
type plainResource struct {
	resourceType, name string
	start              hcl.Pos
}

// ParseSource reads a file of source. Of a resource whose type is not wanted, it keeps only what says which instances
// it has.
func ParseSource(name string, text []byte, isJSON bool, wanted []string) (*File, *Error) {
	return parseSource(name, text, isJSON, func(block *hclsyntax.Block) bool {
		return block.Type == "resource" && slices.Contains(wanted, block.Labels[0])
	})
}

// ParseWholeSource is ParseSource, but keeps every resource and data source whole.
func ParseWholeSource(name string, text []byte, isJSON bool) (*File, *Error) {
	return parseSource(name, text, isJSON, func(*hclsyntax.Block) bool { return true })
}

func parseSource(name string, text []byte, isJSON bool, isWanted func(*hclsyntax.Block) bool) (*File, *Error) {
	p, err := newParser(name, text)
	if err != nil {
		return nil, err
	}
	read := p.nativeBody
	if isJSON {
		read = p.jsonSource
	}
	body, err := read(text)
	if err != nil {
		return nil, err
	}
	if len(body.Attributes) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Values(body.Attributes)), byPosition)
		return nil, invalid(first.NameRange, "it holds an argument outside any block")
	}
	file := &File{IsNative: !isJSON, name: name, variables: p.variables}
	for _, block := range body.Blocks {
		labels, isRead := labelCounts[block.Type]
		switch {
		case !isRead && isMisplaced(block):
			return nil, invalid(block.TypeRange, "it holds a block that Terraform does not take at the top of a file")
		case !isRead, block.Type == "data" && (len(block.Labels) != labels || !isWanted(block)):
			continue
		case len(block.Labels) != labels:
			return nil, invalid(block.TypeRange, "it holds a "+block.Type+" block with the wrong number of labels")
		case block.Type == "resource" && !isWanted(block):
			block.Body = whatTellsInstances(block.Body)
			if len(block.Body.Attributes)+len(block.Body.Blocks) == 0 {
				file.plain = append(file.plain, plainResource{block.Labels[0], block.Labels[1], block.TypeRange.Start})
				continue
			}
		}
		file.blocks = append(file.blocks, block)
	}
	return file, nil
}

// Blocks returns those of a type at the top of the file.
func (f *File) Blocks(blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(f.blocks), func(b *hclsyntax.Block) bool { return b.Type != blockType })
}

func byPosition(a, b *hclsyntax.Attribute) int {
	return a.NameRange.Start.Byte - b.NameRange.Start.Byte
}

// isMisplaced tells a slip, or a part of a resource, from a type of block that a later Terraform may bring.
func isMisplaced(block *hclsyntax.Block) bool {
	return spelling.IsSlip(block.Type, "resource") || spelling.IsSlip(block.Type, "module") ||
		block.Type == "dynamic" || strings.Contains(block.Type, "_config") || strings.HasPrefix(block.Type, "node_pool")
}

func whatTellsInstances(body *hclsyntax.Body) *hclsyntax.Body {
	kept := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, name := range []string{"count", "for_each"} {
		if argument := body.Attributes[name]; argument != nil {
			kept.Attributes[name] = argument
		}
	}
	for _, block := range body.Blocks {
		if block.Type == "lifecycle" && block.Body.Attributes["enabled"] != nil {
			kept.Blocks = append(kept.Blocks, block)
		}
	}
	return kept
}

// Size is about how many nodes the file keeps in memory.
func (f *File) Size() int {
	size := len(f.variables) + len(f.plain)
	for _, block := range f.blocks {
		size++
		_ = hclsyntax.VisitAll(block.Body, func(hclsyntax.Node) hcl.Diagnostics {
			size++
			return nil
		})
	}
	return size
}

// ParseVariables reads a variable file.
func ParseVariables(name string, text []byte, isJSON bool) (hclsyntax.Attributes, *Error) {
	p, err := newParser(name, text)
	if err != nil {
		return nil, err
	}
	read := p.nativeBody
	if isJSON {
		read = p.jsonVariables
	}
	body, err := read(text)
	switch {
	case err != nil:
		return nil, err
	case len(body.Blocks) > 0:
		return nil, invalid(body.Blocks[0].TypeRange, "it holds a block, where a variable file takes only NAME = VALUE")
	default:
		return body.Attributes, nil
	}
}

// Constant returns the value of an expression that is only a literal; cty.NilVal for any other.
func Constant(expr hclsyntax.Expression) cty.Value {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val
	case *hclsyntax.TemplateExpr:
		if len(e.Parts) == 1 {
			return Constant(e.Parts[0])
		}
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e); name != "" {
			return cty.StringVal(name)
		}
		return Constant(e.Wrapped)
	}
	return cty.NilVal
}

// Text returns the string that an expression is, or "" if it is no literal string.
func Text(expr hclsyntax.Expression) string {
	if v := Constant(expr); v != cty.NilVal && v.Type() == cty.String {
		return v.AsString()
	}
	return ""
}

// Expression returns the expression of a block's argument; nil if it is not written.
func Expression(block *hclsyntax.Block, name string) hclsyntax.Expression {
	if argument := block.Body.Attributes[name]; argument != nil {
		return argument.Expr
	}
	return nil
}

// Member returns the item of a literal object that has the key; nil if there is none.
func Member(expr hclsyntax.Expression, key string) *hclsyntax.ObjectConsItem {
	if object, isObject := expr.(*hclsyntax.ObjectConsExpr); isObject {
		for i, item := range slices.Backward(object.Items) {
			if Text(item.KeyExpr) == key {
				return &object.Items[i]
			}
		}
	}
	return nil
}

// TypeOf returns the type of the blocks that a nested block stands for, which for a dynamic one is its label.
func TypeOf(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}
