package terraform

// The changes in a plan.

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// Plan is one output of `terraform show -json PLAN`.
type Plan struct {
	*input.Object
	// Faults says what is malformed, in the plan as a whole and in the resources that are left out for it.
	Faults []*input.FieldError

	locked lockFile
	// entries holds the sound entries of resource_changes, by type.
	entries       map[string][]*document.Value
	configuration *configuredModule
}

func readPlan(o *input.Object, locked lockFile) *Plan {
	p := &Plan{Object: o, locked: locked, entries: map[string][]*document.Value{}}
	if fault := faultOfPlan(o); fault != nil {
		p.Faults = append(p.Faults, fault)
	}
	for entry := range o.Get("resource_changes").Items() {
		resourceType := entry.Get("type").Text()
		if !isRead(resourceType) || entry.Get("mode").Text() == "data" || entry.Get("deposed").Text() != "" {
			continue
		}
		if fault := faultOfEntry(p.objectOf(entry), entry); fault != nil {
			p.Faults = append(p.Faults, fault)
		} else {
			p.entries[resourceType] = append(p.entries[resourceType], entry)
		}
	}
	return p
}

// objectOf returns the plan with an entry's address as its subject.
func (p *Plan) objectOf(entry *document.Value) *input.Object {
	return p.As(cmp.Or(entry.Get("address").Text(), entry.Get("type").Text()))
}

var knownActions = []string{"no-op", "create", "read", "update", "delete", "forget"}

func faultOfEntry(o *input.Object, entry *document.Value) *input.FieldError {
	read := o.Fields()
	if entry.Get("mode").Text() != "managed" {
		read.Fail(entry.Get("mode"), `must be "managed" or "data"`)
	}
	change := entry.Get("change")
	if !read.Holds(change, document.Mapping) {
		read.Fail(change, "is required")
	}
	planned := Planned{actions: read.Texts(change.Get("actions"))}
	isUnknown := func(action string) bool { return !slices.Contains(knownActions, action) }
	if len(planned.actions) == 0 || slices.ContainsFunc(planned.actions, isUnknown) {
		read.Fail(change.Get("actions"), "must list actions among "+strings.Join(knownActions, ", "))
	}
	hasBefore := read.Holds(change.Get("before"), document.Mapping)
	hasAfter := read.Holds(change.Get("after"), document.Mapping)
	if !hasAfter && (planned.Includes("create") || planned.Includes("update")) {
		read.Fail(change.Get("after"), "is required")
	}
	if !hasBefore && (planned.Replaces() || planned.Does("update")) {
		read.Fail(change.Get("before"), "is required")
	}
	return read.Err
}

// IsErrored reports whether Terraform failed while it made the plan.
func (p *Plan) IsErrored() bool { return p.Get("errored").IsTrue() }

// Deferred returns the addresses of the clusters and pools that Terraform has left to a later plan.
func (p *Plan) Deferred() []*document.Value {
	var addresses []*document.Value
	for deferred := range p.Get("deferred_changes").Items() {
		entry := deferred.Get("resource_change")
		if isJudged(entry.Get("type").Text()) && entry.Get("mode").Text() != "data" {
			addresses = append(addresses, entry.Get("address"))
		}
	}
	return addresses
}

// Unplanned returns the addresses of the resources of a type that the prior state has and the plan leaves out.
func (p *Plan) Unplanned(resourceType string) []string {
	seen := map[string]bool{}
	for entry := range p.Get("resource_changes").Items() {
		seen[entry.Get("address").Text()] = true
	}
	var addresses []string
	for _, resource := range shownResources(p.Get("prior_state", "values", "root_module"), p.Fields()) {
		address := resource.Get("address").Text()
		if resource.Get("type").Text() == resourceType && !seen[address] {
			seen[address] = true
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// callsThatStay holds the addresses of the module calls in which anything is left after the apply.
func (p *Plan) callsThatStay() map[string]bool {
	calls := map[string]bool{}
	isSeen := map[string]bool{"": true}
	for entry := range p.Get("resource_changes").Items() {
		module := entry.Get("module_address")
		if isSeen[module.Text()] || entry.Get("change", "actions").Index(0).Text() == "delete" {
			continue
		}
		isSeen[module.Text()] = true
		address := parseAddress(module, p.Fields())
		for i := range address {
			calls[address[:i+1].String()] = true
		}
	}
	return calls
}

// changeOf returns the change that an entry of resource_changes states.
func (p *Plan) changeOf(entry *document.Value, environment *Environment) *Change {
	o := p.objectOf(entry)
	change := entry.Get("change")
	before := newJSONValue(o, change.Get("before"))
	before.marks = change.Get("before_sensitive")
	after := newJSONValue(o, change.Get("after"))
	after.marks = change.Get("after_sensitive")
	after.unknown = change.Get("after_unknown")
	after.written = sync.OnceValue(func() *document.Value { return p.configurationOf(entry).Get("expressions") })

	resource := &Resource{
		Type:        entry.Get("type").Text(),
		Subject:     o.Place(entry.Get("address")),
		Basis:       FromPlan,
		Environment: environment,
		Provider:    p.providerOf(entry),
		Planned:     &Planned{plan: p, entry: entry, actions: o.Fields().Texts(change.Get("actions"))},
		Secrets:     map[string]bool{},
	}
	resource.CreatesFirst = resource.Planned.Replaces() && resource.Planned.actions[0] == "create"
	addMarked(resource.Secrets, before.data, before.marks)
	addMarked(resource.Secrets, after.data, after.marks)
	existence := Existing
	if !before.IsSet() || resource.Planned.Replaces() {
		existence = New
	}
	return &Change{Resource: resource, Before: before, After: after, Existence: existence}
}

// providerOf returns the release in the lock file, else that of an exact constraint in the plan, else none.
func (p *Plan) providerOf(entry *document.Value) release.Used {
	byType, _, _ := strings.Cut(entry.Get("type").Text(), "_")
	if locked := p.locked.releaseOf(cmp.Or(entry.Get("provider_name").Text(), byType)); locked != "" {
		return release.Used{Text: locked, Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
	}
	// The constraint is tested first: finding a resource's configuration reads much of a large plan.
	for provider := range p.Get("configuration", "provider_config").Members() {
		exact := strings.TrimLeft(strings.TrimSpace(provider.Get("version_constraint").Text()), "= ")
		if isExactRelease(exact) && provider.Key() == p.configurationOf(entry).Get("provider_config_key").Text() {
			return release.Used{Text: exact, Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT}
		}
	}
	return release.Used{}
}

// Planned is what a plan itself says will be done to a resource.
type Planned struct {
	actions []string
	plan    *Plan
	entry   *document.Value
}

// Does reports whether the action is the only one planned.
func (p *Planned) Does(action string) bool { return slices.Equal(p.actions, []string{action}) }

// Includes reports whether the action is among those planned.
func (p *Planned) Includes(action string) bool { return slices.Contains(p.actions, action) }

// Replaces reports whether a new object takes the place of the old.
func (p *Planned) Replaces() bool {
	return p.Includes("create") && (p.Includes("delete") || p.Includes("forget"))
}

// Reason is the plan's action_reason, such as "replace_because_tainted".
func (p *Planned) Reason() string { return p.entry.Get("action_reason").Text() }

// ReplacePaths returns the attributes that force the replacement, as in "node_config[0].spot".
func (p *Planned) ReplacePaths() []string {
	var paths []string
	for steps := range p.entry.Get("change", "replace_paths").Items() {
		path := ""
		for step := range steps.Items() {
			if index, isIndex := input.AsInt32(step); isIndex && step.Kind() != document.String {
				path = fieldpath.Index(path, int(index))
			} else if step.Kind() == document.String {
				path = fieldpath.Key(path, step.Text())
			}
		}
		paths = append(paths, path)
	}
	return paths
}

// ReplacementCauses is ReplacePaths as dotted paths without indexes.
func (p *Planned) ReplacementCauses() []string {
	var causes []string
	for _, path := range p.ReplacePaths() {
		causes = append(causes, fieldpath.WithoutIndexes(path))
	}
	return causes
}

// InstanceKey is the resource's key under for_each or count.
func (p *Planned) InstanceKey() string { return p.entry.Get("index").Text() }

// ModuleCall returns the configuration of the call that the resource lies in. It is missing if there is none.
func (p *Planned) ModuleCall() *document.Value {
	if module, _ := p.plan.moduleOf(p.entry); module != nil {
		return module.call
	}
	return missing
}
