package rule_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func TestARemedyWithSeveralWays(t *testing.T) {
	remedy := rule.Remedy{
		rule.Say("Don't apply."),
		rule.Say("Delete a.").Deletes("a"),
		rule.Or(rule.Say("Set b.").Sets("b", true)),
		{},
		rule.Otherwise(rule.Say("Or wait.")),
		rule.Also(rule.Say("Keep c.").Copies("c", "old.c")),
	}
	if got, want := remedy.String(), "Don't apply. Delete a, or set b. Or wait. Keep c."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	keep := rule.Edit{Field: "c", From: "old.c"}
	want := [][]rule.Edit{{{Field: "a"}, keep}, {{Field: "b", Value: true}, keep}}
	if diff := cmp.Diff(want, remedy.Ways()); diff != "" {
		t.Error(diff)
	}
}

func TestAConstantFindingKeepsItsRemedy(t *testing.T) {
	remedy := rule.Remedy{rule.Say("Delete a.").Deletes("a"), rule.Or(rule.Say("Set b.").Sets("b", true))}
	constant := new(rule.Rule).Constant("a", "It is wrong.", remedy...).Remedy
	if got, want := constant.String(), "Delete a, or set b."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff(remedy.Ways(), constant.Ways()); diff != "" {
		t.Error(diff)
	}
}
