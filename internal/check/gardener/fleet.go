package gardener

// The Machines of all files, and who their siblings are.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// fleet is the Machines and Nodes of all files.
type fleet struct {
	machines []*machineObject
	nodes    *nodeIndex
	// wholeLists holds, by shoot, a list that is known to be the whole of its Nodes.
	wholeLists map[shootID]nodeList
	// emptyListFolders holds the folders with an empty NodeList.
	emptyListFolders map[string]bool
	// members holds the Machines of each MachineDeployment.
	members map[nameInShoot][]*pb.McmSibling
	// deployments holds the MachineDeployments that were given.
	deployments map[nameInShoot]*input.Object
	// blockers remembers the answers of siblingsOf.
	blockers map[blockerKey][]*pb.McmSibling
}

// nameInShoot identifies a Machine or a MachineDeployment.
type nameInShoot struct {
	shoot shootID
	name  string
}

// blockerKey is all that decides which siblings can hold a Machine up.
type blockerKey struct {
	deployment nameInShoot
	phase      string
}

func (m *machineObject) deployment() nameInShoot {
	return nameInShoot{m.shoot, m.message.GetMetadata().GetLabels()[machine.DeploymentLabel]}
}

func readFleet(in *reader.Inputs, out *reader.Results) *fleet {
	f := &fleet{
		machines:         readMachines(in, out),
		nodes:            newNodeIndex(),
		emptyListFolders: map[string]bool{},
		members:          map[nameInShoot][]*pb.McmSibling{},
		deployments:      map[nameInShoot]*input.Object{},
		blockers:         map[blockerKey][]*pb.McmSibling{},
	}
	for o := range reader.Each(out, in.ByKind[nodeKind]) {
		f.nodes.add(readNode(o))
	}
	for _, o := range in.ByKind[emptyNodeListKind] {
		f.emptyListFolders[o.File.Folder()] = true
	}
	for _, o := range in.ByKind[deploymentKind] {
		f.deployments[nameInShoot{shootOf(o), o.Get("metadata", "name").Text()}] = o
	}
	f.nodes.match(f.machines, out)
	f.wholeLists = findWholeLists(f.machines)

	for _, m := range f.machines {
		deployment := m.deployment()
		if deployment.name == "" {
			continue
		}
		status := m.message.GetStatus().GetCurrentStatus()
		f.members[deployment] = append(f.members[deployment], &pb.McmSibling{
			Name:               m.name(),
			Phase:              status.GetPhase(),
			PreserveExpiryTime: status.GetPreserveExpiryTime(),
		})
	}
	return f
}

// readMachines lets a Machine replace an earlier one of the same name and shoot.
func readMachines(in *reader.Inputs, out *reader.Results) []*machineObject {
	var machines []*machineObject
	positions := map[nameInShoot]int{}
	for o := range reader.Each(out, in.ByKind[machineKind]) {
		m := readMachine(o)
		id := nameInShoot{m.shoot, m.name()}
		i, isRepeated := positions[id]
		if !isRepeated || m.name() == "" {
			positions[id] = len(machines)
			machines = append(machines, m)
			continue
		}
		if !proto.Equal(machines[i].message, m.message) {
			out.ReportSuperseded(machines[i].Object, o)
		}
		machines[i] = m
	}
	return machines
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
		blockers = slices.DeleteFunc(slices.Clone(f.members[key.deployment]),
			func(s *pb.McmSibling) bool { return !machine.Blocks(s, key.phase) })
		slices.SortFunc(blockers, func(a, b *pb.McmSibling) int { return cmp.Compare(a.GetName(), b.GetName()) })
		blockers = blockers[:min(len(blockers), machine.NamedBlockers+1)]
		f.blockers[key] = blockers
	}
	return blockers
}

// autoPreserveMaxOf asks the Machine's MachineDeployment, which has its zone's share, and else its pool. It returns 0
// if neither was given.
func (f *fleet) autoPreserveMaxOf(m *machineObject, shoots *shootIndex) int32 {
	var written machine.Written
	poolName := m.Get("spec", "nodeTemplate", "metadata", "labels", poolLabel).Text()
	if m.node != nil {
		poolName = cmp.Or(poolName, m.node.label(poolLabel))
	}
	if deployment := f.deployments[m.deployment()]; deployment != nil {
		written = readNumber(deployment.Get("spec", machine.AutoPreserveKey))
	} else if pool, fitting := shoots.poolOf(poolName, m.name()); fitting == 1 {
		written = pool.AutoPreserveMax
	}
	count, _ := written.Count()
	return count
}
