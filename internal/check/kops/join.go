package kops

// Which cluster an InstanceGroup belongs to.

import (
	"cmp"
	"sort"

	"github.com/plumbline-k8s/plumbline/internal/input"
)

type (
	inFile struct {
		name string
		file *input.File
	}
	inFolder struct{ name, folder string }
)

// clusterIndex finds a group's cluster in constant time, even if all Clusters share a name, as
// those of staging and production folders often do.
type clusterIndex struct {
	all       []*cluster
	manifests int
	byFile    map[inFile][]*cluster
	byFolder  map[inFolder]*cluster
	byName    map[string]*cluster
	// byLabel holds the clusters that are known only from their groups.
	byLabel map[string]*cluster
}

func newClusterIndex() *clusterIndex {
	return &clusterIndex{
		byFile: map[inFile][]*cluster{}, byFolder: map[inFolder]*cluster{}, byName: map[string]*cluster{}, byLabel: map[string]*cluster{},
	}
}

func (x *clusterIndex) add(c *cluster) {
	x.all, x.manifests = append(x.all, c), x.manifests+1
	name, f := c.manifest.Get("metadata", "name").Text(), c.manifest.File
	x.byFile[inFile{name, f}] = append(x.byFile[inFile{name, f}], c)
	x.byFolder[inFolder{name, f.Folder()}] = c
	x.byName[name] = c
}

func (x *clusterIndex) clusterOf(group *input.Object, label string) *cluster {
	sameFile := x.byFile[inFile{label, group.File}]
	switch {
	case label == "" && x.manifests == 1:
		return x.all[0]
	case label == "":
	case len(sameFile) > 0:
		// Files joined with cat have each Cluster before its own groups.
		at := group.Position()
		next := sort.Search(len(sameFile), func(i int) bool {
			other := sameFile[i].manifest.Position()
			return cmp.Or(cmp.Compare(other.Line, at.Line), cmp.Compare(other.Column, at.Column)) > 0
		})
		return sameFile[max(next-1, 0)]
	case x.byName[label] != nil:
		return cmp.Or(x.byFolder[inFolder{label, group.File.Folder()}], x.byName[label])
	}
	if x.byLabel[label] == nil {
		x.byLabel[label] = newCluster(nil)
		x.all = append(x.all, x.byLabel[label])
	}
	return x.byLabel[label]
}
