package kubelet

// Reading a configuration in any of its three spellings.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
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

// document is what one side says.
type document struct {
	name string // empty if the request has none
	// path is that of the configuration, within any wrappers.
	path     string
	hasBlock bool
	// hasKeys is false for "{}". State holds a block of zero values for any configuration that GKE returns.
	hasKeys bool
	values
	// badGroups are the paths of groups that are not objects.
	badGroups []string
	// ignoredKeys and suppliesStatic say where the module's block differs from its inputs.
	ignoredKeys    []ignoredKey
	suppliesStatic bool
}

func (d *document) isState() bool   { return d.name == stateDocument }
func (d *document) isCurrent() bool { return d.name == stateDocument || d.name == observedDocument }

// writtenValue is how one document writes one setting.
type writtenValue struct {
	parent, key string
	raw         *structpb.Value // nil if the key is absent
	terraform   bool            // the key is spelled as Terraform does
	zero        bool            // false or 0
	malformed   bool
	stated      bool
	value
}

func (w *writtenValue) path() string {
	if w.key == "" {
		return w.parent
	}
	return fieldpath.Key(w.parent, w.key)
}

func (w *writtenValue) is(text string) bool { return w.stated && w.text == text }

// values is a configuration, by setting.
type values map[*setting]*writtenValue

var absent = &writtenValue{}

func (v values) of(s *setting) *writtenValue { return cmp.Or(v[s], absent) }

// inForce is the stated value, or else the default.
func (v values) inForce(s *setting) *value {
	if w := v.of(s); w.stated {
		return &w.value
	}
	return &s.byDefault
}

// reader reads the documents of one request, which share the settings that Plumbline does not know.
type reader struct {
	scope        pb.KubeletScope
	unrecognized map[[2]string]*setting // by group and folded key
}

// Beside the port, node_config_defaults holds settings that are not the kubelet's.
var notKubeletDefaults = []string{"loggingvariant", "loggingconfig", "gcfsconfig", "containerdconfig"}

func (r reader) read(name string, root *structpb.Struct) (document, error) {
	block, err := r.unwrap(nested{present: true, object: root, path: name})
	d := document{name: name, path: block.path, hasBlock: block.object != nil, values: values{}}
	if err != nil {
		return d, err
	}
	var groupsSeen []*group
	for _, key := range sortedKeys(block.object) {
		folded := fold(key)
		raw := block.object.GetFields()[key]
		if r.scope == poolDefaults && slices.Contains(notKubeletDefaults, folded) {
			continue
		}
		d.hasKeys = true
		g := topLevel.groups[folded]
		switch {
		case folded == "name":
			err = rule.Refuse(fieldpath.Key(block.path, key),
				"is no kubelet setting: this looks like a whole resource, "+
					"so give only its kubelet configuration, or send it to Check")
		case g == nil:
			w := &writtenValue{parent: block.path, key: key, raw: raw, terraform: strings.Contains(key, "_")}
			err = r.readSetting(&d, topLevel, w)
		case slices.Contains(groupsSeen, g):
			err = spelledTwice(block.path, key)
		default:
			groupsSeen = append(groupsSeen, g)
			err = r.readGroup(&d, g, block.path, key, raw)
		}
		if err != nil {
			return d, err
		}
	}
	return d, nil
}

// nested is what a wrapper key holds. The key may be absent, or present with no object, as null and [] are.
type nested struct {
	present bool
	object  *structpb.Struct
	path    string
}

// unwrap returns the kubelet configuration inside a document.
func (r reader) unwrap(root nested) (nested, error) {
	if isPool(r.scope) {
		config, err := root.enter("config", "nodeconfig")
		if err != nil {
			return nested{}, err
		}
		if config.present {
			return config.enter("kubeletconfig")
		}
	}
	inner, err := root.enter("kubeletconfig", "nodekubeletconfig")
	if inner.present || err != nil {
		return inner, err
	}
	return root, nil
}

// enter finds the first of the wrappers, which are folded keys.
func (n nested) enter(wrappers ...string) (nested, error) {
	for _, wrapper := range wrappers {
		var keys []string
		for key := range n.object.GetFields() {
			if len(key)-strings.Count(key, "_") == len(wrapper) && fold(key) == wrapper {
				keys = append(keys, key)
			}
		}
		if len(keys) == 0 {
			continue
		}
		if len(keys) > 1 {
			return nested{}, spelledTwice(n.path, slices.Max(keys))
		}
		raw := n.object.GetFields()[keys[0]]
		path := fieldpath.Key(n.path, keys[0])
		if asObject(raw) == nil && !isNull(raw) && !isEmptyList(raw) {
			return nested{}, rule.Refuse(path, "must hold an object")
		}
		return nested{present: true, object: asObject(raw), path: path}, nil
	}
	return nested{}, nil
}

func (r reader) readGroup(d *document, g *group, parent, key string, raw *structpb.Value) error {
	path := fieldpath.Key(parent, key)
	members := asObject(raw)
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
		w := &writtenValue{
			parent:    path,
			key:       member,
			raw:       members.GetFields()[member],
			terraform: strings.Contains(key+member, "_"),
		}
		if err := r.readSetting(d, g, w); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) readSetting(d *document, g *group, w *writtenValue) error {
	folded := fold(w.key)
	if isOutputOnly(folded) {
		return nil
	}
	s := g.settings[folded]
	if s == nil {
		s = r.unrecognizedSetting(g, w.key)
	}
	if d.values[s] != nil {
		return spelledTwice(w.parent, w.key)
	}
	d.values[s] = w
	if w.raw == nil {
		w.raw = structpb.NewNullValue()
	}
	if s.kind == opaque {
		return w.readOpaque(d.isState())
	}
	w.readKnown(s, d.isState())
	if w.malformed && d.isCurrent() {
		return rule.Refuse(w.path(), "must be "+formats[s.kind])
	}
	return nil
}

func (w *writtenValue) readKnown(s *setting, inState bool) {
	w.zero = isFalse(w.raw) || isZero(w.raw)
	zeroCounts := s.zeroIsAValue && !inState
	if isOmitted(w.raw, inState) && (!zeroCounts || !isZero(w.raw)) {
		return
	}
	parsed, ok := parse(s.kind, w.raw)
	switch {
	case !ok:
		w.malformed = true
	case parsed.text == "": // a set of blanks
	case parsed.text == "0" && s.kind.isInteger() && !zeroCounts:
		w.zero = true
	default:
		w.value = parsed
		w.stated = true
	}
}

func spelledTwice(parent, key string) error {
	return rule.Refuse(fieldpath.Key(parent, key), "is given twice, in two spellings")
}
