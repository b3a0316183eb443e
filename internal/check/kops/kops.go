// Package kops reads kOps Clusters with their InstanceGroups, and pasted nodeTerminationHandler blocks.
package kops

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

const (
	clusterKind  input.Kind = "kOps Cluster"
	groupKind    input.Kind = "kOps InstanceGroup"
	fragmentKind input.Kind = "nodeTerminationHandler block"

	nthKey       = "nodeTerminationHandler"
	clusterLabel = "kops.k8s.io/cluster"
	v1alpha2     = "kops.k8s.io/v1alpha2"
	v1alpha3     = "kops.k8s.io/v1alpha3"
)

// Reader reads kOps manifests.
var Reader = reader.Reader{
	ReadFile:        readToolFile,
	RecogniseByKind: recogniseByKind,
	RecogniseByKeys: recogniseByKeys,
	IsMarked:        isMarked,
	Load:            load,
}

var apiVersions = []string{v1alpha2, v1alpha3, "kops/v1alpha2"}

func isOfKopsGroup(o *input.Object) bool {
	group, _, _ := strings.Cut(o.APIVersion(), "/")
	return group == "kops" || spelling.IsSlip(group, "kops.k8s.io") || spelling.IsSlip(o.APIVersion(), v1alpha2)
}

// recogniseByKind also takes a manifest whose apiVersion is lost, or whose type is misspelt, which readManifest then
// refuses.
func recogniseByKind(o *input.Object) input.Kind {
	isKops := func(ownKeys ...string) bool {
		return isOfKopsGroup(o) || o.APIVersion() == "" && slices.ContainsFunc(ownKeys, o.Get("spec").Has)
	}
	switch {
	case o.HasAPIKind("Cluster") && isKops("etcdClusters", nthKey):
		return clusterKind
	case o.HasAPIKind("InstanceGroup") && isKops("role"):
		return groupKind
	case isOfKopsGroup(o) && o.Get("spec").Has("etcdClusters"): // no other kind of kOps has these
		return clusterKind
	case isOfKopsGroup(o) && o.Get("spec").Has("role"):
		return groupKind
	default:
		return ""
	}
}

// recogniseByKeys takes a pasted block, and a manifest that has lost its kind, which readManifest then refuses.
func recogniseByKeys(o *input.Object) (input.Kind, string) {
	switch {
	case isOfKopsGroup(o) && o.Get("spec").Has("role"):
		return groupKind, "InstanceGroup/" + nameOf(o)
	case isOfKopsGroup(o) && o.Has("metadata"):
		return clusterKind, "Cluster/" + nameOf(o)
	case o.Has(nthKey) && o.Len() == 1 && !o.File.InHelmChart, o.Get("spec").Has(nthKey):
		return fragmentKind, nthKey
	default:
		return "", ""
	}
}

func nameOf(o *input.Object) string { return o.Get("metadata", "name").Text() }

func readManifest(o *input.Object, kind string) *input.Fields {
	read := o.FieldsOfKind(kind)
	if !slices.Contains(apiVersions, o.APIVersion()) {
		read.Fail(o.Get("apiVersion"), "must be "+v1alpha2+" or "+v1alpha3)
	}
	return read
}

var (
	versionMark = regexp.MustCompile(`apiVersion"?\s*:\s*["']?kops(\.k8s\.io)?\\?/`)
	kindMark    = regexp.MustCompile(
		`kind"?\s*:\s*["']?(Cluster|InstanceGroup)\b|"(Cluster|InstanceGroup)"|etcdClusters`)
	// blockMark finds a block at the top of a document, or in a spec that stands there.
	blockMark = regexp.MustCompile(
		`(?m)(^|\A\s*\{\s*|^spec:.*\n(?:\s.*\n)*?\s+|"spec"\s*:\s*\{\s*)"?` + nthKey + `"?\s*:`)
)

// isMarked looks for a word before it tries a pattern, which is much slower.
func isMarked(f *input.File, text []byte) bool {
	if diagnose.Mentions(text, "kops") && versionMark.Match(text) && kindMark.Match(text) {
		return true
	}
	return !f.InHelmChart && diagnose.Mentions(text, nthKey) && blockMark.Match(text)
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	clusters, present := readClusters(in, out)
	var tasks []*reader.Task
	for _, c := range clusters {
		tasks = append(tasks, c.task())
	}
	if in.Base == nil || in.IsBase() || out.Err() != nil {
		return tasks
	}
	scratch := out.Scratch() // the base has reported its own faults
	_, former := readClusters(in.Base, scratch)
	out.Stop(scratch.Err())
	return append(tasks, changeTasks(former, present, out)...)
}

func readClusters(in *reader.Inputs, out *reader.Results) ([]*cluster, *side) {
	s := &side{in: in, releases: findPins(in), clusterOf: map[*input.Object]*cluster{}}
	var clusters []*cluster
	for o := range reader.Each(out, in.ByKind[fragmentKind]) {
		clusters = append(clusters, readFragment(o, out))
	}
	index := newClusterIndex()
	for o := range reader.Each(out, in.ByKind[clusterKind]) {
		s.clusterOf[o] = readCluster(o, out)
		index.add(s.clusterOf[o])
	}
	for o := range reader.Each(out, in.ByKind[groupKind]) {
		if g := readGroup(o, out); g != nil {
			s.clusterOf[o] = index.clusterOf(g)
			s.clusterOf[o].addGroup(g, out)
		}
	}
	for c := range reader.Each(out, index.all) {
		c.settleGroups(out)
		clusters = append(clusters, c)
	}
	markStrayIMDSRequests(clusters)
	for _, c := range clusters {
		c.usePin(s.releases)
	}
	return clusters, s
}
