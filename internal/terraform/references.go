package terraform

// What a reference to another resource can know, from that resource's state and source.

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// knownAfterApply stands for a value that is not known, but is sure to differ from the one in state.
const knownAfterApply = "(known after apply)"

// Trigger is a change to an argument of one resource, which gives an argument of another a new value.
type Trigger struct {
	Address, Argument string
	// Replaces is true if the change replaces the first resource.
	Replaces bool
	// Values differs between any two changes to the argument. It may be a secret.
	Values string

	place input.Place
}

// Relocated returns a place that has the subject and field of another, and stands at the argument that changes.
func (t *Trigger) Relocated(place input.Place) input.Place {
	source := *t.place.Source
	source.Field = place.Source.Field
	place.Source = &source
	return place
}

func (c *Change) triggerAt(path string) *Trigger {
	argument := c.After
	for name := range strings.SplitSeq(path, ".") {
		argument = argument.Get(name)
	}
	values, _ := json.Marshal(argument.Proto().AsInterface()) // it holds nothing that JSON lacks
	return &Trigger{Address: c.address.String(), Argument: path, Values: string(values), place: argument.Place("")}
}

// identifier is a value by which one resource refers to another, such as an ARN.
type identifier struct {
	text string
	// isTemplateName sets those apart, since anything else may have the same name.
	isTemplateName bool
}

// referable describes a type of resource whose attributes are known in part.
type referable struct {
	// identifiers are the attributes that keep their values for as long as the resource keeps its name.
	identifiers []string
	// nameArgument holds that name.
	nameArgument string
	// others are attributes that are not known. Reading one must not fail, or try would hide that it is unknown.
	// Those in state are added to them.
	others []string
}

var referables = map[string]referable{
	IAMRole: {
		identifiers:  []string{"arn"},
		nameArgument: "name",
		others: []string{
			"id", "name", "name_prefix", "path", "unique_id", "create_date", "description", "assume_role_policy",
			"tags", "force_detach_policies", "inline_policy", "managed_policy_arns", "max_session_duration",
			"permissions_boundary", "tags_all",
		},
	},
	LaunchTemplate: {
		identifiers:  []string{"id", "name"},
		nameArgument: "name",
		others:       []string{"arn", "latest_version", "default_version"},
	},
	serviceAccount: {
		identifiers:  []string{"email"},
		nameArgument: "account_id",
		others:       []string{"id", "name", "account_id", "member", "project", "unique_id"},
	},
	EKSCluster: {
		others: []string{
			"id", "name", "arn", "version", "endpoint", "certificate_authority", "identity", "vpc_config",
			"kubernetes_network_config",
		},
	},
}

// attributesOf returns what a reference to an instance can know. It also reports whether the instance is yet to be
// created.
func (e *Environment) attributesOf(instance *eval.Instance) (value cty.Value, isNew bool) {
	resourceType := instance.Address.Last().Type
	kind, isReferable := referables[resourceType]
	if !isReferable {
		return cty.DynamicVal, false
	}
	if e.ComparesSource() {
		return e.attributesBesideBase(kind, instance)
	}
	existing := e.find(instance.Address)
	if existing == nil && resourceType != IAMRole {
		return cty.DynamicVal, len(kind.identifiers) > 0 && e.HasState() && !e.isImported(instance.Address)
	}
	attributes := kind.unknownAttributes(existing)
	switch {
	case existing == nil:
		return cty.ObjectVal(attributes), !e.isImported(instance.Address)
	case existing.isTainted:
		return cty.ObjectVal(attributes), true
	}
	change := e.changeOf(instance).WithBefore(existing.values).AsExisting()
	if argument := change.renamingArgument(kind.nameArgument); argument != "" {
		e.noteReplaced(change, argument)
		return cty.ObjectVal(attributes), true
	}
	for _, name := range kind.identifiers {
		if held := existing.values.Get(name); held.Text() != "" && !held.IsSensitive() {
			attributes[name] = cty.StringVal(held.Text())
		}
	}
	e.addApplied(attributes, change)
	return cty.ObjectVal(attributes), false
}

// attributesBesideBase is attributesOf where no state holds any. Only a role's are worth telling from one another.
func (e *Environment) attributesBesideBase(kind referable, instance *eval.Instance) (value cty.Value, isNew bool) {
	if instance.Address.Last().Type != IAMRole {
		return cty.DynamicVal, false
	}
	former := e.counterpart(instance)
	isNew = former == nil && !e.isImported(instance.Address)
	if former != nil && former != instance {
		d := renewing(renewals[IAMRole], former, instance)
		isNew = d != nil && d.isCertain
	}
	return cty.ObjectVal(kind.unknownAttributes(nil)), isNew
}

// hasIdentifier reports whether a text is one by which a resource in state is referred to.
func (e *Environment) hasIdentifier(text string) bool {
	if e.identifiers == nil {
		e.identifiers = map[string]bool{}
		for resourceType, kind := range referables {
			for _, instance := range e.stored[resourceType] {
				for _, name := range kind.identifiers {
					e.identifiers[instance.values.Get(name).Text()] = true
				}
			}
		}
	}
	return text != "" && e.identifiers[text]
}

// unknownAttributes takes nil if state lacks the instance.
func (r referable) unknownAttributes(existing *stored) map[string]cty.Value {
	attributes := map[string]cty.Value{}
	if existing != nil {
		for _, name := range existing.values.Names() {
			attributes[name] = cty.DynamicVal
		}
	}
	for _, name := range r.others {
		attributes[name] = cty.DynamicVal
	}
	for _, name := range r.identifiers {
		attributes[name] = cty.UnknownVal(cty.String).RefineNotNull()
	}
	return attributes
}

// addApplied adds the attributes that source gives a cluster or a launch template.
func (e *Environment) addApplied(attributes map[string]cty.Value, change *Change) {
	switch change.Type {
	case EKSCluster:
		for _, name := range []string{"name", "version"} {
			if applied := change.Argument(name).Applied(); applied.Text() != "" && !applied.IsSensitive() {
				attributes[name] = cty.StringVal(applied.Text())
			}
		}
	case LaunchTemplate:
		latest, byDefault := e.versionsOf(change)
		for name, version := range map[string]int{"latest_version": latest, "default_version": byDefault} {
			if version > 0 {
				attributes[name] = cty.NumberIntVal(int64(version))
			}
		}
	}
}

// noteReplaced notes that a change to an argument takes away a resource's identifiers.
func (e *Environment) noteReplaced(change *Change, argument string) {
	trigger := change.triggerAt(argument)
	trigger.Replaces = true
	for _, name := range referables[change.Type].identifiers {
		if text := change.Before.Get(name).Text(); text != "" {
			e.replaced[identifier{text, name == "name"}] = trigger
		}
	}
}

// renamingArgument returns the argument by which source surely gives a resource another name; empty if there is none.
func (c *Change) renamingArgument(nameArgument string) string {
	storedName := c.Before.Get(nameArgument).Text()
	if storedName == "" {
		return ""
	}
	if name := c.Argument(nameArgument).Applied().Text(); name != "" && name != storedName {
		return nameArgument
	}
	// The provider works out the prefix from the name, so that of an imported resource may be missing.
	prefix := c.Argument("name_prefix")
	written := prefix.Applied().Text()
	isOtherPrefix := prefix.Before.Text() != "" && prefix.Before.Text() != written
	if written != "" && (isOtherPrefix || !strings.HasPrefix(storedName, written)) {
		return "name_prefix"
	}
	if c.Type == IAMRole && c.movesRole() {
		return "path"
	}
	return ""
}

// movesRole reports whether a role gets another path, which is a part of its ARN.
func (c *Change) movesRole() bool {
	path := c.Argument("path")
	isLeftOutOfModel := c.Module != nil && !path.After.IsWritten()
	if path.Before.Text() == "" || path.Applied().Unknown() != nil || isLeftOutOfModel {
		return false
	}
	return cmp.Or(path.Applied().Text(), "/") != path.Before.Text()
}
