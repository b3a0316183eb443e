package terraform

// A unit with a remote source, as a call of that module.

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// addTop adds the root's own module. A unit's remote one is added as a call with no address.
func (b *treeBuilder) addTop() *eval.Module {
	m := b.root.module
	if m.unit == nil || !m.unit.isRemote || m.source == nil {
		return b.add(&call{way: "."}, m)
	}
	b.modules = append(b.modules, m)
	c := &call{block: m.unit.asCall()}
	c.usersCall = c
	clear(m.source.Undeclared) // the remote module may declare them
	b.addDeclarations(c, m.source)
	b.addConstraints(&call{}, m.source)
	b.resolve(c, m)
	switch {
	case c.public != nil:
		m.takeVariablesOf(c)
	case m.unit.Source.Unknown != nil:
		c.whyUnread = m.unit.Source.Unknown
		c.isNamedAsCluster = slices.ContainsFunc(m.files, namesCluster)
	case c.whyUnread == notDownloaded:
		c.whyUnread = notAmongTheFiles
	default:
		c.whyUnread = &eval.Cause{Reason: c.whyUnread.Reason} // `terraform init` would not help
	}
	return b.add(c, nil)
}

// asCall writes the unit as a module block. Its inputs have names and places there, but no values.
func (u *unit) asCall() *hclsyntax.Block {
	block := &hclsyntax.Block{TypeRange: u.Source.At, Body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}}
	add := func(name string, at hcl.Range, value cty.Value) {
		literal := &hclsyntax.LiteralValueExpr{Val: value, SrcRange: at}
		block.Body.Attributes[name] = &hclsyntax.Attribute{Name: name, NameRange: at, Expr: literal}
	}
	for name, at := range u.Settings.InputPlaces() {
		add(name, at, cty.DynamicVal)
	}
	delete(block.Body.Attributes, "depends_on")
	add("source", u.Source.At, cty.StringVal(u.Source.Address))
	add("version", u.Source.At, cty.StringVal(u.Source.Version))
	return block
}

// takeVariablesOf gives a unit's module the variables of the model that stands for it. Terraform passes over an input
// that is no variable, so the call keeps one only if the release has it under another name, which is not given.
func (m *module) takeVariablesOf(c *call) {
	model := c.public.Model
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(model.Variables)), maps.Keys(model.Undeclared)) {
		m.source.Variables[name] = &hclsyntax.Block{Body: &hclsyntax.Body{}}
	}
	given := maps.Clone(c.block.Body.Attributes)
	maps.DeleteFunc(c.block.Body.Attributes, func(name string, _ *hclsyntax.Attribute) bool {
		otherName, isRefused := c.public.Refuses(name)
		return isRefused && (otherName == "" || given[otherName] != nil)
	})
}

// name is how a finding speaks of a call.
func (c *call) name() string {
	if len(c.address) == 0 {
		return "terraform.source"
	}
	return c.address.String()
}
