package gardener

// Which Node is a Machine's. On AWS a Node's name is its private address, which shoots often share,
// and one shoot's sick Node must not fail another's Machine.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// shoot tells clusters apart: by namespace, or by folder where that names no shoot.
type shoot struct{ namespace, folder string }

func (m *machineObject) shoot() shoot {
	if m.namespace != "" && m.namespace != "default" {
		return shoot{namespace: m.namespace}
	}
	return shoot{folder: m.File.Folder()}
}

// anyInstance is no instance's name, since those end a path.
const anyInstance = "/"

// nodeKey selects the Nodes of a name and an instance: in one file, in one folder, or else anywhere.
type nodeKey struct {
	name, instance string
	file           *input.File
	folder         string
}

// candidates are the Nodes of one key. The last one counts.
type candidates struct {
	nodes []*nodeObject
	// severalVMs is true if their provider IDs differ.
	severalVMs bool
	matched    bool
}

// nodeIndex finds a Machine's Node in constant time, however many have its name.
type nodeIndex struct {
	all       []*nodeObject
	byKey     map[nodeKey]*candidates
	instances map[string]bool
}

func newNodeIndex() *nodeIndex {
	return &nodeIndex{byKey: map[nodeKey]*candidates{}, instances: map[string]bool{}}
}

// keysOf returns the keys of the same file, the same folder and anywhere.
func keysOf(name, instance string, f *input.File) []nodeKey {
	return []nodeKey{{name, instance, f, ""}, {name, instance, nil, f.Folder()}, {name, instance, nil, ""}}
}

func (x *nodeIndex) add(n *nodeObject) {
	x.all, x.instances[n.instance] = append(x.all, n), n.instance != ""
	for _, key := range slices.Concat(keysOf(n.name(), n.instance, n.File), keysOf(n.name(), anyInstance, n.File)) {
		c := cmp.Or(x.byKey[key], &candidates{})
		c.severalVMs = c.severalVMs || len(c.nodes) > 0 && c.nodes[0].instance != n.instance
		c.nodes, x.byKey[key] = append(c.nodes, n), c
	}
}

func (x *nodeIndex) match(machines []*machineObject, out *reader.Results) {
	contested := contestedKeys(machines)
	for m := range reader.Each(out, machines) {
		c := x.candidatesOf(m, contested)
		if c == nil || c.severalVMs || m.nodeName == "" {
			continue
		}
		m.node = c.nodes[len(c.nodes)-1]
		if c.matched {
			continue
		}
		c.matched = true
		for _, n := range c.nodes {
			if !n.matched && !proto.Equal(n.message, m.node.message) {
				out.ReportSuperseded(n.Object, m.node.Object)
			}
			n.matched = true
		}
	}
}

// contestedKeys holds the keys that Machines of several shoots claim.
func contestedKeys(machines []*machineObject) map[nodeKey]bool {
	claimedBy, contested := map[nodeKey]shoot{}, map[nodeKey]bool{}
	for _, m := range machines {
		for _, key := range slices.Concat(keysOf(m.nodeName, m.instance, m.File), keysOf(m.nodeName, anyInstance, m.File)) {
			if other, claimed := claimedBy[key]; claimed && other != m.shoot() {
				contested[key] = true
			}
			claimedBy[key] = m.shoot()
		}
	}
	return contested
}

// candidatesOf goes by the provider ID where both sides have one, and else by where the files lie.
func (x *nodeIndex) candidatesOf(m *machineObject, contested map[nodeKey]bool) *candidates {
	// claimed is what other shoots may claim too, and sought what the Node must have.
	claimed, sought := anyInstance, anyInstance
	switch {
	case m.instance == "":
	case x.byKey[nodeKey{name: m.nodeName, instance: m.instance}] == nil:
		sought = ""
	case !contested[nodeKey{name: m.nodeName, instance: m.instance}]:
		return x.byKey[nodeKey{name: m.nodeName, instance: m.instance}]
	default: // on Azure an ID ends in no more than the Node's name
		claimed, sought = m.instance, m.instance
	}
	claims, keys := keysOf(m.nodeName, claimed, m.File), keysOf(m.nodeName, sought, m.File)
	inFile, inFolder, anywhere := x.byKey[keys[0]], x.byKey[keys[1]], x.byKey[keys[2]]
	switch {
	case contested[claims[0]]:
		return nil
	case contested[claims[1]]:
		return inFile
	case contested[claims[2]]:
		return cmp.Or(inFile, inFolder)
	default:
		return cmp.Or(inFolder, anywhere)
	}
}

// unmatched returns the Nodes that no Machine has, each as it was last given in its folder.
func (x *nodeIndex) unmatched() []*nodeObject {
	return slices.DeleteFunc(slices.Clone(x.all), func(n *nodeObject) bool {
		namesakes := x.byKey[nodeKey{name: n.name(), instance: n.instance, folder: n.File.Folder()}].nodes
		return n.matched || n != namesakes[len(namesakes)-1]
	})
}
