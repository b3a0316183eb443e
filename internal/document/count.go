package document

// Charging a document's values to its call's quota. Parsing does that, so whoever reads a document need not.

import (
	"bytes"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// valuesPerObject is what a mapping counts as if it is a document or a list's element. Those are what readers make
// their objects, requests and decisions from.
const valuesPerObject = 8

// take charges the source's values to the quota.
func (s *Source) take(values int) error {
	if err := s.quota.Take(values); err != nil {
		const problem = "it holds more values than are left of those that one call may have"
		return &Error{Flag: limit.MemoryBudgetFlag, Problem: problem}
	}
	s.taken += values
	return nil
}

func (s *Source) give(values int) {
	s.quota.Give(values)
	s.taken -= values
}

// Release gives back the values of a source that is no longer needed.
func (s *Source) Release() { s.give(s.taken) }

// Err says why a part of the source that was asked for could not be built, and read as empty; nil if all could.
func (s *Source) Err() *Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unbuilt
}

// mostYAMLValues counts the punctuation that each value needs. It has to come first: the library builds a document
// whole.
func mostYAMLValues(text []byte) int {
	total := 1 + 2*bytes.Count(text, []byte(",")) // in flow style a comma alone can make a key and its value
	for _, indicator := range []string{"[", "{", `":`, `':`} {
		total += bytes.Count(text, []byte(indicator))
	}
	for _, indicator := range []string{"-", ":", "?"} {
		for _, space := range []string{" ", "\n", "\r", "\t", "\u0085", "\u2028", "\u2029"} {
			total += bytes.Count(text, []byte(indicator+space))
		}
	}
	return total
}

// JSONShape is how much structure a JSON text has.
type JSONShape struct {
	Containers, Commas int
	// TooDeepAt is the offset of the first bracket past the given depth; negative if there is none.
	TooDeepAt int
}

// MeasureJSON counts the punctuation outside strings. The text need not be valid.
func MeasureJSON(text []byte, maxDepth int) JSONShape {
	shape := JSONShape{TooDeepAt: -1}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case ',':
			shape.Commas++
		case '{', '[':
			shape.Containers++
			depth++
			if depth > maxDepth && shape.TooDeepAt < 0 {
				shape.TooDeepAt = i
			}
		case '}', ']':
			depth--
		}
	}
	return shape
}
