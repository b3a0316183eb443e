//go:build !race

// The race detector makes every frame larger.

package eval_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
)

// chainOf repeats a declaration, in which THIS is its number and NEXT that of the one after it.
func chainOf(declaration string) string {
	var text strings.Builder
	for i := range 1000 {
		text.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(declaration) + "\n")
	}
	return text.String()
}

func chainOfLocals(opening, closing string) string {
	return "locals {\n" + chainOf("aTHIS = "+opening+"local.aNEXT"+closing) + "}\n"
}

// A stack that outgrows the maximum ends the test's process, as it would a server's.
func TestTheDeepestSourceFitsASmallStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(2 << 20))
	const tooDeep = "300 levels"
	deepType := strings.Repeat("list(", 90) + "object({ a = optional(any, var.aNEXT) })" + strings.Repeat(")", 90)
	for name, c := range map[string]struct{ expression, source, reason string }{
		"locals":     {"local.a0", chainOfLocals("", ""), tooDeep},
		"negations":  {"local.a0", chainOfLocals(strings.Repeat("!", 90), ""), tooDeep},
		"brackets":   {"local.a0", chainOfLocals(strings.Repeat("(", 90), strings.Repeat(")", 90)), tooDeep},
		"sums":       {"local.a0", chainOfLocals("", strings.Repeat("+1", 90)), tooDeep},
		"conditions": {"local.a0", chainOfLocals("true ? ", " : 1"), tooDeep},
		"indexes":    {"local.a0", chainOfLocals("", "[1+1]"), tooDeep},
		"splats":     {"local.a0", chainOfLocals("", "[*].a"), tooDeep},
		"loops":      {"local.a0", chainOfLocals("[for a in [1] : ", "][0]"), tooDeep},
		"directives": {"local.a0", chainOfLocals(`"%{if true}${`, `}%{endif}"`), tooDeep},
		"calls":      {"local.a0", chainOfLocals("lower(", ")"), tooDeep},
		"try":        {"local.a0", chainOfLocals("try(", ", 1)"), tooDeep},
		"counts":     {"length(a.a0)", chainOf(`resource "a" "aTHIS" { count = length(a.aNEXT) }`), tooDeep},
		"outputs":    {"module.a0.out", chainOf("module \"aTHIS\" {\n source = \"./a\"\n in = module.aNEXT.out\n}"), tooDeep},
		"defaults":   {"var.a0", chainOf(`variable "aTHIS" { default = var.aNEXT }`), tooDeep},
		"marks":      {"var.a0", chainOf(`variable "aTHIS" { sensitive = var.aNEXT }`), "sensitive"},
		"types":      {"var.a0", chainOf(`variable "aTHIS" { type = ` + deepType + " }"), "not a constant"},
	} {
		cause := subjectIn(t, c.expression, c.source, nil, grantAll).Cause()
		if cause == nil || !strings.Contains(cause.Reason, c.reason) {
			t.Errorf("%s: got %+v, want %q", name, cause, c.reason)
		}
	}
}
