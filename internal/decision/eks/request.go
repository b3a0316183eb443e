package eks

import (
	"fmt"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

const (
	computeBlockField   = "desired.computeConfig"
	computeField        = computeBlockField + ".enabled"
	poolsField          = computeBlockField + ".nodePools"
	roleField           = computeBlockField + ".nodeRoleArn"
	networkBlockField   = "desired.kubernetesNetworkConfig"
	loadBalancingField  = networkBlockField + ".elasticLoadBalancing.enabled"
	storageBlockField   = "desired.storageConfig"
	storageField        = storageBlockField + ".blockStorage.enabled"
	authenticationField = "desired.accessConfig.authenticationMode"
	bootstrapField      = "desired.bootstrapSelfManagedAddons"
	creatorAdminField   = "desired.accessConfig.bootstrapClusterCreatorAdminPermissions"
	unknownField        = "unknownUntilApply"
	providerField       = "providerVersion"

	bootstrapAttribute    = "bootstrap_self_managed_addons"
	creatorAdminAttribute = "access_config.bootstrap_cluster_creator_admin_permissions"

	configMap = "CONFIG_MAP"
	bothModes = "API_AND_CONFIG_MAP"
	// longestName bounds what each call repeats.
	longestName = 4096
)

// authenticationStages are passed one way, and one at a time.
var authenticationStages = []string{configMap, bothModes, "API"}

// unknowableValue pairs a value that may be unknown until apply with its field.
type unknowableValue struct{ path, field string }

// isAt takes Terraform's spelling, and a finding's with or without its side.
func (v unknowableValue) isAt(path string) bool {
	return path == v.path || path == v.field || "desired."+path == v.field
}

var unknowable = []unknowableValue{
	{"compute_config.enabled", computeField},
	{"kubernetes_network_config.elastic_load_balancing.enabled", loadBalancingField},
	{"storage_config.block_storage.enabled", storageField},
	{"compute_config.node_pools", poolsField},
	{"compute_config.node_role_arn", roleField},
}

// UnknowablePaths lists what a request's unknown_until_apply may hold, as Terraform spells it.
func UnknowablePaths() []string {
	paths := make([]string, len(unknowable))
	for i, value := range unknowable {
		paths[i] = value.path
	}
	return paths
}

// change is the move of one cluster from its current settings to the desired ones.
type change struct {
	name             string
	current, desired settings
	creating         bool
	// wasOn and on say whether Auto Mode is on, now and as desired.
	wasOn, on bool
	// isComputeFlagFilled is true if nobody wrote the desired compute flag, and it comes from state.
	isComputeFlagFilled bool
	// unknown holds the fields of the request whose values are not known yet.
	unknown  []string
	provider release.Version
	facts    Facts

	// isRefused is true once it is found that EKS would refuse the desired settings.
	isRefused bool
	// staysOnUnasked is true once it is found that the provider would leave Auto Mode on.
	staysOnUnasked bool
	findings       rule.Findings
}

func readRequest(req *pb.PlanEKSComputeConfigUpdateRequest, facts Facts) (*change, error) {
	if err := checkRequiredFields(req); err != nil {
		return nil, err
	}
	c := &change{
		name:     req.GetName(),
		current:  readSettings("current", req.GetCurrent()),
		desired:  readSettings("desired", req.GetDesired()),
		creating: req.GetCurrent() == nil,
		facts:    facts,
	}
	c.wasOn = c.current.compute == on
	c.on = c.desired.compute == on

	for _, s := range []*settings{&c.current, &c.desired} {
		version, numbers := release.ParsePartial(s.versionText)
		if s.versionText != "" && numbers < 2 {
			return nil, rule.Refuse(s.side+".version", "must be a Kubernetes version, such as 1.31")
		}
		s.version = version
	}
	var err error
	c.provider, err = release.AWSProvider.Parse(providerField, req.GetProviderVersion())
	if err != nil {
		return nil, err
	}
	c.unknown, err = readUnknown(req.GetUnknownUntilApply())
	if err != nil {
		return nil, err
	}
	if slices.Contains(c.unknown, roleField) {
		c.desired.hasComputeBlock = true
		c.desired.role = ""
		c.desired.roleUnknown = true
	}
	c.fillAsProviderDoes()
	return c, nil
}

func checkRequiredFields(req *pb.PlanEKSComputeConfigUpdateRequest) error {
	switch {
	case req.GetName() == "":
		return rule.Refuse("name", "is required")
	case len(req.GetName()) > longestName:
		return rule.Refuse("name", fmt.Sprintf("is longer than the limit of %d bytes", longestName))
	case len(req.GetDesired().GetComputeConfig().GetNodeRoleArn()) > longestName:
		return rule.Refuse(roleField, fmt.Sprintf("is longer than the limit of %d bytes", longestName))
	case req.GetDesired() == nil:
		return rule.Refuse("desired", "is required; {} means Auto Mode off")
	default:
		return nil
	}
}

// readUnknown returns the fields that the paths stand for, in the order of unknowable.
func readUnknown(paths []string) ([]string, error) {
	for i, path := range paths {
		if !slices.ContainsFunc(unknowable, func(value unknowableValue) bool { return value.isAt(path) }) {
			return nil, rule.Refuse(fieldpath.Index(unknownField, i),
				"must be the path of one of the three flags, the pools or the role, "+
					"such as "+roleField+" or compute_config.node_role_arn")
		}
	}
	var fields []string
	for _, value := range unknowable {
		if slices.ContainsFunc(paths, value.isAt) {
			fields = append(fields, value.field)
		}
	}
	return fields, nil
}

// fillAsProviderDoes takes an unwritten compute flag from state, where the rest of what is written shows that Auto Mode
// is to stay on. Only releases that fill their gaps from state do so.
func (c *change) fillAsProviderDoes() {
	desired := &c.desired
	fillsGaps := c.facts.IsAsWritten && omitsRemovedBlocks.MissingFrom(c.provider)
	meansOn := len(desired.pools) > 0 || desired.hasFlag(on)
	if !fillsGaps || !c.wasOn || desired.compute != unwritten || !meansOn {
		return
	}
	c.isComputeFlagFilled = true
	c.on = true
	desired.compute = on
	if !desired.hasComputeBlock {
		desired.hasComputeBlock = true
		desired.pools = c.current.pools
		desired.role = c.current.role
	}
}
