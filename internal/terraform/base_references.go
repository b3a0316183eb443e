package terraform

// What a reference to another resource stands for, when source is compared with its base.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// renewal says which arguments of a type replace it, and so give it new identifiers.
type renewal struct {
	arguments []string
	// isConfirmed is true if that was observed or read, so that an error may rest on it.
	isConfirmed bool
}

var renewals = map[string]renewal{
	IAMRole:              {[]string{"name", "name_prefix", "path"}, true},
	LaunchTemplate:       {[]string{"name", "name_prefix"}, true},
	serviceAccount:       {[]string{"account_id"}, true},
	randomID:             {[]string{"keepers", "byte_length", "prefix"}, true},
	"random_string":      {[]string{"keepers", "length"}, false},
	"random_pet":         {[]string{"keepers", "length", "prefix"}, false},
	"aws_vpc":            {[]string{"cidr_block"}, false},
	"aws_subnet":         {[]string{"vpc_id", "cidr_block", "availability_zone", "availability_zone_id"}, false},
	"aws_security_group": {[]string{"vpc_id", "name", "name_prefix", "description"}, false},
}

// usualRenewal holds for any other type.
var usualRenewal = renewal{arguments: []string{"name", "name_prefix"}}

// steadyName is an instance's address once the change has been applied, on whichever side it lies.
func (e *Environment) steadyName(address syntax.Address) string {
	if e.successor != nil {
		address = e.successor.Root.moved(address)
	}
	return pairingKey(address)
}

// attributeRecipe returns what a reference to an attribute stands for. One that is written is its argument. Any other
// stays as it was, unless the change replaces the resource or makes a new version of it.
func (e *Environment) attributeRecipe(instance *eval.Instance, name string) cty.Value {
	resourceType := instance.Address.Last().Type
	switch {
	case name == "id" && resourceType == EKSCluster:
		name = "name" // they are the same text
	case (name == "id" || name == "self_link") && slices.Contains(linkedTypes, resourceType):
		if link, hasName := e.linkRecipe(instance, name); hasName {
			return link
		}
	}
	former := e.counterpart(instance)
	if former != nil && former != instance && isIgnored(instance, name) {
		return e.comparison.former.attributeRecipe(former, name)
	}
	recipe := eval.StandIn(e.steadyName(instance.Address), cty.StringVal(name))
	switch written := instance.Argument(name); {
	case !written.IsNull():
		recipe = written.Recipe()
	case former != nil && former != instance:
		recipe = e.renewed(recipe, e.differenceBehind(name, former, instance))
	}
	if resourceType == LaunchTemplate && recipe.Type() == cty.String && !recipe.IsNull() {
		e.comparison.templates[recipe.AsString()] = instance
	}
	return recipe
}

// linkedTypes are those whose id and self link are paths that end in the resource's name.
var linkedTypes = []string{GKECluster, "google_compute_network", "google_compute_subnetwork"}

// linkRecipe returns such a path, so that the tables can compare it with a name as the provider does. It reports false
// if the name is no text.
func (e *Environment) linkRecipe(instance *eval.Instance, attribute string) (cty.Value, bool) {
	name := e.attributeRecipe(instance, "name")
	if name.Type() != cty.String || name.IsNull() {
		return cty.NilVal, false
	}
	place := eval.StandIn(e.steadyName(instance.Address)).AsString()
	link := "projects/" + place + "/" + name.AsString()
	if attribute == "self_link" {
		link = "https://" + link
	}
	return cty.StringVal(link), true
}

func isIgnored(instance *eval.Instance, argument string) bool {
	return slices.ContainsFunc(syntax.IgnoredChanges(instance.Syntax()), func(path []string) bool {
		return len(path) == 0 || len(path) == 1 && path[0] == argument
	})
}

// difference is an argument that a change gives another recipe.
type difference struct {
	instance      *eval.Instance
	argument      string
	before, after cty.Value
	// isCertain is true if the value is sure to differ, and to have the effect.
	isCertain, replaces bool
}

// renewed returns the recipe of a value that a difference changes. The difference may be nil.
func (e *Environment) renewed(recipe cty.Value, d *difference) cty.Value {
	if d == nil {
		return recipe
	}
	recipe = eval.StandIn("renewed", recipe, d.before, d.after)
	if d.isCertain {
		e.comparison.triggers[recipe.AsString()] = e.triggerOf(d)
	}
	return recipe
}

func (e *Environment) triggerOf(d *difference) *Trigger {
	trigger := e.changeOf(d.instance).triggerAt(d.argument)
	trigger.Replaces = d.replaces
	trigger.Values = eval.StandIn("values", d.before, d.after).AsString()
	return trigger
}

// differenceBehind returns the change that gives a computed attribute a new value; nil if there is none.
func (e *Environment) differenceBehind(attribute string, former, instance *eval.Instance) *difference {
	resourceType := instance.Address.Last().Type
	switch {
	case resourceType == LaunchTemplate && attribute == "latest_version",
		resourceType == LaunchTemplate && attribute == "default_version" && updatesDefault(instance):
		return newVersionOf(former, instance)
	case resourceType == GKECluster && attribute == "master_version":
		return renewing(renewal{arguments: []string{"min_master_version"}}, former, instance)
	}
	if known, isKnown := renewals[resourceType]; isKnown {
		return renewing(known, former, instance)
	}
	return renewing(usualRenewal, former, instance)
}

func updatesDefault(template *eval.Instance) bool {
	return template.Argument("update_default_version").IsTrue()
}

// renewing returns a difference in the arguments that replace a resource, a certain one first.
func renewing(r renewal, former, instance *eval.Instance) *difference {
	var doubtful *difference
	for _, name := range r.arguments {
		before := former.Argument(name)
		after := instance.Argument(name)
		d := &difference{instance: instance, argument: name, before: before.Recipe(), after: after.Recipe(), replaces: true}
		if name == "path" {
			d.before = orText(d.before, "/")
			d.after = orText(d.after, "/")
		}
		// A name that is left out is computed, and so stays.
		if d.after.IsNull() || isIgnored(instance, name) || eval.IsSameRecipe(d.before, d.after) {
			continue
		}
		isKnown := !d.before.IsNull() && !eval.HoldsStandIn(d.before) && !eval.HoldsStandIn(d.after)
		d.isCertain = r.isConfirmed && (isKnown || switchesNaming(name, former, after.Text()) ||
			surelyDiffers(before.Cty(), after.Cty()))
		if d.isCertain {
			return d
		}
		doubtful = cmp.Or(doubtful, d)
	}
	return doubtful
}

// switchesNaming takes an argument that is written for the first time. It reports whether that puts a prefix in the
// place of a name, or a name in the place of a prefix, such that the name can't stay.
func switchesNaming(argument string, former *eval.Instance, written string) bool {
	const generatedLength = 26 // of what hashicorp/aws adds to a prefix
	switch argument {
	case "name_prefix":
		name := former.Argument("name").Text()
		return name != "" && !strings.HasPrefix(name, written)
	case "name":
		prefix := former.Argument("name_prefix").Text()
		rest, hasPrefix := strings.CutPrefix(written, prefix)
		isKnown := prefix != "" && written != "" && !isIgnored(former, "name_prefix")
		return isKnown && (!hasPrefix || len(rest) < generatedLength)
	default:
		return false
	}
}

func orText(recipe cty.Value, text string) cty.Value {
	if recipe.IsNull() {
		return cty.StringVal(text)
	}
	return recipe
}

// newVersionOf returns a difference that makes a new version of a launch template, a certain one first.
func newVersionOf(former, template *eval.Instance) *difference {
	d := firstDifference(former, template, func(name string) bool {
		return !slices.Contains(withinVersion, name) && !slices.Contains(renewals[LaunchTemplate].arguments, name)
	})
	if d != nil { // so that the fingerprint covers every argument
		d.before = former.Recipe()
		d.after = template.Recipe()
	}
	return d
}

// firstDifference compares the arguments and blocks that matter, and returns a certain difference before any other.
func firstDifference(former, instance *eval.Instance, matters func(name string) bool) *difference {
	before := former.Recipe().AsValueMap()
	after := instance.Recipe().AsValueMap()
	var doubtful *difference
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		d := &difference{instance: instance, argument: name, before: orNull(before[name]), after: orNull(after[name])}
		bothZero := isZero(toProto(d.before)) && isZero(toProto(d.after))
		if !matters(name) || isIgnored(instance, name) || bothZero || eval.IsSameRecipe(d.before, d.after) {
			continue
		}
		d.isCertain = differsBesideStandIns(d.before, d.after)
		if d.isCertain {
			return d
		}
		doubtful = cmp.Or(doubtful, d)
	}
	return doubtful
}

func orNull(v cty.Value) cty.Value {
	if v == cty.NilVal {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return v
}

// followedTemplate returns the change to a launch template that a node group takes by "$Latest" or "$Default"; nil if
// there is none. The recipes are the group's own.
func (e *Environment) followedTemplate(idOrName, version string) *difference {
	template := e.comparison.templates[idOrName]
	if template == nil || version != "$Latest" && (version != "$Default" || !updatesDefault(template)) {
		return nil
	}
	if former := e.counterpart(template); former != nil {
		return newVersionOf(former, template)
	}
	return nil
}

// changedTrigger returns the address of something in an instance's replace_triggered_by that the change updates or
// replaces; empty if there is none.
func (e *Environment) changedTrigger(instance *eval.Instance) string {
	for _, trigger := range syntax.ReplaceTriggers(instance.Syntax()) {
		var targets []*eval.Instance
		for target := range instance.Scope().Resources(trigger.Type) {
			if target.Address.Last().Name == trigger.Name && (trigger.Key == "" || trigger.Key == target.Address.Last().Key) {
				targets = append(targets, target)
			}
		}
		hasOwnKey := func(target *eval.Instance) bool { return target.Address.Last().Key == instance.Address.Last().Key }
		if i := slices.IndexFunc(targets, hasOwnKey); i >= 0 && trigger.HasComputedKey {
			targets = targets[i : i+1]
		}
		for _, target := range targets {
			isWritten := target.Has(trigger.Attribute)
			matters := func(name string) bool { return !isWritten || name == trigger.Attribute }
			if former := e.counterpart(target); former != nil && firstDifference(former, target, matters) != nil {
				return target.Address.String()
			}
		}
	}
	return ""
}
