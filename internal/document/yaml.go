package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// textPerAliasedNode makes a long string count as many nodes, for each alias of it is copied into a reply.
const textPerAliasedNode = 64

var errTooDeep = errors.New("too deep")

// yamlConverter does what the library leaves undone when it loads into a Node: it resolves aliases
// and merge keys, and bounds them.
type yamlConverter struct {
	source  *Source
	outline yamlOutline
	limits  limit.Limits
	anchors map[*yaml.Node]*converted // nil while the anchor is being converted
	// aliased is the weight of all that aliases have reached so far.
	aliased int
	// objects counts the documents, and the mappings in lists.
	objects int
	// damaged is true if forYAML has replaced bytes that are not UTF-8.
	damaged bool
}

// converted is a node with the measures of all that lies below it.
type converted struct {
	node
	// weight is how many nodes it counts as, height how deep it is, and objects how many mappings its lists hold.
	weight, height, objects int
}

// cancellable stops the library in the middle of a large document.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (r cancellable) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

func (s *Source) parseYAML(ctx context.Context, limits limit.Limits) ([]node, error) {
	// For a while each value is there twice: as the library's node, and as ours.
	values := 0
	if s.quota != nil {
		values = mostYAMLValues(s.Text)
	}
	if err := s.take(2 * values); err != nil {
		return nil, err
	}
	c := &yamlConverter{source: s, limits: limits, damaged: !utf8.Valid(s.Text)}
	roots, err := c.load(ctx, forYAML(s.Text))
	s.give(values)
	if err != nil {
		return nil, err
	}
	outline := c.outline
	outline.roots = roots
	s.yamlSpans = sync.OnceValue(func() map[yamlNodeID]Span { return outline.findSpans(s.Text) })
	return roots, s.take(c.objects * (valuesPerObject - 1))
}

func (c *yamlConverter) load(ctx context.Context, text []byte) ([]node, error) {
	limits := c.limits
	deep := false
	loader, err := yaml.NewLoader(cancellable{ctx, bytes.NewReader(text)},
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *loaderlimits.DepthContext) error {
			deep = depth > limits.Nesting
			if deep {
				return errTooDeep
			}
			return nil
		}))))
	if err != nil {
		return nil, err
	}
	var roots []node
	for {
		var doc yaml.Node
		err := loader.Load(&doc)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, io.EOF):
			return roots, nil
		case err != nil && deep:
			return nil, tooDeep(describeYAML(err, text).Position, limits)
		case err != nil:
			return nil, describeYAML(err, text)
		}
		for _, content := range doc.Content {
			root, err := c.convert(content, 0)
			if err != nil {
				return nil, err
			}
			roots = append(roots, root.node)
			c.objects++
		}
	}
}

// forYAML mends what the YAML library would stumble over, and moves no line or column. Files joined with cat keep
// their byte order marks, which would become part of a key, and a Latin-1 letter in a comment does no harm.
func forYAML(text []byte) []byte {
	if !utf8.Valid(text) {
		text = []byte(string(bytes.Runes(text))) // one replacement character for each bad byte
	}
	if innerMark := []byte("\n\ufeff"); bytes.Contains(text, innerMark) {
		return bytes.ReplaceAll(text, innerMark, []byte("\n"))
	}
	return text
}

// describeYAML repeats only the scanner's and the parser's words, which are fixed phrases.
func describeYAML(err error, text []byte) *Error {
	described := &Error{Problem: "it is not valid YAML"}
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return described
	}
	described.Position = Position{load.Mark.Line, load.Mark.Column}
	message := load.Message
	switch {
	case load.Stage == yaml.ReaderStage:
		described.Position = advance(Position{1, 1}, text[:min(max(load.Mark.Index, 0), len(text))])
		described.Problem = "it holds a control character, or is not text at all"
	case strings.HasPrefix(message, "unknown anchor"):
		described.Problem = "an alias (*name) refers to no anchor (&name); a value that starts with * needs quotes"
	case strings.HasPrefix(message, "found character '"): // this one quotes the file
	case load.Stage == yaml.ScannerStage || load.Stage == yaml.ParserStage:
		described.Problem += ": " + message
		described.Truncated = strings.Contains(message, "end of stream")
	}
	return described
}

func markOf(y *yaml.Node) mark { return mark(y.Line)<<32 | mark(y.Column) }

func (m mark) inYAML() Position { return Position{int(m >> 32), int(uint32(m))} }

func errorAt(y *yaml.Node, problem string) *Error {
	return &Error{Position: Position{y.Line, y.Column}, Problem: problem}
}

func (c *yamlConverter) convert(y *yaml.Node, depth int) (converted, error) {
	if y.Kind == yaml.AliasNode {
		return c.resolve(y, depth)
	}
	if y.Anchor != "" {
		if c.anchors == nil {
			c.anchors = map[*yaml.Node]*converted{}
		}
		c.anchors[y] = nil
	}
	result := converted{
		node:   node{keyAt: markOf(y), at: markOf(y), style: styleOf(y), shared: y.Anchor != ""},
		weight: 1 + len(y.Value)/textPerAliasedNode,
	}
	var err error
	switch {
	case c.damaged && strings.ContainsRune(y.Value, utf8.RuneError):
		err = notUTF8(Position{y.Line, y.Column})
	case y.Kind == yaml.ScalarNode:
		result.kind = scalarKind(y)
		result.text = y.Value
		result.unquoted = y.Style == 0
	case depth >= c.limits.Nesting:
		err = tooDeep(Position{y.Line, y.Column}, c.limits)
	case y.Kind == yaml.SequenceNode:
		err = c.fillList(&result, y, depth)
	default:
		err = c.fillMapping(&result, y, depth)
	}
	if y.Anchor != "" {
		c.anchors[y] = new(result)
	}
	return result, err
}

func scalarKind(y *yaml.Node) Kind {
	switch y.ShortTag() {
	case "!!null":
		return Null
	case "!!bool":
		if !strings.EqualFold(y.Value, "true") && !strings.EqualFold(y.Value, "false") {
			return String // the library does not hold a value to an explicit tag
		}
		return Bool
	case "!!int", "!!float":
		return Number
	default:
		return String
	}
}

// resolve shares the anchor's nodes, but counts them as if they were copied: readers will walk them all.
func (c *yamlConverter) resolve(alias *yaml.Node, depth int) (converted, error) {
	anchor := c.anchors[alias.Alias]
	if anchor == nil {
		return converted{}, errorAt(alias, "an alias refers to a value that contains it")
	}
	c.aliased += anchor.weight
	c.objects += anchor.objects
	if c.aliased > c.limits.AliasNodes {
		err := errorAt(alias, fmt.Sprintf("its aliases reach more than %d nodes", c.limits.AliasNodes))
		err.Flag = limit.AliasNodesFlag
		return converted{}, err
	}
	if depth+anchor.height > c.limits.Nesting {
		return converted{}, tooDeep(Position{alias.Line, alias.Column}, c.limits)
	}
	result := *anchor
	result.keyAt = markOf(alias)
	result.at = markOf(alias)
	result.style = aliasStyle
	c.outline.noteAlias(alias)
	return result, c.source.take(anchor.weight)
}

func (parent *converted) count(child *converted) {
	parent.weight += child.weight
	parent.objects += child.objects
	parent.height = max(parent.height, child.height+1)
}

func (c *yamlConverter) fillList(list *converted, y *yaml.Node, depth int) error {
	list.kind = List
	list.height = 1
	list.children = make([]node, len(y.Content))
	for i, item := range y.Content {
		child, err := c.convert(item, depth+1)
		if err != nil {
			return err
		}
		list.count(&child)
		if child.kind == Mapping {
			list.objects++
			c.objects++
		}
		list.children[i] = child.node
	}
	return nil
}

func (c *yamlConverter) fillMapping(mapping *converted, y *yaml.Node, depth int) error {
	mapping.kind = Mapping
	mapping.height = 1
	members := make([]node, 0, len(y.Content)/2)
	var mergeKeys, merged []node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, err := c.convert(y.Content[i], depth+1)
		if err != nil {
			return err
		}
		child, err := c.convert(y.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		mapping.count(&child)
		mapping.weight += key.weight - 1
		child.key = key.text
		child.keyAt = key.at
		child.keyStyle = key.style

		switch {
		case key.kind == Mapping, key.kind == List:
			return errorAt(y.Content[i], "a key is a mapping or a list")
		case strings.HasPrefix(key.text, "\u00a0"): // pasted from a web page; the key would silently be another
			const problem = "it is indented with no-break spaces (U+00A0), which YAML takes for part of the key"
			return errorAt(y.Content[i], problem)
		case key.text == "<<" && y.Content[i].ShortTag() == "!!merge":
			mapping.merges = true
			mergeKeys = append(mergeKeys, child.node)
			merged, err = appendMerged(merged, &child.node)
			if err != nil {
				return errorAt(y.Content[i], err.Error())
			}
		default:
			child.shared = child.shared || key.shared
			members = append(members, child.node)
		}
	}
	own := lastWins(members)
	if mapping.merges || len(own) < len(members) {
		c.outline.noteMembers(mapping.at, members, mergeKeys)
	}
	mapping.children = withMerged(own, merged)
	return nil
}

func appendMerged(merged []node, source *node) ([]node, error) {
	sources := []node{*source}
	if source.kind == List {
		sources = source.children
	}
	for _, s := range sources {
		if s.kind != Mapping {
			return nil, errors.New("a merge key (<<) holds something other than mappings")
		}
		merged = append(merged, s.children...)
	}
	return merged, nil
}

// withMerged lets a mapping's own members win, and then the first merged one of each key.
func withMerged(members, merged []node) []node {
	if len(merged) == 0 {
		return members
	}
	taken := make(map[string]bool, len(members)+len(merged))
	for _, member := range members {
		taken[member.key] = true
	}
	for _, member := range merged {
		if !taken[member.key] {
			taken[member.key] = true
			member.shared = true
			members = append(members, member)
		}
	}
	return members
}
