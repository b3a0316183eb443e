// Package syntax reads Terraform's files, native or JSON, into modules. It evaluates nothing.
package syntax

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Limits on one file. HCL has none: deep input overflows its parser's stack, which ends the process.
const (
	LargestFile   = 1 << 20
	deepest       = 200
	mostOperators = 10_000
	longestNumber = 4096
)

// Error says why a file cannot be read. It never holds the parser's own message, which may quote the file.
type Error struct {
	At      hcl.Range
	Problem string
	IsLimit bool
}

func invalid(at hcl.Range, problem string) *Error { return &Error{At: at, Problem: problem} }

func pastLimit(at hcl.Range, format string, limit int) *Error {
	return &Error{At: at, Problem: fmt.Sprintf(format, limit), IsLimit: true}
}

func firstError(diagnostics hcl.Diagnostics, name, problem string) *Error {
	i := slices.IndexFunc(diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })
	switch {
	case i < 0:
		return nil
	case diagnostics[i].Subject == nil:
		return invalid(hcl.Range{Filename: name}, problem)
	default:
		return invalid(*diagnostics[i].Subject, problem)
	}
}

// parser reads one file, whose strings share its limits if it is JSON.
type parser struct {
	name      string
	operators int
	// variables holds the names of those that the file refers to.
	variables map[string]bool
}

func newParser(name string, text []byte) (*parser, *Error) {
	if len(text) > LargestFile {
		return nil, pastLimit(hcl.Range{Filename: name}, "it is larger than the limit of %d MiB for Terraform's files", LargestFile>>20)
	}
	return &parser{name: name, variables: map[string]bool{}}, nil
}

func (p *parser) nativeBody(text []byte) (*hclsyntax.Body, *Error) {
	if err := p.scanStart(text); err != nil {
		return nil, err
	}
	tokens, _ := hclsyntax.LexConfig(text, p.name, hcl.InitialPos) // the parser repeats these diagnostics
	if err := p.scan(tokens); err != nil {
		return nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig(text, p.name, hcl.InitialPos)
	if err := firstError(diagnostics, p.name, "it is not valid HCL"); err != nil {
		return nil, err
	}
	return file.Body.(*hclsyntax.Body), nil
}

// scanStart spares lexing all of a large file that passes a limit early: a token takes a hundred bytes.
func (p *parser) scanStart(text []byte) *Error {
	const size = 64 << 10
	if len(text) < 4*size {
		return nil
	}
	start, _, _ := bytes.Cut(text[:size], []byte("/*")) // cut short, a comment would read as operators
	tokens, _ := hclsyntax.LexConfig(start, p.name, hcl.InitialPos)
	return (&parser{variables: map[string]bool{}}).scan(tokens)
}

func (p *parser) expression(text []byte, start hcl.Pos) (hclsyntax.Expression, *Error) {
	tokens, _ := hclsyntax.LexExpression(text, p.name, start)
	if err := p.scan(tokens); err != nil {
		return nil, err
	}
	expr, diagnostics := hclsyntax.ParseExpression(text, p.name, start)
	return expr, firstError(diagnostics, p.name, "it holds an expression that is not valid HCL")
}

func (p *parser) template(text []byte, start hcl.Pos) (hclsyntax.Expression, *Error) {
	tokens, _ := hclsyntax.LexTemplate(text, p.name, start)
	if err := p.scan(tokens); err != nil {
		return nil, err
	}
	expr, diagnostics := hclsyntax.ParseTemplate(text, p.name, start)
	return expr, firstError(diagnostics, p.name, "it holds a template that is not valid HCL")
}

// ParseExpression reads the text of a -var.
func ParseExpression(text string) (hclsyntax.Expression, *Error) {
	p, err := newParser("", []byte(text))
	if err != nil {
		return nil, err
	}
	return p.expression([]byte(text), hcl.InitialPos)
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack, hclsyntax.TokenOParen: hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote: hclsyntax.TokenCQuote, hclsyntax.TokenOHeredoc: hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// scan holds the tokens to the limits, and notes the variables among them.
func (p *parser) scan(tokens hclsyntax.Tokens) *Error {
	var open []hclsyntax.TokenType // the closers that are awaited
	for i := range tokens {
		token := &tokens[i]
		if closer, opens := closers[token.Type]; opens {
			open = append(open, closer)
		} else if len(open) > 0 && token.Type == open[len(open)-1] {
			open = open[:len(open)-1]
		}
		if isOperator(tokens, i) {
			p.operators++
		}
		switch {
		case len(open) > deepest:
			return pastLimit(token.Range, "it is nested deeper than the limit of %d levels", deepest)
		case p.operators > mostOperators:
			return pastLimit(token.Range, "it holds more than the limit of %d operators and template directives", mostOperators)
		case token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > longestNumber:
			return pastLimit(token.Range, "it holds a number longer than the limit of %d digits", longestNumber)
		case isVariableName(tokens, i):
			p.variables[string(token.Bytes)] = true
		}
	}
	return nil
}

// isOperator reports whether a token makes the tree deeper with no bracket left open. An index does.
func isOperator(tokens hclsyntax.Tokens, i int) bool {
	switch tokens[i].Type {
	case hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenBang,
		hclsyntax.TokenQuestion, hclsyntax.TokenTemplateControl:
		return true
	case hclsyntax.TokenOBrack:
		return i > 0 && !slices.Contains(beforeList, tokens[i-1].Type)
	default:
		return false
	}
}

// After these tokens a bracket surely begins a list.
var beforeList = []hclsyntax.TokenType{
	hclsyntax.TokenEqual, hclsyntax.TokenComma, hclsyntax.TokenColon, hclsyntax.TokenQuestion, hclsyntax.TokenOParen, hclsyntax.TokenOBrack,
}

func isVariableName(tokens hclsyntax.Tokens, i int) bool {
	return i >= 2 && tokens[i].Type == hclsyntax.TokenIdent && tokens[i-1].Type == hclsyntax.TokenDot &&
		string(tokens[i-2].Bytes) == "var" && (i == 2 || tokens[i-3].Type != hclsyntax.TokenDot)
}
