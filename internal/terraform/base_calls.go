package terraform

// Calls of modules that hold clusters or pools, and whose code one side of a change does not show.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// ChangedCall is a call that the change removes, or points at other code.
type ChangedCall struct {
	// Place is the user's module block, whose subject is the module's address.
	Place input.Place
	// Before and After are the source and the version; After is empty if the call is removed. A source may hold a
	// token, so neither is ever shown.
	Before, After string
}

// RenamedCluster is one that a public module makes in a release that has no model, and that gets another name.
type RenamedCluster struct {
	Type          string
	Place         input.Place
	Before, After string
}

func (c *call) code() string {
	return c.source() + " " + syntax.Text(syntax.Expression(c.block, "version"))
}

// userCalls returns the calls in the user's own source, in the order of their addresses.
func (t *tree) userCalls() []*call {
	var calls []*call
	for _, c := range t.calls {
		if c.block != nil && c.usersCall == c {
			calls = append(calls, c)
		}
	}
	slices.SortFunc(calls, func(a, b *call) int { return cmp.Compare(a.key(), b.key()) })
	return slices.Compact(calls)
}

func (c *call) isShown() bool { return c.whyUnread == nil && (c.public == nil || !c.usesOtherNames()) }

// holdsJudged reports whether a call is known to hold a cluster or a pool.
func (r *Root) holdsJudged(c *call) bool {
	if c.whyUnread == nil {
		return c.leadsToJudged
	}
	isInState := len(r.Environments) > 0 && r.Environments[0].callsWithJudgedState()[c.address.String()]
	return c.makesCluster() || isInState || r.loader.mayLeadToJudged(c.downloaded, map[*module]bool{})
}

// changedCalls compares a root of the base with its successor, which is nil if the root is deleted.
func changedCalls(former, root *Root) []ChangedCall {
	current := map[string]*call{}
	if root != nil {
		for _, c := range root.tree.userCalls() {
			current[c.address.String()] = c
		}
	}
	var changed []ChangedCall
	for _, before := range former.tree.userCalls() {
		address := before.address
		if root != nil {
			address = root.moved(address).Declaration()
		}
		after := current[address.String()]
		isKept := root != nil && (root.isForgotten(address) || root.liesInUnreadCall(address))
		mayHoldJudged := former.holdsJudged(before) || public.IsNamedAsCluster(before.source())
		switch {
		case after == nil && !isKept && !before.isShown() && mayHoldJudged:
			changed = append(changed, ChangedCall{Place: former.placeOfCall(before), Before: before.code()})
		case after == nil, before.code() == after.code(), before.isShown() && after.whyUnread == nil:
		case former.holdsJudged(before) || root.holdsJudged(after):
			changed = append(changed, ChangedCall{Place: root.placeOfCall(after), Before: before.code(), After: after.code()})
		}
	}
	return changed
}

func (r *Root) liesInUnreadCall(address syntax.Address) bool {
	return slices.ContainsFunc(r.tree.unread, func(c *call) bool {
		return len(c.address) < len(address) && slices.Equal(c.address, address[:len(c.address)])
	})
}

// RenamedClusters returns those that the base and the environment both leave to a public module without a model.
func (e *Environment) RenamedClusters() []RenamedCluster {
	if e.Root == nil || e.comparison == nil || e.IsBase() || e.IsBesidePlan || len(e.Root.tree.unread) == 0 {
		return nil
	}
	var renamed []RenamedCluster
	for _, scope := range e.allScopes() {
		for instance := range scope.Resources(syntax.ModuleType) {
			c := e.Root.tree.calls[scope.Module.Children[instance.Address.Last().Name]]
			if c.whyUnread != unknownRelease {
				continue
			}
			resourceType, inputs := public.ClusterNameInputs(c.source())
			if former := e.counterpart(instance); former != nil {
				renamed = append(renamed, e.renamedBy(former, instance, resourceType, inputs)...)
			}
		}
	}
	return renamed
}

func (e *Environment) renamedBy(former, call *eval.Instance, resourceType string, inputs []string) []RenamedCluster {
	for _, name := range inputs {
		before := former.Argument(name).Text()
		after := call.Argument(name)
		if before != "" && after.Text() != "" && before != after.Text() {
			return []RenamedCluster{{resourceType, e.place(call.Address.String(), after.Place(), name), before, after.Text()}}
		}
	}
	return nil
}
