package gke

// Judging one kubelet configuration.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// question is one kubelet configuration to judge. Each of its sides may be nil.
type question struct {
	subject   input.Place
	scope     pb.KubeletScope
	autopilot bool
	where     target
	facts     kubelet.Facts

	desired, moduleInputs, state *structpb.Struct
	observed                     *observation

	// block is the kubelet's block in Terraform, or the inputs of the module that writes it. outer lies round it.
	block, outer *terraform.Change
	provider     release.Used
	// isLeftAlone is true if the provider keeps the block as state has it, so that its release does not matter.
	isLeftAlone bool
	// hasSensitive is true if any of the settings is marked so.
	hasSensitive bool
	// unwritten holds the keys that a plan leaves unknown although nobody is known to have written them.
	unwritten []string
	// later takes the place of a plan that changes nothing, when later releases are asked what they would plan.
	later *question
}

func (q *question) task() *reader.Task {
	task := &reader.Task{Subject: q.subject, Release: q.provider, IsFromPlan: q.facts.IsPlanned, Judge: q.judge}
	if q.facts.IsPlanned || q.facts.IsAsWritten {
		task.Tool = release.GoogleProvider
	}
	if q.later != nil {
		task.JudgeLater = func(_ release.Version, options *pb.CheckOptions, out *reader.Results) {
			q.later.judge(options, out)
		}
	}
	return task
}

// release returns the provider's release to judge for; none if it does not matter or can't be told.
func (q *question) release(options *pb.CheckOptions) release.Used {
	used := q.provider.OrOption(options.GetGoogleProviderVersion())
	switch {
	case !q.facts.IsPlanned && !q.facts.IsAsWritten, q.isLeftAlone:
		return release.Used{}
	case q.facts.BlockIsCopied && used.IsAssumed(): // state's shape is that of whichever release wrote it
		return release.Used{}
	default:
		return used
	}
}

func (q *question) request(used release.Used) (*pb.NormalizeKubeletConfigRequest, kubelet.Facts) {
	req := &pb.NormalizeKubeletConfigRequest{
		Scope:           q.scope,
		Autopilot:       q.autopilot,
		Desired:         q.desired,
		State:           q.state,
		ProviderVersion: used.Text,
	}
	if q.moduleInputs != nil {
		req.ModuleInputs = q.moduleInputs
		req.ModuleVersion = q.block.Module.Verified().String()
	}
	where := q.where
	if q.observed != nil {
		req.Observed = q.observed.config
		where = q.observed.target
	}
	req.Target = &pb.KubeletTarget{
		Project:  where.project,
		Location: where.location,
		Cluster:  where.cluster,
		NodePool: where.pool,
	}

	facts := q.facts
	facts.ProviderAssumed = used.IsAssumed()
	// What the provider does not compute by itself was written after all, in a dynamic block.
	provider, _ := release.GoogleProvider.Parse("", used.Text) // options and lock files have been validated
	for _, key := range q.unwritten {
		if !kubelet.ProviderComputes(provider, key) {
			facts.Unknown = slices.Sorted(slices.Values(append(slices.Clone(facts.Unknown), key)))
			req.Desired = &structpb.Struct{Fields: maps.Clone(req.GetDesired().GetFields())}
			forgetValue(req.GetDesired(), key)
		}
	}
	return req, facts
}

// forgetValue removes a setting that is unknown. A group stays, since its other members are still known.
func forgetValue(settings *structpb.Struct, key string) {
	members := settings.GetFields()[key].GetListValue().GetValues()
	if len(members) == 0 || members[0].GetStructValue() == nil {
		delete(settings.GetFields(), key)
	}
}

func (q *question) judge(options *pb.CheckOptions, out *reader.Results) {
	used := q.release(options)
	req, facts := q.request(used)
	resp, findings, err := kubelet.Decide(req, facts)
	if err != nil {
		out.ReportInvalid(input.Locator(q.locate).Refused(err))
		return
	}
	isSafeToCorrect := sync.OnceValue(func() bool { return kubelet.CanBeCorrected(req, facts, findings) })
	out.Record(reader.Decided{
		Subject:  q.subject,
		Decision: &pb.Decision{Result: &pb.Decision_KubeletConfig{KubeletConfig: resp}},
		Findings: findings,
		Release:  used,
		Locate:   q.locate,
		HarmOf:   func(f *rule.Finding) *rule.Harm { return q.harmOf(f, req) },
		Correct: func(c rule.Correction) *pb.Fix {
			if !isSafeToCorrect() {
				return nil
			}
			return q.correct(c)
		},
	})
}

// harmOf returns nil unless a finding says that the pool is rolled.
func (q *question) harmOf(f *rule.Finding, req *pb.NormalizeKubeletConfigRequest) *rule.Harm {
	if !kubelet.SaysRolled(f) {
		return nil
	}
	harm := &rule.Harm{
		Effect:  pb.Effect_EFFECT_ROLL,
		IsPool:  true,
		Cluster: req.GetTarget().GetCluster(),
		Pool:    req.GetTarget().GetNodePool(),
		Cause:   "the kubelet's settings change",
		Values:  []string{req.GetTarget().GetNodePool(), f.Message},
	}
	if !q.hasSensitive {
		harm.Values = append(harm.Values, fmt.Sprint(q.state.AsMap(), q.desired.AsMap(), q.moduleInputs.AsMap()))
	}
	return harm
}

func (q *question) correct(c rule.Correction) *pb.Fix {
	if q.block == nil {
		return edit.InDocument(q.subject.In.File, q.locate(c.Field).At, c)
	}
	syntax, files := q.outer.Editable()
	if syntax == nil {
		return nil
	}
	outer := &edit.Block{Syntax: syntax, Files: files}
	return outer.Correct(blockPaths[q.scope].inner+strings.TrimPrefix(c.Field, "desired"), c)
}

func (q *question) locate(field string) input.Place {
	side, _, _ := strings.Cut(strings.Replace(field, "[", ".", 1), ".")
	path := field[len(side):]
	isDesired := side == "desired" || side == "moduleInputs"
	switch {
	case side == "observed" && q.observed != nil:
		return q.observed.subject.In.As(q.subject.In.Subject).Place(input.Follow(q.observed.block, path))
	case q.block == nil && isDesired && q.desired != nil:
		return q.subject.In.Place(input.Follow(q.subject.In.Value, path))
	case q.block == nil:
		return q.subject.OfOption("googleProviderVersion")
	case side == "state":
		return q.block.PlaceBefore(path)
	case isDesired, side == "" && q.facts.IsAsWritten:
		return q.block.PlaceAfter(path)
	default:
		return q.block.Relocated(q.subject).OfOption("googleProviderVersion")
	}
}
