// Package gke reads GKE kubelet configurations: in plans, in Terraform's source and state, in gcloud's descriptions,
// and in its system config files.
package gke

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

const (
	clusterKind      input.Kind = "GKE cluster description"
	nodePoolKind     input.Kind = "GKE node pool description"
	systemConfigKind input.Kind = "gcloud system config"
)

// Reader reads GKE clusters and node pools.
var Reader = reader.Reader{RecogniseByKeys: recognise, Wrappers: []string{"clusters", "nodePools"}, IsMarked: isMarked, Load: load}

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

// question is one kubelet configuration to judge. Its sides are optional.
type question struct {
	subject   input.Place
	scope     pb.KubeletScope
	autopilot bool
	where     target
	origin    kubelet.Facts

	observed     *observation
	planned      *plannedBlock
	written      *writtenBlock
	stored       *storedBlock
	systemConfig *structpb.Struct
	// inSource finds the places of a written block. A planned one has it if its source is here too.
	inSource input.Locator
}

func load(in *reader.Inputs, out *reader.Results) []*reader.Task {
	var questions []*question
	described := readDescriptions(in, out)
	for _, p := range terraform.Plans(in, out, clusterType, nodePoolType) {
		questions = append(questions, readPlan(p, described, out)...)
	}
	planned := map[plannedName]*question{}
	for _, q := range questions {
		planned[plannedName{q.subject.In.Value, q.subject.In.Subject, q.planned.part}] = q
	}
	for environment := range reader.Each(out, source.Of(in).Environments(out)) {
		questions = append(questions, readSource(environment, described, planned, out)...)
	}
	questions = append(questions, readLoneState(source.Of(in), out)...)
	for _, place := range terraform.RemovedInText(in, out, nodePoolType, "kubelet_config") {
		out.Report(kubelet.BlockRemovedInText(place.In.Subject), place)
	}
	if files := in.ByKind[systemConfigKind]; len(files) > 0 {
		onlyPool := claim(slices.DeleteFunc(slices.Clone(described.all), func(o *observation) bool { return o.scope != nodePoolScope }))
		for o := range reader.Each(out, files) {
			q := &question{subject: o.Itself(), observed: onlyPool}
			q.origin.GcloudFile, q.systemConfig = readSystemConfig(o)
			questions = append(questions, q)
		}
	}
	for _, o := range described.all {
		if !o.joined {
			questions = append(questions, &question{subject: o.subject, scope: o.scope, autopilot: o.autopilot, observed: o})
		}
	}
	tasks := make([]*reader.Task, len(questions))
	for i, q := range questions {
		tasks[i] = q.task()
	}
	return tasks
}

func (q *question) task() *reader.Task {
	task := &reader.Task{Subject: q.subject, Judge: q.judge}
	switch {
	case q.planned != nil:
		task.Tool, task.Release, task.IsFromPlan = release.GoogleProvider, q.planned.release, true
	case q.written != nil:
		task.Tool, task.Release = release.GoogleProvider, q.written.release
	}
	return task
}

// request also returns the release that it names.
func (q *question) request(options *pb.CheckOptions) (*pb.NormalizeKubeletConfigRequest, kubelet.Facts, release.Used) {
	req := &pb.NormalizeKubeletConfigRequest{Scope: q.scope, Autopilot: q.autopilot, Desired: q.systemConfig}
	origin, used := q.origin, release.Used{}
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
			used = release.Used{}
		}
	}
	if q.stored != nil {
		req.State = q.stored.values
	}
	if w := q.written; w != nil {
		req.Desired, req.ModuleInputs, req.ModuleVersion = w.desired, w.moduleInputs, w.module.String()
		if w.isPlanned {
			used = w.release.OrOption(options.GetGoogleProviderVersion())
		}
		origin.ProviderAssumed = used.Origin == pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED
	}
	req.ProviderVersion = used.Text
	return req, origin, used
}

func (q *question) judge(options *pb.CheckOptions, out *reader.Results) {
	req, origin, used := q.request(options)
	locate := input.Locator(q.locate)
	if q.planned != nil && q.inSource != nil {
		locate = source.Relocate(q.locate, q.inSource)
	}
	resp, findings, err := kubelet.Decide(req, origin)
	if err != nil {
		out.ReportInvalid(locate.Refused(err))
		return
	}
	out.Record(reader.Decided{
		Subject:  q.subject,
		Decision: &pb.Decision{Result: &pb.Decision_KubeletConfig{KubeletConfig: resp}},
		Findings: findings,
		Release:  used,
		Locate:   locate,
		Correct:  q.corrector(req, origin, findings),
	})
}

func (q *question) locate(field string) input.Place {
	in := q.subject.In
	side, _, _ := strings.Cut(strings.Replace(field, "[", ".", 1), ".")
	rest := field[len(side):]
	switch {
	case side == "desired" && q.systemConfig != nil:
		return in.Place(input.Follow(in.Value, rest))
	case side == "desired" && q.planned != nil:
		return in.Place(input.Follow(q.planned.After, rest))
	case side == "state" && q.planned != nil:
		return in.Place(input.Follow(q.planned.Before, rest))
	case side == "observed" && q.observed != nil:
		return q.observed.subject.In.As(in.Subject).Place(input.Follow(q.observed.block, rest))
	case q.written != nil:
		return q.inSource(field)
	case side == "state" && q.stored != nil:
		return in.Place(input.Follow(q.stored.block, rest))
	default:
		return q.subject.OfOption("googleProviderVersion")
	}
}
