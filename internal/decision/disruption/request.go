package disruption

import (
	"fmt"
	"regexp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/rule/structsize"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	releaseField = "release"

	mostUnknownPaths   = 10_000
	longestUnknownPath = 1000
)

// change is a request that has been read, and what is found out about it.
type change struct {
	kind          *kind
	facts         Facts
	before, after members
	isFromState   bool
	createsFirst  bool
	unknown       *unknownPaths
	// release is not named if the request names none.
	release release.Version

	// effect is the gravest that is certain.
	effect    pb.Effect
	causes    []*cause
	obstacles []*obstacle
	// renaming is nil unless before and after are manifests of different objects.
	renaming *cause
}

// Measure returns the size of a request.
func Measure(req *pb.PlanDisruptionRequest) structsize.Size {
	return structsize.Of(req.GetBefore(), req.GetAfter())
}

// Validate returns the refusal that Decide would give the request, if any.
func Validate(req *pb.PlanDisruptionRequest, facts Facts) error {
	_, err := readRequest(req, facts)
	return err
}

func readRequest(req *pb.PlanDisruptionRequest, facts Facts) (*change, error) {
	c := &change{
		kind:         kindNamed(req.GetKind()),
		facts:        facts,
		before:       req.GetBefore().GetFields(),
		after:        req.GetAfter().GetFields(),
		isFromState:  req.GetBeforeIsState(),
		createsFirst: req.GetCreateBeforeDestroy(),
		effect:       none,
	}
	switch {
	case c.kind == nil:
		return nil, rule.Refuse("kind", "must be one of "+kindNames())
	case req.GetBefore() == nil && req.GetAfter() == nil:
		return nil, rule.Refuse("after", "is required if there is no before")
	case Measure(req).Values > structsize.MostValues:
		reason := fmt.Sprintf("before and after hold more than the limit of %d values", structsize.MostValues)
		return nil, rule.Refuse("", reason)
	}
	var err error
	if c.kind.tool != nil {
		if c.release, err = c.kind.tool.Parse(releaseField, req.GetRelease()); err != nil {
			return nil, err
		}
	}
	if c.unknown, err = readUnknownPaths(req.GetUnknown()); err != nil {
		return nil, err
	}
	if c.kind.manifest != nil {
		return c, c.checkManifests(req.GetBefore(), req.GetAfter())
	}
	if err := c.checkVersionsAreText(); err != nil {
		return nil, err
	}
	if err := checkBlocks("before", c.before, &c.kind.table().top); err != nil {
		return nil, err
	}
	return c, checkBlocks("after", c.after, &c.kind.table().top)
}

// checkVersionsAreText holds only for a caller's request. In source, Terraform too takes 1.30 for "1.3".
func (c *change) checkVersionsAreText() error {
	if c.facts.Address != "" {
		return nil
	}
	for _, field := range []string{eksVersion, gkeFloor} {
		if c.before[field].GetNumberValue() != 0 {
			return rule.Refuse("before."+field, "must be text, since as a number 1.30 is 1.3")
		}
		if c.after[field].GetNumberValue() != 0 {
			return rule.Refuse("after."+field, "must be text, since as a number 1.30 is 1.3")
		}
	}
	return nil
}

func kindNames() string {
	var names []string
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return strings.Join(names, ", ")
}

var pathSyntax = regexp.MustCompile(`^[\w-]+(\.[\w-]+|\[\d{1,9}\]|\["([^"\\]|\\.)*"\])*$`)

// readUnknownPaths returns nil if there are none.
func readUnknownPaths(paths []string) (*unknownPaths, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	if len(paths) > mostUnknownPaths {
		return nil, rule.Refuse("unknown", fmt.Sprintf("holds more than the limit of %d paths", mostUnknownPaths))
	}
	tree := newUnknownPaths()
	for i, path := range paths {
		if len(path) > longestUnknownPath || !pathSyntax.MatchString(path) {
			return nil, rule.Refuse(fieldpath.Index("unknown", i), `must be a path such as "vpc_config[0].subnet_ids"`)
		}
		tree.add(fieldpath.Split(path))
	}
	return tree, nil
}

// checkBlocks refuses a value where the table has a block, since what it means to change would be passed over.
// Of several such faults it reports that of the first field in alphabetical order.
func checkBlocks(field string, values members, block *attribute) error {
	var first error
	firstName := ""
	for name, a := range block.members {
		if len(a.members) == 0 || isEmpty(values[name]) || first != nil && name > firstName {
			continue
		}
		if err := checkBlockList(fieldpath.Key(field, name), values[name], a); err != nil {
			first = err
			firstName = name
		}
	}
	return first
}

func checkBlockList(field string, list *structpb.Value, a *attribute) error {
	blocks := blocksOf(list)
	if len(blocks) == 0 {
		return rule.Refuse(field, "is a block, and must be a list of objects")
	}
	for i, block := range blocks {
		if block.GetStructValue() == nil && !isNull(block) {
			return rule.Refuse(fieldpath.Index(field, i), "must be an object")
		}
		if err := checkBlocks(fieldpath.Index(field, i), block.GetStructValue().GetFields(), a); err != nil {
			return err
		}
	}
	return nil
}

// written returns the text that a top-level argument is to have; empty if it is not written or not known.
func (c *change) written(name string) string {
	if c.unknown.member(name) != nil {
		return ""
	}
	return scalarText(c.after[name])
}

// former returns the text that a top-level argument has now.
func (c *change) former(name string) string { return scalarText(c.before[name]) }

// isChanged reports whether a top-level argument is written with another value than it has.
func (c *change) isChanged(name string) bool {
	return c.written(name) != "" && c.written(name) != c.former(name)
}
