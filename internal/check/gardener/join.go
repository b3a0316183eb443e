package gardener

// Which Node is a Machine's, whether it is really missing, and who its siblings are.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
)

// fleet is the Machines and Nodes of all files.
type fleet struct {
	machines []*machineObject
	nodes    map[string][]*nodeObject // every one given, by name
	// listed holds the namespaces whose whole list of Nodes was given.
	listed      map[string]bool
	noNodesLeft bool // an empty NodeList was given
	blockers    map[blockerKey][]*pb.McmSibling
	deployments map[deployment][]*pb.McmSibling
}

type deployment struct{ namespace, name string }

type blockerKey struct {
	deployment
	phase string
}

func (m *machineObject) deployment() deployment {
	return deployment{m.namespace, m.message.GetMetadata().GetLabels()[machine.DeploymentLabel]}
}

func readFleet(in *object.Inputs, out *object.Results) *fleet {
	f := &fleet{
		nodes: map[string][]*nodeObject{}, listed: map[string]bool{}, noNodesLeft: len(in.ByKind[emptyNodeListKind]) > 0,
		blockers: map[blockerKey][]*pb.McmSibling{}, deployments: map[deployment][]*pb.McmSibling{},
	}
	positions := map[[2]string]int{}
	for o := range object.Each(out, in.ByKind[machineKind]) {
		m := readMachine(o)
		id := [2]string{m.namespace, m.name()}
		if i, again := positions[id]; again && m.name() != "" {
			if !proto.Equal(f.machines[i].message, m.message) {
				out.ReportSuperseded(f.machines[i].Object, o)
			}
			f.machines[i] = m
			continue
		}
		positions[id], f.machines = len(f.machines), append(f.machines, m)
	}
	for o := range object.Each(out, in.ByKind[nodeKind]) {
		n := readNode(o)
		f.nodes[n.name()] = append(f.nodes[n.name()], n)
	}
	f.matchNodes(out)

	for _, m := range f.machines {
		if d, status := m.deployment(), m.message.GetStatus().GetCurrentStatus(); d.name != "" {
			f.deployments[d] = append(f.deployments[d], &pb.McmSibling{
				Name: m.name(), Phase: status.GetPhase(), PreserveExpiryTime: status.GetPreserveExpiryTime(),
			})
		}
	}
	return f
}

func (f *fleet) matchNodes(out *object.Results) {
	namespaces, contested := map[string]string{}, map[string]bool{}
	for _, m := range f.machines {
		if other, claimed := namespaces[m.nodeName]; claimed && other != m.namespace {
			contested[m.nodeName] = true
		}
		namespaces[m.nodeName] = m.namespace
	}
	for m := range object.Each(out, f.machines) {
		candidates := f.nodes[m.nodeName]
		if contested[m.nodeName] {
			candidates = ofSameCluster(m, candidates)
		}
		if m.nodeName == "" || len(candidates) == 0 {
			continue
		}
		m.node = candidates[len(candidates)-1]
		for _, n := range candidates {
			if !n.matched && n != m.node && !proto.Equal(n.message, m.node.message) {
				out.ReportSuperseded(n.Object, m.node.Object)
			}
			n.matched = true
			if n.List != nil && n.List.Get("metadata", "continue").Text() == "" { // one page of a longer list proves nothing
				f.listed[m.namespace] = true
			}
		}
	}
}

// ofSameCluster picks among Nodes whose name the Machines of several shoots claim. On AWS the name
// is the private address, which shoots often share, and one shoot's sick Node must not fail
// another's Machine.
func ofSameCluster(m *machineObject, nodes []*nodeObject) []*nodeObject {
	where := func(nodes []*nodeObject, keep func(*nodeObject) bool) []*nodeObject {
		return slices.DeleteFunc(slices.Clone(nodes), func(n *nodeObject) bool { return !keep(n) })
	}
	if instance := instanceOf(m.Object); instance != "" {
		nodes = where(nodes, func(n *nodeObject) bool { return cmp.Or(instanceOf(n.Object), instance) == instance })
	}
	if sameFile := where(nodes, func(n *nodeObject) bool { return n.File == m.File }); len(sameFile) > 0 {
		return sameFile
	}
	if sameFolder := where(nodes, func(n *nodeObject) bool { return n.File.Folder() == m.File.Folder() }); len(sameFolder) > 0 {
		return sameFolder
	}
	return nodes
}

// nodeIsMissing reports whether a Machine that matches no Node can be judged as having none.
func (f *fleet) nodeIsMissing(m *machineObject) bool {
	return m.nodeName == "" || !machine.NeedsNode(m.message) || f.listed[m.namespace] || f.noNodesLeft
}

// siblingsOf lists only as many blocking siblings as can show in the answer, so that a
// MachineDeployment of n Machines does not cost n².
func (f *fleet) siblingsOf(m *machineObject) []*pb.McmSibling {
	key := blockerKey{m.deployment(), m.message.GetStatus().GetCurrentStatus().GetPhase()}
	if !machine.WaitsForSiblings(key.phase) {
		return nil
	}
	blockers, known := f.blockers[key]
	if !known {
		blockers = slices.DeleteFunc(slices.Clone(f.deployments[key.deployment]),
			func(s *pb.McmSibling) bool { return !machine.Blocks(s, key.phase) })
		slices.SortFunc(blockers, func(a, b *pb.McmSibling) int { return cmp.Compare(a.GetName(), b.GetName()) })
		blockers = blockers[:min(len(blockers), machine.NamedBlockers+1)]
		f.blockers[key] = blockers
	}
	return blockers
}
