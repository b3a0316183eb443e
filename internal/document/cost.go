package document

// What parsing will cost, estimated beforehand from the punctuation that each node needs.

import (
	"bytes"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

const (
	nodeCost        = 112 // one of our nodes, with its text
	yamlLibraryCost = 224 // the library's node, which lives until its document is converted
	aliasedNodeCost = 256 // shared in our tree, but not in the requests and replies made from it
)

// Cost bounds the memory that the tree keeps, and that parsing needs on top for a while.
func (s *Source) Cost() (kept, transient limit.Size) {
	if !s.IsJSON() {
		return yamlCost(s.Text)
	}
	nodes := limit.Size(1 + count(s.Text, ",", "[", "{", "\n"))
	if nodes*nodeCost > limit.MiB {
		shape := MeasureJSON(s.Text, 0)
		nodes = limit.Size(shape.Containers + shape.Commas)
	}
	return nodes * nodeCost, nodes * nodeCost
}

func yamlCost(text []byte) (kept, transient limit.Size) {
	endingIn := func(indicator string) int {
		return count(text, indicator+" ", indicator+"\n", indicator+"\r", indicator+"\t", indicator+"\u0085", indicator+"\u2028",
			indicator+"\u2029")
	}
	items := endingIn("-") + count(text, "[")
	pairs := endingIn(":") + endingIn("?") + count(text, ",", "{", `":`, `':`)
	size := limit.Size(len(text))
	return limit.Size(1+items+pairs)*nodeCost + size, limit.Size(1+items+2*pairs)*yamlLibraryCost + size
}

func count(text []byte, needles ...string) int {
	total := 0
	for _, needle := range needles {
		total += bytes.Count(text, []byte(needle))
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
	shape, depth := JSONShape{TooDeepAt: -1}, 0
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
