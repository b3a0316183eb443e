package kubelet

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func readComparison(req *pb.NormalizeKubeletConfigRequest, origin Origin) (*comparison, error) {
	if err := validate(req); err != nil {
		return nil, err
	}
	c := &comparison{scope: max(req.GetScope(), nodePool), autopilot: req.GetAutopilot(), origin: origin, stateGiven: req.GetState() != nil}
	var err error
	if c.provider, err = release.GoogleProvider.Parse("providerVersion", req.GetProviderVersion()); err != nil {
		return nil, err
	}
	if c.module, err = release.GKEModule.Parse("moduleVersion", req.GetModuleVersion()); err != nil {
		return nil, err
	}

	switch {
	case req.GetObserved() != nil:
		err = c.read(&c.current, observedDocument, req.GetObserved())
	case req.GetState() != nil:
		err = c.read(&c.current, stateDocument, req.GetState())
	}
	if err != nil {
		return nil, err
	}
	switch {
	case req.GetDesired() != nil:
		err = c.read(&c.desired, desiredDocument, req.GetDesired())
	case req.GetModuleInputs() != nil:
		err = c.readModuleInputs(req.GetModuleInputs())
	}
	if err != nil {
		return nil, err
	}

	// These can be written out although neither side mentions them.
	q := c.fieldOf(quota)
	if c.known[topologyPolicy.index] != nil || c.known[topologyScope.index] != nil {
		c.fieldOf(topologyPolicy)
		c.fieldOf(topologyScope)
	}
	c.ambiguousQuota = c.current.isState() && isFalse(q.current.raw)
	slices.SortFunc(c.fields, func(a, b *field) int { return strings.Compare(a.name, b.name) })
	return c, nil
}

func validate(req *pb.NormalizeKubeletConfigRequest) error {
	switch _, knownScope := pb.KubeletScope_name[int32(req.GetScope())]; {
	case req.GetDesired() == nil && req.GetModuleInputs() == nil && req.GetObserved() == nil && req.GetState() == nil:
		return rule.Refuse(desiredDocument, "is required, unless moduleInputs, observed or state is given")
	case req.GetDesired() != nil && req.GetModuleInputs() != nil:
		return rule.Refuse(moduleDocument, "takes the place of desired: give only one of them")
	case req.GetModuleVersion() != "" && req.GetModuleInputs() == nil:
		return rule.Refuse("moduleVersion", "has no meaning without moduleInputs")
	case !knownScope:
		return rule.Refuse("scope", "is not a KubeletScope")
	default:
		return nil
	}
}

// fieldOf returns the comparison's field for a known setting, adding it if need be.
func (c *comparison) fieldOf(s *setting) *field {
	if c.known[s.index] == nil {
		c.known[s.index] = &field{setting: s}
		c.fields = append(c.fields, c.known[s.index])
	}
	return c.known[s.index]
}

// unmentioned holds, for each setting, a field that neither side mentions. They are never written to.
var unmentioned = func() (fields [settingCount]field) {
	add := func(g *group) {
		for _, s := range g.settings {
			fields[s.index].setting = s
		}
	}
	add(topLevel)
	for _, g := range topLevel.groups {
		add(g)
	}
	return fields
}()

// lookUp returns the field of a known setting, for reading.
func (c *comparison) lookUp(s *setting) *field {
	if f := c.known[s.index]; f != nil {
		return f
	}
	return &unmentioned[s.index]
}
