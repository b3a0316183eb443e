package terraform

// Launch templates, whose new versions roll the node groups that follow them.

import (
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"
)

// The paths at which a node group refers to its template.
const (
	templateNamePath    = "launch_template[0].name"
	templateVersionPath = "launch_template[0].version"
)

// withinVersion are the attributes of a template whose change makes no new version.
var withinVersion = []string{"tags", "tags_all", "default_version", "update_default_version", "latest_version"}

// plannedTemplate returns the address of a node group's launch template, if the same plan makes a new version of it
// that the group takes. Otherwise it is empty.
func (c *Change) plannedTemplate() string {
	id := c.Before.Block("launch_template").Get("id").Text()
	template := c.Environment.templateWithID(id)
	if template == nil || template.Planned == nil || !template.Planned.Does("update") {
		return ""
	}
	version := c.After.Block("launch_template").Get("version")
	followsDefault := version.Text() == "$Default"
	defaultVersion := template.Argument("default_version")
	movesDefault := defaultVersion.After.Unknown() != nil || defaultVersion.After.Text() != defaultVersion.Before.Text()
	followsNewest := version.Unknown() != nil || version.Text() == "$Latest" ||
		followsDefault && template.After.Get("update_default_version").IsTrue()
	if followsNewest && template.makesVersion() || followsDefault && movesDefault {
		return template.Address()
	}
	return ""
}

// templateWithID returns nil if the environment has none.
func (e *Environment) templateWithID(id string) *Change {
	if e.templates == nil {
		e.templates = map[string]*Change{}
		for _, template := range e.Changes(LaunchTemplate) {
			e.templates[template.Before.Get("id").Text()] = template
		}
		delete(e.templates, "")
	}
	return e.templates[id]
}

func (c *Change) makesVersion() bool {
	return slices.ContainsFunc(slices.Concat(c.Before.Names(), c.After.Names()), func(name string) bool {
		isSame := proto.Equal(c.Before.Get(name).Proto(), c.After.Get(name).Proto())
		return !isSame && !slices.Contains(withinVersion, name)
	})
}

// newVersion is a version that source adds to a launch template.
type newVersion struct {
	trigger   *Trigger
	number    int
	isDefault bool
}

// followedVersion returns the new version that a node group in source takes; nil if there is none.
// A template is compared when it is first referred to, so the group's arguments must have been evaluated.
func (c *Change) followedVersion() *newVersion {
	if c.Type != EKSNodeGroup || !c.After.IsSet() {
		return nil
	}
	version := c.Argument("launch_template.version")
	written := version.After.Text()
	added := c.Environment.newVersions[c.Before.Block("launch_template").Get("id").Text()]
	if added == nil || version.IsIgnored() {
		return nil
	}
	if written == "$Latest" || written == "$Default" && added.isDefault || written == strconv.Itoa(added.number) {
		return added
	}
	return nil
}

// versionsOf returns the latest and the default version that a template has once source is applied. Each is 0 if
// it is not known.
func (e *Environment) versionsOf(template *Change) (latest, byDefault int) {
	latest, _ = strconv.Atoi(template.Before.Get("latest_version").Text())
	byDefault, _ = strconv.Atoi(template.Before.Get("default_version").Text())
	if trigger := template.changeToVersion(); trigger != nil {
		latest = max(latest, byDefault, 1) + 1
		isDefault := template.After.Get("update_default_version").IsTrue()
		e.newVersions[template.Before.Get("id").Text()] = &newVersion{trigger, latest, isDefault}
		if isDefault {
			byDefault = latest
		}
	}
	if written := template.Argument("default_version"); written.After.IsSet() {
		byDefault, _ = strconv.Atoi(written.Applied().Text())
	}
	return latest, byDefault
}

// removableArguments are those of a template that the provider is known not to compute. One that state has and source
// lacks has been removed.
var removableArguments = []string{
	"block_device_mappings", "description", "image_id", "instance_type", "key_name", "monitoring",
	"network_interfaces", "tag_specifications", "user_data", "vpc_security_group_ids",
}

// changeToVersion returns the first difference between a template's source and its state that makes a new version;
// nil if there is none.
func (c *Change) changeToVersion() *Trigger {
	arguments := c.argumentsOver(c.Before)
	stored := arguments.Before.GetFields()
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		written := arguments.After.GetFields()[name]
		isRemoved := isZero(written) && !isZero(stored[name]) && slices.Contains(removableArguments, name)
		if !slices.Contains(withinVersion, name) && (isRemoved || !agrees(written, stored[name])) {
			return c.triggerAt(name)
		}
	}
	return nil
}
