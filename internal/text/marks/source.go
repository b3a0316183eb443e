package marks

// The marks of Terraform source or state that makes or holds a cluster or a pool.

import (
	"regexp"
	"slices"
	"strings"
)

// namesCluster has them all. A data block only looks a cluster up, and a comment or a description makes none.
var namesCluster = slices.Concat(
	inSource(typeEnding, codeBefore+`resource[ \t]*"?`+resourceTypes+`\b`),
	// A block whose first word is damaged, and is not data.
	inSource(typeEnding, `\n[ \t]*(\w*[^a\W][ \t]*)?"`+resourceTypes+`"[ \t]*"`),
	[]Mark{
		{All: []Pattern{typeEnding, `type\\*"\s*:\s*\\*"` + resourceTypes + `\\*"`}},
		{All: []Pattern{typeEnding, `"` + resourceTypes + `"\s*:`}},
		{All: []Pattern{computeConfig, jsonStart, `module`}},
	},
	inSource(`module`, codeBefore+`"?`+computeConfig),
	callsOf(
		"terraform-aws-modules/eks/aws",
		"terraform-aws-modules/terraform-aws-eks",
		"terraform-google-modules/kubernetes-engine/google",
		"terraform-google-modules/terraform-google-kubernetes-engine",
	),
)

// hidesItsModule knows a Terragrunt unit whose own text does not say what it makes: its source is computed, or is
// left to an include.
var hidesItsModule = []Mark{
	{Name: unitName, All: []Pattern{`\n[ \t]*include\b[^\n=]*\{`}, None: []Pattern{sourceArgument + `"`}},
	{Name: unitName, All: []Pattern{sourceArgument + `([^"\s]|"[^"\n?]*\$\{)`}},
}

const (
	unitName       = `^terragrunt\.hcl$`
	sourceArgument = `\n[ \t]*(terraform[ \t]*\{[ \t]*)?source[ \t]*=[ \t]*`

	typeEnding = `_(eks_cluster|eks_node_group|container_cluster|container_node_pool)\b`
	// computeConfig is the input by which a module that wraps the EKS one shows itself.
	computeConfig = `compute_config"?\s*[=:]`

	// codeBefore is the start of a line, up to a place that is in neither a string nor a comment.
	codeBefore = `\n([ \t]*/\*[^\n]*\*/)?([^\n#"/]|"[^"\n]*"|/[^/*\n])*`
	// linesBefore is the start of a file, up to a line that is in no block comment. It knows only the comments that begin
	// a line: elsewhere, the same characters are often a glob in a script.
	linesBefore     = `^(\n[ \t]*([^ \t\n/][^\n]*|/([^*\n][^\n]*)?|/\*[^*]*\*+([^*/][^*]*\*+)*/[^\n]*)?)*`
	blockComment    = `\n[ \t]*/\*`
	unclosedComment = blockComment + `[^*]*(\*+[^*/][^*]*)*\**$`
)

// inSource knows a line of HCL outside block comments. The hint is a quicker pattern that the file must have too.
// A comment that is never closed hides nothing, since it is the reason why the file does not parse.
func inSource(hint, line Pattern) []Mark {
	return []Mark{
		{All: []Pattern{hint, line}, None: []Pattern{blockComment}},
		{All: []Pattern{blockComment, hint, line, linesBefore + line + `|` + unclosedComment}},
	}
}

// callsOf knows the addresses of modules. Registries ignore their letter case, and JSON may escape a slash.
func callsOf(addresses ...string) []Mark {
	const hint = `-[mM][oO][dD][uU][lL][eE][sS]\\?/`
	var patterns []string
	for _, address := range addresses {
		patterns = append(patterns, strings.ReplaceAll(anyCase(regexp.QuoteMeta(address)), "/", `\\?/`))
	}
	// Most submodules, such as karpenter and auth, make neither a cluster nor a pool.
	address := `(` + Pattern(strings.Join(patterns, "|")) + `)(\.git)?[\\/.]*(["?]|modules[\\/]+[\w-]*(cluster|pool))`
	return append(inSource(hint, codeBefore+`("[^"\n]*)?`+address), Mark{All: []Pattern{jsonStart, hint, address}})
}
