package gardener

// Whether a Node that was not given is really missing, which has its Machine replaced.

import (
	"cmp"

	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// nodeList is the instance of each item of a list, by name; nil if the list cannot be the whole of a cluster's Nodes.
type nodeList map[string]string

func readNodeList(list *input.List) nodeList {
	if list.Get("metadata", "continue").Text() != "" { // one page of a longer list
		return nil
	}
	instances := nodeList{}
	for item := range list.Get("items").Items() {
		name := item.Get("metadata", "name").Text()
		if name == "" || cmp.Or(item.Get("kind").Text(), list.ItemKind) == "" {
			return nil
		}
		if !item.Get("status").Has("currentStatus") { // a Machine may have its Node's name
			instances[name] = instanceOf(item)
		}
	}
	return instances
}

// contradicts reports whether the two have different VMs under one name. It costs only the smaller's size.
func (l nodeList) contradicts(other nodeList) bool {
	if len(other) < len(l) {
		return other.contradicts(l)
	}
	for name, instance := range l {
		if instance != "" && other[name] != "" && other[name] != instance {
			return true
		}
	}
	return false
}

// wholeLists finds a list of each shoot: the last that holds a Node of one of its Machines, and contradicts none.
func wholeLists(machines []*machineObject) map[shoot]nodeList {
	claimed := map[shoot]nodeList{}
	for _, m := range machines {
		if claimed[m.shoot()] == nil {
			claimed[m.shoot()] = nodeList{}
		}
		claimed[m.shoot()][m.nodeName] = m.instance
	}
	type pair struct {
		shoot
		*input.List
	}
	whole, read, tried := map[shoot]nodeList{}, map[*input.List]nodeList{}, map[pair]bool{}
	for _, m := range machines {
		if m.node == nil || m.node.List == nil || tried[pair{m.shoot(), m.node.List}] {
			continue
		}
		list := m.node.List
		tried[pair{m.shoot(), list}] = true
		if _, known := read[list]; !known {
			read[list] = readNodeList(list)
		}
		if read[list] != nil && !read[list].contradicts(claimed[m.shoot()]) {
			whole[m.shoot()] = read[list]
		}
	}
	return whole
}

// nodeIsMissing reports whether a Machine that matches no Node can be judged as having none.
func (f *fleet) nodeIsMissing(m *machineObject) bool {
	list := f.lists[m.shoot()]
	_, listed := list[m.nodeName]
	switch {
	case !machine.NeedsNode(m.message):
		return true
	case f.nodes.instances[m.instance] && !machine.MayStillJoin(m.message), listed: // its VM's Node is there, under a damaged name or type
		return false
	default:
		return m.nodeName == "" || list != nil || f.emptyLists[m.File.Folder()]
	}
}
