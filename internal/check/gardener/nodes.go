package gardener

// Which Node is a Machine's. On AWS a Node's name is its private address, which shoots often share,
// and one shoot's sick Node must not fail another's Machine.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/check/object"
)

// shoot tells clusters apart: by namespace, or by folder where the Machines have none.
type shoot struct{ namespace, folder string }

func (m *machineObject) shoot() shoot {
	if m.namespace != "" {
		return shoot{namespace: m.namespace}
	}
	return shoot{folder: m.File.Folder()}
}

// anyInstance is no instance's name, since those end a path.
const anyInstance = "/"

// nodeKey selects the Nodes of a name and an instance: in one file, in one folder, or else anywhere.
type nodeKey struct {
	name, instance string
	file           *object.File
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
func keysOf(name, instance string, f *object.File) []nodeKey {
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

func (x *nodeIndex) match(machines []*machineObject, out *object.Results) {
	claimedBy, contested := map[string]shoot{}, map[string]bool{}
	for _, m := range machines {
		if other, claimed := claimedBy[m.nodeName]; claimed && other != m.shoot() {
			contested[m.nodeName] = true
		}
		claimedBy[m.nodeName] = m.shoot()
	}
	for m := range object.Each(out, machines) {
		c := x.candidatesOf(m, contested[m.nodeName])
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

// candidatesOf goes by the provider ID where both sides have one, and else by where the files lie.
func (x *nodeIndex) candidatesOf(m *machineObject, contested bool) *candidates {
	instance := anyInstance
	if m.instance != "" {
		if same := x.byKey[nodeKey{name: m.nodeName, instance: m.instance}]; same != nil {
			return same
		}
		instance = ""
	}
	keys := keysOf(m.nodeName, instance, m.File)
	inFile, inFolder, anywhere := x.byKey[keys[0]], x.byKey[keys[1]], x.byKey[keys[2]]
	if contested {
		return cmp.Or(inFile, inFolder)
	}
	return cmp.Or(inFolder, anywhere)
}

// unmatched returns the Nodes that no Machine has, each as it was last given in its folder.
func (x *nodeIndex) unmatched() []*nodeObject {
	return slices.DeleteFunc(slices.Clone(x.all), func(n *nodeObject) bool {
		namesakes := x.byKey[nodeKey{name: n.name(), instance: n.instance, folder: n.File.Folder()}].nodes
		return n.matched || n != namesakes[len(namesakes)-1]
	})
}
