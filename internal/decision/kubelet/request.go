package kubelet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/rule/structsize"
)

const (
	nodePool     = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL
	defaultPool  = pb.KubeletScope_KUBELET_SCOPE_DEFAULT_NODE_POOL
	poolDefaults = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_DEFAULTS
	autoConfig   = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG
)

const (
	providerField = "providerVersion"
	moduleField   = "moduleVersion"
)

func isPool(scope pb.KubeletScope) bool { return scope == nodePool || scope == defaultPool }

// request is a request as read. Nothing changes it afterwards.
type request struct {
	scope            pb.KubeletScope
	autopilot        bool
	provider, module release.Version
	facts            Facts
	target           *pb.KubeletTarget

	desired, current document
	stateGiven       bool
	// settings are those that either side mentions or that the answer may have to state, sorted by name.
	settings []*setting
	// ambiguousQuota is true if state says cpu_cfs_quota = false, as it also does when GKE says nothing.
	ambiguousQuota bool
}

func (r *request) inPool() bool   { return isPool(r.scope) }
func (r *request) creating() bool { return r.current.name == "" }

func (r *request) providerLacks(s *setting) bool {
	return s.provider != nil && s.provider.MissingFrom(r.provider)
}

func readRequest(req *pb.NormalizeKubeletConfigRequest, facts Facts) (*request, error) {
	if err := checkFields(req); err != nil {
		return nil, err
	}
	r := &request{
		scope:      max(req.GetScope(), nodePool),
		autopilot:  req.GetAutopilot(),
		facts:      facts,
		target:     req.GetTarget(),
		stateGiven: req.GetState() != nil,
	}
	var err error
	r.provider, err = provider.Parse(providerField, req.GetProviderVersion())
	if err != nil {
		return nil, err
	}
	r.module, err = module.Parse(moduleField, req.GetModuleVersion())
	if err != nil {
		return nil, err
	}

	documents := reader{scope: r.scope, unrecognized: map[[2]string]*setting{}}
	switch {
	case req.GetObserved() != nil:
		r.current, err = documents.read(observedDocument, req.GetObserved())
	case req.GetState() != nil:
		r.current, err = documents.read(stateDocument, req.GetState())
	}
	if err != nil {
		return nil, err
	}
	switch {
	case req.GetDesired() != nil:
		r.desired, err = documents.read(desiredDocument, req.GetDesired())
	case req.GetModuleInputs() != nil:
		r.desired, err = documents.readModuleInputs(req.GetModuleInputs(), module.OrNewest(r.module))
	}
	if err != nil {
		return nil, err
	}

	r.settings = slices.AppendSeq([]*setting{quota, topologyPolicy, topologyScope}, maps.Keys(r.current.values))
	r.settings = slices.AppendSeq(r.settings, maps.Keys(r.desired.values))
	slices.SortFunc(r.settings, func(a, b *setting) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.group, b.group))
	})
	r.settings = slices.Compact(r.settings)
	r.ambiguousQuota = r.current.isState() && isFalse(r.current.of(quota).raw)
	return r, nil
}

func checkFields(req *pb.NormalizeKubeletConfigRequest) error {
	switch {
	case req.GetDesired() == nil && req.GetModuleInputs() == nil && req.GetObserved() == nil && req.GetState() == nil:
		return rule.Refuse(desiredDocument, "is required, unless moduleInputs, observed or state is given")
	case req.GetDesired() != nil && req.GetModuleInputs() != nil:
		return rule.Refuse(moduleDocument, "takes the place of desired: give only one of them")
	case req.GetModuleVersion() != "" && req.GetModuleInputs() == nil:
		return rule.Refuse(moduleField, "has no meaning without moduleInputs")
	case Measure(req).Values > structsize.MostValues:
		return rule.Refuse("",
			fmt.Sprintf("the kubelet configurations hold more than the limit of %d values", structsize.MostValues))
	case pb.KubeletScope_name[int32(req.GetScope())] == "":
		return rule.Refuse("scope", "is not a KubeletScope")
	default:
		return nil
	}
}

// Measure returns the size of a request.
func Measure(req *pb.NormalizeKubeletConfigRequest) structsize.Size {
	return structsize.Of(req.GetDesired(), req.GetModuleInputs(), req.GetObserved(), req.GetState())
}
