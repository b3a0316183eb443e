package syntax

import (
	"bytes"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// guard follows HCL's grammar over the tokens before HCL's parser sees them, and builds nothing. It stops at the first
// token that passes a limit or does not fit the grammar.
//
// HCL's parser recurses without a bound, and can't be interrupted. Counting brackets would not bound it: after a
// mistake it skips tokens, closing brackets among them, and goes on nesting. So it is given nothing past the first
// mistake.
type guard struct {
	tokens hclsyntax.Tokens
	next   int
	// skipsNewlines is true inside the brackets where a line's end means nothing.
	skipsNewlines bool
	// depth counts the open brackets, blocks and directives, and the operators and steps of the open expressions.
	depth int
	// copied is how many bytes HCL will copy to join the pieces of the templates so far.
	copied int64

	// stoppedAt is the token at which the guard stopped; nil while it has not.
	stoppedAt *hclsyntax.Token
	// pastLimit is set if it stopped for a limit.
	pastLimit *Error
}

// peek returns the type of the next token that means something. Once the guard has stopped, that is the file's end.
func (g *guard) peek() hclsyntax.TokenType {
	for ; g.stoppedAt == nil; g.next++ {
		token := &g.tokens[g.next]
		isComment := token.Type == hclsyntax.TokenComment
		endsLine := token.Type == hclsyntax.TokenNewline || isComment && bytes.HasSuffix(token.Bytes, []byte("\n"))
		if endsLine && !g.skipsNewlines {
			return hclsyntax.TokenNewline
		}
		if !endsLine && !isComment {
			return token.Type
		}
	}
	return hclsyntax.TokenEOF
}

// take passes the next token if it has the type, and reports whether it had.
func (g *guard) take(tokenType hclsyntax.TokenType) bool {
	if g.peek() != tokenType {
		return false
	}
	g.next++
	return true
}

// takeKeyword passes the next token if it is the word, and reports whether it was.
func (g *guard) takeKeyword(word string) bool {
	return g.peek() == hclsyntax.TokenIdent && string(g.tokens[g.next].Bytes) == word && g.take(hclsyntax.TokenIdent)
}

func (g *guard) expect(tokenType hclsyntax.TokenType) {
	if !g.take(tokenType) {
		g.stop()
	}
}

func (g *guard) expectEnd() {
	if g.peek() != hclsyntax.TokenEOF {
		g.stop()
	}
}

func (g *guard) stop() {
	if g.stoppedAt == nil {
		g.stoppedAt = &g.tokens[g.next]
	}
}

// descend counts one more level for the token that was just taken.
func (g *guard) descend() {
	g.depth++
	if g.depth > deepest && g.stoppedAt == nil {
		g.stoppedAt = &g.tokens[g.next-1]
		g.pastLimit = tooDeep(g.stoppedAt.Range)
	}
}

func (g *guard) returnTo(depth int) { g.depth = depth }

// bracketed reads what follows an opening bracket, and then the closing one.
func (g *guard) bracketed(closer hclsyntax.TokenType, content func()) {
	defer g.returnTo(g.depth)
	g.descend()
	outer := g.skipsNewlines
	g.skipsNewlines = true
	content()
	g.expect(closer)
	g.skipsNewlines = outer
}

func (g *guard) wholeFile() {
	g.body()
	g.expectEnd()
}

func (g *guard) wholeExpression() {
	g.skipsNewlines = true
	g.expression()
	g.expectEnd()
}

func (g *guard) wholeTemplate() {
	g.template()
	g.expectEnd()
}

func (g *guard) body() {
	for {
		if g.take(hclsyntax.TokenNewline) {
			continue
		}
		if !g.take(hclsyntax.TokenIdent) {
			return
		}
		if g.take(hclsyntax.TokenEqual) {
			g.expression()
		} else {
			g.block()
		}
		if !g.take(hclsyntax.TokenNewline) {
			g.expectEnd()
		}
	}
}

// block reads what follows a block's type.
func (g *guard) block() {
	for g.peek() == hclsyntax.TokenIdent || g.peek() == hclsyntax.TokenOQuote {
		g.label()
	}
	g.expect(hclsyntax.TokenOBrace)
	g.bracketed(hclsyntax.TokenCBrace, func() {
		g.skipsNewlines = false
		if g.take(hclsyntax.TokenIdent) { // a block on one line holds one argument
			g.expect(hclsyntax.TokenEqual)
			g.expression()
		} else {
			g.body()
		}
	})
}

func (g *guard) label() {
	if g.take(hclsyntax.TokenIdent) {
		return
	}
	g.expect(hclsyntax.TokenOQuote)
	for g.peek() == hclsyntax.TokenQuotedLit {
		g.next++
	}
	g.expect(hclsyntax.TokenCQuote)
}

func (g *guard) expression() {
	outer := g.depth
	defer g.returnTo(outer)
	g.operand()
	for isBinaryOperator(g.peek()) {
		g.next++
		g.descend()
		g.operand()
	}
	g.returnTo(outer)
	if g.take(hclsyntax.TokenQuestion) {
		g.descend()
		g.expression()
		g.expect(hclsyntax.TokenColon)
		g.expression()
	}
}

func isBinaryOperator(tokenType hclsyntax.TokenType) bool {
	switch tokenType {
	case hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenAnd, hclsyntax.TokenOr:
		return true
	default:
		return false
	}
}

func (g *guard) operand() {
	defer g.returnTo(g.depth)
	for g.take(hclsyntax.TokenBang) || g.take(hclsyntax.TokenMinus) {
		g.descend()
	}
	g.term()
	g.steps()
}

func (g *guard) term() {
	switch {
	case g.take(hclsyntax.TokenIdent):
		g.nameOrCall()
	case g.take(hclsyntax.TokenOParen):
		g.bracketed(hclsyntax.TokenCParen, g.expression)
	case g.take(hclsyntax.TokenOBrack):
		g.bracketed(hclsyntax.TokenCBrack, g.tuple)
	case g.take(hclsyntax.TokenOBrace):
		g.bracketed(hclsyntax.TokenCBrace, g.object)
	case g.take(hclsyntax.TokenOQuote):
		g.bracketed(hclsyntax.TokenCQuote, g.template)
	case g.take(hclsyntax.TokenOHeredoc):
		g.bracketed(hclsyntax.TokenCHeredoc, g.template)
	default:
		g.expect(hclsyntax.TokenNumberLit)
	}
}

// steps reads the attributes, indexes and splats after a term.
func (g *guard) steps() {
	inDotSplat := false // HCL takes no second `.*` before the next bracket
	for {
		switch {
		case g.take(hclsyntax.TokenDot):
			if !inDotSplat && g.take(hclsyntax.TokenStar) {
				inDotSplat = true
			} else if !g.take(hclsyntax.TokenNumberLit) {
				g.expect(hclsyntax.TokenIdent)
			}
		case g.take(hclsyntax.TokenOBrack):
			inDotSplat = false
			if g.take(hclsyntax.TokenStar) {
				g.expect(hclsyntax.TokenCBrack)
			} else {
				g.bracketed(hclsyntax.TokenCBrack, g.expression)
			}
		default:
			return
		}
		g.descend()
	}
}

// nameOrCall reads what follows a name.
func (g *guard) nameOrCall() {
	if g.peek() != hclsyntax.TokenDoubleColon && g.peek() != hclsyntax.TokenOParen {
		return
	}
	for g.take(hclsyntax.TokenDoubleColon) {
		g.descend() // HCL copies the whole name for each of its parts
		g.expect(hclsyntax.TokenIdent)
	}
	g.expect(hclsyntax.TokenOParen)
	g.bracketed(hclsyntax.TokenCParen, func() {
		for g.peek() != hclsyntax.TokenCParen {
			g.expression()
			if !g.take(hclsyntax.TokenComma) {
				g.take(hclsyntax.TokenEllipsis)
				return
			}
		}
	})
}

func (g *guard) tuple() {
	if g.takeKeyword("for") {
		g.loop()
		return
	}
	for g.peek() != hclsyntax.TokenCBrack {
		g.expression()
		if !g.take(hclsyntax.TokenComma) {
			return
		}
	}
}

func (g *guard) object() {
	if g.takeKeyword("for") {
		g.loop()
		return
	}
	g.skipsNewlines = false
	for g.peek() != hclsyntax.TokenCBrace {
		if g.take(hclsyntax.TokenNewline) {
			continue
		}
		g.expression()
		if !g.take(hclsyntax.TokenColon) {
			g.expect(hclsyntax.TokenEqual)
		}
		g.expression()
		if !g.take(hclsyntax.TokenComma) && !g.take(hclsyntax.TokenNewline) {
			return
		}
	}
}

// loop reads what follows the `for` of an expression.
func (g *guard) loop() {
	g.loopHeader()
	g.expect(hclsyntax.TokenColon)
	g.expression()
	if g.take(hclsyntax.TokenFatArrow) {
		g.expression()
	}
	g.take(hclsyntax.TokenEllipsis)
	if g.takeKeyword("if") {
		g.expression()
	}
}

func (g *guard) loopHeader() {
	g.expect(hclsyntax.TokenIdent)
	if g.take(hclsyntax.TokenComma) {
		g.expect(hclsyntax.TokenIdent)
	}
	if !g.takeKeyword("in") {
		g.stop()
	}
	g.expression()
}

// template reads the inside of a string or a heredoc. The lexer cuts its text into pieces at each line's end, `$` and
// `%`. HCL joins neighbours one at a time, and each time copies the text so far and moves all the later parts.
func (g *guard) template() {
	outer := g.depth
	var joins, joinedBytes int64
	for {
		switch {
		case g.take(hclsyntax.TokenQuotedLit), g.take(hclsyntax.TokenStringLit):
			if joinedBytes > 0 {
				joins++
			}
			joinedBytes += int64(len(g.tokens[g.next-1].Bytes))
		case g.take(hclsyntax.TokenTemplateInterp):
			joinedBytes = 0
			g.bracketed(hclsyntax.TokenTemplateSeqEnd, g.expression)
		case g.take(hclsyntax.TokenTemplateControl):
			joinedBytes = 0
			change := 0
			g.bracketed(hclsyntax.TokenTemplateSeqEnd, func() { change = g.directive() })
			g.depth = max(g.depth+change, outer)
		default:
			return
		}
		g.copied += joinedBytes + joins*bytesPerPart
		if g.copied > mostCopied && g.stoppedAt == nil {
			g.stoppedAt = &g.tokens[g.next-1]
			g.pastLimit = tooMuchToJoin(g.stoppedAt.Range)
		}
	}
}

// directive reads the inside of a `%{ }`, and returns by how much it changes the depth of what follows.
func (g *guard) directive() int {
	switch {
	case g.takeKeyword("if"):
		g.expression()
		return 1
	case g.takeKeyword("for"):
		g.loopHeader()
		return 1
	case g.takeKeyword("endif"), g.takeKeyword("endfor"):
		return -1
	case g.takeKeyword("else"):
		return 0
	default:
		g.stop()
		return 0
	}
}
