package terraform

// A whole resource as JSON, before and after an apply.

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// Arguments are an instance's values in the form of a plan, where each block is a list of objects.
type Arguments struct {
	// Before is nil if nothing is known to exist, and After is nil if the instance is removed.
	Before, After *structpb.Struct
	// Unknown holds the paths in After whose values are not known. In source, After has the values of Before there.
	Unknown []string
	// Redirected holds those of them that name a resource in state now, and are to name one that is yet to be made.
	Redirected []string
	// Limit is set if a limit kept some of the source from being evaluated.
	Limit *eval.Cause
	// Triggers holds the paths in After whose values change because source changes another resource.
	Triggers map[string]*Trigger
	// ChangedTemplate is the address of a launch template, if a node group takes a new version that the apply makes.
	ChangedTemplate string
	// Ignored holds the paths that ignore_changes covers.
	Ignored []string
	// Secrets holds the texts that are sensitive.
	Secrets map[string]bool

	// BeforeIsSource is true if Before is what the base's source says. Each value that is not known is then a text for
	// which IsUnknownText holds, on both sides, and Doubtful holds the paths at which a difference may prove to be none.
	BeforeIsSource bool
	Doubtful       []string
	// BeforeMayLackKeys is true if a key that Before lacks may still have a value.
	BeforeMayLackKeys bool
	// MayBeReplaced and MayBeDeleted are clauses that say why, if something beside the values may have that effect.
	MayBeReplaced, MayBeDeleted string
}

// Arguments evaluates all of a whole instance. What ignore_changes covers keeps the value that it has.
func (c *Change) Arguments() Arguments {
	planned, isPlanned := c.After.(*jsonValue)
	var arguments Arguments
	if isPlanned { // or it is deleted
		arguments = Arguments{
			Before:  asExisting(c.Before).GetStructValue(),
			After:   planned.Proto().GetStructValue(),
			Unknown: unknownPaths(planned.unknown, ""),
		}
		if c.Planned != nil && c.Type == EKSNodeGroup && !c.IsDeleted() {
			arguments.ChangedTemplate = c.plannedTemplate()
		}
	} else {
		arguments = c.argumentsOver(c.Stored())
		c.compareWithBase(&arguments)
	}
	_, arguments.BeforeIsSource = cmp.Or(c.stored, c.Before).(*sourceValue)
	arguments.BeforeMayLackKeys = !arguments.BeforeIsSource || c.Former() != nil && c.Former().Module != nil
	arguments.Secrets = c.Secrets
	if arguments.BeforeIsSource {
		arguments.Secrets = secretsIn(arguments)
	}
	return arguments
}

// SincePlanned compares what a plan makes with what the source beside it says now. It reports false without source.
func (c *Change) SincePlanned() (Arguments, bool) {
	if c.Written == nil || !c.After.IsSet() {
		return Arguments{}, false
	}
	arguments := c.Written.argumentsOver(c.After)
	arguments.BeforeMayLackKeys = true
	arguments.Secrets = c.Secrets
	return arguments, true
}

func (c *Change) argumentsOver(existing Value) Arguments {
	whole := c.WithBefore(existing)
	if !existing.IsSet() {
		whole.ignored = nil // a creation takes every value
	}
	w := &argumentWriter{budget: c.Environment.Root.loader.budget, triggers: map[string]*Trigger{}}
	_, w.comparesSource = existing.(*sourceValue)
	after := w.block(whole, "")
	arguments := Arguments{
		Before:     asExisting(existing).GetStructValue(),
		After:      after.GetStructValue(),
		Unknown:    w.unknown,
		Redirected: w.redirected,
		Limit:      w.limit,
		Triggers:   w.triggers,
		Doubtful:   w.doubtful,
		Ignored:    w.ignored,
	}
	if w.comparesSource {
		return arguments
	}
	if existing.IsSet() {
		whole.settleRandomName(&arguments)
	}
	if template := whole.followedVersion(); template != nil {
		arguments.Triggers[templateVersionPath] = template.trigger
		arguments.ChangedTemplate = template.trigger.Address
	}
	return arguments
}

// unknownPaths returns the paths that a plan's after_unknown marks.
func unknownPaths(marks *document.Value, path string) []string {
	if marks.IsTrue() && path != "" {
		return []string{path}
	}
	var paths []string
	for member := range marks.Members() {
		paths = append(paths, unknownPaths(member, fieldpath.Key(path, member.Key()))...)
	}
	for i, item := range slices.Collect(marks.Items()) {
		paths = append(paths, unknownPaths(item, fieldpath.Index(path, i))...)
	}
	return paths
}

type argumentWriter struct {
	budget     *eval.Budget
	unknown    []string
	redirected []string
	limit      *eval.Cause
	triggers   map[string]*Trigger
	// comparesSource is true if what exists is the base's source.
	comparesSource    bool
	doubtful, ignored []string
}

func (w *argumentWriter) noteUnknown(path string, cause *eval.Cause) {
	w.unknown = append(w.unknown, path)
	w.noteLimit(cause)
}

func (w *argumentWriter) noteLimit(cause *eval.Cause) {
	if cause.IsLimit() {
		w.limit = cause
	}
}

// block returns a resource or a nested block in source.
func (w *argumentWriter) block(c *Change, path string) *structpb.Value {
	existing := asExisting(c.Before)
	if c.IsIgnored() && c.Before.IsSet() {
		return existing
	}
	kept := existing.GetStructValue().GetFields()
	values := map[string]*structpb.Value{}
	if c.Module != nil { // what a model does not mention stays as it is
		maps.Copy(values, kept)
	}
	arguments, blockTypes := c.After.(*sourceValue).body.Names()
	names := slices.Concat(arguments, blockTypes, c.IgnoredMembers())
	if limit := w.budget.Spend(len(names) * (1 + len(c.ignored))); limit != nil {
		w.limit = limit
		return existing
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		_, isBlock := slices.BinarySearch(blockTypes, name)
		_, isArgument := slices.BinarySearch(arguments, name)
		switch {
		case path == "" && syntax.IsMetaArgument(name):
		case c.part(name, everyIndex, absent, absent).IsIgnored():
			values[name] = kept[name]
			w.ignored = append(w.ignored, fieldpath.Key(path, name))
		case isBlock:
			values[name] = w.blocks(c, name, fieldpath.Key(path, name))
		case isArgument:
			argument := c.part(name, 0, c.Before.Get(name), c.After.Get(name))
			values[name] = w.argument(argument, fieldpath.Key(path, name))
		case c.part(name, 0, absent, absent).IsIgnored():
			values[name] = kept[name]
		}
	}
	if w.comparesSource {
		w.noteRemoved(kept, values, path)
	}
	maps.DeleteFunc(values, func(_ string, value *structpb.Value) bool { return value == nil })
	return structpb.NewStructValue(&structpb.Struct{Fields: values})
}

// everyIndex stands in Change.part for all the blocks of a type together.
const everyIndex = -1

func (w *argumentWriter) blocks(parent *Change, blockType, path string) *structpb.Value {
	written := parent.After.Blocks(blockType)
	if len(written) == 0 && parent.Module != nil {
		parent.After.Block(blockType) // once it is read, its removal stands at the input behind it
	}
	existing := parent.Before.Blocks(blockType)
	if w.comparesSource {
		w.notePresence(existing, written, path)
	} else if i := slices.IndexFunc(written, func(block Value) bool { return block.Unknown() != nil }); i >= 0 {
		w.noteUnknown(path, written[i].Unknown())
		return parent.Before.Get(blockType).Proto()
	}
	list := &structpb.ListValue{}
	for i, block := range written {
		var before Value = absent
		switch {
		case i < len(existing):
			before = existing[i]
		case i == 0 && asExisting(parent.Before.Get(blockType)).GetStructValue() != nil: // a map, in Terraform's JSON
			before = parent.Before.Get(blockType)
		}
		part := parent.part(blockType, i, before, block)
		if !part.IsIgnored() || before.IsSet() {
			list.Values = append(list.Values, w.block(part, fieldpath.Index(path, i)))
		}
	}
	return structpb.NewListValue(list)
}

func (w *argumentWriter) argument(c *Change, path string) *structpb.Value {
	if w.comparesSource {
		return c.withIgnoredKeysKept(w.recipe(c, path))
	}
	if evaluated := c.After.(*sourceValue).value; !evaluated.Cty().IsWhollyKnown() {
		if trigger := c.Environment.replaced[identifier{c.Before.Text(), path == templateNamePath}]; trigger != nil {
			w.triggers[path] = trigger
			return structpb.NewStringValue(knownAfterApply)
		}
		w.noteUnknown(path, evaluated.Cause())
		if evaluated.Cause().IsUntilApply() && c.Environment.hasIdentifier(c.Before.Text()) {
			w.redirected = append(w.redirected, path)
		}
		if len(c.IgnoredMembers()) > 0 {
			return c.Before.Proto()
		}
		return withKnownParts(evaluated.Cty(), c.Before.Proto())
	}
	return c.withIgnoredKeysKept(c.After.Proto())
}

// withIgnoredKeysKept takes an argument's new value, and may change it.
func (c *Change) withIgnoredKeysKept(value *structpb.Value) *structpb.Value {
	ignoredKeys := c.IgnoredMembers()
	if len(ignoredKeys) == 0 {
		return value
	}
	existing := asExisting(c.Before)
	if value.GetStructValue() == nil || existing.GetStructValue() == nil {
		return existing
	}
	entries := value.GetStructValue().GetFields()
	for _, key := range ignoredKeys {
		delete(entries, key)
		if kept, isKept := existing.GetStructValue().GetFields()[key]; isKept {
			entries[key] = kept
		}
	}
	return value
}
