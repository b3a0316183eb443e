package syntax

// What a resource's block says to Terraform itself, and not to its provider.

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}

// IsMetaArgument reports whether an argument or a block at the top of a resource is Terraform's own.
func IsMetaArgument(name string) bool { return slices.Contains(metaArguments, name) }

// HasLifecycleFlag reports whether a resource's lifecycle sets a flag. Terraform takes only a literal there.
func HasLifecycleFlag(resource *hclsyntax.Block, name string) bool {
	return slices.ContainsFunc(resource.Body.Blocks, func(block *hclsyntax.Block) bool {
		literal, isLiteral := Expression(block, name).(*hclsyntax.LiteralValueExpr)
		return block.Type == "lifecycle" && isLiteral && literal.Val.RawEquals(cty.True)
	})
}

// IgnoredChanges returns the paths of a resource's ignore_changes, each as its names and indexes.
// An empty path stands for all.
func IgnoredChanges(resource *hclsyntax.Block) [][]string {
	var paths [][]string
	for _, block := range resource.Body.Blocks {
		if block.Type != "lifecycle" {
			continue
		}
		switch list := Expression(block, "ignore_changes").(type) {
		case nil:
		case *hclsyntax.TupleConsExpr:
			for _, item := range list.Exprs {
				paths = append(paths, stepsOf(item))
			}
		default:
			paths = append(paths, nil)
		}
	}
	return paths
}

// stepsOf also takes the quoted form of old releases.
func stepsOf(reference hclsyntax.Expression) []string {
	const longestQuoted = 1 << 10 // it is parsed for each instance, outside the budget
	quoted := Text(reference)
	if len(quoted) > longestQuoted {
		return []string{quoted}
	}
	if quoted != "" {
		reference, _ = ParseExpression(quoted)
	}
	var steps []string
	for _, step := range traversalOf(reference) {
		index, isIndex := step.(hcl.TraverseIndex)
		switch {
		case !isIndex:
			steps = append(steps, nameOf(step))
		case index.Key.Type() == cty.String:
			steps = append(steps, index.Key.AsString())
		default:
			steps = append(steps, strings.Trim(KeyOf(index.Key), "[]"))
		}
	}
	return steps
}

// ReplaceTrigger is an entry of replace_triggered_by.
type ReplaceTrigger struct {
	Step
	// HasComputedKey is true if each.key or count.index picks the instance.
	HasComputedKey bool
	// Attribute is empty if the whole resource is meant.
	Attribute string
}

// ReplaceTriggers returns those of a resource.
func ReplaceTriggers(resource *hclsyntax.Block) []ReplaceTrigger {
	var triggers []ReplaceTrigger
	for _, block := range resource.Body.Blocks {
		list, isList := Expression(block, "replace_triggered_by").(*hclsyntax.TupleConsExpr)
		if block.Type != "lifecycle" || !isList {
			continue
		}
		for _, item := range list.Exprs {
			if traversal := traversalOf(item); len(traversal) >= 2 {
				_, isPlain := item.(*hclsyntax.ScopeTraversalExpr)
				triggers = append(triggers, readReplaceTrigger(traversal, !isPlain))
			}
		}
	}
	return triggers
}

func readReplaceTrigger(traversal hcl.Traversal, hasComputedKey bool) ReplaceTrigger {
	trigger := ReplaceTrigger{HasComputedKey: hasComputedKey}
	trigger.Type = nameOf(traversal[0])
	trigger.Name = nameOf(traversal[1])
	for _, step := range traversal[2:] {
		index, isIndex := step.(hcl.TraverseIndex)
		if !isIndex {
			trigger.Attribute = nameOf(step)
			break
		}
		trigger.Key = KeyOf(index.Key)
	}
	return trigger
}
