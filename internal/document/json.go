package document

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// A large text is built only a few levels at a time. What lies deeper is validated, but becomes
// nodes only if somebody asks: most of a Terraform plan is never looked at.
const (
	smallJSON      = 64 << 10
	levelsAtATime  = 3
	checkpointSpan = 4 << 10
)

// largeJSON is the size past which a text's depth is measured while it is parsed, to save time. A smaller one is
// measured first: a server reads many of those at once, and a deep one takes megabytes of stack.
const largeJSON = 1 << 20

// jsonParser builds nodes from a JSON text, or from a part of it that was passed over.
type jsonParser struct {
	source  *Source
	decoder jsontext.Decoder
	base    int    // the offset in the file of the text being decoded
	stack   []node // children of the containers that are open
}

// start turns to a text, and returns how many levels of it to build.
func (p *jsonParser) start(text []byte, base int) (levels int) {
	// From a bytes.Buffer, the decoder reads in place.
	p.decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	p.base = base
	p.stack = p.stack[:0]
	if len(text) <= smallJSON {
		return math.MaxInt
	}
	return levelsAtATime
}

func (p *jsonParser) offset() int { return p.base + int(p.decoder.InputOffset()) }

func (s *Source) parseJSON(ctx context.Context, limits limit.Limits) ([]node, error) {
	measure := sync.OnceValue(func() int { return MeasureJSON(s.Text, limits.Nesting).TooDeepAt })
	if len(s.Text) > largeJSON {
		go measure()
	} else if offset := measure(); offset >= 0 {
		return nil, tooDeep(s.position(offset), limits)
	}

	s.json = &jsonParser{source: s}
	levels := s.json.start(s.Text, 0)
	var roots []node
	var err error
	for err == nil { // several values in a row are what `jq` and a loop over kubectl print
		var root node
		root, err = s.json.chargedValue(levels, false)
		if err == nil {
			roots = append(roots, root)
			err = ctx.Err()
		}
	}
	if offset := measure(); offset >= 0 {
		return nil, tooDeep(s.position(offset), limits)
	}
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &syntax):
		return nil, s.describe(syntax)
	case errors.Is(err, io.EOF) && !utf8.Valid(s.Text):
		return nil, notUTF8(s.position(bytes.IndexRune(s.Text, utf8.RuneError)))
	case errors.Is(err, io.EOF):
		return roots, nil
	default:
		return nil, err
	}
}

var startsWithBareKey = regexp.MustCompile(`^\w+\s*:`)

// describe uses none of the library's words, which quote the input.
func (s *Source) describe(syntax *jsontext.SyntacticError) error {
	if errors.Is(syntax, io.ErrUnexpectedEOF) {
		end := s.position(len(s.Text))
		return &Error{Position: end, Problem: "its JSON ends in the middle of a value", Truncated: true}
	}
	offset := min(int(syntax.ByteOffset), len(s.Text))
	err := &Error{Position: s.position(offset), Problem: "it is not valid JSON", mayBeYAML: true}
	rest := bytes.TrimLeft(s.Text[offset:], ", \t\r\n")
	starts := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case starts("'"), startsWithBareKey.Match(rest[:min(len(rest), 100)]):
		err.Problem += ": keys and strings need double quotes, which a shell may have removed"
	case starts("//"), starts("/*"):
		err.Problem = "JSON allows no comment"
		err.mayBeYAML = false
	case bytes.HasPrefix(s.Text[offset:], []byte(",")) && (starts("}") || starts("]")):
		err.Problem = "JSON allows no comma before a closing bracket"
	}
	return err
}

// chargedValue reads a value and charges it to the quota. Keys are free.
func (p *jsonParser) chargedValue(levels int, isMember bool) (node, error) {
	n, err := p.value(levels)
	switch {
	case err != nil:
		return n, err
	case n.kind == Mapping && !isMember:
		return n, p.source.take(valuesPerObject)
	default:
		return n, p.source.take(1)
	}
}

func (p *jsonParser) value(levels int) (node, error) {
	if kind := p.decoder.PeekKind(); levels > 0 && (kind == '{' || kind == '[') {
		return p.container(kind == '{', levels)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return node{}, err
	}
	start := mark(p.offset() - len(raw))
	n := node{keyAt: start, at: start, end: p.offset()}
	switch raw[0] {
	case '{':
		n.kind = Mapping
		n.deferred = true
	case '[':
		n.kind = List
		n.deferred = true
	case '"':
		n.kind = String
		n.text = unquote(raw)
	case 't':
		n.kind = Bool
		n.text = "true"
	case 'f':
		n.kind = Bool
		n.text = "false"
	case 'n':
		n.kind = Null
	default:
		n.kind = Number
		n.text = string(raw)
	}
	return n, nil
}

func (p *jsonParser) container(isObject bool, levels int) (node, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return node{}, err
	}
	start := mark(p.offset() - 1)
	n := node{kind: List, keyAt: start, at: start}
	first := len(p.stack)
	for kind := p.decoder.PeekKind(); kind != '}' && kind != ']'; kind = p.decoder.PeekKind() {
		var name node
		var err error
		if isObject {
			name, err = p.value(0)
			if err != nil {
				return node{}, err
			}
		}
		child, err := p.chargedValue(levels-1, isObject)
		if err != nil {
			return node{}, err
		}
		if isObject {
			child.key = name.text
			child.keyAt = name.at
		}
		if len(p.stack) == cap(p.stack) {
			// append would grow a long slice by a quarter at a time, and leave four times its size as garbage.
			p.stack = slices.Grow(p.stack, len(p.stack))
		}
		p.stack = append(p.stack, child)
	}
	n.children = slices.Clone(p.stack[first:])
	p.stack = p.stack[:first]
	if isObject {
		n.kind = Mapping
		n.children = lastWins(n.children)
	}
	_, err := p.decoder.ReadToken()
	n.end = p.offset()
	return n, err
}

func unquote(raw []byte) string {
	if inner := raw[1 : len(raw)-1]; bytes.IndexByte(inner, '\\') < 0 {
		return string(inner)
	}
	// The decoder has validated all but lone surrogates, which this replaces.
	text, _ := jsontext.AppendUnquote(nil, raw)
	return string(text)
}

// expand returns a node's children, and builds them first if they were passed over.
func (s *Source) expand(n *node) []node {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !n.deferred || s.unbuilt != nil {
		return n.children
	}
	// A level less than at the top: what is asked for further down is a list, and its elements' own members.
	expanded, err := s.json.value(s.json.start(s.Text[n.at:n.end], int(n.at)) - 1)
	if overQuota, ok := errors.AsType[*Error](err); ok {
		s.unbuilt = overQuota
		expanded = node{}
	} else if err != nil {
		panic("document: JSON that was valid no longer is")
	}
	n.children = expanded.children
	n.deferred = false
	return n.children
}

// position counts on from the nearest checkpoint, since a plan is one line of many megabytes.
func (s *Source) position(offset int) Position {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.checkpoints == nil {
		s.checkpoints = []Position{{Line: 1, Column: 1}}
	}
	nearest := offset / checkpointSpan
	for i := len(s.checkpoints); i <= nearest; i++ {
		between := s.Text[(i-1)*checkpointSpan : i*checkpointSpan]
		s.checkpoints = append(s.checkpoints, advance(s.checkpoints[i-1], between))
	}
	return advance(s.checkpoints[nearest], s.Text[nearest*checkpointSpan:offset])
}

func advance(p Position, text []byte) Position {
	if lines := bytes.Count(text, []byte("\n")); lines > 0 {
		p = Position{Line: p.Line + lines, Column: 1}
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	p.Column += len(text) - continuationBytes(text) // a checkpoint may fall inside a character
	return p
}

// continuationBytes counts the bytes that begin no character, eight at a time: utf8.RuneCount took a tenth of a large
// plan's time.
func continuationBytes(text []byte) (count int) {
	const topBits = 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		count += bits.OnesCount64(word &^ (word << 1) & topBits) // those of the form 10xxxxxx
	}
	for _, b := range text {
		if !utf8.RuneStart(b) {
			count++
		}
	}
	return count
}
