package gardener

// Whether a Node that was not given is really missing, which has its Machine replaced.

import (
	"cmp"

	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// nodeList holds the VM of each Node in a list, by the Node's name. A Node without a provider ID has an empty one.
type nodeList map[string]string

// isOnePage reports whether the API server has more items than the list holds.
func isOnePage(list *input.List) bool { return list.Get("metadata", "continue").Text() != "" }

// readNodeList returns nil if the list cannot be the whole of a cluster's Nodes.
func readNodeList(list *input.List) nodeList {
	if isOnePage(list) {
		return nil
	}
	vms := nodeList{}
	for item := range list.Get("items").Items() {
		name := item.Get("metadata", "name").Text()
		if name == "" || cmp.Or(item.Get("kind").Text(), list.ItemKind) == "" {
			return nil
		}
		if !item.Get("status").Has("currentStatus") { // a Machine may have its Node's name
			vms[name] = vmOf(item)
		}
	}
	return vms
}

// contradicts reports whether the two have different VMs under one name. It costs only the smaller's size.
func (l nodeList) contradicts(other nodeList) bool {
	if len(other) < len(l) {
		return other.contradicts(l)
	}
	for name, vm := range l {
		if vm != "" && other[name] != "" && other[name] != vm {
			return true
		}
	}
	return false
}

// findWholeLists finds a list for each shoot: the last that holds a Node of one of its Machines, and contradicts none.
func findWholeLists(machines []*machineObject) map[shootID]nodeList {
	claimed := map[shootID]nodeList{}
	for _, m := range machines {
		if claimed[m.shoot] == nil {
			claimed[m.shoot] = nodeList{}
		}
		claimed[m.shoot][m.nodeName] = m.vm
	}

	// Each list is read once, and compared once with each shoot.
	type listOfShoot struct {
		shoot shootID
		list  *input.List
	}
	compared := map[listOfShoot]bool{}
	read := map[*input.List]nodeList{}
	whole := map[shootID]nodeList{}
	for _, m := range machines {
		if m.node == nil || m.node.List == nil || compared[listOfShoot{m.shoot, m.node.List}] {
			continue
		}
		compared[listOfShoot{m.shoot, m.node.List}] = true
		list, isRead := read[m.node.List]
		if !isRead {
			list = readNodeList(m.node.List)
			read[m.node.List] = list
		}
		if list != nil && !list.contradicts(claimed[m.shoot]) {
			whole[m.shoot] = list
		}
	}
	return whole
}

// nodeIsMissing reports whether a Machine that matches no Node can be judged as having none.
func (f *fleet) nodeIsMissing(m *machineObject) bool {
	if !machine.NeedsNode(m.message) {
		return true
	}
	list := f.wholeLists[m.shoot]
	_, isNameListed := list[m.nodeName]
	isVMListed := f.nodes.vms[m.vm] && !machine.MayStillJoin(m.message)
	if isNameListed || isVMListed {
		return false // its Node is there, under a damaged name or type
	}
	return m.nodeName == "" || list != nil || f.emptyListFolders[m.File.Folder()]
}
