// Package eval evaluates Terraform source lazily and within bounds. What cannot be known is unknown, never false or
// absent, and keeps the expression that made it. The package knows no provider.
package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Need is what would make an unknown value known.
type Need uint8

// The needs.
const (
	NeedsPlan Need = iota
	NeedsValue
	NeedsWorkspace
	NeedsModule
	NeedsSimplerSource
	// NeedsApply is for what even Terraform learns only when it applies the change.
	NeedsApply
	// NeedsBase is for a change whose base can't be read.
	NeedsBase
)

// Cause says why a value is unknown.
type Cause struct {
	// Reason is a clause. It quotes names only, never a value or a library's message.
	Reason string
	Need   Need
}

const passesLimit = "it passes the limit of "

// Limit is the cause of passing a limit, which the text names.
func Limit(limit string) *Cause { return &Cause{passesLimit + limit, NeedsSimplerSource} }

// LimitPassed returns the text that Limit was given; empty for any other cause.
func (c *Cause) LimitPassed() string {
	if !c.IsLimit() {
		return ""
	}
	_, limit, _ := strings.Cut(c.Reason, passesLimit)
	return limit
}

// IsLimit reports whether there is a cause, and it is a limit.
func (c *Cause) IsLimit() bool { return c != nil && c.Need == NeedsSimplerSource }

// IsUntilApply reports whether there is a cause, and Terraform would not know the value either.
func (c *Cause) IsUntilApply() bool { return c != nil && c.Need == NeedsApply }

// Or returns the cause that explains more: a limit, else one that Terraform does not share, else the first.
func (c *Cause) Or(other *Cause) *Cause {
	if other.IsLimit() && !c.IsLimit() || c.IsUntilApply() {
		return cmp.Or(other, c)
	}
	return cmp.Or(c, other)
}

var (
	fails     = &Cause{Reason: "its expression fails"}
	wrongType = &Cause{Reason: "it is not of the type that Terraform takes there"}
	null      = cty.NullVal(cty.DynamicPseudoType)
)

// Value is a value, which may be unknown in whole or in part, and the way to where it is written.
type Value struct {
	value cty.Value
	// cause is set if any part is unknown.
	cause  *Cause
	origin origin
	// path leads from the origin's value to this one.
	path []cty.Value
	// made, if set, gives the recipe in the origin's place.
	made func() cty.Value
}

func unknown(cause *Cause) Value { return Value{value: cty.DynamicVal, cause: cause} }

// With returns another value that stands in the same place.
func (v Value) With(value cty.Value) Value {
	v.value = value
	return v
}

// Unknown returns an unknown value that stands in the same place.
func (v Value) Unknown(cause *Cause) Value {
	return Value{value: cty.DynamicVal, cause: cause, origin: origin{at: v.Place().Range}, made: v.Recipe}
}

// madeFrom returns an unknown value with the recipe of an operation on another value, which is evaluated only if
// that recipe is asked for.
func (v Value) madeFrom(operation string, operand func() Value) Value {
	v.made = func() cty.Value { return StandIn(operation, operand().Recipe()) }
	return v
}

// Cty is the value itself.
func (v Value) Cty() cty.Value { return v.value }

// IsNull reports whether the value is known to be null, as one that is not written is.
func (v Value) IsNull() bool { return v.value.IsNull() }

// IsTrue reports whether the value is known to be true.
func (v Value) IsTrue() bool { return v.As(cty.Bool).value.RawEquals(cty.True) }

// Text is the value as a string; empty if it is null, unknown or no string.
func (v Value) Text() string {
	if text := v.As(cty.String).value; text.IsKnown() && !text.IsNull() {
		return text.AsString()
	}
	return ""
}

// Cause says why any part of the value is unknown; nil if all is known.
func (v Value) Cause() *Cause {
	if v.value.IsWhollyKnown() {
		return nil
	}
	end := v.follow()
	if end.expr == nil || v.cause.IsLimit() {
		return cmp.Or(v.cause, fails)
	}
	// A part of an object has the cause of the whole, which may be that of another part. So does a branch.
	for range mostHops {
		branch, isKnown := end.branchTaken()
		if !isKnown {
			break
		}
		end = branch
	}
	return cmp.Or(end.evaluate().cause, v.cause, fails)
}

// branchTaken returns where the result of a conditional is written, if the origin is one and its condition is known.
func (o origin) branchTaken() (origin, bool) {
	conditional, isConditional := o.expr.(*hclsyntax.ConditionalExpr)
	if !isConditional {
		return o, false
	}
	o.expr = conditional.Condition
	condition := o.evaluate()
	o.expr = conditional.FalseResult
	if condition.IsTrue() {
		o.expr = conditional.TrueResult
	}
	return Value{value: cty.DynamicVal, origin: o}.follow(), condition.value.IsKnown()
}

// As converts the value as Terraform would. If that fails, it is unknown.
func (v Value) As(t cty.Type) Value {
	converted, err := convert.Convert(v.value, t)
	if err != nil {
		return v.Unknown(wrongType)
	}
	return v.With(converted)
}

func (v Value) hasMembers() bool {
	t := v.value.Type()
	return v.value.IsKnown() && !v.IsNull() && (t.IsObjectType() || t.IsMapType())
}

// Keys returns those of a known map or object, in order, and reports whether the value is one.
func (v Value) Keys() ([]string, bool) {
	if !v.hasMembers() {
		return nil, false
	}
	return slices.Sorted(maps.Keys(v.value.AsValueMap())), true
}

// Get returns a member of a map or object; null if that is null or lacks it.
func (v Value) Get(key string) Value {
	switch {
	case v.hasMembers():
		member, found := memberOf(v.value, key)
		if !found {
			member = null
		}
		return v.part(cty.StringVal(key), member)
	case v.IsNull():
		return v.With(null)
	case v.value.IsKnown():
		return v.Unknown(wrongType)
	default:
		return v.part(cty.StringVal(key), cty.DynamicVal)
	}
}

// Items returns the elements of a known list, set or tuple, and reports whether the value is one.
func (v Value) Items() ([]Value, bool) {
	if v.hasMembers() || !v.value.IsKnown() || v.IsNull() || !v.value.CanIterateElements() {
		return nil, false
	}
	var items []Value
	for key, item := range v.value.Elements() {
		items = append(items, v.part(key, item))
	}
	return items, true
}

func (v Value) part(key, value cty.Value) Value {
	v.value = value
	v.path = append(slices.Clone(v.path), key)
	return v
}

// memberOf takes a known map or object.
func memberOf(v cty.Value, key string) (cty.Value, bool) {
	switch {
	case v.Type().IsObjectType() && v.Type().HasAttribute(key):
		return v.GetAttr(key), true
	case v.Type().IsMapType() && v.HasIndex(cty.StringVal(key)).True():
		return v.Index(cty.StringVal(key)), true
	default:
		return cty.NilVal, false
	}
}
