package kops

// What a change does to the Clusters and their groups.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/manifests"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// side is the kOps objects before a change, or after it.
type side struct {
	in       *reader.Inputs
	releases *pinnedReleases
	// clusterOf holds the cluster of each Cluster object, and of each group that could be read.
	clusterOf map[*input.Object]*cluster
}

func (s *side) manifests(kind input.Kind) []*manifests.Manifest {
	var all []*manifests.Manifest
	for _, o := range s.in.ByKind[kind] {
		c := s.clusterOf[o]
		m := &manifests.Manifest{
			Object:      o,
			IsMalformed: c == nil || kind == clusterKind && c.isInvalid,
			Release:     s.releases.of(o.File).used(),
		}
		if o.APIVersion() == v1alpha3 {
			m.Dialect = v1alpha3
		}
		if kind == groupKind {
			m.Scope = o.Get("metadata", "labels", clusterLabel).Text()
		}
		if c != nil {
			m.Cloud = c.request.GetCloudProvider()
		}
		if c != nil && kind == groupKind {
			m.Cluster = cmp.Or(m.Scope, c.request.GetClusterName())
		}
		all = append(all, m)
	}
	return all
}

// changeTasks also tells each cluster what it was.
func changeTasks(before, after *side, out *reader.Results) []*reader.Task {
	formerClusters, clusters := before.manifests(clusterKind), after.manifests(clusterKind)
	clusterChanges := manifests.Compare("Cluster", formerClusters, clusters, after.in, out)
	isRemoved := map[*cluster]bool{}
	for _, change := range clusterChanges {
		switch {
		case change.After == nil:
			isRemoved[before.clusterOf[change.Before.Object]] = true
		case change.Before != nil:
			after.clusterOf[change.After.Object].former = before.clusterOf[change.Before.Object]
		}
	}
	linkUnchanged(before, after)

	groupChanges := manifests.Compare("InstanceGroup", before.manifests(groupKind), after.manifests(groupKind),
		after.in, out)
	groupChanges = slices.DeleteFunc(groupChanges, func(change manifests.Change) bool {
		goesWithCluster := change.After == nil && isRemoved[before.clusterOf[change.Before.Object]]
		return goesWithCluster || change.Before == nil // kOps is not known to refuse a new group
	})
	return append(manifests.Tasks("Cluster", clusterChanges, out), manifests.Tasks("InstanceGroup", groupChanges, out)...)
}

// linkUnchanged is for the Clusters whose files stay as they are, since their release may change even so.
func linkUnchanged(before, after *side) {
	formerByPath := map[string]*cluster{}
	for _, o := range before.in.ByKind[clusterKind] {
		formerByPath[o.File.Path()] = before.clusterOf[o] // all in one file have the same release
	}
	for _, o := range after.in.ByKind[clusterKind] {
		if o.File.IsUnchanged {
			after.clusterOf[o].former = formerByPath[o.File.Path()]
		}
	}
}
