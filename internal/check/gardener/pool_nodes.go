package gardener

// Nodes without their Machines, joined to the pools of their Shoot.

import (
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
)

const (
	poolLabel        = "worker.gardener.cloud/pool"
	machineNameLabel = "node.gardener.cloud/machine-name"
	// longestMachineName is Kubernetes' limit on any name.
	longestMachineName = 253
)

// poolName identifies a pool by its Shoot's status.technicalID, with which the names of its Machines begin.
type poolName struct{ technicalID, name string }

type poolIndex map[poolName][]*machine.Pool

func (x poolIndex) add(technicalID string, pool *machine.Pool) {
	if key := (poolName{technicalID, pool.Name}); technicalID != "" && pool.Name != "" {
		x[key] = append(x[key], pool)
	}
}

// poolOf returns nil unless exactly one pool fits the Node, and its settings are known.
func (x poolIndex) poolOf(n *nodeObject) *machine.Pool {
	labels := n.Get("metadata", "labels")
	name, machineName := labels.Get(poolLabel).Text(), labels.Get(machineNameLabel).Text()
	var pool *machine.Pool
	fitting := 0
	for i := range min(len(machineName), longestMachineName) {
		if pools := x[poolName{machineName[:i], name}]; len(pools) > 0 && strings.HasPrefix(machineName[i:], "-"+name+"-") {
			pool, fitting = pools[0], fitting+len(pools)
		}
	}
	if fitting != 1 || n.err != nil || !pool.IsKnown() {
		return nil
	}
	return pool
}

func poolNodeTask(n *nodeObject, pool *machine.Pool) *reader.Task {
	joined := &machine.PoolNode{Node: n.message, Pool: pool}
	for condition := range n.Get("status", "conditions").Items() {
		var since time.Time
		if stamp := n.Fields().Timestamp(condition.Get("lastTransitionTime")); stamp != nil {
			since = stamp.AsTime()
		}
		joined.Transitions = append(joined.Transitions, since)
	}
	return taskForMCM(n.Object, func(options *pb.CheckOptions, out *reader.Results) {
		for _, f := range machine.CheckPoolNode(joined, options.GetMcmSettings(), mcmRelease(options).Text) {
			out.Report(f, n.locate(f.Field))
		}
	})
}
