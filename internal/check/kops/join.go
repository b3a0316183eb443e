package kops

// Which cluster an InstanceGroup belongs to.

import (
	"cmp"
	"sort"

	"github.com/plumbline-k8s/plumbline/internal/input"
)

type nameInFile struct {
	name string
	file *input.File
}

type nameInFolder struct{ name, folder string }

// clusterIndex finds a group's cluster in constant time, even if all Clusters share a name, as those of staging and
// production folders often do.
type clusterIndex struct {
	// all holds the clusters that have a manifest, and then those that are known only from their groups.
	all           []*cluster
	manifestCount int
	byFile        map[nameInFile][]*cluster
	byFolder      map[nameInFolder]*cluster
	byName        map[string]*cluster
	// withoutManifest holds the clusters that are known only from their groups, by the groups' label.
	withoutManifest map[string]*cluster
}

func newClusterIndex() *clusterIndex {
	return &clusterIndex{
		byFile:          map[nameInFile][]*cluster{},
		byFolder:        map[nameInFolder]*cluster{},
		byName:          map[string]*cluster{},
		withoutManifest: map[string]*cluster{},
	}
}

func (x *clusterIndex) add(c *cluster) {
	name := nameOf(c.manifest)
	inFile := nameInFile{name, c.manifest.File}
	x.all = append(x.all, c)
	x.manifestCount++
	x.byFile[inFile] = append(x.byFile[inFile], c)
	x.byFolder[nameInFolder{name, c.manifest.File.Folder()}] = c
	x.byName[name] = c
}

// clusterOf makes a cluster if no manifest fits the group.
func (x *clusterIndex) clusterOf(g *instanceGroup) *cluster {
	if c := x.manifestOf(g); c != nil {
		return c
	}
	if x.withoutManifest[g.clusterName] == nil {
		c := newCluster(nil)
		x.withoutManifest[g.clusterName] = c
		x.all = append(x.all, c)
	}
	return x.withoutManifest[g.clusterName]
}

func (x *clusterIndex) manifestOf(g *instanceGroup) *cluster {
	if g.clusterName == "" {
		if x.manifestCount == 1 {
			return x.all[0]
		}
		return nil
	}
	inFile := x.byFile[nameInFile{g.clusterName, g.File}]
	if len(inFile) == 0 {
		return cmp.Or(x.byFolder[nameInFolder{g.clusterName, g.File.Folder()}], x.byName[g.clusterName])
	}
	// Files that were joined with cat have each Cluster before its own groups.
	at := g.Position()
	next := sort.Search(len(inFile), func(i int) bool {
		other := inFile[i].manifest.Position()
		return cmp.Or(cmp.Compare(other.Line, at.Line), cmp.Compare(other.Column, at.Column)) > 0
	})
	return inFile[max(next-1, 0)]
}
