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
)

const (
	clusterKind      object.Kind = "GKE cluster description"
	nodePoolKind     object.Kind = "GKE node pool description"
	systemConfigKind object.Kind = "gcloud system config"
)

// Reader reads GKE clusters and node pools.
var Reader = object.Reader{RecogniseByKeys: recognise, Wrappers: []string{"clusters", "nodePools"}, IsMarked: isMarked, Load: load}

func recognise(o *object.Object) (object.Kind, string) {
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

func isMarked(f *object.File, text []byte) bool {
	return diagnose.Mentions(text, "currentMasterVersion", "/nodePools") && descriptionKey.Match(text) ||
		!f.InHelmChart && diagnose.Mentions(text, kubelet.KubeletRoot, kubelet.LinuxRoot) && systemConfigKey.Match(text)
}

// question is one kubelet configuration to judge. Its sides are optional.
type question struct {
	subject   object.Place
	scope     pb.KubeletScope
	autopilot bool
	where     target
	origin    kubelet.Origin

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
			q := question{subject: o.Itself(), observed: onlyPool}
			q.origin.GcloudFile, q.systemConfig = readSystemConfig(o)
			questions = append(questions, q)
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
	origin, used := q.origin, object.Release{}
	where := q.where
	if q.observed != nil {
		req.Observed, where = q.observed.config, q.observed.target
	}
	req.Target = &pb.KubeletTarget{Project: where.project, Location: where.location, Cluster: where.cluster, NodePool: where.pool}
	if q.planned != nil {
		req.State, used = q.planned.state(), q.planned.release.OrOption(options.GetGoogleProviderVersion())
		origin.ProviderAssumed = used.Origin == pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED
		switch {
		case !origin.BlockIsCopied:
			req.Desired, origin.Unknown = q.planned.desired(used)
		case origin.ProviderAssumed: // state's shape is that of whichever release wrote it
			used = object.Release{}
		}
		req.ProviderVersion = used.Text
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
