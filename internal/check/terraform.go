package check

// The parts of `terraform show -json` that EKS and GKE share.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

// The types of resource that some rule reads.
const (
	eksClusterType  = "aws_eks_cluster"
	iamRoleType     = "aws_iam_role"
	gkeClusterType  = "google_container_cluster"
	gkeNodePoolType = "google_container_node_pool"
)

type plan struct {
	*object
	resources map[string][]*resource // the managed ones, by type
	locked    map[string]string
	pinned    map[string]string // exact constraints, by the key of the provider's configuration
	root      *module
}

// resource is an entry of resource_changes. Its subject is its address.
type resource struct {
	*object
	plan                   *plan
	entry                  *document.Value
	address                string
	actions                []string
	before, after, unknown *document.Value
}

func (r *run) readPlans() []*plan {
	locks := map[string]map[string]string{}
	for _, f := range r.files {
		if f.locked != nil {
			locks[f.folder()] = f.locked
		}
	}
	var plans []*plan
	for o := range r.each(terraformPlan) {
		p := &plan{object: o, resources: map[string][]*resource{}, locked: locks[o.file.folder()], pinned: exactConstraints(o)}
		read := o.fields()
		for entry := range read.items(o.Get("resource_changes")) {
			switch resourceType := read.text(entry.Get("type")); resourceType {
			case eksClusterType, iamRoleType, gkeClusterType, gkeNodePoolType:
				if res := r.readResource(p, entry); res != nil {
					p.resources[resourceType] = append(p.resources[resourceType], res)
				}
			}
		}
		if read.flaw != nil {
			r.reportFlaw(read.flaw)
		}
		plans = append(plans, p)
	}
	return plans
}

func exactConstraints(plan *object) map[string]string {
	pinned := map[string]string{}
	for provider := range plan.Get("configuration", "provider_config").Members() {
		if exact := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(provider.Get("version_constraint").Text()), "=")); isExactRelease(exact) {
			pinned[provider.Key()] = exact
		}
	}
	return pinned
}

func (r *run) readResource(p *plan, entry *document.Value) *resource {
	if entry.Get("mode").Text() == "data" || entry.Get("deposed").Text() != "" {
		return nil
	}
	address, change := cmp.Or(entry.Get("address").Text(), entry.Get("type").Text()), entry.Get("change")
	res := &resource{object: p.as(address), plan: p, entry: entry, address: address}
	read := res.fields()
	if mode := entry.Get("mode"); mode.Text() != "managed" {
		read.fail(mode, `must be "managed" or "data"`)
	}
	if !read.holds(change, document.Mapping) {
		read.fail(change, "is required")
	}
	res.actions = read.texts(change.Get("actions"))
	res.before, res.after, res.unknown = change.Get("before"), change.Get("after"), change.Get("after_unknown")
	read.holds(res.before, document.Mapping)
	read.holds(res.after, document.Mapping)
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
		return nil
	}
	return res
}

func (res *resource) does(action string) bool { return slices.Equal(res.actions, []string{action}) }

func (res *resource) isReplaced() bool {
	return slices.Contains(res.actions, "create") && (slices.Contains(res.actions, "delete") || slices.Contains(res.actions, "forget"))
}

// atAddress is the place of the resource as a whole.
func (res *resource) atAddress() place { return res.place(res.entry.Get("address")) }

// block follows the names of nested blocks, each of which a plan writes as a list of one object.
func block(v *document.Value, names ...string) *document.Value {
	for _, name := range names {
		v = v.Get(name).Index(0)
	}
	return v
}

// providerRelease takes the option, else the lock file, else an exact constraint in the plan.
func (res *resource) providerRelease(option string) usedRelease {
	if option != "" {
		return usedRelease{option, pb.ReleaseOrigin_RELEASE_ORIGIN_OPTION}
	}
	byType, _, _ := strings.Cut(res.entry.Get("type").Text(), "_")
	if locked := res.plan.locked[path.Base(cmp.Or(res.entry.Get("provider_name").Text(), byType))]; locked != "" {
		return usedRelease{locked, pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
	}
	// Finding the resource's own configuration reads much of a large plan, and most constraints are ranges.
	if len(res.plan.pinned) > 0 {
		if exact := res.plan.pinned[res.configuration().Get("provider_config_key").Text()]; exact != "" {
			return usedRelease{exact, pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT}
		}
	}
	return usedRelease{}
}

// module is a module of the plan's configuration, indexed when it is first needed.
type module struct {
	*document.Value
	calls     map[string]*module
	resources map[string]*document.Value
}

func (m *module) index() *module {
	if m.calls == nil {
		m.calls, m.resources = map[string]*module{}, map[string]*document.Value{}
		for call := range m.Get("module_calls").Members() {
			m.calls[call.Key()] = &module{Value: call.Get("module")}
		}
		for res := range m.Get("resources").Items() {
			m.resources[res.Get("address").Text()] = res
		}
	}
	return m
}

var instanceKey = lazily(`\[("([^"\\]|\\.)*"|[^\]"]*)\]`)

// configuration returns what was written for the resource; Missing if the plan does not say.
func (res *resource) configuration() *document.Value {
	if res.plan.root == nil {
		res.plan.root = &module{Value: res.plan.Get("configuration", "root_module")}
	}
	m, address := res.plan.root, instanceKey().ReplaceAllString(res.address, "")
	for m != nil && strings.HasPrefix(address, "module.") {
		var name string
		name, address, _ = strings.Cut(strings.TrimPrefix(address, "module."), ".")
		m = m.index().calls[name]
	}
	if m != nil && m.index().resources[address] != nil {
		return m.resources[address]
	}
	return res.entry.Get("configuration")
}
