// Package document reads YAML and JSON into one tree with positions and spans.
package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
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
	return &Error{Position: at, Flag: limit.NestingFlag, Problem: fmt.Sprintf("it is nested more than %d levels deep", limits.Nesting)}
}

// Source is a file's text. Once it is parsed and its duplicates are taken, it and its values are safe for concurrent use.
type Source struct {
	// Text is in UTF-8, if the file is, and without a byte order mark.
	Text []byte

	data      []byte
	isUTF8    func() bool
	yamlSpans func() map[yamlNodeID]Span

	// mu guards what a JSON source builds on demand.
	mu          sync.Mutex
	json        *jsonParser
	checkpoints []Position
}

// Open decodes a file's bytes. It does not change them.
func Open(data []byte) *Source {
	text := charset.Decode(data)
	return &Source{
		Text: text, data: data,
		isUTF8:    sync.OnceValue(func() bool { return bytes.HasSuffix(data, text) }),
		yamlSpans: sync.OnceValue(func() map[yamlNodeID]Span { return findYAMLSpans(text) }),
	}
}

var (
	startsLikeJSON = regexp.MustCompile(`^\s*[{\[]`)
	// Flow-style YAML starts with a bracket too, but soon has a word without quotes.
	startsLikeFlowYAML = regexp.MustCompile(`^[\s{\[]*[A-Za-z_#&'][^\s,\]]*[:\s]`)
)

func (s *Source) head() []byte { return s.Text[:min(len(s.Text), 4096)] }

// IsJSON reports whether the text is to be read as JSON, which YAML parsers get subtly wrong.
func (s *Source) IsJSON() bool {
	return startsLikeJSON.Match(s.head()) && !startsLikeFlowYAML.Match(s.head())
}

// Parse returns the file's documents, leaving out empty ones. The error is an *Error, unless the
// call was cancelled or ran out of memory budget.
func (s *Source) Parse(ctx context.Context, limits limit.Limits) ([]*Value, error) {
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
	if err := s.CheckSize(limits); err != nil {
		return nil, err
	}
	if !s.IsJSON() {
		return parseYAML(ctx, s.Text, limits)
	}
	roots, err := s.parseJSON(ctx, limits)
	var syntax *yamlInJSON
	if !errors.As(err, &syntax) {
		return roots, err
	}
	if limit.Size(len(s.Text)) > limits.YAMLSize {
		return nil, syntax.asJSON
	}
	kept, transient := yamlCost(s.Text)
	if err := limit.Charge(ctx, kept+transient); err != nil {
		return nil, err
	}
	s.json = nil
	return parseYAML(ctx, s.Text, limits)
}

// CheckSize returns an *Error if the text is too large for its format.
func (s *Source) CheckSize(limits limit.Limits) error {
	format, most, flag := "YAML", limits.YAMLSize, limit.YAMLSizeFlag
	if s.IsJSON() {
		format, most, flag = "JSON", limits.JSONSize, limit.JSONSizeFlag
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
