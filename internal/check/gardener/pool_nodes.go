package gardener

// Nodes without their Machines, joined to the pools of their Shoot.

import (
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	poolLabel        = "worker.gardener.cloud/pool"
	machineNameLabel = "node.gardener.cloud/machine-name"
)

// poolName identifies a pool by its Shoot's status.technicalID, with which the names of its Machines begin.
type poolName struct{ technicalID, name string }

type poolIndex map[poolName][]*machine.Pool

func (x poolIndex) add(technicalID string, pool *machine.Pool) {
	if technicalID == "" || pool.Name == "" {
		return
	}
	key := poolName{technicalID, pool.Name}
	x[key] = append(x[key], pool)
}

// poolOf returns nil unless exactly one pool fits the Node, and its settings are known.
func (x poolIndex) poolOf(n *nodeObject) *machine.Pool {
	name := n.Get("metadata", "labels", poolLabel).Text()
	machineName := n.Get("metadata", "labels", machineNameLabel).Text()
	var pool *machine.Pool
	fitting := 0
	for i := range min(len(machineName), machine.LongestName) {
		pools := x[poolName{machineName[:i], name}]
		if len(pools) > 0 && strings.HasPrefix(machineName[i:], "-"+name+"-") {
			pool = pools[0]
			fitting += len(pools)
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
	return taskForMCM(n.Object, func(options *pb.CheckOptions, mcm release.Used, out *reader.Results) {
		for _, f := range machine.CheckPoolNode(joined, options.GetMcmSettings(), mcm.Text) {
			out.Report(f, n.locate(f.Field))
		}
	})
}

// locate finds a field that starts at "node" in the Node's file.
func (n *nodeObject) locate(field string) input.Place {
	return n.Place(input.Follow(n.Value, strings.TrimPrefix(field, "node")))
}

func reportLoneSuspension(n *nodeObject, out *reader.Results) {
	finding := machine.NotEvaluated(
		quote.Value(n.Subject)+" suspends its health timeout, but its Machine was not given, "+
			"so what MCM will do with it was not checked.",
		"Also give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster, "+
			"or the Shoot as the garden cluster has it. To join its pool, the Node needs the labels "+poolLabel+
			" and "+machineNameLabel+", and the pool must be whole, with its key machine and no placeholder.")
	out.Report(finding, n.Place(n.Get("metadata", "name")))
}
