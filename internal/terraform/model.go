package terraform

// Leading what the model of a public module makes back to the user's call of it.

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// entryStep starts an input's path at a pool's entry.
const entryStep = "each"

// modelCall is the call of a public module, as one of its resources sees it.
type modelCall struct {
	body   *eval.Body
	inputs public.Inputs
	// hasEntry is true of a resource that the call lists, as it does a pool. That entry has a key and a list.
	hasEntry  bool
	entry     eval.Value
	key, list string
}

// leadBackToCall completes an instance of a model's resource.
func leadBackToCall(after *sourceValue, instance *eval.Instance) {
	resource := after.resource
	usersCall := instance.Scope().Call
	listed := instance
	if usersCall.Scope().Module.IsModel { // the instance lies in an inner model, which is called for each entry
		listed = usersCall
		usersCall = usersCall.Scope().Call
	}
	call := &modelCall{body: usersCall.Body, inputs: resource.Module.Inputs, key: listed.Key()}
	call.list, call.entry = listed.Entry()
	call.hasEntry = syntax.Expression(listed.Syntax(), "for_each") != nil
	after.call = call
	resource.inputs = newSourceValue(resource, "", usersCall.Presence(), usersCall.Body)
	if call.hasEntry {
		call.inputs = resource.Module.EntryInputs
	}
	if call.list != "" {
		resource.inputs = newSourceValue(resource, call.list, call.entry, nil)
		after.at = call.entry
	}
	resource.Subject.Source.AssumedModule = resource.Module.DescribeAssumed()
	if resource.Type == EKSCluster || resource.Type == GKECluster {
		resource.CreatesFirst = createsPoolFirst(instance.Scope())
	}
}

// createsPoolFirst reports whether a model surely has a pool with create_before_destroy. Terraform passes that on to
// all that the pool depends on, and so to its cluster.
func createsPoolFirst(model *eval.Scope) bool {
	for _, scope := range model.Walk(func(*eval.Module) bool { return true }) {
		for _, poolType := range []string{EKSNodeGroup, GKENodePool} {
			for pool := range scope.Resources(poolType) {
				if pool.Uncertain == nil && syntax.HasLifecycleFlag(pool.Syntax(), "create_before_destroy") {
					return true
				}
			}
		}
	}
	return false
}

// placeAtInput has a value stand at the first input behind it that is given. If none is, that of a pool stands at the
// pool's entry.
func (m *modelCall) placeAtInput(v *sourceValue) {
	name := v.path[strings.LastIndex(v.path, ".")+1:]
	for _, path := range m.inputs.Behind(v.resource.Type, v.path) {
		steps := strings.Split(strings.ReplaceAll(path, "$name", name), ".")
		v.at = m.input(steps)
		if !m.hasEntry {
			v.inputName = cmp.Or(v.inputName, strings.Join(steps, "."))
		}
		if !v.at.IsNull() || v.value.IsNull() && !m.hasEntry {
			return
		}
	}
	if m.hasEntry {
		v.at = m.entry
	}
}

func (m *modelCall) input(steps []string) eval.Value {
	value := m.entry
	if steps[0] != entryStep {
		value = m.body.Argument(steps[0])
	}
	for _, key := range steps[1:] {
		if key == "$key" {
			key = m.key
		}
		value = value.Get(key)
	}
	return value
}

// inputThatListed returns where the user's call of a public module listed an instance that is gone: at that input if
// it is still written, and else at the call. It reports false if no model made the instance.
func (t *tree) inputThatListed(address syntax.Address) (hcl.Range, bool) {
	m := t.top
	for len(address) > 1 && m != nil && !m.IsModel {
		m = m.Children[address[0].Name]
		address = address[1:]
	}
	if m == nil || !m.IsModel {
		return hcl.Range{}, false
	}
	c := t.calls[m]
	step := address[min(len(m.Within), len(address)-1)]
	block := cmp.Or(m.Source.Resources[step.Type][step.Name], m.Source.Calls[step.Name])
	if block == nil || c.usersCall != c {
		return c.usersCall.block.TypeRange, true
	}
	if list := c.block.Body.Attributes[eval.ListingInput(block)]; list != nil {
		return list.NameRange, true
	}
	return c.block.TypeRange, true
}
