package syntax

// Terraform's JSON syntax, turned into the tree of the native one.

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// stringMode is what a JSON string means, which depends on its argument.
type stringMode uint8

const (
	asTemplate stringMode = iota
	asText
	asExpression
)

// stringModes is by block type and argument.
var stringModes = map[[2]string]stringMode{
	{"variable", "default"}: asText, {"variable", "description"}: asText, {"output", "description"}: asText,
	{"variable", "type"}: asExpression, {"resource", "provider"}: asExpression, {"dynamic", "iterator"}: asExpression,
	{"lifecycle", "ignore_changes"}: asExpression, {"import", "to"}: asExpression, {"removed", "from"}: asExpression,
	{"moved", "from"}: asExpression, {"moved", "to"}: asExpression,
}

// holdsBlock tells a nested block from an object, which only a provider's schema could in general. No argument of a
// resource that is read takes an object.
func holdsBlock(parentType, key string) bool {
	switch parentType {
	case "variable", "locals", "output", "module", "required_providers":
		return false
	default:
		return key != "for_each"
	}
}

type member struct {
	key   string
	at    hcl.Range
	value hcl.Expression
}

// membersOf reports false for anything but an object.
func membersOf(v hcl.Expression) ([]member, bool) {
	pairs, diagnostics := hcl.ExprMap(v)
	members := make([]member, len(pairs))
	for i, pair := range pairs {
		key, _ := pair.Key.Value(nil)
		members[i] = member{key.AsString(), pair.Key.Range(), pair.Value}
	}
	return members, !diagnostics.HasErrors()
}

// objectsIn returns an object, or those in a list; nothing for any other value.
func objectsIn(v hcl.Expression) []hcl.Expression {
	items, diagnostics := hcl.ExprList(v)
	if diagnostics.HasErrors() {
		items = []hcl.Expression{v}
	}
	return slices.DeleteFunc(items, func(item hcl.Expression) bool {
		_, isObject := membersOf(item)
		return !isObject
	})
}

// guardJSON holds a text to the limits, and returns how much of it HCL's parser may see. That ends soon after the first
// mistake, since the parser skips closing brackets after one and goes on nesting.
func (p *parser) guardJSON(text []byte) (safeLength int, err *Error) {
	const pastMistake = 64 // enough for HCL to say where the fault lies
	file := hcl.Range{Filename: p.name}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		token, err := decoder.ReadToken()
		if mistake, isMistake := errors.AsType[*jsontext.SyntacticError](err); isMistake {
			return min(int(mistake.ByteOffset)+pastMistake, len(text)), nil
		}
		switch {
		case err != nil:
			return len(text), nil
		case decoder.StackDepth() > deepest:
			return 0, tooDeep(file)
		case token.Kind() == jsontext.KindNumber && len(token.String()) > longestNumber:
			return 0, numberTooLong(file)
		}
	}
}

func (p *parser) jsonObject(text []byte) ([]member, *Error) {
	const problem = "it is not valid JSON"
	safeLength, err := p.guardJSON(text)
	if err != nil {
		return nil, err
	}
	root, diagnostics := hcljson.ParseExpression(text[:safeLength], p.name)
	if err := firstError(diagnostics, p.name, problem); err != nil {
		return nil, err
	}
	if safeLength < len(text) {
		return nil, invalid(hcl.Range{Filename: p.name}, problem)
	}
	members, isObject := membersOf(root)
	if !isObject {
		return nil, invalid(root.StartRange(), "it does not hold a JSON object")
	}
	return members, nil
}

func (p *parser) jsonSource(text []byte) (*hclsyntax.Body, *Error) {
	members, err := p.jsonObject(text)
	body := &hclsyntax.Body{}
	for _, m := range members {
		if labels, isRead := labelCounts[m.key]; isRead && err == nil {
			err = p.addBlocks(body, hclsyntax.Block{Type: m.key, TypeRange: m.at}, labels, m.value)
		}
	}
	return body, err
}

func (p *parser) jsonVariables(text []byte) (*hclsyntax.Body, *Error) {
	members, err := p.jsonObject(text)
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, m := range members {
		if err == nil {
			err = p.addArgument(body, m, asText)
		}
	}
	return body, err
}

// addBlocks descends one object for each label that the header still lacks.
func (p *parser) addBlocks(parent *hclsyntax.Body, header hclsyntax.Block, labels int, v hcl.Expression) *Error {
	for _, object := range objectsIn(v) {
		members, _ := membersOf(object)
		block := header
		block.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
		if len(header.Labels) == labels {
			parent.Blocks = append(parent.Blocks, &block)
		}
		for _, m := range members {
			var err *Error
			if len(header.Labels) == labels {
				err = p.addMember(&block, m)
			} else {
				moreLabels := append(slices.Clone(header.Labels), m.key)
				labelled := hclsyntax.Block{Type: header.Type, Labels: moreLabels, TypeRange: m.at}
				err = p.addBlocks(parent, labelled, labels, m.value)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *parser) addMember(block *hclsyntax.Block, m member) *Error {
	switch {
	case m.key == "//": // a comment
		return nil
	case !holdsBlock(block.Type, m.key) || len(objectsIn(m.value)) == 0:
		return p.addArgument(block.Body, m, stringModes[[2]string{block.Type, m.key}])
	case m.key == "dynamic":
		return p.addBlocks(block.Body, hclsyntax.Block{Type: m.key, TypeRange: m.at}, 1, m.value)
	default:
		return p.addBlocks(block.Body, hclsyntax.Block{Type: m.key, TypeRange: m.at}, 0, m.value)
	}
}

func (p *parser) addArgument(body *hclsyntax.Body, m member, mode stringMode) *Error {
	expr, err := p.jsonExpression(m.value, mode)
	body.Attributes[m.key] = &hclsyntax.Attribute{Name: m.key, Expr: expr, NameRange: m.at}
	return err
}

func (p *parser) jsonExpression(v hcl.Expression, mode stringMode) (hclsyntax.Expression, *Error) {
	if items, diagnostics := hcl.ExprList(v); !diagnostics.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: v.Range()}
		for _, item := range items {
			expr, err := p.jsonExpression(item, mode)
			if err != nil {
				return nil, err
			}
			tuple.Exprs = append(tuple.Exprs, expr)
		}
		return tuple, nil
	}
	if pairs, diagnostics := hcl.ExprMap(v); !diagnostics.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: v.Range()}
		for _, pair := range pairs {
			key, err := p.jsonScalar(pair.Key, mode)
			if err != nil {
				return nil, err
			}
			value, err := p.jsonExpression(pair.Value, mode)
			if err != nil {
				return nil, err
			}
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: value})
		}
		return object, nil
	}
	return p.jsonScalar(v, mode)
}

func (p *parser) jsonScalar(v hcl.Expression, mode stringMode) (hclsyntax.Expression, *Error) {
	value, _ := v.Value(nil) // without a context, a string is only text
	literal := &hclsyntax.LiteralValueExpr{Val: value, SrcRange: v.Range()}
	if value.Type() != cty.String {
		return literal, nil
	}
	text := value.AsString()
	pastQuote := v.Range().Start
	pastQuote.Byte++
	pastQuote.Column++
	switch {
	case mode == asExpression:
		return p.expression(expressionGrammar, []byte(text), pastQuote)
	case mode == asTemplate && (strings.Contains(text, "${") || strings.Contains(text, "%{")):
		return p.expression(templateGrammar, []byte(text), pastQuote)
	default:
		return literal, nil
	}
}
