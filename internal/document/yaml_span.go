package document

// The YAML library gives only the line and column at which a node starts. Its bytes are found here, if somebody asks.

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// yamlStyle is how a node is written, as far as that says where it ends.
type yamlStyle uint8

const (
	bareStyle yamlStyle = iota // a plain scalar, or a collection without brackets
	quotedStyle
	blockScalarStyle
	flowStyle
	aliasStyle
)

func styleOf(y *yaml.Node) yamlStyle {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return quotedStyle
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return blockScalarStyle
	case y.Style&yaml.FlowStyle != 0:
		return flowStyle
	default:
		return bareStyle
	}
}

// yamlOutline is a file's nodes as they are written, where the tree has them as they are meant.
type yamlOutline struct {
	roots []node
	// members are those of each mapping that has a repeated key or a merge key, by where the mapping starts.
	members map[mark][]node
	// aliasLengths are those of the aliases' names.
	aliasLengths map[mark]int
}

func (o *yamlOutline) noteMembers(mapping mark, members, mergeKeys []node) {
	if o.members == nil {
		o.members = map[mark][]node{}
	}
	written := slices.Concat(members, mergeKeys)
	slices.SortStableFunc(written, func(a, b node) int { return cmp.Compare(a.keyAt, b.keyAt) })
	o.members[mapping] = written
}

func (o *yamlOutline) noteAlias(alias *yaml.Node) {
	if o.aliasLengths == nil {
		o.aliasLengths = map[mark]int{}
	}
	o.aliasLengths[markOf(alias)] = len(alias.Value)
}

// yamlNodeID tells a block mapping from its first key, which starts at the same place.
type yamlNodeID struct {
	at           mark
	isCollection bool
}

func (n *node) id() yamlNodeID { return yamlNodeID{n.at, n.kind >= List && n.style != aliasStyle} }

// The parts of a node, each from the start of the text.
var (
	yamlProperties = regexp.MustCompile(`^(?:(?:!<[^>]*>|[&!][^\s,\[\]{}]*)(?:\s+|#.*)*)*`)
	yamlQuoted     = regexp.MustCompile(`^(?s)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	yamlHeader     = regexp.MustCompile(`^[|>][-+\d]*(?:[ \t]+#.*)?`)
	yamlFlowEnd    = regexp.MustCompile(`^(?:[^#\]}]|#.*)*[\]}]`)
)

// spanFinder moves through the text in the order of the nodes, so the whole file costs one pass.
type spanFinder struct {
	*yamlOutline
	text   []byte
	at     Position
	offset int
	spans  map[yamlNodeID]Span
}

func (o *yamlOutline) findSpans(text []byte) map[yamlNodeID]Span {
	f := spanFinder{yamlOutline: o, text: text, at: Position{1, 1}, spans: map[yamlNodeID]Span{}}
	for i := range o.roots {
		f.visit(&o.roots[i])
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
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			f.at = Position{f.at.Line + 1, 1}
		default:
			f.at.Column++
		}
	}
	return f.offset
}

// visit records the node and all below it, and returns its end.
func (f *spanFinder) visit(n *node) int {
	start := f.seek(n.at.inYAML())
	content := f.skipProperties(start)
	var end int
	switch {
	case n.style == aliasStyle:
		end = start + len("*") + f.aliasLengths[n.at]
	case n.kind >= List:
		end = f.visitCollection(n, content)
	case n.style == quotedStyle:
		end = f.skip(yamlQuoted, content)
	case n.style == blockScalarStyle:
		end = f.skipWords(n.text, f.skip(yamlHeader, content))
	case n.text == "":
		end = start // nothing is written
	default:
		end = f.skipWords(n.text, content)
	}
	f.spans[n.id()] = Span{start, end}
	return end
}

// visitCollection takes the offset after the collection's anchor and tag, and returns its end.
func (f *spanFinder) visitCollection(n *node, content int) int {
	children := n.children
	if written, differs := f.members[n.at]; differs && n.kind == Mapping {
		children = written
	}
	end := content
	for i := range children {
		child := &children[i]
		if n.kind == Mapping {
			f.visit(&node{kind: String, text: child.key, at: child.keyAt, style: child.keyStyle})
		}
		end = f.visit(child)
	}
	if n.style == flowStyle && (n.kind == List || f.text[content] == '{') {
		return f.skip(yamlFlowEnd, end)
	}
	return end
}

// skipProperties passes an anchor and a tag. Few nodes have any, so it looks before it searches.
func (f *spanFinder) skipProperties(offset int) int {
	if offset >= len(f.text) || f.text[offset] != '&' && f.text[offset] != '!' {
		return offset
	}
	return f.skip(yamlProperties, offset)
}

// skipWords passes a scalar's text. Folding changes only the space between its words.
func (f *spanFinder) skipWords(text string, offset int) int {
	for word := range strings.FieldsSeq(text) {
		offset += bytes.Index(f.text[offset:], []byte(word)) + len(word)
	}
	return offset
}

func (f *spanFinder) skip(part *regexp.Regexp, offset int) int {
	return offset + len(part.Find(f.text[offset:]))
}
