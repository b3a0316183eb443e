// Package kops reads kOps Clusters with their InstanceGroups, and pasted nodeTerminationHandler blocks.
package kops

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
)

const (
	clusterKind  object.Kind = "kOps Cluster"
	groupKind    object.Kind = "kOps InstanceGroup"
	fragmentKind object.Kind = "nodeTerminationHandler block"

	nthKey   = "nodeTerminationHandler"
	v1alpha3 = "kops.k8s.io/v1alpha3"
)

// Reader reads kOps manifests.
var Reader = object.Reader{RecogniseByKind: recogniseManifest, RecogniseByKeys: recogniseFragment, IsMarked: isMarked, Load: load}

func recogniseManifest(o *object.Object) object.Kind {
	fromKops := slices.Contains([]string{"kops.k8s.io/v1alpha2", v1alpha3, "kops/v1alpha2"}, o.APIVersion())
	switch {
	case fromKops && o.HasAPIKind("Cluster"):
		return clusterKind
	case fromKops && o.HasAPIKind("InstanceGroup"):
		return groupKind
	default:
		return ""
	}
}

func recogniseFragment(o *object.Object) (object.Kind, string) {
	if o.Has(nthKey) && o.Len() == 1 || o.Get("spec").Has(nthKey) {
		return fragmentKind, nthKey
	}
	return "", ""
}

var kopsKey = regexp.MustCompile(`(?m)^[\s{]*"?nodeTerminationHandler"?\s*:|kind"?:\s*["']?InstanceGroup\b`)

func isMarked(text []byte) bool {
	return diagnose.Mentions(text, "kops.k8s.io/v1", "kops/v1alpha2") && diagnose.Mentions(text, "Cluster", "InstanceGroup") ||
		kopsKey.Match(diagnose.Ends(text))
}

func load(in *object.Inputs, out *object.Results) object.Judge {
	var fragments []*nthBlock
	for o := range object.Each(out, in.ByKind[fragmentKind]) {
		fragments = append(fragments, readFragment(o, out))
	}
	index := newClusterIndex()
	for o := range object.Each(out, in.ByKind[clusterKind]) {
		index.add(readCluster(o, out))
	}
	for o := range object.Each(out, in.ByKind[groupKind]) {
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
	for c := range object.Each(out, index.all) {
		c.settleGroups(out)
	}
	return func(options object.Options, out *object.Results) error {
		for block := range object.Each(out, fragments) {
			block.judge(options, out)
		}
		for c := range object.Each(out, index.all) {
			c.judge(options(c.anchor.File), c.nth.judge(options, out), out)
		}
		return nil
	}
}
