package gardener

// The Machines of all files, and who their siblings are.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
)

// fleet is the Machines and Nodes of all files.
type fleet struct {
	machines []*machineObject
	nodes    *nodeIndex
	// lists holds, by shoot, a list that is known to be the whole of its Nodes.
	lists map[shoot]nodeList
	// emptyLists holds the folders with an empty NodeList.
	emptyLists  map[string]bool
	blockers    map[blockerKey][]*pb.McmSibling
	deployments map[nameInShoot][]*pb.McmSibling
}

// nameInShoot identifies a Machine or a MachineDeployment.
type nameInShoot struct {
	shoot
	name string
}

type blockerKey struct {
	deployment nameInShoot
	phase      string
}

func (m *machineObject) deployment() nameInShoot {
	return nameInShoot{m.shoot(), m.message.GetMetadata().GetLabels()[machine.DeploymentLabel]}
}

func readFleet(in *reader.Inputs, out *reader.Results) *fleet {
	f := &fleet{
		nodes: newNodeIndex(), emptyLists: map[string]bool{},
		blockers: map[blockerKey][]*pb.McmSibling{}, deployments: map[nameInShoot][]*pb.McmSibling{},
	}
	positions := map[nameInShoot]int{}
	for o := range reader.Each(out, in.ByKind[machineKind]) {
		m := readMachine(o)
		id := nameInShoot{m.shoot(), m.name()}
		if i, again := positions[id]; again && m.name() != "" {
			if !proto.Equal(f.machines[i].message, m.message) {
				out.ReportSuperseded(f.machines[i].Object, o)
			}
			f.machines[i] = m
			continue
		}
		positions[id], f.machines = len(f.machines), append(f.machines, m)
	}
	for o := range reader.Each(out, in.ByKind[nodeKind]) {
		f.nodes.add(readNode(o))
	}
	for _, o := range in.ByKind[emptyNodeListKind] {
		f.emptyLists[o.File.Folder()] = true
	}
	f.nodes.match(f.machines, out)
	f.lists = wholeLists(f.machines)

	for _, m := range f.machines {
		if d, status := m.deployment(), m.message.GetStatus().GetCurrentStatus(); d.name != "" {
			f.deployments[d] = append(f.deployments[d], &pb.McmSibling{
				Name: m.name(), Phase: status.GetPhase(), PreserveExpiryTime: status.GetPreserveExpiryTime(),
			})
		}
	}
	return f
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
