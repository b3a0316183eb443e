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
	loadBalancingField  = "desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled"
	storageBlockField   = "desired.storageConfig"
	storageField        = storageBlockField + ".blockStorage.enabled"
	authenticationField = "desired.accessConfig.authenticationMode"
	bootstrapField      = "desired.bootstrapSelfManagedAddons"
	creatorAdminField   = "desired.accessConfig.bootstrapClusterCreatorAdminPermissions"
	providerField       = "providerVersion"

	bootstrapAttribute    = "bootstrap_self_managed_addons"
	creatorAdminAttribute = "access_config.bootstrap_cluster_creator_admin_permissions"

	configMap = "CONFIG_MAP"
	// longestName bounds what each step repeats.
	longestName = 4096
)

// authenticationStages are passed one way, and one at a time.
var authenticationStages = []string{configMap, "API_AND_CONFIG_MAP", "API"}

// flag is a boolean as it was written. EKS takes an unwritten one for false; the provider does not always.
type flag uint8

const (
	unwritten flag = iota
	off
	on
)

func flagOf(value *bool) flag {
	switch {
	case value == nil:
		return unwritten
	case *value:
		return on
	default:
		return off
	}
}

func capabilityFlag(capability *pb.EKSCapability) flag {
	if capability == nil {
		return unwritten
	}
	return flagOf(capability.Enabled)
}

func (f flag) String() string { return [...]string{"not written", "false", "true"}[f] }

// settings is one side of the change.
type settings struct {
	side                            string // "current" or "desired"
	hasComputeBlock                 bool
	compute, loadBalancing, storage flag
	pools                           []string // sorted, without repeats
	role                            string
	roleUnknown                     bool
	authentication                  string
	version                         release.Version
	versionText                     string
	bootstrap                       flag
	hasAccessBlock                  bool
	creatorAdmin                    flag
	arn                             string
}

func (s *settings) hasRole() bool { return s.role != "" || s.roleUnknown }

// roleDiffers takes an unknown role to be unlike any other.
func (s *settings) roleDiffers(current *settings) bool {
	return s.roleUnknown || s.role != current.role
}

func (s *settings) flagsAgree() bool {
	compute, loadBalancing, storage := s.compute == on, s.loadBalancing == on, s.storage == on
	return compute == loadBalancing && loadBalancing == storage
}

func (s *settings) describeFlags() string {
	return "compute_config.enabled is " + s.compute.String() + ", elastic_load_balancing.enabled is " + s.loadBalancing.String() +
		" and block_storage.enabled is " + s.storage.String()
}

func readSettings(side string, config *pb.EKSClusterConfig) settings {
	s := settings{
		side:           side,
		loadBalancing:  capabilityFlag(config.GetKubernetesNetworkConfig().GetElasticLoadBalancing()),
		storage:        capabilityFlag(config.GetStorageConfig().GetBlockStorage()),
		authentication: config.GetAccessConfig().GetAuthenticationMode(),
		versionText:    config.GetVersion(),
		arn:            config.GetArn(),
	}
	if config != nil {
		s.bootstrap = flagOf(config.BootstrapSelfManagedAddons)
	}
	if access := config.GetAccessConfig(); access != nil {
		s.hasAccessBlock, s.creatorAdmin = true, flagOf(access.BootstrapClusterCreatorAdminPermissions)
	}
	if compute := config.GetComputeConfig(); compute != nil {
		s.hasComputeBlock, s.compute, s.role = true, flagOf(compute.Enabled), compute.GetNodeRoleArn()
		s.pools = slices.Clone(compute.GetNodePools())
		slices.Sort(s.pools)
		s.pools = slices.Compact(s.pools)
	}
	if side == "current" && !slices.Contains(authenticationStages, s.authentication) {
		s.authentication = ""
	}
	return s
}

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
	wasOn, on        bool     // Auto Mode, now and as desired
	unknown          []string // fields of the request whose values are not known yet
	provider         release.Version
	facts            Facts
	findings         rule.Findings
}

func readRequest(req *pb.PlanEKSComputeConfigUpdateRequest, facts Facts) (*change, error) {
	if req.GetName() == "" {
		return nil, rule.Refuse("name", "is required")
	}
	if len(req.GetName()) > longestName {
		return nil, rule.Refuse("name", fmt.Sprintf("is longer than the limit of %d bytes", longestName))
	}
	if len(req.GetDesired().GetComputeConfig().GetNodeRoleArn()) > longestName {
		return nil, rule.Refuse(roleField, fmt.Sprintf("is longer than the limit of %d bytes", longestName))
	}
	if req.GetDesired() == nil {
		return nil, rule.Refuse("desired", "is required; {} means Auto Mode off")
	}
	c := &change{
		name:     req.GetName(),
		current:  readSettings("current", req.GetCurrent()),
		desired:  readSettings("desired", req.GetDesired()),
		creating: req.GetCurrent() == nil,
		facts:    facts,
	}
	c.wasOn, c.on = c.current.compute == on, c.desired.compute == on

	for _, s := range []*settings{&c.current, &c.desired} {
		var numbers int
		s.version, numbers = release.ParsePartial(s.versionText)
		if s.versionText != "" && numbers < 2 {
			return nil, rule.Refuse(s.side+".version", "must be a Kubernetes version, such as 1.31")
		}
	}
	var err error
	if c.provider, err = release.AWSProvider.Parse(providerField, req.GetProviderVersion()); err != nil {
		return nil, err
	}

	for i, path := range req.GetUnknownUntilApply() {
		if !slices.ContainsFunc(unknowable, func(value unknowableValue) bool { return value.isAt(path) }) {
			return nil, rule.Refuse(fieldpath.Index("unknownUntilApply", i),
				"must be the path of one of the three flags, the pools or the role, such as "+roleField+" or compute_config.node_role_arn")
		}
	}
	for _, value := range unknowable {
		if slices.ContainsFunc(req.GetUnknownUntilApply(), value.isAt) {
			c.unknown = append(c.unknown, value.field)
		}
	}
	if slices.Contains(c.unknown, roleField) {
		c.desired.hasComputeBlock, c.desired.role, c.desired.roleUnknown = true, "", true
	}
	return c, nil
}
