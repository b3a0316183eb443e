package gke

// A kubelet block as Terraform source writes it, or as the inputs of the public module do.

import (
	"math"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// content is a block's settings, evaluated.
type content struct {
	// presence says whether the block is there, and stands where it or the nearest block round it does.
	presence eval.Value
	// path is the block's, dotted.
	path string
	// known holds the values that are; nil if there is no block.
	known *structpb.Struct
	// all holds every value by its dotted path within the block, and unknown the paths of those that are not known.
	all     map[string]eval.Value
	unknown []string
	// isOpaque is true if not even the keys are known.
	isOpaque bool
}

func readContent(block *eval.Body, path string, scope pb.KubeletScope) *content {
	c := &content{presence: block.Presence(), path: path, all: map[string]eval.Value{}}
	if !block.IsWritten {
		return c
	}
	c.isOpaque = block.PresenceUnknown.IsLimit()
	c.known = c.readArguments(block, "", scope)
	_, groups := block.Names()
	for _, name := range groups {
		if !concerns(scope, name) {
			continue
		}
		group := block.Block(name)
		c.all[name] = group.Presence()
		if group.PresenceUnknown != nil && block.PresenceUnknown == nil {
			c.unknown = append(c.unknown, name)
		} else if group.IsWritten {
			c.known.Fields[name] = structpb.NewStructValue(c.readArguments(group, name+".", scope))
		}
	}
	return c
}

func (c *content) readArguments(block *eval.Body, prefix string, scope pb.KubeletScope) *structpb.Struct {
	known := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	names, _ := block.Names()
	for _, name := range names {
		if !concerns(scope, name) {
			continue
		}
		v := block.Argument(name)
		if name == portAttribute {
			v = v.As(cty.String)
		}
		c.add(known, prefix, name, v)
	}
	return known
}

// add keeps the key of an unknown value as null, since the module asks which keys are there.
func (c *content) add(known *structpb.Struct, prefix, name string, v eval.Value) {
	c.all[prefix+name], known.Fields[name] = v, structpb.NewNullValue()
	if v.Cause() == nil {
		known.Fields[name] = toProto(v.Cty())
	} else {
		c.unknown = append(c.unknown, prefix+name)
	}
}

// readInputs reads the kubelet's keys of a pool's entry, or the module's own input for the port.
func readInputs(presence eval.Value, path string, keys []string, get func(key string) eval.Value) *content {
	c := &content{presence: presence, path: path, all: map[string]eval.Value{}, known: &structpb.Struct{Fields: map[string]*structpb.Value{}}}
	for _, key := range keys {
		if kubelet.IsSetting(key) {
			c.add(c.known, "", key, get(key))
		}
	}
	return c
}

// toProto takes a known value.
func toProto(v cty.Value) *structpb.Value {
	switch t := v.Type(); {
	case v.IsNull():
		return structpb.NewNullValue()
	case t == cty.String:
		return structpb.NewStringValue(strings.ToValidUTF8(v.AsString(), "\ufffd"))
	case t == cty.Bool:
		return structpb.NewBoolValue(v.True())
	case t == cty.Number:
		number, _ := v.AsBigFloat().Float64()
		return structpb.NewNumberValue(min(max(number, -math.MaxFloat64), math.MaxFloat64))
	case t.IsObjectType(), t.IsMapType():
		members := &structpb.Struct{Fields: map[string]*structpb.Value{}}
		for key, member := range v.AsValueMap() {
			members.Fields[key] = toProto(member)
		}
		return structpb.NewStructValue(members)
	default:
		items := &structpb.ListValue{}
		for _, item := range v.AsValueSlice() {
			items.Values = append(items.Values, toProto(item))
		}
		return structpb.NewListValue(items)
	}
}

func (c *content) field(within string) string { return strings.Trim(c.path+"."+within, ".") }

// topLevelKeys returns the first key of each path, once.
func topLevelKeys(paths []string) []string {
	var keys []string
	for _, path := range paths {
		key, _, _ := strings.Cut(path, ".")
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// locator finds every place now, since evaluation cannot be shared between judges.
func (c *content) locator(instance *source.Instance) input.Locator {
	places := map[string]input.Place{"": instance.Place(c.presence, c.path)}
	for path, v := range c.all {
		places[path] = instance.Place(v, c.field(path))
	}
	return func(field string) input.Place {
		if strings.HasSuffix(field, "Version") {
			return places[""].OfOption("googleProviderVersion")
		}
		place, path := places[""], ""
		for _, step := range fieldpath.Split(field)[min(1, len(field)):] {
			if step.Index < 0 {
				path = strings.TrimPrefix(path+"."+step.Key, ".")
			}
			if inner, isWritten := places[path]; isWritten {
				place = inner
			}
		}
		return place
	}
}
