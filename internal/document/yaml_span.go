package document

// The YAML library gives only the line and column at which a node starts. Its bytes are found here, if somebody asks.

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// yamlNodeID tells a block mapping from its first key, which starts at the same place.
type yamlNodeID struct {
	at           mark
	isCollection bool
}

// The parts of a node, each from the start of the text.
var (
	yamlProperties = regexp.MustCompile(`^(?:(?:!<[^>]*>|[&!][^\s,\[\]{}]*)(?:\s+|#.*)*)*`)
	yamlQuoted     = regexp.MustCompile(`^(?s)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	yamlHeader     = regexp.MustCompile(`^[|>][-+\d]*(?:[ \t]+#.*)?`)
	yamlFlowEnd    = regexp.MustCompile(`^(?:[^#\]}]|#.*)*[\]}]`)
)

// spanFinder moves through the text in the order of the nodes, so the whole file costs one pass.
type spanFinder struct {
	text   []byte
	at     Position
	offset int
	spans  map[yamlNodeID]Span
}

func findYAMLSpans(text []byte) map[yamlNodeID]Span {
	var documents []yaml.Node
	_ = yaml.Load(forYAML(text), &documents, yaml.WithAllDocuments()) // it has been parsed before
	f := spanFinder{text: text, at: Position{1, 1}, spans: map[yamlNodeID]Span{}}
	for _, doc := range documents {
		for _, root := range doc.Content {
			f.visit(root)
		}
	}
	return f.spans
}

func (f *spanFinder) seek(to Position) int {
	for f.offset < len(f.text) {
		r, width := utf8.DecodeRune(f.text[f.offset:])
		isMark := r == '\ufeff' && f.at.Column == 1
		if !isMark && (f.at.Line > to.Line || f.at.Line == to.Line && f.at.Column >= to.Column) {
			break
		}
		f.offset += width
		switch {
		case isMark, r == '\r' && bytes.HasPrefix(f.text[f.offset:], []byte("\n")):
		case strings.ContainsRune("\n\r\u0085\u2028\u2029", r):
			f.at = Position{f.at.Line + 1, 1}
		default:
			f.at.Column++
		}
	}
	return f.offset
}

// visit records the node and all below it, and returns its end.
func (f *spanFinder) visit(y *yaml.Node) int {
	start := f.seek(Position{y.Line, y.Column})
	content := f.skip(yamlProperties, start)
	end := content
	for _, child := range y.Content {
		end = f.visit(child)
	}
	switch {
	case y.Kind == yaml.AliasNode:
		end = start + len("*") + len(y.Value)
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		end = f.skip(yamlQuoted, content)
	case y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0:
		end = start // nothing is written
	case y.Kind == yaml.ScalarNode:
		end = f.skip(yamlHeader, content)
		for word := range strings.FieldsSeq(y.Value) { // folding changes only the space between words
			end += bytes.Index(f.text[end:], []byte(word)) + len(word)
		}
	case y.Style&yaml.FlowStyle != 0 && (f.text[content] == '{' || y.Kind == yaml.SequenceNode):
		end = f.skip(yamlFlowEnd, end)
	}
	f.spans[yamlNodeID{markOf(y), y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode}] = Span{start, end}
	return end
}

func (f *spanFinder) skip(part *regexp.Regexp, offset int) int {
	return offset + len(part.Find(f.text[offset:]))
}
