package eval_test

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

const (
	declarations = `
variable "unset" {}
variable "secret" {
  default   = "a"
  sensitive = true
}
variable "typed" {
  type    = object({ a = optional(number, 7), b = optional(string) })
  default = {}
}
variable "text" { type = string }
variable "list" { type = list(number) }
locals {
  partial = { known = 1, other = data.a.b.c, unset = var.unset }
  ping    = local.pong
  pong    = local.ping
  broken  = {}.a
}
resource "thing" "none" { count = 0 }
resource "thing" "two" { count = 2 }
resource "thing" "keyed" { for_each = toset(["a"]) }
module "child" {
  source = "./child"
  given  = null
}
module "many" {
  source   = "./child"
  for_each = { a = "x" }
  given    = each.value
}
module "unseen" { source = "elsewhere" }
`
	child = `
variable "given" {
  default  = "fallback"
  nullable = false
}
output "echo" { value = var.given }
output "hidden" {
  value     = 1
  sensitive = true
}
`
)

func module(source string) *syntax.Module {
	file, err := syntax.ParseSource("main.tf", []byte(source), false, []string{"subject"})
	if err != nil {
		return nil
	}
	m, _ := syntax.NewModule([]*syntax.File{file})
	return m
}

// evaluate reports false if the expression does not parse.
func evaluate(t *testing.T, expression string) (eval.Value, bool) {
	source := module(declarations + "resource \"subject\" \"a\" {\n  value = " + expression + "\n}\n")
	if source == nil || len(source.Calls) != 3 {
		return eval.Value{}, false
	}
	called := &eval.Module{Source: module(child)}
	root := eval.Root{
		Module: &eval.Module{Source: source, Children: map[string]*eval.Module{"child": called, "many": called, "unseen": {}}},
		Inputs: map[string]eval.Input{"text": {Text: new("[1]")}, "list": {Text: new(`[1, "2"]`)}},
	}
	for instance := range root.Open(eval.NewBudget(t.Context(), func(int) error { return nil })).Resources("subject") {
		return instance.Argument("value"), true
	}
	return eval.Value{}, false
}

// values holds JSON, or "?" and a part of the cause.
var values = map[string]string{
	`var.typed`:                        `{"a":7,"b":null}`,
	`[var.text, var.list]`:             `["[1]",[1,2]]`,
	`var.unset`:                        `? "var.unset", which has no value`,
	`var.secret`:                       `? sensitive`,
	`try(var.undeclared, false)`:       `? "var.undeclared"`,
	`try(yamldecode(file("a")), true)`: `? was not sent`,
	`length(replace(join("\n", formatlist("%80d # x", range(900))), "/ *#.*/", ""))`: `72899`,
	`fileexists("a")`:          `? was not sent`,
	`try(timestamp(), true)`:   `? "timestamp"`,
	`upper(sensitive("a"))`:    `? sensitive`,
	`nonsensitive(var.secret)`: `? sensitive`,
	`[path.root, cidrsubnet("10.0.0.0/16", 8, 2), yamldecode("a: [1]"), replace("ab", "/(a)/", "$1-")]`: `[".","10.0.2.0/24",{"a":[1]},"a-b"]`,
	`try(local.broken, false)`:      `? fails`,
	`try(local.partial.missing, 2)`: `2`,
	`can(data.a.b.c)`:               `? "data.a"`,
	`local.partial.known`:           `1`,
	`local.partial.unset`:           `? "var.unset"`,
	`local.ping`:                    `? itself`,
	`false && var.unset`:            `false`,
	`true ? 1 : var.unset`:          `1`,
	`true ? 1 : "a"`:                `"1"`,
	`path.cwd`:                      `? "path.cwd"`,
	`terraform.workspace`:           `? not given`,
	`try(thing.none[0].id, "none")`: `"none"`,
	`try(thing.two[1].id, "none")`:  `? "thing.two"`,
	`[length(thing.two), keys(thing.keyed), one(thing.none[*].id)]`: `[2,["a"],null]`,
	`module.child.echo`:                        `"fallback"`,
	`[for m in module.many : m.echo]`:          `["x"]`,
	`module.child.hidden`:                      `? sensitive`,
	`try(module.unseen.a, 1)`:                  `? "module.unseen"`,
	`[for var in [{ unset = 1 }] : var.unset]`: `[1]`,
	`"%{for a in [1, 2]}${a},%{endfor}"`:       `"1,2,"`,

	`[length("é👍🏽"), length({ a = var.unset }), length([var.unset])]`:                `[2,1,1]`,
	`[lookup(local.partial, "known", null), lookup(local.partial, "none", null)]`:    `[1,null]`,
	`lookup(tomap({ a = "x" }), "b", 1)`:                                             `"1"`,
	`try(lookup(tomap({ a = 1 }), "a", "auto"), "fails")`:                            `"fails"`,
	`true ? false : "${null}-a"`:                                                     `"false"`,
	`try({ local.partial.known = 1 }, "fails")`:                                      `"fails"`,
	`try(contains(["a"], null), "fails")`:                                            `"fails"`,
	`try([var.unset.a, 1][1], 2)`:                                                    `? "var.unset"`,
	`try({}.a && var.unset, "fails")`:                                                `? "var.unset"`,
	`length([for a in toset([var.unset, "b"]) : 1])`:                                 `? "var.unset"`,
	`try([for a in [1, null] : a if a != null], 2)`:                                  `[1]`,
	`try(lookup({}, "a"), "fails")`:                                                  `"fails"`,
	`[coalesce(null, "", "a"), coalesce(false, true), coalesce(1, var.unset)]`:       `["a",false,1]`,
	`coalesce(var.unset, 1)`:                                                         `? "var.unset"`,
	`[one([]), one(["a"]), try(one([1, 2]), "fails")]`:                               `[null,"a","fails"]`,
	`merge([{ a = 1 }, null, { b = 2 }]...)`:                                         `{"a":1,"b":2}`,
	`zipmap(split(",", upper(trimspace(" a,b"))), range(2))`:                         `{"A":0,"B":1}`,
	`join("", sort(distinct(compact(flatten(concat([["b"], ""], ["a", "b"]))))))`:    `"ab"`,
	`tolist(setintersection(keys({ a = 1, b = 2 }), values({ c = "b" })))`:           `["b"]`,
	`format("%s-%02d", lower(substr("ABC", 0, 2)), element(slice([1, 2], 1, 2), 0))`: `"ab-02"`,
	`[contains(["a"], "a"), tobool("true"), tonumber("1"), tostring(1.30)]`:          `[true,true,1,"1.3"]`,
}

func TestValues(t *testing.T) {
	for expression, want := range values {
		v, parses := evaluate(t, expression)
		reason, isUnknown := strings.CutPrefix(want, "? ")
		switch {
		case !parses:
			t.Errorf("%s does not parse", expression)
		case isUnknown != (v.Cause() != nil), isUnknown && !strings.Contains(v.Cause().Reason, reason):
			t.Errorf("%s is %#v (%v), want %s", expression, v.Cty(), v.Cause(), want)
		case !isUnknown:
			if got, err := (ctyjson.SimpleJSONValue{Value: withoutTypes(v.Cty())}).MarshalJSON(); err != nil || string(got) != want {
				t.Errorf("%s is %s (%v), want %s", expression, got, err, want)
			}
		}
	}
}

// withoutTypes gives each null a type, since JSON would otherwise have it spelled out.
func withoutTypes(v cty.Value) cty.Value {
	typed, _ := cty.Transform(v, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if part.IsNull() {
			return cty.NullVal(cty.String), nil
		}
		return part, nil
	})
	return typed
}

func FuzzExpression(f *testing.F) {
	for expression := range values {
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		v, parses := evaluate(t, expression)
		if !parses {
			return
		}
		again, _ := evaluate(t, expression)
		isKnown := v.Cause() == nil
		if v.Place().Filename != "main.tf" || isKnown != v.Cty().IsWhollyKnown() || isKnown && !v.Cty().RawEquals(again.Cty()) {
			t.Errorf("%#v at %v (%v), and then %#v", v.Cty(), v.Place(), v.Cause(), again.Cty())
		}
	})
}
