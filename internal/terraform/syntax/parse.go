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
	deepest       = 100
	longestNumber = 4096

	// mostCopied bounds the bytes that HCL copies to join the pieces of a file's templates, which grow with the square
	// of a template's length. It is what one heredoc of heredocLines lines of heredocWidth characters takes.
	mostCopied   = heredocLines * (heredocLines + 1) / 2 * (heredocWidth + 1 + bytesPerPart)
	heredocLines = 10_000
	heredocWidth = 80
	// bytesPerPart is the size of an entry in HCL's list of a template's parts.
	bytesPerPart = 16
)

// Error says why a file cannot be read. It never holds the parser's own message, which may quote the file.
type Error struct {
	At      hcl.Range
	Problem string
	IsLimit bool
}

func invalid(at hcl.Range, problem string) *Error { return &Error{At: at, Problem: problem} }

func pastLimit(at hcl.Range, format string, limits ...any) *Error {
	return &Error{At: at, Problem: fmt.Sprintf(format, limits...), IsLimit: true}
}

func tooDeep(at hcl.Range) *Error {
	return pastLimit(at, "it is nested deeper than the limit of %d levels of brackets and chained operators", deepest)
}

func numberTooLong(at hcl.Range) *Error {
	return pastLimit(at, "it holds a number longer than the limit of %d digits", longestNumber)
}

func tooMuchToJoin(at hcl.Range) *Error {
	const format = "its heredocs and strings take more work than the limit of one heredoc of %d lines of %d characters"
	return pastLimit(at, format, heredocLines, heredocWidth)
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

// grammar is one of the three kinds of text that HCL parses.
type grammar struct {
	lex     func(text []byte, name string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)
	guard   func(*guard)
	parse   func(text []byte, name string, start hcl.Pos) (hclsyntax.Node, hcl.Diagnostics)
	problem string
}

var (
	fileGrammar = grammar{
		lex:   hclsyntax.LexConfig,
		guard: (*guard).wholeFile,
		parse: func(text []byte, name string, start hcl.Pos) (hclsyntax.Node, hcl.Diagnostics) {
			file, diagnostics := hclsyntax.ParseConfig(text, name, start)
			return file.Body.(*hclsyntax.Body), diagnostics
		},
		problem: "it is not valid HCL",
	}
	expressionGrammar = grammar{
		lex:   hclsyntax.LexExpression,
		guard: (*guard).wholeExpression,
		parse: func(text []byte, name string, start hcl.Pos) (hclsyntax.Node, hcl.Diagnostics) {
			return hclsyntax.ParseExpression(text, name, start)
		},
		problem: "it holds an expression that is not valid HCL",
	}
	templateGrammar = grammar{
		lex:   hclsyntax.LexTemplate,
		guard: (*guard).wholeTemplate,
		parse: func(text []byte, name string, start hcl.Pos) (hclsyntax.Node, hcl.Diagnostics) {
			return hclsyntax.ParseTemplate(text, name, start)
		},
		problem: "it holds a template that is not valid HCL",
	}
)

// parser reads one file, whose strings share its limits if it is JSON.
type parser struct {
	name string
	// copied is how much of mostCopied the file has used.
	copied int64
	// variables holds the names of those that the file refers to.
	variables map[string]bool
}

func newParser(name string, text []byte) (*parser, *Error) {
	if len(text) > LargestFile {
		const format = "it is larger than the limit of %d MiB for Terraform's files"
		return nil, pastLimit(hcl.Range{Filename: name}, format, LargestFile>>20)
	}
	return &parser{name: name, variables: map[string]bool{}}, nil
}

// ParseBody reads any file in HCL's native syntax, such as a lock file. Text from a user must never go to HCL's own
// parser directly, since that has no limits.
func ParseBody(name string, text []byte) (*hclsyntax.Body, *Error) {
	p, err := newParser(name, text)
	if err != nil {
		return nil, err
	}
	return p.nativeBody(text)
}

// ParseExpression reads the text of a -var.
func ParseExpression(text string) (hclsyntax.Expression, *Error) {
	p, err := newParser("", []byte(text))
	if err != nil {
		return nil, err
	}
	return p.expression(expressionGrammar, []byte(text), hcl.InitialPos)
}

// ParseTemplate reads a file for templatefile.
func ParseTemplate(text []byte) (hclsyntax.Expression, *Error) {
	p, err := newParser("", text)
	if err != nil {
		return nil, err
	}
	return p.expression(templateGrammar, text, hcl.InitialPos)
}

func (p *parser) nativeBody(text []byte) (*hclsyntax.Body, *Error) {
	body, err := p.parse(fileGrammar, text, hcl.InitialPos)
	if err != nil {
		return nil, err
	}
	return body.(*hclsyntax.Body), nil
}

func (p *parser) expression(g grammar, text []byte, start hcl.Pos) (hclsyntax.Expression, *Error) {
	expr, err := p.parse(g, text, start)
	if err != nil {
		return nil, err
	}
	return expr.(hclsyntax.Expression), nil
}

// parse gives HCL's parser only what the guard has found to be within the limits.
func (p *parser) parse(g grammar, text []byte, start hcl.Pos) (hclsyntax.Node, *Error) {
	if err := p.limitPassedEarly(g, text, start); err != nil {
		return nil, err
	}
	tokens, err := p.lex(g, text, start)
	if err != nil {
		return nil, err
	}
	guarded := &guard{tokens: tokens, copied: p.copied}
	g.guard(guarded)
	if guarded.pastLimit != nil {
		return nil, guarded.pastLimit
	}
	p.copied = guarded.copied
	p.noteVariables(tokens)

	mistake := guarded.stoppedAt
	if mistake != nil {
		text = text[:min(mistake.Range.End.Byte-start.Byte, len(text))] // enough for HCL to say where the fault lies
	}
	node, diagnostics := g.parse(text, p.name, start)
	if err := firstError(diagnostics, p.name, g.problem); err != nil {
		return nil, err
	}
	if mistake != nil {
		return nil, invalid(mistake.Range, g.problem)
	}
	return node, nil
}

// limitPassedEarly looks at the start of a large text. It spares lexing the rest, where a token takes a hundred bytes.
func (p *parser) limitPassedEarly(g grammar, text []byte, start hcl.Pos) *Error {
	const startSize = 64 << 10
	if len(text) < 4*startSize {
		return nil
	}
	tokens, _ := g.lex(withCommentClosed(text[:startSize]), p.name, start)
	guarded := &guard{tokens: tokens, copied: p.copied}
	g.guard(guarded)
	return guarded.pastLimit
}

// withCommentClosed adds an empty comment, which also ends any that was left open. The lexer would otherwise read to
// the end of the text again for each `/*` in it.
func withCommentClosed(text []byte) []byte {
	if !bytes.Contains(text, []byte("/*")) {
		return text
	}
	return slices.Concat(text, []byte(" /**/"))
}

func (p *parser) lex(g grammar, text []byte, start hcl.Pos) (hclsyntax.Tokens, *Error) {
	tokens, diagnostics := g.lex(withCommentClosed(text), p.name, start)
	if err := firstError(diagnostics, p.name, g.problem); err != nil {
		return nil, err
	}
	end := start.Byte + len(text)
	for i := range tokens {
		token := &tokens[i]
		if token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > longestNumber {
			return nil, numberTooLong(token.Range)
		}
		runsPastEnd := token.Range.Start.Byte < end && token.Range.End.Byte > end
		if runsPastEnd && token.Type == hclsyntax.TokenComment && bytes.HasPrefix(token.Bytes, []byte("/*")) {
			return nil, invalid(token.Range, g.problem)
		}
	}
	return tokens, nil
}

func (p *parser) noteVariables(tokens hclsyntax.Tokens) {
	for i := 2; i < len(tokens); i++ {
		followsVar := tokens[i-1].Type == hclsyntax.TokenDot && string(tokens[i-2].Bytes) == "var"
		isAttribute := i > 2 && tokens[i-3].Type == hclsyntax.TokenDot // as in a.var.b
		if tokens[i].Type == hclsyntax.TokenIdent && followsVar && !isAttribute {
			p.variables[string(tokens[i].Bytes)] = true
		}
	}
}
