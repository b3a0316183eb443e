package gardener

// The Shoots of all files, and which of their pools a Node or a Machine belongs to.

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	poolLabel        = "worker.gardener.cloud/pool"
	machineNameLabel = "node.gardener.cloud/machine-name"
)

// poolID identifies a pool by its Shoot's status.technicalID, which is empty for a Shoot without its status.
type poolID struct{ technicalID, name string }

// shootIndex is what the Shoots say about other objects. A Shoot's technicalID is its namespace in the control cluster,
// and the start of the names of its Machines.
type shootIndex struct {
	isEmpty bool
	pools   map[poolID][]*machine.Pool
	// gardeners holds each Shoot's release of Gardener, by technicalID.
	gardeners map[string]release.Version
}

// readShoots also judges each pool, since no option bears on one.
func readShoots(in *reader.Inputs, out *reader.Results) *shootIndex {
	x := &shootIndex{
		isEmpty:   len(in.ByKind[shootKind]) == 0,
		pools:     map[poolID][]*machine.Pool{},
		gardeners: map[string]release.Version{},
	}
	for o := range reader.Each(out, in.ByKind[shootKind]) {
		out.ReportInvalid(o.FieldsOfKind("Shoot").Err)
		technicalID := readText(o.Get("status", "technicalID")).Text
		// What does not parse names no release.
		gardener, _ := release.Gardener.Parse("", readText(o.Get("status", "gardener", "version")).Text)
		if technicalID != "" {
			x.gardeners[technicalID] = gardener
		}
		for worker := range reader.Each(out, slices.Collect(o.Get("spec", "provider", "workers").Items())) {
			pool := readPool(worker, gardener)
			reportWithin(o, worker, machine.CheckPool(pool), out)
			id := poolID{technicalID, pool.Name}
			x.pools[id] = append(x.pools[id], pool)
		}
	}
	return x
}

// gardenerOf returns the release of Gardener that runs an object of the control cluster, if its Shoot was given.
func (x *shootIndex) gardenerOf(o *input.Object) release.Version {
	return x.gardeners[shootOf(o).namespace]
}

// poolOf returns the pool of this name in which a Machine of this name can be, and how many pools fit. Only if that is
// one is the pool of use.
func (x *shootIndex) poolOf(name, machineName string) (pool *machine.Pool, fitting int) {
	if name == "" {
		return nil, 0
	}
	for i := 1; i < min(len(machineName), machine.LongestName); i++ {
		pools := x.pools[poolID{machineName[:i], name}]
		if len(pools) > 0 && strings.HasPrefix(machineName[i:], "-"+name+"-") {
			pool = pools[0]
			fitting += len(pools)
		}
	}
	return pool, fitting
}

// hasPoolWithoutStatus reports whether a Shoot that lacks its status has a pool of this name.
func (x *shootIndex) hasPoolWithoutStatus(name string) bool {
	return len(x.pools[poolID{name: name}]) > 0
}
