// Package gke reads GKE kubelet configurations: in Terraform's changes, in gcloud's descriptions, and in its system
// config files.
package gke

import (
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

const (
	clusterKind      input.Kind = "GKE cluster description"
	nodePoolKind     input.Kind = "GKE node pool description"
	systemConfigKind input.Kind = "gcloud system config"
)

// Reader recognises descriptions and system config files. Open reads them, to join them to Terraform's changes.
var Reader = reader.Reader{
	RecogniseByKeys: recognise,
	Wrappers:        []string{"clusters", "nodePools"},
	Descriptions:    []input.Kind{clusterKind, nodePoolKind},
	IsMarked:        isMarked,
}

func recognise(o *input.Object) (input.Kind, string) {
	switch {
	case o.Has("currentMasterVersion"):
		return clusterKind, "Cluster/" + o.Get("name").Text()
	case parsePath(o.Get("selfLink").Text()).isPool():
		return nodePoolKind, "NodePool/" + o.Get("name").Text()
	case isSystemConfig(o):
		return systemConfigKind, "kubeletConfig"
	default:
		return "", ""
	}
}

var (
	systemConfigKey = regexp.MustCompile(`(?m)(^|\A\s*\{\s*)"?(kubelet|linux)Config"?\s*:`)
	descriptionKey  = regexp.MustCompile(`currentMasterVersion"?\s*:|selfLink"?\s*:\s*\S*/nodePools\\?/`)
)

func isMarked(f *input.File, text []byte) bool {
	return diagnose.Mentions(text, "currentMasterVersion", "/nodePools") && descriptionKey.Match(text) ||
		!f.InHelmChart && diagnose.Mentions(text, kubelet.KubeletRoot, kubelet.LinuxRoot) && systemConfigKey.Match(text)
}

type changeReader struct {
	in        *reader.Inputs
	out       *reader.Results
	described *observations
	// neighbours is that of the environment whose changes are being read.
	neighbours *neighbours
}

// Open reads the descriptions, and returns the reader of the clusters' and pools' changes.
func Open(in *reader.Inputs, out *reader.Results) roots.ChangeReader {
	for place := range reader.Each(out, terraform.RemovedInText(in.Files, terraform.GKENodePool, "kubelet_config")) {
		out.Report(kubelet.BlockRemovedInText(place.In.Subject), place)
	}
	return &changeReader{in: in, out: out, described: readDescriptions(in, out)}
}

// Rest judges the system config files, and then the descriptions that nothing was compared with.
func (r *changeReader) Rest() []*reader.Task {
	var tasks []*reader.Task
	if files := r.in.ByKind[systemConfigKind]; len(files) > 0 {
		isNoPool := func(o *observation) bool { return o.scope != nodePoolScope }
		onlyPool := claim(slices.DeleteFunc(slices.Clone(r.described.all), isNoPool))
		for o := range reader.Each(r.out, files) {
			q := &question{subject: o.Itself(), observed: onlyPool}
			q.facts.GcloudFile, q.desired = readSystemConfig(o)
			tasks = append(tasks, q.task())
		}
	}
	for _, o := range r.described.all {
		if !o.isClaimed {
			q := &question{subject: o.subject, scope: o.scope, autopilot: o.autopilot, observed: o}
			tasks = append(tasks, q.task())
		}
	}
	return tasks
}
