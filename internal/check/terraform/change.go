package terraform

import (
	"iter"
	"regexp"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Change is the views of a resource, or of a block in it.
type Change struct {
	Before, After, Unknown *document.Value
	// Written holds the expressions of the configuration, in which a dynamic block leaves no trace.
	Written *document.Value
	// Sensitive holds the plan's marks on Before and on After.
	Sensitive Marks
}

// Change returns the views of the whole resource.
func (res *Resource) Change() Change {
	return Change{res.Before, res.After, res.Unknown, res.configuration().Get("expressions"), res.marks()}
}

// Block returns the views of a nested block, which a plan writes as a list of one object.
func (c Change) Block(name string) Change {
	first := func(v *document.Value) *document.Value { return v.Get(name).Index(0) }
	return Change{first(c.Before), first(c.After), first(c.Unknown), first(c.Written), c.Sensitive.Get(name).Index(0, 0)}
}

// AnyTrue reports whether any part of a value of after_unknown, or of the marks, is true.
func AnyTrue(v *document.Value) bool {
	for _, children := range []iter.Seq[*document.Value]{v.Items(), v.Members()} {
		for child := range children {
			if AnyTrue(child) {
				return true
			}
		}
	}
	return v.IsTrue()
}

// module is a module of the plan's configuration, indexed when it is first needed.
type module struct {
	*document.Value
	call      *document.Value
	calls     map[string]*module
	resources map[string]*document.Value
}

func (m *module) index() *module {
	if m.calls == nil {
		m.calls, m.resources = map[string]*module{}, map[string]*document.Value{}
		for call := range m.Get("module_calls").Members() {
			m.calls[call.Key()] = &module{Value: call.Get("module"), call: call}
		}
		for res := range m.Get("resources").Items() {
			m.resources[res.Get("address").Text()] = res
		}
	}
	return m
}

var instanceKey = regexp.MustCompile(`\[("([^"\\]|\\.)*"|[^\]"]*)\]`)

// moduleOf returns the module that the resource is in, and its address there; nil if the plan does not say.
func (res *Resource) moduleOf() (m *module, address string) {
	if res.plan.root == nil {
		res.plan.root = &module{Value: res.plan.Get("configuration", "root_module")}
	}
	m, address = res.plan.root, instanceKey.ReplaceAllString(res.Address, "")
	for m != nil && strings.HasPrefix(address, "module.") {
		var name string
		name, address, _ = strings.Cut(strings.TrimPrefix(address, "module."), ".")
		m = m.index().calls[name]
	}
	return m, address
}

// configuration returns what was written for the resource; Missing if the plan does not say.
func (res *Resource) configuration() *document.Value {
	if m, address := res.moduleOf(); m != nil && m.index().resources[address] != nil {
		return m.resources[address]
	}
	return res.entry.Get("configuration")
}

// ModuleCall returns the call of the module that the resource is in; nil in the root module, or if the plan does not say.
func (res *Resource) ModuleCall() *document.Value {
	if m, _ := res.moduleOf(); m != nil {
		return m.call
	}
	return nil
}
