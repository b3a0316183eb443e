package eks

// What terraform-aws-modules/eks writes into its cluster, from its inputs.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

var publicModule = source.PublicModule{
	Tool: release.EKSModule, Registry: "terraform-aws-modules/eks/aws", Repository: "terraform-aws-modules/terraform-aws-eks",
	Releases: eks.ModuleReleases, TellingInputs: []string{eks.ShortInputNames.Compute, eks.LongInputNames.Compute},
	Judges: func(v release.Version, submodule string) bool {
		return submodule == "" && (eks.ModuleLacksAutoMode.In(v) || eks.ModuleHasLongNames.In(v) || eks.ModuleHasShortNames.In(v))
	},
	Requires: func(v release.Version, _ string) (string, string) {
		if eks.ModuleHoldsProvider.In(v) && eks.ModuleHasLongNames.In(v) {
			return "aws", eks.HeldProvider
		}
		return "aws", ""
	},
}

var (
	moduleCluster = syntax.Step{Type: clusterType, Name: "this", Key: "[0]"}
	moduleRole    = syntax.Step{Type: roleType, Name: "eks_auto", Key: "[0]"}
	null          = cty.NullVal(cty.DynamicPseudoType)
)

// moduleCall is one instance of a call, with the input that configures Auto Mode.
type moduleCall struct {
	*source.Instance
	environment      *source.Environment
	release          release.Version
	compute, enabled eval.Value
}

// readModuleCall returns nil if the call makes no cluster.
func readModuleCall(environment *source.Environment, call *source.Instance) *candidate {
	create := orDefault(call.Argument("create"), cty.True).As(cty.Bool)
	if create.Cause() == nil && !create.IsTrue() {
		return nil
	}
	m := &moduleCall{Instance: call, environment: environment, release: call.Module.Release}
	names := eks.ModuleInputs(m.release)
	m.compute = call.Argument(names.Compute)
	m.enabled = orDefault(m.compute.Get("enabled"), cty.False).As(cty.Bool)

	cluster := call.Makes(moduleCluster)
	cluster.Uncertain, cluster.Ignored = cluster.Uncertain.Or(create.Cause()), []string{creatorAdmin}
	if eks.ModuleHasShortNames.In(m.release) {
		cluster.Ignored = append(cluster.Ignored, bootstrap)
	}
	s, whole := m.autoModeSettings(), call.Presence()
	s[name], s[version], s[bootstrap] = call.Argument(names.Name), call.Argument(names.Version), m.bootstrap()
	s[accessBlock], s[creatorAdmin] = whole, whole.With(cty.False)
	s[accessMode] = orDefault(call.Argument("authentication_mode"), cty.StringVal("API_AND_CONFIG_MAP"))
	if wrong, found := m.nameOfOtherMajor(); found {
		s[computeBlock] = wrong.Unknown(&eval.Cause{
			Reason: "the call uses the input names of another major version than " + m.release.String(),
		})
		cluster.Ignored = nil
	}
	hasRole := m.hasOwnRole()
	return &candidate{
		Instance: cluster, settings: s,
		ownRole: environment.StoredAt(call.Address.With(moduleRole)), dropsOwnRole: hasRole.Cause() == nil && !hasRole.IsTrue(),
	}
}

func orDefault(v eval.Value, fallback cty.Value) eval.Value {
	if v.IsNull() {
		return v.With(fallback)
	}
	return v
}

// choose is a conditional, which is unknown if its condition is.
func choose(condition, ifTrue, ifFalse eval.Value) eval.Value {
	switch {
	case condition.Cause() != nil:
		return condition
	case condition.IsTrue():
		return ifTrue
	default:
		return ifFalse
	}
}

// holds says whether a value passes a test, in the value's place. It is unknown if the value as a whole is.
func holds(v eval.Value, test func(cty.Value) bool) eval.Value {
	if !v.Cty().IsKnown() {
		return v
	}
	return v.With(cty.BoolVal(test(v.Cty())))
}

func isNotNull(v cty.Value) bool  { return !v.IsNull() }
func isNotEmpty(v cty.Value) bool { return !v.IsNull() && v.CanIterateElements() && v.LengthInt() > 0 }

func (m *moduleCall) nameOfOtherMajor() (eval.Value, bool) {
	other := eks.ShortInputNames
	if eks.ModuleHasShortNames.In(m.release) {
		other = eks.LongInputNames
	}
	for _, input := range []string{other.Compute, other.Name, other.Version} {
		if m.Has(input) {
			return m.Argument(input), true
		}
	}
	return eval.Value{}, false
}

func (m *moduleCall) autoModeSettings() settings {
	none, pools, givenRole := m.compute.With(null), m.compute.Get("node_pools"), m.compute.Get("node_role_arn")
	ownRole := m.enabled.With(roleValue(m.environment, m.Address.With(moduleRole))).Get("arn")
	if ownRole.Cause() != nil {
		ownRole = ownRole.Unknown(&eval.Cause{Reason: "it is the ARN of the module's own role, which state does not have"})
	}
	block, otherBlocks, role := m.compute.With(cty.False), m.enabled, none
	switch {
	case eks.ModuleLacksAutoMode.In(m.release):
		otherBlocks, pools = block, none
		m.enabled = block
	case eks.ModuleHasLongNames.In(m.release):
		if keys, _ := m.compute.Keys(); !slices.Contains(keys, "node_role_arn") {
			givenRole = choose(m.hasOwnRole(), ownRole, none)
		}
		block, pools = holds(m.compute, isNotEmpty), choose(m.enabled, pools, none)
		role = choose(holds(pools, isNotEmpty), givenRole, none)
	default:
		block = holds(m.compute, isNotNull)
		if eks.ModuleWritesOffBlocks.In(m.release) {
			block = m.compute.With(cty.True)
		}
		if eks.ModuleWritesAllFlags.In(m.release) {
			otherBlocks = block
		}
		role = choose(holds(pools, isNotNull), choose(m.hasOwnRole(), ownRole, givenRole), none)
	}
	return settings{
		computeBlock: block, computeFlag: m.enabled, nodePools: pools, nodeRole: role,
		loadBalancingBlock: otherBlocks, loadBalancingFlag: m.enabled, storageBlock: otherBlocks, storageFlag: m.enabled,
	}
}

func (m *moduleCall) hasOwnRole() eval.Value {
	needed := m.enabled
	if eks.ModuleWritesAllFlags.In(m.release) {
		needed = choose(m.enabled, m.enabled, orDefault(m.Argument("create_auto_mode_iam_resources"), cty.False).As(cty.Bool))
	}
	wanted := orDefault(m.Argument("create_node_iam_role"), cty.True).As(cty.Bool)
	return choose(wanted, needed, wanted)
}

func (m *moduleCall) bootstrap() eval.Value {
	given := m.Argument(bootstrap)
	switch {
	case eks.ModuleHasShortNames.In(m.release):
		return m.Presence().With(cty.False)
	case given.IsNull():
		return choose(m.enabled, given.With(cty.False), given)
	default:
		return given
	}
}
