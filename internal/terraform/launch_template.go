package terraform

// Launch templates, whose new versions roll the node groups that follow them.

import (
	"slices"

	"google.golang.org/protobuf/proto"
)

// withinVersion are the attributes of a template whose change makes no new version.
var withinVersion = []string{"tags", "tags_all", "default_version", "update_default_version", "latest_version"}

// ChangedTemplate returns the address of a node group's launch template, if the same apply makes a new version of it
// that the group takes. Otherwise it is empty.
func (c *Change) ChangedTemplate() string {
	if c.Planned == nil {
		return ""
	}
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
