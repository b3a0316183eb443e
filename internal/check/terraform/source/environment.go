package source

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Environment is a root with one set of values, and its state or plan if it has one.
type Environment struct {
	// name is that of its variable file, if it is one of several.
	name   string
	inputs map[string]eval.Input
	state  *state
	plan   *plan

	repository *Repository
	root       *root
	scopes     []*eval.Scope
	// stored holds the state's instances by type, after the moves.
	stored map[string][]*Stored
	// byAddress holds them by their pairing keys.
	byAddress map[string]*Stored
	releases  map[string]release.Used
}

// Environments returns those of every root that can be judged.
func (r *Repository) Environments(out *reader.Results) []*Environment {
	var all []*Environment
	for root := range reader.Each(out, r.roots) {
		if !root.isOpen {
			r.open(root)
		}
		all = append(all, root.environments...)
	}
	return all
}

func (r *Repository) open(root *root) {
	root.isOpen, root.usedVariables, root.chosen = true, r.sortVariableFiles(root), root.chosenState()
	if !root.tree.isReadable() || slices.ContainsFunc(root.usedVariables.all(), hasFault) {
		return
	}
	root.environments = root.environmentsOf(root.usedVariables)
	for _, e := range root.environments {
		e.repository, e.root, e.releases = r, root, map[string]release.Used{}
		e.moveState()
		top := eval.Root{
			Module: root.tree.top, Inputs: e.inputs, DefaultsAreUnknown: root.isFragment() && len(root.usedVariables.given) == 0,
			Workspace: root.file().Terraform.GetWorkspace(), Resource: e.resource,
		}.Open(r.budget)
		e.scopes = top.Walk(func(m *eval.Module) bool { return root.tree.calls[m].leadsToJudged })
		e.noteUnsentModules()
	}
}

func hasFault(f *input.File) bool { return f.Fault != nil }

func (e *Environment) resource(address syntax.Address) cty.Value {
	for _, provider := range e.repository.providers {
		if provider.Resource != nil && slices.Contains(provider.StoredTypes, address.Last().Type) {
			return provider.Resource(e, address)
		}
	}
	return cty.DynamicVal
}

// HasState reports whether it is known what exists.
func (e *Environment) HasState() bool { return e.state != nil }

// Plan returns the plan whose values the environment has; nil if there is none.
func (e *Environment) Plan() *input.Object {
	if e.plan == nil {
		return nil
	}
	return e.plan.Object
}

// Resources returns the instances of the resources of a type that are written in the source. They are not yet paired.
func (e *Environment) Resources(resourceType string) []*Instance {
	var instances []*Instance
	for _, scope := range e.scopes {
		for written := range scope.Resources(resourceType) {
			instances = append(instances, &Instance{
				Body: written.Body, Address: written.Address, Uncertain: written.Uncertain, Ignored: syntax.IgnoredChanges(written.Syntax()),
				environment: e, provider: scope.Module.Source.SourceOf(syntax.ProviderOf(written.Syntax())),
			})
		}
	}
	return instances
}

// Calls returns the instances of the calls of a public module.
func (e *Environment) Calls(module *release.Tool) []*Instance {
	var instances []*Instance
	for _, scope := range e.scopes {
		if public := e.root.tree.calls[scope.Module].public; public != nil && public.tool == module {
			instances = append(instances, &Instance{
				Body: scope.Call.Body, Address: scope.Address, Uncertain: scope.Call.Uncertain, Module: public,
				environment: e, provider: "hashicorp/" + public.provider,
			})
		}
	}
	return instances
}

// noteUnsentModules takes for unseen those that are known to make something that is judged.
func (e *Environment) noteUnsentModules() {
	if e.plan != nil || len(e.root.tree.unsent) == 0 {
		return
	}
	holdsJudged := e.modulesWithJudgedState()
	for _, c := range e.root.tree.unsent {
		isTelling := slices.ContainsFunc(e.repository.providers, func(p *Provider) bool {
			return slices.ContainsFunc(p.Module.TellingInputs, func(input string) bool { return c.block.Body.Attributes[input] != nil })
		})
		if isTelling || holdsJudged[c.address.String()] || c.missing.IsLimit() {
			e.root.noteUnseen(miss{place: e.callPlace(c), what: quote.Value(c.address.String()), cause: c.missing})
		}
	}
}

func (e *Environment) callPlace(c *call) input.Place {
	place := e.place(c.address.String(), eval.Place{Range: c.usersCall.block.TypeRange}, "")
	place.Source.Environment = ""
	return place
}

func (e *Environment) place(subject string, at eval.Place, field string) input.Place {
	place := filePlace(e.root, e.root.file())
	place.In.Subject = quote.Cut(subject)
	if f := e.repository.files[at.Filename]; f != nil {
		place.Source.File, place.Source.Line, place.Source.Column = f, at.Start.Line, at.Start.Column
	}
	place.Source.Field, place.Source.Environment, place.Source.IsDefault = field, e.name, at.IsDefault
	return place
}

// filePlace is that of a whole file, for a finding about a root.
func filePlace(r *root, f *input.File) input.Place {
	return input.Place{In: &input.Object{File: r.file(), Subject: f.Name}, Source: &input.SourcePlace{File: f}}
}
