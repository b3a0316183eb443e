package terraform

// Comparing the recipes of a resource's arguments with those that the base gives them.

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// IsUnknownText reports whether a text in Arguments stands for one that is not known, and so must not be shown.
func IsUnknownText(text string) bool { return eval.HasStandIn(text) }

// asExisting returns a value in the form of a plan. In source, each unknown part is its stand-in.
func asExisting(v Value) *structpb.Value {
	written, isSource := v.(*sourceValue)
	switch {
	case !isSource:
		return v.Proto()
	case written.existing != nil:
	case written.body == nil || !written.body.IsWritten:
		written.existing = toProto(written.value.Recipe())
	default:
		written.existing = blockAsExisting(written)
	}
	return written.existing
}

func blockAsExisting(block *sourceValue) *structpb.Value {
	values := map[string]*structpb.Value{}
	arguments, blockTypes := block.body.Names()
	for _, name := range arguments {
		if block.path != "" || !syntax.IsMetaArgument(name) {
			values[name] = asExisting(block.Get(name))
		}
	}
	for _, name := range blockTypes {
		if block.path != "" || !syntax.IsMetaArgument(name) {
			list := &structpb.ListValue{}
			for _, nested := range block.Blocks(name) {
				list.Values = append(list.Values, asExisting(nested))
			}
			values[name] = structpb.NewListValue(list)
		}
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: values})
}

// recipe returns that of an argument whose Before is the base's, and notes whether a difference would be certain.
func (w *argumentWriter) recipe(c *Change, path string) *structpb.Value {
	after := c.After.(*sourceValue).value
	recipe := after.Recipe()
	before := cty.NullVal(cty.DynamicPseudoType)
	formerRecipe := before
	if former, isSource := c.Before.(*sourceValue); isSource {
		before = former.value.Cty()
		formerRecipe = former.value.Recipe()
		w.noteLimit(former.value.Cause())
	}
	w.noteLimit(after.Cause())
	trigger := c.Environment.triggerIn(toProto(recipe))
	switch {
	case trigger != nil && eval.HoldsStandIn(formerRecipe):
		w.triggers[path] = trigger
	case eval.IsSameRecipe(formerRecipe, recipe), surelyDiffers(before, after.Cty()):
	case !eval.HoldsStandIn(recipe) && !eval.HoldsStandIn(formerRecipe):
	case isPathTo(recipe, formerRecipe), isPathTo(formerRecipe, recipe):
	default:
		w.doubtful = append(w.doubtful, path)
	}
	return toProto(recipe)
}

// isPathTo reports whether one recipe is a path that ends in another, and so is surely another text.
func isPathTo(path, name cty.Value) bool {
	last := toProto(name).GetStringValue()
	return last != "" && strings.HasSuffix(toProto(path).GetStringValue(), "/"+last)
}

// triggerIn returns the first change to another resource that is sure to change a value; nil if there is none.
func (e *Environment) triggerIn(recipe *structpb.Value) *Trigger {
	for _, text := range textsIn(recipe) {
		for _, standIn := range eval.StandInsOf(text) {
			if trigger := e.comparison.triggers[standIn]; trigger != nil {
				return trigger
			}
		}
	}
	return nil
}

// notePresence takes the blocks of a type on both sides. If it is not known whether some are there, all within them is
// doubtful; and if that is decided in another way than it was, their presence is unknown.
func (w *argumentWriter) notePresence(before, after []Value, path string) {
	presence := func(blocks []Value) cty.Value {
		var recipes []cty.Value
		for _, block := range blocks {
			if body := block.(*sourceValue).body; body.PresenceUnknown != nil {
				w.noteLimit(body.PresenceUnknown)
				recipes = append(recipes, body.PresenceRecipe())
			}
		}
		return cty.TupleVal(recipes)
	}
	former := presence(before)
	now := presence(after)
	if former.LengthInt()+now.LengthInt() > 0 {
		w.doubtful = append(w.doubtful, path)
	}
	if !eval.IsSameRecipe(former, now) {
		w.unknown = append(w.unknown, path)
	}
}

// noteRemoved makes doubtful the arguments that only the base writes, where it may have written null.
func (w *argumentWriter) noteRemoved(kept, values map[string]*structpb.Value, path string) {
	for name, value := range kept {
		if values[name] == nil && value.GetListValue() == nil && slices.ContainsFunc(textsIn(value), IsUnknownText) {
			w.doubtful = append(w.doubtful, fieldpath.Key(path, name))
		}
	}
}

// textsIn returns the strings and keys within a value, in an order that is always the same.
func textsIn(v *structpb.Value) []string {
	var texts []string
	for key, member := range v.GetStructValue().GetFields() {
		texts = append(append(texts, key), textsIn(member)...)
	}
	slices.Sort(texts)
	for _, item := range v.GetListValue().GetValues() {
		texts = append(texts, textsIn(item)...)
	}
	if v.GetStringValue() != "" {
		texts = append(texts, v.GetStringValue())
	}
	return texts
}

// surelyDiffers reports whether two values differ whatever their unknown parts turn out to be. Of two lists it
// compares only the lengths, since the provider may take them for sets.
func surelyDiffers(a, b cty.Value) bool {
	switch {
	case !a.IsKnown() || !b.IsKnown() || a.IsNull() || b.IsNull():
		return false
	case a.IsWhollyKnown() && b.IsWhollyKnown():
		return !eval.IsSameRecipe(a, b)
	case !a.CanIterateElements() || !b.CanIterateElements():
		return false
	case a.LengthInt() != b.LengthInt():
		return true
	case !isMap(a.Type()) || !isMap(b.Type()):
		return false
	}
	others := b.AsValueMap()
	for key, member := range a.AsValueMap() {
		if other, isKept := others[key]; !isKept || surelyDiffers(member, other) {
			return true
		}
	}
	return false
}

func isMap(t cty.Type) bool { return t.IsObjectType() || t.IsMapType() }

// differsBesideStandIns reports whether two recipes differ in what is known of them: a part that only one has, or
// other text round the same unknown values.
func differsBesideStandIns(a, b cty.Value) bool {
	return differsInKnownPart(toProto(a), toProto(b))
}

func differsInKnownPart(a, b *structpb.Value) bool {
	if IsUnknownText(a.GetStringValue()) || IsUnknownText(b.GetStringValue()) {
		hasSameUnknowns := slices.Equal(eval.StandInsOf(a.GetStringValue()), eval.StandInsOf(b.GetStringValue()))
		return isZero(a) || isZero(b) || hasSameUnknowns && a.GetStringValue() != b.GetStringValue()
	}
	for _, side := range []*structpb.Value{a, b} {
		for key := range side.GetStructValue().GetFields() {
			if !IsUnknownText(key) && differsInKnownPart(member(a, key), member(b, key)) {
				return true
			}
		}
	}
	items := a.GetListValue().GetValues()
	others := b.GetListValue().GetValues()
	for i := range min(len(items), len(others)) {
		if differsInKnownPart(items[i], others[i]) {
			return true
		}
	}
	return len(items) != len(others) || scalarText(a) != scalarText(b) && (!isZero(a) || !isZero(b))
}

// compareWithBase adds what only the base shows to the arguments of an instance in source.
func (c *Change) compareWithBase(arguments *Arguments) {
	e := c.Environment
	if c.instance == nil || e.comparison == nil || e.IsBase() || arguments.Before == nil {
		return
	}
	arguments.MayBeReplaced = movedByProvider(e.counterpart(c.instance), c.instance)
	if address := e.changedTrigger(c.instance); address != "" {
		arguments.MayBeReplaced = "its replace_triggered_by names " + quote.Value(address) + ", which changes"
	}
	if e.ComparesSource() {
		c.compareInstances(arguments)
		c.followTemplate(arguments)
	} else if former := e.counterpart(c.instance); former != nil {
		c.compareUnknown(arguments, e.comparison.former.changeOf(former))
	}
	arguments.Limit = arguments.Limit.Or(e.scopes[0].Limit())
	if e.comparison.former != nil {
		arguments.Limit = arguments.Limit.Or(e.comparison.former.scopes[0].Limit())
	}
}

func (c *Change) compareInstances(arguments *Arguments) {
	former := c.Former().instance
	if c.Uncertain != nil && !eval.IsSameRecipe(former.InstancesRecipe(), c.instance.InstancesRecipe()) {
		arguments.MayBeDeleted = "its count or for_each changes, and " + c.Uncertain.Reason
	}
}

// followTemplate notes a new version of the launch template that a node group takes without naming its number.
func (c *Change) followTemplate(arguments *Arguments) {
	idOrName := scalarText(inFirstBlocks(arguments.After, "launch_template.id"))
	if idOrName == "" {
		idOrName = scalarText(inFirstBlocks(arguments.After, "launch_template.name"))
	}
	version := scalarText(inFirstBlocks(arguments.After, "launch_template.version"))
	d := c.Environment.followedTemplate(idOrName, version)
	switch {
	case d == nil || c.Argument("launch_template.version").IsIgnored():
	case d.isCertain:
		arguments.Triggers[templateVersionPath] = c.Environment.triggerOf(d)
		arguments.ChangedTemplate = d.instance.Address.String()
	default:
		arguments.Unknown = append(arguments.Unknown, templateVersionPath)
	}
}

// compareUnknown takes arguments beside state. Those that are unknown and made as in the base have not changed, and
// the others may have.
func (c *Change) compareUnknown(arguments *Arguments, former *Change) {
	before := asExisting(former.After)
	after := asExisting(c.After)
	arguments.Unknown = slices.DeleteFunc(arguments.Unknown, func(path string) bool {
		return !slices.Contains(arguments.Redirected, path) && proto.Equal(valueAt(before, path), valueAt(after, path))
	})
	arguments.Redirected = arguments.Unknown
}

// valueAt takes a path with indexes, and returns nil if there is nothing.
func valueAt(v *structpb.Value, path string) *structpb.Value {
	for _, step := range fieldpath.Split(path) {
		items := v.GetListValue().GetValues()
		switch {
		case step.Index < 0:
			v = member(v, step.Key)
		case step.Index < len(items):
			v = items[step.Index]
		default:
			return nil
		}
	}
	return v
}

// secretsIn returns the texts that are made from sensitive values.
func secretsIn(arguments Arguments) map[string]bool {
	secrets := map[string]bool{}
	texts := slices.Concat(
		textsIn(structpb.NewStructValue(arguments.Before)), textsIn(structpb.NewStructValue(arguments.After)))
	for _, trigger := range arguments.Triggers {
		texts = append(texts, trigger.Values)
	}
	for _, text := range texts {
		if eval.HasSecret(text) {
			secrets[text] = true
		}
	}
	return secrets
}

// Drift says what a change does to an argument that is not known on one side of it, or on either.
type Drift uint8

const (
	// Stays means that it is made the same way on both sides.
	Stays Drift = iota
	// MayDiffer means that it is made another way.
	MayDiffer
	// Differs means that it names a resource which the change replaces.
	Differs
)

// Drift takes the change of an argument in an environment that compares source.
func (c *Change) Drift() Drift {
	after := asExisting(c.Applied())
	switch {
	case proto.Equal(asExisting(c.Before), after):
		return Stays
	case c.Environment.triggerIn(after) != nil && c.Before.Unknown() != nil:
		return Differs
	default:
		return MayDiffer
	}
}

// TextOf is a value's Text. Where source is compared with its base, an unknown one has the stand-in of its recipe, so
// that two which are made alike are equal.
func TextOf(v Value) string {
	if written, isSource := v.(*sourceValue); isSource && written.resource.Environment.ComparesSource() {
		return scalarText(asExisting(v))
	}
	return v.Text()
}
