package kubelet

// Reading a configuration in any of its three spellings.

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// The documents of a request.
const (
	desiredDocument  = "desired"
	moduleDocument   = "moduleInputs"
	observedDocument = "observed"
	stateDocument    = "state"
)

// document is what one side says as a whole.
type document struct {
	name     string // empty if the request has none
	hasBlock bool
	// hasKeys is false for "{}". State holds a block of zero values for any configuration that GKE returns.
	hasKeys bool
	// badGroups are the paths of groups that are not objects.
	badGroups []string
}

func (d *document) isState() bool   { return d.name == stateDocument }
func (d *document) isCurrent() bool { return d.name == stateDocument || d.name == observedDocument }

// mention is how one document writes one setting.
type mention struct {
	parent, key string
	raw         *structpb.Value // nil if the key is absent
	terraform   bool            // the key is spelled as Terraform does
	zero        bool            // false or 0
	malformed   bool
	stated      bool
	value
}

func (m *mention) path() string {
	if m.key == "" {
		return m.parent
	}
	return fieldpath.Key(m.parent, m.key)
}

func (m *mention) isTrue() bool  { return m.stated && m.text == "true" }
func (m *mention) isFalse() bool { return m.stated && m.text == "false" }

// Beside the port, node_config_defaults holds settings that are not the kubelet's.
var notKubeletDefaults = []string{"loggingvariant", "loggingconfig", "gcfsconfig", "containerdconfig"}

func (c *comparison) read(d *document, name string, root *structpb.Struct) error {
	d.name = name
	block, path, err := c.unwrap(root, name)
	if block == nil {
		return err
	}
	d.hasBlock = true
	var groupsSeen []*group
	for _, key := range sortedKeys(block) {
		folded, raw := fold(key), block.GetFields()[key]
		if c.scope == poolDefaults && slices.Contains(notKubeletDefaults, folded) {
			continue
		}
		d.hasKeys = true
		switch g := topLevel.groups[folded]; {
		case folded == "name":
			err = rule.Refuse(fieldpath.Key(path, key), "is no kubelet setting: this looks like a whole resource, so give only its kubelet configuration, or send it to Check")
		case g == nil:
			err = c.readSetting(d, topLevel, folded, mention{parent: path, key: key, raw: raw, terraform: strings.Contains(key, "_")})
		case slices.Contains(groupsSeen, g):
			err = spelledTwice(path, key)
		default:
			groupsSeen = append(groupsSeen, g)
			err = c.readGroup(d, g, path, key, raw)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unwrap returns the kubelet configuration inside a document, and its path; nil if there is none.
func (c *comparison) unwrap(block *structpb.Struct, path string) (*structpb.Struct, string, error) {
	if c.inPool() {
		config, configPath, err := enter(block, path, "config", "nodeconfig")
		if configPath != "" || err != nil {
			if config == nil {
				return nil, "", err
			}
			return enter(config, configPath, "kubeletconfig")
		}
	}
	if inner, innerPath, err := enter(block, path, "kubeletconfig", "nodekubeletconfig"); innerPath != "" || err != nil {
		return inner, innerPath, err
	}
	return block, path, nil
}

// enter finds the first of the wrappers. The path is empty if there is none, the object nil if it is null or [].
func enter(outer *structpb.Struct, path string, wrappers ...string) (*structpb.Struct, string, error) {
	for _, wrapper := range wrappers {
		var found []string
		for key := range outer.GetFields() {
			if foldsTo(key, wrapper) {
				found = append(found, key)
			}
		}
		if len(found) == 0 {
			continue
		}
		if len(found) > 1 {
			return nil, "", spelledTwice(path, slices.Max(found))
		}
		inner := outer.GetFields()[found[0]]
		path = fieldpath.Key(path, found[0])
		if object := asObject(inner); object != nil || isNull(inner) || isEmptyList(inner) {
			return object, path, nil
		}
		return nil, "", rule.Refuse(path, "must hold an object")
	}
	return nil, "", nil
}

func foldsTo(key, folded string) bool {
	return len(key)-strings.Count(key, "_") == len(folded) && fold(key) == folded
}

func (c *comparison) readGroup(d *document, g *group, parent, key string, raw *structpb.Value) error {
	path, members := fieldpath.Key(parent, key), asObject(raw)
	switch {
	case members != nil:
	case isOmitted(raw, d.isState()), isNull(onlyItem(raw)): // Terraform writes an empty block as [null]
		return nil
	case d.isCurrent():
		return rule.Refuse(path, "must be an object")
	default:
		d.badGroups = append(d.badGroups, path)
	}
	for _, member := range sortedKeys(members) {
		m := mention{parent: path, key: member, raw: members.GetFields()[member], terraform: strings.Contains(key, "_") || strings.Contains(member, "_")}
		if err := c.readSetting(d, g, fold(member), m); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) readSetting(d *document, g *group, folded string, m mention) error {
	if isOutputOnly(folded) {
		return nil
	}
	var f *field
	if s := g.settings[folded]; s != nil {
		f = c.fieldOf(s)
	} else {
		f = c.unrecognizedField(g, folded, &m)
	}
	side := &f.desired
	if d.isCurrent() {
		side = &f.current
	}
	if side.raw != nil {
		return spelledTwice(m.parent, m.key)
	}
	if m.raw == nil {
		m.raw = structpb.NewNullValue()
	}
	*side = m
	if f.kind == opaque {
		return side.readOpaque(d.isState())
	}
	side.readKnown(f.setting, d.isState())
	if side.malformed && d.isCurrent() {
		return rule.Refuse(side.path(), "must be "+formats[f.kind])
	}
	return nil
}

func (m *mention) readKnown(s *setting, inState bool) {
	m.zero = isFalse(m.raw) || isZero(m.raw)
	zeroCounts := s.zeroIsAValue && !inState
	if isOmitted(m.raw, inState) && (!zeroCounts || !isZero(m.raw)) {
		return
	}
	parsed, ok := parse(s.kind, m.raw)
	switch {
	case !ok:
		m.malformed = true
	case parsed.text == "": // a set of blanks
	case parsed.text == "0" && (s.kind == integer || s.kind == integerAsString) && !zeroCounts:
		m.zero = true
	default:
		m.value, m.stated = parsed, true
	}
}

func spelledTwice(parent, key string) error {
	return rule.Refuse(fieldpath.Key(parent, key), "is given twice, in two spellings")
}
