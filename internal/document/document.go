// Package document reads YAML and JSON into one tree with positions and spans.
package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/text/charset"
)

// Position is a place in a file, in characters from 1. Its zero means the whole file.
type Position struct{ Line, Column int }

// Error says why a file cannot be read. It never repeats the file's text.
type Error struct {
	Position
	Problem string
	// Flag names the limit that was passed, if that is the problem.
	Flag string
	// Truncated is true if the file ends in the middle of a value.
	Truncated bool
	// NotUTF8 is true if bytes of another encoding stand where they would be read.
	NotUTF8 bool

	mayBeYAML bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Problem
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

func notUTF8(at Position) *Error {
	return &Error{Position: at, NotUTF8: true, Problem: "it is neither UTF-8 nor UTF-16 with a byte order mark"}
}

func tooDeep(at Position, limits limit.Limits) *Error {
	problem := fmt.Sprintf("it is nested more than %d levels deep", limits.Nesting)
	return &Error{Position: at, Flag: limit.NestingFlag, Problem: problem}
}

// Source is a file's text. Once it is parsed and its duplicates are taken, it and its values are safe for concurrent
// use.
type Source struct {
	// Text is in UTF-8, if the file is, and without a byte order mark. It may be the file's own bytes.
	Text []byte

	data []byte
	// yamlSpans is set once the text is parsed as YAML.
	yamlSpans func() map[yamlNodeID]Span

	quota *limit.Quota

	// mu guards what is built on demand.
	mu          sync.Mutex
	json        *jsonParser
	taken       int // from the quota
	unbuilt     *Error
	checkpoints []Position
	indexes     map[*node]map[string]*node // of large mappings, by their first member
}

// Open decodes a file's bytes. It does not change them.
func Open(data []byte) *Source {
	return &Source{Text: charset.Decode(data), data: data, indexes: map[*node]map[string]*node{}}
}

// IsJSON reports whether the text is to be tried as JSON first, which YAML parsers get subtly wrong.
func (s *Source) IsJSON() bool {
	text := bytes.TrimLeft(s.Text, " \t\r\n")
	return bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("["))
}

// Parse returns the file's documents, leaving out empty ones. The error is an *Error, unless the
// call was cancelled.
func (s *Source) Parse(ctx context.Context, limits limit.Limits) ([]*Value, error) {
	s.quota = limits.Values
	roots, err := s.parse(ctx, limits)
	if err != nil {
		return nil, err
	}
	var documents []*Value
	for i := range roots {
		if roots[i].kind != Null {
			documents = append(documents, &Value{node: &roots[i], source: s})
		}
	}
	return documents, nil
}

func (s *Source) parse(ctx context.Context, limits limit.Limits) ([]node, error) {
	if err := s.checkSize(limits); err != nil {
		return nil, err
	}
	if !s.IsJSON() {
		return s.parseYAML(ctx, limits)
	}
	roots, err := s.parseJSON(ctx, limits)
	asJSON, failed := errors.AsType[*Error](err)
	if !failed || !asJSON.mayBeYAML || limit.Size(len(s.Text)) > limits.YAMLSize {
		return roots, err
	}
	s.Release()
	s.json = nil
	roots, err = s.parseYAML(ctx, limits)
	asYAML, failed := errors.AsType[*Error](err)
	if failed && asYAML.Flag == "" && !asJSON.before(asYAML.Position) || slices.ContainsFunc(roots, swallowsQuote) {
		return nil, asJSON
	}
	return roots, err
}

func (p Position) before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Column < other.Column
}

// swallowsQuote reports whether YAML took a double quote for part of a word. That is JSON with a comma or a quote
// missing, and a key would be lost in it.
func swallowsQuote(n node) bool {
	return strings.Contains(n.key, `"`) ||
		n.unquoted && strings.Contains(n.text, `"`) ||
		slices.ContainsFunc(n.children, swallowsQuote)
}

// checkSize returns an *Error if the text is too large for its format.
func (s *Source) checkSize(limits limit.Limits) error {
	format := "YAML"
	most := limits.YAMLSize
	flag := limit.YAMLSizeFlag
	if s.IsJSON() {
		format = "JSON"
		most = limits.JSONSize
		flag = limit.JSONSizeFlag
	}
	if limit.Size(len(s.Text)) > most {
		return &Error{Flag: flag, Problem: fmt.Sprintf("it is larger than the %s allowed for a %s file", most, format)}
	}
	return nil
}

// Line returns the text of a line, for recognising what went wrong there. It must never be printed.
func (s *Source) Line(number int) []byte {
	for line := range bytes.Lines(s.Text) {
		number--
		if number == 0 {
			return line
		}
	}
	return nil
}
