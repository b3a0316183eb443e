package terraform

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Plan is one output of `terraform show -json`.
type Plan struct {
	*input.Object
	// Resources are the managed ones that were asked for, by type.
	Resources map[string][]*Resource

	locked lockFile
	root   *module
}

// valuesPerResource allows for the views of a resource, and for the several decisions that one can call for.
const valuesPerResource = 64

// Plans returns the plans with their resources of the given types, and reports those that are malformed.
func Plans(in *reader.Inputs, out *reader.Results, types ...string) []*Plan {
	locks := map[string]lockFile{}
	for _, f := range in.Files {
		if locked, ok := f.Content.(lockFile); ok {
			locks[f.Folder()] = locked
		}
	}
	var plans []*Plan
	for o := range reader.Each(out, in.ByKind[PlanKind]) {
		p := &Plan{Object: o, Resources: map[string][]*Resource{}, locked: locks[o.File.Folder()]}
		for entry := range o.Get("resource_changes").Items() {
			resourceType := entry.Get("type").Text()
			if !slices.Contains(types, resourceType) || entry.Get("mode").Text() == "data" || entry.Get("deposed").Text() != "" {
				continue
			}
			out.Take(valuesPerResource)
			res, err := readResource(p, entry)
			out.ReportInvalid(err)
			if err == nil {
				p.Resources[resourceType] = append(p.Resources[resourceType], res)
			}
		}
		p.reportDeferred(types, out)
		plans = append(plans, p)
	}
	return plans
}

func (p *Plan) reportDeferred(types []string, out *reader.Results) {
	for deferred := range p.Get("deferred_changes").Items() {
		entry := deferred.Get("resource_change")
		if resourceType := entry.Get("type").Text(); slices.Contains(types, resourceType) && isJudged(resourceType) &&
			entry.Get("mode").Text() != "data" {
			address := entry.Get("address")
			out.ReportIncomplete(reader.PlanIncomplete.Finding("",
				"Terraform has deferred "+quote.Value(address.Text())+" to a later plan, so what will happen to it was not checked.",
				rule.Say("Check the plan that follows this one too, before you apply it.")), p.As(address.Text()).Place(address))
		}
	}
}

// Unplanned returns the addresses of the managed resources of a type that the prior state has and the plan leaves out.
func (p *Plan) Unplanned(resourceType string) []string { return unplanned(p.Object, resourceType) }

func unplanned(plan *input.Object, resourceType string) []string {
	var addresses []string
	seen := map[string]bool{}
	for entry := range plan.Get("resource_changes").Items() {
		seen[entry.Get("address").Text()] = true
	}
	for modules := []*document.Value{plan.Get("prior_state", "values", "root_module")}; len(modules) > 0; modules = modules[1:] {
		for res := range modules[0].Get("resources").Items() {
			address := res.Get("address").Text()
			if res.Get("type").Text() == resourceType && res.Get("mode").Text() == "managed" && !seen[address] {
				seen[address], addresses = true, append(addresses, address)
			}
		}
		modules = slices.AppendSeq(modules, modules[0].Get("child_modules").Items())
	}
	return addresses
}

// Resource is an entry of resource_changes. Its subject is its address.
type Resource struct {
	*input.Object
	Address                string
	Before, After, Unknown *document.Value

	plan    *Plan
	entry   *document.Value
	actions []string
}

var knownActions = []string{"no-op", "create", "read", "update", "delete", "forget"}

func readResource(p *Plan, entry *document.Value) (*Resource, *input.FieldError) {
	address, change := cmp.Or(entry.Get("address").Text(), entry.Get("type").Text()), entry.Get("change")
	res := &Resource{Object: p.As(address), Address: address, plan: p, entry: entry}
	read := res.Fields()
	if mode := entry.Get("mode"); mode.Text() != "managed" {
		read.Fail(mode, `must be "managed" or "data"`)
	}
	if !read.Holds(change, document.Mapping) {
		read.Fail(change, "is required")
	}
	res.actions = read.Texts(change.Get("actions"))
	if len(res.actions) == 0 || slices.ContainsFunc(res.actions, func(action string) bool { return !slices.Contains(knownActions, action) }) {
		read.Fail(change.Get("actions"), "must list actions among "+strings.Join(knownActions, ", "))
	}
	res.Before, res.After, res.Unknown = change.Get("before"), change.Get("after"), change.Get("after_unknown")
	read.Holds(res.Before, document.Mapping)
	if !read.Holds(res.After, document.Mapping) &&
		slices.ContainsFunc(res.actions, func(action string) bool { return action == "create" || action == "update" }) {
		read.Fail(res.After, "is required")
	}
	if !res.Before.IsSet() && (res.IsReplaced() || res.Does("update")) {
		read.Fail(res.Before, "is required")
	}
	return res, read.Err
}

// Does reports whether the action is the only one planned.
func (res *Resource) Does(action string) bool { return slices.Equal(res.actions, []string{action}) }

// IsReplaced reports whether a new object takes the place of the old.
func (res *Resource) IsReplaced() bool {
	return slices.Contains(res.actions, "create") && (slices.Contains(res.actions, "delete") || slices.Contains(res.actions, "forget"))
}

// ReplacementCauses are the attributes that force the replacement, as dotted paths without indices.
func (res *Resource) ReplacementCauses() []string {
	var causes []string
	for path := range res.entry.Get("change", "replace_paths").Items() {
		var keys []string
		for step := range path.Items() {
			if step.Kind() == document.String {
				keys = append(keys, step.Text())
			}
		}
		causes = append(causes, strings.Join(keys, "."))
	}
	return causes
}

// InstanceKey is the resource's key under for_each or count.
func (res *Resource) InstanceKey() string { return res.entry.Get("index").Text() }

// AtAddress is the place of the resource as a whole.
func (res *Resource) AtAddress() input.Place { return res.Place(res.entry.Get("address")) }

// ProviderRelease is the release in the lock file, else an exact constraint in the plan, else none.
func (res *Resource) ProviderRelease() release.Used {
	byType, _, _ := strings.Cut(res.entry.Get("type").Text(), "_")
	if locked := res.plan.locked.releaseOf(cmp.Or(res.entry.Get("provider_name").Text(), byType)); locked != "" {
		return release.Used{Text: locked, Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
	}
	// The constraint comes first: finding the resource's own configuration reads much of a large plan, and most are ranges.
	for provider := range res.plan.Get("configuration", "provider_config").Members() {
		exact := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(provider.Get("version_constraint").Text()), "="))
		if isExactRelease(exact) && provider.Key() == res.configuration().Get("provider_config_key").Text() {
			return release.Used{Text: exact, Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT}
		}
	}
	return release.Used{}
}
