package disruption

// Reading the tables that say what a change to each attribute does. tables/README.md has their format.

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

//go:embed tables/*.yaml
var tableFiles embed.FS

type tableFile struct {
	Includes []struct{ Table, Under string }
	Rows     []*row
}

// row says what a change to some attributes does, in some releases.
type row struct {
	Paths              []string
	Effect             string
	When               trigger
	Releases           []release.WrittenRange
	If, Unless         string
	Computed           bool
	Default            any
	CloudDefault       any    `yaml:"cloudDefault"`
	CloudDefaultVaries bool   `yaml:"cloudDefaultVaries"`
	AbsentByDefault    bool   `yaml:"absentByDefault"`
	AbsentWithout      string `yaml:"absentWithout"`
	WithContents       bool   `yaml:"withContents"`
	HoldsPools         bool   `yaml:"holdsPools"`
	Compare            string
	OnlyForCreation    bool `yaml:"onlyForCreation"`
	Shown              bool
	Evidence           string
	Example            [2]any

	effect pb.Effect
	// releases is nil if the row fits all.
	releases                   *release.Behaviour
	defaultValue, cloudDefault *structpb.Value
	// isInherited is true of the row that stands for what a block holds, and no row names.
	isInherited bool
}

// trigger says which changes of a value have a row's effect.
type trigger string

const (
	whenAny       trigger = "any"
	whenWritten   trigger = "written"
	whenSwitched  trigger = "switched"
	whenLost      trigger = "lost"
	whenTurnedOff trigger = "turnedOff"
	whenShrinks   trigger = "shrinks"
	whenBlock     trigger = "block"
	whenAdded     trigger = "added"
	whenRemoved   trigger = "removed"
)

var (
	triggers = []trigger{
		"", whenAny, whenWritten, whenSwitched, whenLost, whenTurnedOff, whenShrinks,
		whenBlock, whenAdded, whenRemoved,
	}
	effectsByName = map[string]pb.Effect{"": update, "roll": roll, "replace": replace}
)

// attribute is a resource, a block or an argument, with the rows that name it and what lies within it.
type attribute struct {
	rows    []*row
	members map[string]*attribute
	// gravest is the gravest effect of any row here or within, in any release.
	gravest pb.Effect
}

// member returns nil for what no row names.
func (a *attribute) member(name string) *attribute {
	if a == nil {
		return nil
	}
	return a.members[name]
}

func (a *attribute) add(path []string, r *row) {
	a.gravest = max(a.gravest, r.effect)
	if len(path) == 0 {
		a.rows = append(a.rows, r)
		return
	}
	if a.members == nil {
		a.members = map[string]*attribute{}
	}
	if a.members[path[0]] == nil {
		a.members[path[0]] = &attribute{}
	}
	a.members[path[0]].add(path[1:], r)
}

// table is all that is known of one kind of resource.
type table struct {
	top attribute
	// turningPoints are the releases at which a row begins or ends, in no order.
	turningPoints []release.Version
}

// lazyTable reads an embedded file when it is first needed. A fault in one is ours, and a test shows it.
func lazyTable(name string, tool *release.Tool) func() *table {
	return sync.OnceValue(func() *table {
		t := &table{}
		if err := t.read(name, nil, tool); err != nil {
			panic("disruption: table " + name + ": " + err.Error())
		}
		return t
	})
}

func readTableFile(name string, tool *release.Tool) (*tableFile, error) {
	data, err := tableFiles.ReadFile("tables/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	file := &tableFile{}
	if err := yaml.Load(data, file, yaml.WithKnownFields()); err != nil {
		return nil, err
	}
	for _, r := range file.Rows {
		if err := r.complete(tool); err != nil {
			return nil, fmt.Errorf("the row of %v %w", r.Paths, err)
		}
	}
	return file, nil
}

func (t *table) read(name string, under []string, tool *release.Tool) error {
	file, err := readTableFile(name, tool)
	if err != nil {
		return err
	}
	for _, r := range file.Rows {
		for _, path := range r.Paths {
			t.top.add(slices.Concat(under, strings.Split(path, ".")), r)
		}
		if r.releases != nil {
			t.turningPoints = append(t.turningPoints, r.releases.Boundaries()...)
		}
	}
	for _, included := range file.Includes {
		if err := t.read(included.Table, slices.Concat(under, []string{included.Under}), tool); err != nil {
			return err
		}
	}
	return nil
}

// complete works out the fields that the file does not have.
func (r *row) complete(tool *release.Tool) error {
	var err error
	r.effect = effectsByName[r.Effect]
	r.Computed = r.Computed || r.When == whenWritten
	if r.effect == 0 || !slices.Contains(triggers, r.When) || comparisons[r.Compare] == nil {
		return fmt.Errorf("has an unknown one of effect %q, when %q and compare %q", r.Effect, r.When, r.Compare)
	}
	if len(r.Releases) > 0 {
		if r.releases, err = tool.InRanges(r.Releases); err != nil {
			return err
		}
	}
	if r.defaultValue, err = optionalValue(r.Default); err != nil {
		return err
	}
	r.cloudDefault, err = optionalValue(r.CloudDefault)
	return err
}

func optionalValue(value any) (*structpb.Value, error) {
	if value == nil {
		return nil, nil
	}
	return structpb.NewValue(value)
}

// canDisrupt reports whether, in any release, a change at a path with indexes can do more than an update.
func (t *table) canDisrupt(field string) bool {
	at := &t.top
	for _, step := range fieldpath.Split(field) {
		if step.Index >= 0 {
			continue
		}
		if at.member(step.Key) == nil {
			coversMembers := func(r *row) bool { return r.effect > update && (r.WithContents || len(at.members) == 0) }
			return slices.ContainsFunc(at.rows, coversMembers)
		}
		at = at.member(step.Key)
	}
	return at.gravest > update
}

// argumentOf cuts a path with indexes short at an argument that a row names, since the keys of a map may be secret.
func (t *table) argumentOf(path string) string {
	at := &t.top
	field := ""
	for _, step := range fieldpath.Split(path) {
		if at != nil && len(at.members) == 0 && !slices.ContainsFunc(at.rows, (*row).isOfBlock) {
			break
		}
		if step.Index >= 0 {
			field = fieldpath.Index(field, step.Index)
			continue
		}
		field = fieldpath.Key(field, step.Key)
		at = at.member(step.Key)
	}
	return field
}
