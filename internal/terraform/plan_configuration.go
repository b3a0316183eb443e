package terraform

// What a plan says of the source that it was made from.

import (
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// configuredModule is a module of the plan's configuration. It is indexed when it is first needed.
type configuredModule struct {
	body, call *document.Value
	calls      map[string]*configuredModule
	resources  map[string]*document.Value
}

func (m *configuredModule) indexed() *configuredModule {
	if m.calls != nil {
		return m
	}
	m.calls = map[string]*configuredModule{}
	for call := range m.body.Get("module_calls").Members() {
		m.calls[call.Key()] = &configuredModule{body: call.Get("module"), call: call}
	}
	m.resources = map[string]*document.Value{}
	for resource := range m.body.Get("resources").Items() {
		m.resources[resource.Get("address").Text()] = resource
	}
	return m
}

var instanceKeys = regexp.MustCompile(`\[("([^"\\]|\\.)*"|[^\]"]*)\]`)

// WithoutKeys returns an address as a plan spells it, without the keys of its instances.
func WithoutKeys(address string) string { return instanceKeys.ReplaceAllString(address, "") }

// moduleOf returns the module that an entry's resource is in, and its address there; nil if the plan does not say.
func (p *Plan) moduleOf(entry *document.Value) (module *configuredModule, address string) {
	if p.configuration == nil {
		p.configuration = &configuredModule{body: p.Get("configuration", "root_module"), call: missing}
	}
	module = p.configuration
	address = WithoutKeys(entry.Get("address").Text())
	for module != nil && strings.HasPrefix(address, "module.") {
		var name string
		name, address, _ = strings.Cut(strings.TrimPrefix(address, "module."), ".")
		module = module.indexed().calls[name]
	}
	return module, address
}

// configurationOf returns what was written for an entry's resource. It is missing if the plan does not say.
func (p *Plan) configurationOf(entry *document.Value) *document.Value {
	module, address := p.moduleOf(entry)
	if module == nil || module.indexed().resources[address] == nil {
		return missing
	}
	return module.resources[address]
}

// variable returns the value that the plan was made with; cty.NilVal if it has none.
func (p *Plan) variable(name string) cty.Value {
	if v := p.Get("variables", name, "value"); v.Exists() {
		return toCty(v)
	}
	return cty.NilVal
}

func toCty(v *document.Value) cty.Value {
	switch v.Kind() {
	case document.Bool:
		return cty.BoolVal(v.IsTrue())
	case document.String:
		return cty.StringVal(v.Text())
	case document.Number:
		const mostDigits = 100
		if len(v.Text()) > mostDigits {
			return cty.DynamicVal
		}
		number, err := cty.ParseNumberVal(v.Text())
		if err != nil {
			return cty.DynamicVal
		}
		return number
	case document.List:
		var items []cty.Value
		for item := range v.Items() {
			items = append(items, toCty(item))
		}
		return cty.TupleVal(items)
	case document.Mapping:
		members := map[string]cty.Value{}
		for member := range v.Members() {
			members[member.Key()] = toCty(member)
		}
		return cty.ObjectVal(members)
	default:
		return cty.NullVal(cty.DynamicPseudoType)
	}
}
