package gardener

// The signs that a file which cannot be read was meant for this reader.

import (
	"regexp"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
)

const (
	versionIs = `apiVersion"?\s*:\s*["']?`
	kindIs    = `kind"?\s*:\s*["']?`
	// coreVersion is the line or the member that may stand beside a Node's kind.
	coreVersion = `("?apiVersion"?: *["']?v1["']?,?\s*)?`
)

var (
	mcmVersionMark      = regexp.MustCompile(versionIs + `machine\.sapcloud\.io\\?/`)
	gardenerVersionMark = regexp.MustCompile(versionIs + `core\.gardener\.cloud\\?/`)
	machineMark         = regexp.MustCompile(kindIs + `Machine(List)?\b`)
	deploymentMark      = regexp.MustCompile(kindIs + `MachineDeployment(List)?\b`)
	shootMark           = regexp.MustCompile(kindIs + `Shoot(List)?\b`)
	// nodeMark passes over an event's reference to a Node, which has no metadata.
	nodeMark = regexp.MustCompile(kindIs + `Node(List)?["']?,?\s*` + coreVersion + `"?(metadata|items)\b`)
	// nodeListMark is the start of a list of Nodes, as kubectl or the API server writes it.
	nodeListMark = regexp.MustCompile(
		kindIs + `NodeList\b|items"?\s*:\s*(-|\[\s*\{)\s*` + coreVersion + `"?` + kindIs + `Node\b`)
)

// isMarked looks for a word before it tries a pattern, which is much slower.
func isMarked(f *input.File, text []byte) bool {
	isMCMs := diagnose.Mentions(text, mcmGroup) && mcmVersionMark.Match(text)
	switch {
	case isMCMs && machineMark.Match(text):
		return true
	case diagnose.Mentions(text, "conditions") && nodeMark.Match(text): // a manifest that only labels a Node has none
		return true
	case !f.InHelmChart && diagnose.IsFailedNodeList(f.Name, text):
		return true
	case diagnose.StandsInForObjects(f.Name, text):
		return true
	}
	// These are often kept as templates, which are not expected to parse.
	mayBeTemplate := isMCMs && deploymentMark.Match(text) ||
		diagnose.Mentions(text, gardenerGroup) && gardenerVersionMark.Match(text) && shootMark.Match(text) ||
		diagnose.Mentions(text, "Node") && nodeListMark.Match(text)
	return mayBeTemplate && !diagnose.IsTemplate(text)
}
