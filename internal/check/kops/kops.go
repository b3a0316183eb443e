// Package kops reads kOps Clusters with their InstanceGroups, and pasted nodeTerminationHandler blocks.
package kops

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

const (
	clusterKind  input.Kind = "kOps Cluster"
	groupKind    input.Kind = "kOps InstanceGroup"
	fragmentKind input.Kind = "nodeTerminationHandler block"

	nthKey   = "nodeTerminationHandler"
	v1alpha3 = "kops.k8s.io/v1alpha3"
)

// Reader reads kOps manifests.
var Reader = reader.Reader{RecogniseByKind: recogniseManifest, RecogniseByKeys: recogniseFragment, IsMarked: isMarked, Load: load}

var apiVersions = []string{"kops.k8s.io/v1alpha2", v1alpha3, "kops/v1alpha2"}

func isOfKopsGroup(o *input.Object) bool {
	group, _, _ := strings.Cut(o.APIVersion(), "/")
	return group == "kops" || spelling.IsSlip(group, "kops.k8s.io") || spelling.IsSlip(o.APIVersion(), apiVersions[0])
}

// recogniseManifest also takes a manifest whose apiVersion is lost or mistyped, which readManifest then refuses.
func recogniseManifest(o *input.Object) input.Kind {
	spec, unversioned := o.Get("spec"), o.APIVersion() == ""
	switch {
	case o.HasAPIKind("Cluster") && (isOfKopsGroup(o) || unversioned && (spec.Has("etcdClusters") || spec.Has(nthKey))):
		return clusterKind
	case o.HasAPIKind("InstanceGroup") && (isOfKopsGroup(o) || unversioned && spec.Has("role")):
		return groupKind
	default:
		return ""
	}
}

func recogniseFragment(o *input.Object) (input.Kind, string) {
	switch {
	case isOfKopsGroup(o) && o.Get("spec").Has("role"):
		return groupKind, "InstanceGroup/" + o.Get("metadata", "name").Text()
	case isOfKopsGroup(o) && o.Has("metadata"):
		return clusterKind, "Cluster/" + o.Get("metadata", "name").Text()
	case o.Has(nthKey) && o.Len() == 1 && !o.File.InHelmChart, o.Get("spec").Has(nthKey):
		return fragmentKind, nthKey
	default:
		return "", ""
	}
}

func readManifest(o *input.Object, kind string) *input.Fields {
	read := o.FieldsOfKind(kind)
	if !slices.Contains(apiVersions, o.APIVersion()) {
		read.Fail(o.Get("apiVersion"), "must be "+apiVersions[0]+" or "+v1alpha3)
	}
	return read
}

var (
	kopsVersion = regexp.MustCompile(`apiVersion"?\s*:\s*["']?kops(\.k8s\.io)?\\?/`)
	kopsKind    = regexp.MustCompile(`kind"?\s*:\s*["']?(Cluster|InstanceGroup)\b|"(Cluster|InstanceGroup)"|etcdClusters`)
	// A block stands at the top, or in a spec that does.
	blockKey = regexp.MustCompile(`(?m)(^|\A\s*\{\s*|^spec:.*\n(?:\s.*\n)*?\s+|"spec"\s*:\s*\{\s*)"?` + nthKey + `"?\s*:`)
)

func isMarked(f *input.File, text []byte) bool {
	return diagnose.Mentions(text, "kops") && kopsVersion.Match(text) && kopsKind.Match(text) ||
		!f.InHelmChart && diagnose.Mentions(text, nthKey) && blockKey.Match(text)
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	var tasks []*reader.Task
	for o := range reader.Each(out, in.ByKind[fragmentKind]) {
		c := newCluster(nil)
		c.anchor, c.nth, c.isFragment = o, readFragment(o, out), true
		tasks = append(tasks, c.task())
	}
	index := newClusterIndex()
	for o := range reader.Each(out, in.ByKind[clusterKind]) {
		index.add(readCluster(o, out))
	}
	for o := range reader.Each(out, in.ByKind[groupKind]) {
		g, label := readGroup(o, out)
		if g == nil {
			continue
		}
		c := index.clusterOf(o, label)
		if earlier := c.groupsByName[g.spec.GetName()]; earlier != nil && !proto.Equal(earlier.spec, g.spec) {
			out.ReportSuperseded(earlier.Object, o)
		}
		c.groupsByName[g.spec.GetName()] = g
	}
	for c := range reader.Each(out, index.all) {
		c.settleGroups(out)
		tasks = append(tasks, c.task())
	}
	return tasks
}
