// Package gke reads GKE kubelet configurations: in plans, in gcloud's descriptions, and in its system config files.
package gke

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
)

const (
	clusterKind      object.Kind = "GKE cluster description"
	nodePoolKind     object.Kind = "GKE node pool description"
	systemConfigKind object.Kind = "gcloud system config"
)

// Reader reads GKE clusters and node pools.
var Reader = object.Reader{RecogniseByKeys: recognise, Wrappers: []string{"clusters", "nodePools"}, IsMarked: isMarked, Load: load}

func recognise(o *object.Object) (object.Kind, string) {
	config := o.Get("kubeletConfig")
	switch {
	case o.Has("currentMasterVersion"):
		return clusterKind, "Cluster/" + o.Get("name").Text()
	case parsePath(o.Get("selfLink").Text()).isPool():
		return nodePoolKind, "NodePool/" + o.Get("name").Text()
	case config.Exists() && !config.Has("systemReserved") && !config.Has("topologyManagerPolicy"): // those two are OpenShift's
		return systemConfigKind, "kubeletConfig"
	default:
		return "", ""
	}
}

var systemConfigKey = regexp.MustCompile(`(?m)^[{\s]{0,3}"?kubeletConfig"?\s*:`)

func isMarked(text []byte) bool {
	return diagnose.Mentions(text, "google_container_", "currentMasterVersion", "/nodePools/") || systemConfigKey.Match(diagnose.Ends(text))
}

// question is one kubelet configuration to judge. Its sides are optional.
type question struct {
	subject   object.Place
	scope     pb.KubeletScope
	autopilot bool

	observed     *observation
	planned      *plannedBlock
	systemConfig *structpb.Struct
}

func load(in *object.Inputs, out *object.Results) object.Judge {
	var questions []question
	described := readDescriptions(in, out)
	for _, p := range terraform.Plans(in, out, clusterType, nodePoolType) {
		questions = append(questions, readPlan(p, described, out)...)
	}
	if files := in.ByKind[systemConfigKind]; len(files) > 0 {
		onlyPool := claim(slices.DeleteFunc(slices.Clone(described.all), func(o *observation) bool { return o.scope != nodePoolScope }))
		for o := range object.Each(out, files) {
			config := &structpb.Struct{Fields: map[string]*structpb.Value{"kubeletConfig": o.Get("kubeletConfig").Proto()}}
			questions = append(questions, question{subject: o.Itself(), observed: onlyPool, systemConfig: config})
		}
	}
	for _, o := range described.all {
		if !o.joined {
			questions = append(questions, question{subject: o.subject, scope: o.scope, autopilot: o.autopilot, observed: o})
		}
	}
	return func(options object.Options, out *object.Results) error {
		for q := range object.Each(out, questions) {
			q.judge(options(q.subject.In.File), out)
		}
		return nil
	}
}

func (q *question) judge(options *pb.CheckOptions, out *object.Results) {
	req := &pb.NormalizeKubeletConfigRequest{Scope: q.scope, Autopilot: q.autopilot, Desired: q.systemConfig}
	origin, used := kubelet.Origin{FromGcloudFile: q.systemConfig != nil, FromPlan: q.planned != nil}, object.Release{}
	if q.observed != nil {
		req.Observed = q.observed.config
	}
	if q.planned != nil {
		req.State = q.planned.state()
	}
	if q.planned != nil && !q.planned.isCopiedFromState() {
		used = q.planned.release.OrOption(options.GetGoogleProviderVersion())
		req.ProviderVersion, origin.ProviderAssumed = used.Text, used.Origin == pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED
		req.Desired, origin.Unknown = q.planned.desired(used)
	}
	cost, _ := workload.Kubelet(req)
	out.ReserveMemory(cost + workload.Finding)
	if out.Err() != nil {
		return
	}
	resp, err := kubelet.Decide(req, origin)
	if err != nil {
		out.ReportInvalid(object.Locator(q.locate).Refused(err))
		return
	}
	out.Record(q.subject, &pb.Decision{Result: &pb.Decision_KubeletConfig{KubeletConfig: resp}}, &resp.Findings, used, q.locate)
}

func (q *question) locate(field string) object.Place {
	in := q.subject.In
	side, _, _ := strings.Cut(strings.Replace(field, "[", ".", 1), ".")
	rest := field[len(side):]
	switch {
	case side == "desired" && q.systemConfig != nil:
		return in.Place(object.Follow(in.Value, rest))
	case side == "desired" && q.planned != nil:
		return in.Place(object.Follow(q.planned.After, rest))
	case side == "state" && q.planned != nil:
		return in.Place(object.Follow(q.planned.Before, rest))
	case side == "observed" && q.observed != nil:
		return q.observed.subject.In.As(in.Subject).Place(object.Follow(q.observed.block, rest))
	default:
		return q.subject.OfOption("googleProviderVersion")
	}
}
