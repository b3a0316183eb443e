package disruption

// The words for things, values and causes.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// mostCausesNamed is how many causes a message names before it counts the rest.
const mostCausesNamed = 3

const unknownName = "(unknown)"

// nameNext returns the words for the version after one, unless they would give a sensitive one away.
func (c *change) nameNext(version, words string) string {
	if c.facts.Sensitive[version] {
		return "the next minor version"
	}
	return words
}

// show quotes a text for a message, unless it is hidden.
func (c *change) show(text string) string {
	if c.isHidden(text) && !c.facts.Sensitive[text] {
		return unknownName
	}
	return c.facts.Sensitive.Value(text)
}

// isHidden reports whether a text is sensitive, or only stands for one that is not known.
func (c *change) isHidden(text string) bool {
	return c.facts.Sensitive[text] || c.facts.IsUnknown != nil && c.facts.IsUnknown(text)
}

// textAt prefers what exists, since that is what the change harms.
func (c *change) textAt(paths ...string) string {
	for _, side := range []members{c.before, c.after} {
		for _, at := range paths {
			if text := scalarText(valueAt(side, at)); text != "" {
				return text
			}
		}
	}
	return ""
}

// ownName is the resource's name, or else its prefix without the hyphen that parts it from the generated rest.
func (c *change) ownName() string {
	name := c.textAt(c.kind.namePaths...)
	if c.isHidden(name) || len(c.kind.namePaths) < 2 || name != c.textAt(c.kind.namePaths[1:]...) {
		return name
	}
	return strings.TrimSuffix(name, "-")
}

// title names the resource, as in `node pool "web" of cluster "prod"`.
func (c *change) title() string {
	name := c.ownName()
	isNamed := name != "" && !c.isHidden(name)
	title := "the " + c.kind.noun
	switch {
	case isNamed:
		title = c.kind.noun + " " + quote.Value(name)
	case c.facts.Address != "":
		title += " " + quote.Value(c.facts.Address)
	}
	cluster := c.clusterName()
	if cluster != "" && !c.isHidden(cluster) {
		title += " of cluster " + c.show(path.Base(cluster))
	}
	return title
}

// titleOf names a pool within the resource, or the resource itself if the pool is empty.
func (c *change) titleOf(pool string) string {
	if pool == "" {
		return c.title()
	}
	return "pool " + c.show(pool) + " of " + c.title()
}

// clusterName is that of a pool's cluster; empty if it is not known.
func (c *change) clusterName() string {
	if c.facts.Cluster != "" {
		return c.facts.Cluster
	}
	cluster := c.textAt(c.kind.clusterPath)
	if c.isHidden(cluster) && !c.facts.Sensitive[cluster] { // an id that is not known may end in a name that is
		return path.Base(cluster)
	}
	return cluster
}

// describe words the first few causes, as a clause.
func (c *change) describe(causes []*cause) string {
	var clauses []string
	for _, found := range causes[:min(len(causes), mostCausesNamed)] {
		clauses = append(clauses, c.clauseOf(found))
	}
	if more := len(causes) - len(clauses); more > 0 {
		clauses = append(clauses, fmt.Sprintf("%d more", more))
	}
	return joinWithAnd(clauses)
}

func joinWithAnd(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// nameOf is a field as a message names it.
func nameOf(field string) string { return quote.Printable(quote.Cut(fieldpath.WithoutIndexes(field))) }

func (c *change) clauseOf(found *cause) string {
	name := nameOf(found.field)
	before, isBeforeShown := c.showValue(found.before)
	after, isAfterShown := c.showValue(found.after)
	switch {
	case found.doubt == seeClause:
		return found.happens
	case found.doubt != "":
		return name + " " + string(found.doubt)
	case c.facts.Follows[found.field] != "":
		return name + " follows a change to " + c.facts.Follows[found.field]
	case found.happens != "":
		return strings.TrimSpace(name + " " + found.happens)
	case isBeforeShown && isAfterShown:
		return name + " changes from " + before + " to " + after
	case isAfterShown && isEmpty(found.before):
		return name + " is set to " + after
	case isBeforeShown && isEmpty(found.after):
		return name + " is no longer " + before
	default:
		return name + " changes"
	}
}

// showValue reports false for a value that is empty or sensitive, or more than a scalar or a list of them.
func (c *change) showValue(v *structpb.Value) (string, bool) {
	texts := []string{scalarText(v)}
	if v.GetListValue() != nil {
		texts = nil
		for _, item := range v.GetListValue().GetValues() {
			texts = append(texts, scalarText(item))
		}
	}
	isHidden := func(text string) bool { return text == "" || c.isHidden(text) }
	switch {
	case len(texts) == 0 || slices.ContainsFunc(texts, isHidden):
		return "", false
	case v.GetListValue() != nil:
		return "[" + quote.List(texts) + "]", true
	case v.GetStringValue() == "":
		return quote.Cut(texts[0]), true
	default:
		return quote.Value(texts[0]), true
	}
}
