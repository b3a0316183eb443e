package source

// What source takes from a plan: its variables, its prior state, and which resources it covers.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

type plan struct {
	*input.Object
	prior *state
	// planned holds the addresses of the judged resources, as the plan spells them, by their own spelling.
	planned map[string]string
}

// readPlan passes over what is malformed, which the readers of the plan itself report.
func (r *Repository) readPlan(o *input.Object, out *reader.Results) *plan {
	p := &plan{Object: o, prior: &state{file: o.File}, planned: map[string]string{}}
	read := o.Fields()
	r.readShown(p.prior, o, o.Get("prior_state", "values", "root_module"), read, out)
	hasPrior := len(p.prior.addresses) > 0
	for entry := range o.Get("resource_changes").Items() {
		if !slices.Contains(r.storedTypes, entry.Get("type").Text()) || entry.Get("mode").Text() == "data" || entry.Has("deposed") {
			continue
		}
		address := parseAddress(entry.Get("address"), read)
		if address == nil {
			continue
		}
		p.planned[address.String()], p.prior.addresses = entry.Get("address").Text(), append(p.prior.addresses, address.Declaration())
		if before := entry.Get("change", "before"); !hasPrior && before.IsSet() {
			terraform.CollectMarked(p.prior.add(o, address, before, read, out).Sensitive, before, entry.Get("change", "before_sensitive"))
		}
	}
	return p
}

// variable returns cty.NilVal if the plan has no value for it.
func (p *plan) variable(name string) cty.Value {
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
		const longest = 100
		if number, err := cty.ParseNumberVal(v.Text()[:min(len(v.Text()), longest)]); err == nil && len(v.Text()) <= longest {
			return number
		}
		return cty.DynamicVal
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

// isErrored reports whether Terraform failed while it made the plan.
func (p *plan) isErrored() bool { return p.Get("errored").IsTrue() }
