package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// nested goes deeper than the limit allows.
func nested(opening, middle, closing string) string {
	const count = 200
	return strings.Repeat(opening, count) + middle + strings.Repeat(closing, count)
}

func heredoc(lines int, line string) string {
	return "<<EOT\n" + strings.Repeat(line+"\n", lines) + "EOT\n"
}

// parseEveryWay reads an expression in each place where a user can write one.
func parseEveryWay(expression string) map[string]*syntax.Error {
	errs := map[string]*syntax.Error{}
	_, errs["source"] = syntax.ParseSource("main.tf", []byte("locals {\n a = "+expression+"\n}\n"), false, nil)
	_, errs["JSON source"] = syntax.ParseSource("main.tf.json", fmt.Appendf(nil, `{"locals": {"a": %q}}`, "${"+expression+"}"), true, nil)
	_, errs["JSON type"] = syntax.ParseSource("main.tf.json", fmt.Appendf(nil, `{"variable": {"a": {"type": %q}}}`, expression), true, nil)
	_, errs["variable file"] = syntax.ParseVariables("a.tfvars", []byte("a = "+expression+"\n"), false)
	_, errs["other file"] = syntax.ParseBody("a.hcl", []byte("a = "+expression+"\n"))
	_, errs["-var"] = syntax.ParseExpression(expression)
	return errs
}

func TestExpressionsPastALimitAreRefused(t *testing.T) {
	const (
		depth   = "100 levels"
		joining = "10000 lines"
	)
	for name, c := range map[string]struct{ expression, limit string }{
		"negations":             {strings.Repeat("!", 7800) + "true", depth},
		"minus signs":           {strings.Repeat("-", 200) + "1", depth},
		"negations on lines":    {"(" + strings.Repeat("!\n", 200) + "true)", depth},
		"negations in a loop":   {"{\nfor a in b : a => " + strings.Repeat("! # comment\n", 200) + "true}", depth},
		"sums":                  {strings.Repeat("1 + ", 200) + "1", depth},
		"conditions, last":      {strings.Repeat("a ? b : ", 200) + "c", depth},
		"conditions, middle":    {nested("a ? ", "b", " : c"), depth},
		"indexes":               {"a" + strings.Repeat("[b]", 200), depth},
		"splats":                {"a" + strings.Repeat("[*]", 200), depth},
		"old splats":            {"a" + strings.Repeat(".*[0]", 200), depth},
		"a long address":        {strings.Repeat("module.a.", 200) + "b.c", depth},
		"a long function name":  {strings.Repeat("a::", 200) + "b()", depth},
		"brackets":              {nested("[", "1", "]"), depth},
		"calls":                 {nested("f(", "1", ")"), depth},
		"templates":             {nested(`"${`, "1", `}"`), depth},
		"directives":            {`"` + nested("%{if a}", "b", "%{endif}") + `"`, depth},
		"directives after ends": {`"` + strings.Repeat("%{endfor}", 200) + strings.Repeat("%{for a in b}", 200) + `"`, depth},
		"a long heredoc":        {heredoc(100_000, "a"), joining},
		"a wide heredoc":        {heredoc(10_100, strings.Repeat("a", 80)), joining},
		"many heredocs":         {"[" + strings.Repeat(heredoc(9000, "a")+",", 10) + "]", joining},
		"escapes":               {`"` + strings.Repeat("$${", 30_000) + `"`, joining},
		"percent signs":         {`"` + strings.Repeat("% ", 30_000) + `"`, joining},
		"joins before parts":    {heredoc(15_000, "a\n${b}"), joining},
		"a long number":         {strings.Repeat("9", 5000), "4096 digits"},
	} {
		for place, err := range parseEveryWay(c.expression) {
			if err == nil || !err.IsLimit || !strings.Contains(err.Problem, c.limit) {
				t.Errorf("%s, in %s: got %+v, want the limit of %s", name, place, err, c.limit)
			}
		}
	}
}

func TestJSONPastALimitIsRefused(t *testing.T) {
	lines := `"${a}` + strings.Repeat(`a\n`, 9000) + `"`
	for limit, value := range map[string]string{
		"100 levels":  nested("[", "1", "]"),
		"4096 digits": strings.Repeat("9", 5000),
		"10000 lines": "[" + strings.Repeat(lines+",", 9) + lines + "]",
	} {
		_, err := syntax.ParseSource("main.tf.json", []byte(`{"locals": {"a": `+value+"}}"), true, nil)
		if err == nil || !err.IsLimit || !strings.Contains(err.Problem, limit) {
			t.Errorf("got %+v, want the limit of %s", err, limit)
		}
	}
}

// Given whole to HCL, each of these overflows the stack or takes minutes, though no bracket in it is deep.
func TestNothingPastTheFirstMistakeIsParsed(t *testing.T) {
	for name, c := range map[string]struct {
		text   string
		isJSON bool
		line   int
	}{
		"skipped braces":            {text: strings.Repeat("a{\nb}\n", 170_000), line: 2},
		"braces skipped for a call": {text: strings.Repeat("a{\nb=c::\n}\nd=()\n", 60_000), line: 2},
		"open comments":             {text: "a = 1\n" + strings.Repeat("/* ", 340_000), line: 2},
		"brackets hidden in JSON":   {text: "[\"\n," + strings.Repeat("[", 1_000_000), isJSON: true, line: 1},
	} {
		_, err := syntax.ParseSource("main.tf", []byte(c.text), c.isJSON, nil)
		if err == nil || err.IsLimit || err.At.Start.Line != c.line {
			t.Errorf("%s: got %+v, want a mistake on line %d", name, err, c.line)
		}
	}
}

func TestLargeRealSourceIsRead(t *testing.T) {
	var module strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&module, "  a%d = var.on && !var.off ? var.list[count.index + 1] : -1\n", i)
	}
	for name, locals := range map[string]string{
		"9,000 lines of operators": module.String(),
		"a policy":                 "a = " + heredoc(5000, `      "arn:aws:s3:::${var.bucket}/reports/*",`),
		"a script":                 "a = " + heredoc(3000, `  echo "copying $source to $${target}" >> /var/log/user-data.log`),
		"many scripts":             "a = [" + strings.Repeat(heredoc(300, `echo "$HOME"`)+",", 100) + "]",
		"directives in turn":       "a = " + heredoc(2000, "%{if a}b%{else}c%{endif}"),
		"a wide list":              "a = [" + strings.Repeat("-1, ", 5000) + "]",
		"a long choice":            "a = " + strings.Repeat(`var.a == "b" ? 1 : `, 60) + "2",
	} {
		if _, err := syntax.ParseSource("main.tf", []byte("locals {\n"+locals+"\n}\n"), false, nil); err != nil {
			t.Errorf("%s: %+v", name, err)
		}
	}
}

// FuzzParseBody holds that the guard before HCL's parser refuses nothing that HCL takes, unless for a limit.
func FuzzParseBody(f *testing.F) {
	for _, text := range []string{
		"a \"b\" c {\n  d = 1 # e\n  f { g = 2 }\n  h {}\n}\n",
		"a = b ? -c.d[0].*.e.1[*].f : !g(1, [2, 3,]...) /* h */ + p::q::r(\n)\n",
		"a = {\n  b = 1, c : 2\n  (d) = { for k, v in e : k => v... if v }\n}\nf = [for g in h :\n g]",
		"a = <<-EOT\n  b ${c} $${d} %{~ if e }f%{ else }g%{ endif ~}\n  %{ for h, i in j }k%{ endfor }\n  EOT\n",
		"a = \"b/*${c[\"d\"]}\" // e /*",
		"a {\nb }\n",
		"a = 1 /* b",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := syntax.ParseBody("a", []byte(text))
		if err != nil && err.IsLimit {
			return
		}
		_, diagnostics := hclsyntax.ParseConfig([]byte(text), "a", hcl.InitialPos)
		if (err != nil) != diagnostics.HasErrors() {
			t.Errorf("got %+v, where HCL says %v", err, diagnostics)
		}
	})
}
