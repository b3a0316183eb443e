package diagnose

// What a failed or interrupted `kubectl get nodes` leaves in its file.

import (
	"bytes"
	"regexp"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

var (
	nodeListName = regexp.MustCompile(`(?i)(^|[/\\._-])(nodes|node[_-]?list)([._-][^/\\]*)?\.(ya?ml|json)$`)
	kubectlError = regexp.MustCompile(`\A\s*(error: |Error from server|Unable to connect to the server|` +
		`The connection to the server|No resources found|[EW]\d{4} \d\d:\d\d)`)
)

// nodeListStarts are what kubectl prints, without white space, until it has named the kind of the first Node.
var nodeListStarts = []string{
	`apiVersion:v1items:-apiVersion:v1kind:Node`,
	`{"apiVersion":"v1","items":[{"apiVersion":"v1","kind":"Node"`,
	// A list without items, up to its own kind.
	`apiVersion:v1items:[]kind:Lis`,
	`{"apiVersion":"v1","items":[],"kind":"List","metadata":{"resourceVersion":""}`,
}

// IsNamedLikeNodeList reports whether a file is called as the output of `kubectl get nodes` usually is.
func IsNamedLikeNodeList(name string) bool { return nodeListName.MatchString(name) }

// IsFailedNodeList reports whether a file is named like a list of Nodes, and holds nothing, an error of kubectl's, or
// too little of a list to say what its items are.
func IsFailedNodeList(name string, text []byte) bool {
	const longest = 4 << 10
	if len(text) > longest || !IsNamedLikeNodeList(name) {
		return false
	}
	compact := bytes.Join(bytes.Fields(text), nil)
	for _, start := range nodeListStarts {
		if bytes.HasPrefix([]byte(start), compact) {
			return true
		}
	}
	return kubectlError.Match(text)
}

var failedNodeList = &Diagnosis{
	Problem: "it is named like a list of Nodes, but holds none",
	Remedy:  "Run `kubectl get nodes -o yaml` again, and check that it succeeds.",
}

// CutList explains a truncated `kubectl get -o yaml`. That is still valid YAML, but lacks its `kind: List`, which comes
// last. If it were taken for complete, every absent Node would count as missing.
func CutList(items *document.Value) *Diagnosis {
	return &Diagnosis{
		At:      items.Position(),
		Problem: "it is truncated: it has items, but not the `kind: List` that kubectl prints after them",
		Remedy:  "Write it again, and check that the command finishes.",
	}
}
