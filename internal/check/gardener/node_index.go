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

// anyVM in a key stands for the Nodes of all VMs. It is no VM's name, since those end a path.
const anyVM = "/"

// nodeKey selects the Nodes of a name and a VM: in one file, in one folder, or else anywhere.
type nodeKey struct {
	name, vm string
	file     *input.File
	folder   string
}

// scopes are the keys of one name and VM, from the nearest to the widest.
type scopes struct{ inFile, inFolder, anywhere nodeKey }

func scopesOf(name, vm string, f *input.File) scopes {
	return scopes{
		inFile:   nodeKey{name: name, vm: vm, file: f},
		inFolder: nodeKey{name: name, vm: vm, folder: f.Folder()},
		anywhere: nodeKey{name: name, vm: vm},
	}
}

// keysOf returns every key that selects a Node of this name and VM in the file.
func keysOf(name, vm string, f *input.File) []nodeKey {
	exact := scopesOf(name, vm, f)
	loose := scopesOf(name, anyVM, f)
	return []nodeKey{exact.inFile, exact.inFolder, exact.anywhere, loose.inFile, loose.inFolder, loose.anywhere}
}

// candidates are the Nodes of one key. The last one counts.
type candidates struct {
	nodes []*nodeObject
	// hasSeveralVMs is true if their provider IDs differ.
	hasSeveralVMs bool
	// isMatched is true once a Machine has taken them.
	isMatched bool
}

// nodeIndex finds a Machine's Node in constant time, however many have its name.
type nodeIndex struct {
	all   []*nodeObject
	byKey map[nodeKey]*candidates
	// vms holds the VMs that have a Node.
	vms map[string]bool
}

func newNodeIndex() *nodeIndex {
	return &nodeIndex{byKey: map[nodeKey]*candidates{}, vms: map[string]bool{}}
}

func (x *nodeIndex) add(n *nodeObject) {
	x.all = append(x.all, n)
	if n.vm != "" {
		x.vms[n.vm] = true
	}
	for _, key := range keysOf(n.name(), n.vm, n.File) {
		c := x.byKey[key]
		if c == nil {
			c = &candidates{}
			x.byKey[key] = c
		} else if c.nodes[0].vm != n.vm {
			c.hasSeveralVMs = true
		}
		c.nodes = append(c.nodes, n)
	}
}

// match gives each Machine its Node, where there is no doubt which that is.
func (x *nodeIndex) match(machines []*machineObject, out *reader.Results) {
	contested := contestedKeys(machines)
	for m := range reader.Each(out, machines) {
		c := x.candidatesOf(m, contested)
		if c == nil || c.hasSeveralVMs || m.nodeName == "" {
			continue
		}
		m.node = c.nodes[len(c.nodes)-1]
		if c.isMatched {
			continue
		}
		c.isMatched = true
		for _, n := range c.nodes {
			if !n.isMatched && !proto.Equal(n.message, m.node.message) {
				out.ReportSuperseded(n.Object, m.node.Object)
			}
			n.isMatched = true
		}
	}
}

// contestedKeys holds the keys that Machines of several shoots claim.
func contestedKeys(machines []*machineObject) map[nodeKey]bool {
	claimedBy := map[nodeKey]shootID{}
	contested := map[nodeKey]bool{}
	for _, m := range machines {
		for _, key := range keysOf(m.nodeName, m.vm, m.File) {
			if other, isClaimed := claimedBy[key]; isClaimed && other != m.shoot {
				contested[key] = true
			}
			claimedBy[key] = m.shoot
		}
	}
	return contested
}

// candidatesOf goes by the provider ID where both sides have one, and else by where the files lie.
func (x *nodeIndex) candidatesOf(m *machineObject, contested map[nodeKey]bool) *candidates {
	own := scopesOf(m.nodeName, m.vm, m.File)
	byName := scopesOf(m.nodeName, anyVM, m.File)
	switch {
	case m.vm == "":
		return x.nearest(byName, byName, contested)
	case x.byKey[own.anywhere] == nil: // only a Node without an ID can still be the Machine's
		return x.nearest(scopesOf(m.nodeName, "", m.File), byName, contested)
	case contested[own.anywhere]: // on Azure an ID ends in no more than the Node's name
		return x.nearest(own, own, contested)
	default:
		return x.byKey[own.anywhere]
	}
}

// nearest looks for the sought Nodes only as far as no other shoot makes the same claim.
func (x *nodeIndex) nearest(sought, claim scopes, contested map[nodeKey]bool) *candidates {
	switch {
	case contested[claim.inFile]:
		return nil
	case contested[claim.inFolder]:
		return x.byKey[sought.inFile]
	case contested[claim.anywhere]:
		return cmp.Or(x.byKey[sought.inFile], x.byKey[sought.inFolder])
	default:
		return cmp.Or(x.byKey[sought.inFolder], x.byKey[sought.anywhere])
	}
}

// unmatched returns the Nodes that no Machine has, each as it was last given in its folder.
func (x *nodeIndex) unmatched() []*nodeObject {
	return slices.DeleteFunc(slices.Clone(x.all), func(n *nodeObject) bool {
		namesakes := x.byKey[scopesOf(n.name(), n.vm, n.File).inFolder].nodes
		return n.isMatched || n != namesakes[len(namesakes)-1]
	})
}
