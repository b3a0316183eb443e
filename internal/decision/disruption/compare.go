package disruption

// Comparing a Terraform resource before and after a change, by its table.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// tableComparer finds the causes of one change, for one release.
type tableComparer struct {
	change  *change
	release release.Version
	causes  []*cause
	// isUpdated is true if anything is certain to change.
	isUpdated bool
}

// position is an argument or a block on both sides of the change.
type position struct {
	field         string
	attribute     *attribute
	row           *row
	unknown       *unknownPaths
	before, after *structpb.Value
	// pool names the inline pool that it lies in.
	pool string
	// isUnstored is true within a computed block that was never written, so that nothing shows what exists.
	isUnstored bool
	// isInRemoved is true within a block that is removed.
	isInRemoved bool
}

// unlisted is the row of what no table names.
var unlisted = &row{effect: update, isInherited: true}

func (c *change) compareByTable(version release.Version) *tableComparer {
	t := &tableComparer{change: c, release: version}
	t.compareMembers(position{attribute: &c.kind.table().top, row: unlisted, unknown: c.unknown}, c.before, c.after)
	return t
}

// rowOf returns the first row that fits, or else the one that the block round the attribute passes on.
func (t *tableComparer) rowOf(a *attribute, outer *row) *row {
	var rows []*row
	if a != nil {
		rows = a.rows
	}
	for _, r := range rows {
		fitsRelease := r.releases == nil || r.releases.In(t.release)
		if fitsRelease && (r.If == "" || t.hasValue(r.If)) && (r.Unless == "" || !t.hasValue(r.Unless)) {
			return r
		}
	}
	if !outer.WithContents {
		return unlisted
	}
	return &row{effect: outer.effect, WithContents: true, Evidence: outer.Evidence, isInherited: true}
}

func (t *tableComparer) hasValue(path string) bool {
	return !isZero(valueAt(t.change.after, path)) || !isZero(valueAt(t.change.before, path))
}

func (t *tableComparer) compareMembers(block position, before, after members) {
	compare := func(name string) {
		p := block
		p.attribute = block.attribute.member(name)
		p.unknown = block.unknown.member(name)
		p.before = before[name]
		p.after = after[name]
		isOnlyInState := t.change.isFromState && isEmpty(p.after) && p.unknown == nil
		if isOnlyInState && p.attribute == nil && !block.row.WithContents {
			return
		}
		// State has every key that its provider knew. A later release reads the others from the cloud.
		if len(before) > 0 && p.before == nil && t.change.facts.MayLackKeys {
			return
		}
		if p.unknown == nil && isEmpty(p.before) && isEmpty(p.after) && !block.isUnstored {
			return
		}
		p.row = t.rowOf(p.attribute, block.row)
		p.field = fieldpath.Key(block.field, name)
		t.compare(p)
	}
	for name := range before {
		compare(name)
	}
	for name := range after {
		if _, isCompared := before[name]; !isCompared {
			compare(name)
		}
	}
	for name := range block.unknown.names() {
		if before[name] == nil && after[name] == nil {
			compare(name)
		}
	}
}

func (t *tableComparer) compare(p position) {
	isBlock := p.attribute != nil && len(p.attribute.members) > 0 || p.row.isOfBlock() ||
		p.row.isInherited && (isBlockList(p.before) || isBlockList(p.after))
	switch {
	case p.unknown != nil && (p.unknown.isWhole || !isBlock):
		t.compareUnknown(p)
	case isBlock:
		t.compareBlocks(p)
	default:
		t.compareArgument(p)
	}
}

func (r *row) isOfBlock() bool {
	isCounted := r.When == whenBlock || r.When == whenAdded || r.When == whenRemoved
	return isCounted || r.WithContents && !r.isInherited
}

func (t *tableComparer) compareUnknown(p position) {
	effect := t.gravestWithin(p.attribute, p.row)
	needsValue := slices.Contains([]trigger{whenSwitched, whenLost, whenTurnedOff, whenShrinks, whenRemoved}, p.row.When)
	if effect > update && (!needsValue || !isZero(p.before)) {
		t.add(p, effect).doubt = t.change.whyUnknown()
	}
}

func (t *tableComparer) gravestWithin(a *attribute, r *row) pb.Effect {
	gravest := r.effect
	if a != nil {
		for _, member := range a.members {
			gravest = max(gravest, t.gravestWithin(member, t.rowOf(member, r)))
		}
	}
	return gravest
}

func (t *tableComparer) compareArgument(p position) {
	r := p.row
	// In state, a value that no row names may be computed. Those of a block that replaces are known not to be.
	mayBeComputed := r.isInherited && t.change.isFromState && r.effect < replace && !p.isInRemoved
	if isEmpty(p.after) && (r.Computed || mayBeComputed) {
		return
	}
	isUnstored := !t.change.isFromState && isEmpty(p.before) && (r.Computed || p.isUnstored)
	before := r.orDefault(p.before)
	after := r.orDefault(p.after)
	if isUnstored && r.cloudDefault != nil {
		before = cmp.Or(t.formerCloudDefault(p.field), r.cloudDefault)
	}
	isSame := comparisons[r.Compare](before, after)
	switch {
	case isUnstored && r.effect > update && r.Computed && r.cloudDefault == nil:
		if r.When != whenTurnedOff || !isTrue(after) {
			t.add(p, r.effect).doubt = firstWritten
		}
	case isUnstored && isSame && r.CloudDefaultVaries:
		t.add(p, r.effect).doubt = firstWritten
	case isSame:
	case t.change.isDoubtful(p.field) && r.effect > update:
		if r.isTriggered(before, after) || r.When != whenSwitched && !isZero(before) {
			t.add(p, r.effect).doubt = madeAnew
		}
	case r.isTriggered(before, after):
		p.before = before
		p.after = after
		t.addCertain(p, "")
	default:
		t.isUpdated = true
	}
}

// formerCloudDefault returns what the release that applied the earlier source has stored; nil if that is not known.
func (t *tableComparer) formerCloudDefault(field string) *structpb.Value {
	if t.change.facts.FormerRelease == "" {
		return nil
	}
	return t.change.kind.storedIfUnwritten(fieldpath.WithoutIndexes(field), t.change.facts.FormerRelease)
}

func (r *row) orDefault(v *structpb.Value) *structpb.Value {
	if isEmpty(v) && r.defaultValue != nil {
		return r.defaultValue
	}
	return v
}

// isTriggered takes two values that differ.
func (r *row) isTriggered(before, after *structpb.Value) bool {
	switch r.When {
	case whenSwitched:
		return !isEmpty(before) && !isEmpty(after)
	case whenLost:
		return !isEmpty(before)
	case whenTurnedOff:
		return isTrue(before)
	case whenShrinks:
		return losesElement(before, after)
	default:
		return true
	}
}

func (t *tableComparer) compareBlocks(p position) {
	r := p.row
	before := blocksOf(p.before)
	after := blocksOf(p.after)
	if len(before) == 0 && r.AbsentWithout != "" {
		after = slices.DeleteFunc(slices.Clone(after), func(block *structpb.Value) bool {
			return scalarText(asMap(block)[r.AbsentWithout]) == "0"
		})
	}
	// State has blocks of zeros that nobody wrote, and may have computed ones that no row names.
	isIncidental := t.change.isFromState &&
		(holdsOnlyZeros(p.before) || r == unlisted && p.attribute == nil || r.isInherited && r.effect == roll)
	if len(after) == 0 && (len(before) == 0 || r.Computed || isIncidental && !p.isInRemoved) {
		return
	}
	p.isUnstored = !t.change.isFromState && len(before) == 0 && (r.Computed || p.isUnstored)
	isCounted := r.When == whenBlock || r.isInherited && r.effect == replace
	switch {
	case len(before) == len(after):
	case len(before) == 0 && (isCounted || r.When == whenAdded):
		if !p.isUnstored || r.AbsentByDefault || !r.Computed {
			t.addCertain(p, "is added")
			return
		}
		t.add(p, r.effect).doubt = firstWritten
	case len(after) == 0 && (isCounted || r.When == whenRemoved):
		t.addCertain(p, "is removed")
		return
	case isCounted && len(after) > len(before):
		t.addCertain(p, "gains a block")
		return
	case isCounted:
		t.addCertain(p, "loses a block")
		return
	default:
		t.isUpdated = t.isUpdated || !p.isUnstored
	}
	for i := range max(len(before), len(after)) {
		t.compareBlock(p, i, blockAt(before, i), blockAt(after, i))
	}
}

// blockAt returns nil past the end.
func blockAt(blocks []*structpb.Value, i int) *structpb.Struct {
	if i >= len(blocks) {
		return nil
	}
	return blocks[i].GetStructValue()
}

func (t *tableComparer) compareBlock(p position, index int, before, after *structpb.Struct) {
	p.field = fieldpath.Index(p.field, index)
	p.unknown = p.unknown.element(index)
	p.isInRemoved = p.isInRemoved || after == nil
	if p.row.HoldsPools {
		p.pool = scalarText(before.GetFields()["name"])
	}
	if p.unknown != nil && p.unknown.isWhole {
		t.compareUnknown(p)
		return
	}
	t.compareMembers(p, before.GetFields(), after.GetFields())
	if p.isUnstored {
		t.compareUnwritten(p, after.GetFields())
	}
}

// compareUnwritten looks at the arguments that a computed block leaves out when it is first written. They fall back to
// the provider's defaults, which need not be what exists.
func (t *tableComparer) compareUnwritten(block position, after members) {
	if block.attribute == nil {
		return
	}
	for name, a := range block.attribute.members {
		r := t.rowOf(a, block.row)
		if after[name] != nil || block.unknown.member(name) != nil || r.cloudDefault == nil {
			continue
		}
		if field := fieldpath.Key(block.field, name); !slices.Contains(t.change.facts.Ignored, field) {
			t.compareArgument(position{field: field, row: r, isUnstored: true})
		}
	}
}

// addCertain notes a change that has the row's effect. What happens to a block is given in words.
func (t *tableComparer) addCertain(p position, happens string) {
	t.isUpdated = true
	switch {
	case p.row.effect <= update:
	case happens != "" && t.change.liesInDoubtful(p.field):
		t.add(p, p.row.effect).doubt = madeAnew
	default:
		t.add(p, p.row.effect).happens = happens
	}
}

func (t *tableComparer) add(p position, effect pb.Effect) *cause {
	found := &cause{
		field:             p.field,
		effect:            effect,
		pool:              p.pool,
		isOnlyForCreation: p.row.OnlyForCreation,
		values:            [2]*structpb.Value{p.before, p.after},
		isUnconfirmed:     p.row.Evidence == "unconfirmed",
	}
	if p.row.Shown {
		found.before = p.before
		found.after = p.after
	}
	t.causes = append(t.causes, found)
	return found
}
