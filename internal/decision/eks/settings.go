package eks

// The Auto Mode settings of one side of a change.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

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
	isOn := s.compute == on
	return (s.loadBalancing == on) == isOn && (s.storage == on) == isOn
}

func (s *settings) hasFlag(f flag) bool {
	return s.compute == f || s.loadBalancing == f || s.storage == f
}

func (s *settings) describeFlags() string {
	return "compute_config.enabled is " + s.compute.String() +
		", elastic_load_balancing.enabled is " + s.loadBalancing.String() +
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
		s.hasAccessBlock = true
		s.creatorAdmin = flagOf(access.BootstrapClusterCreatorAdminPermissions)
	}
	if compute := config.GetComputeConfig(); compute != nil {
		s.hasComputeBlock = true
		s.compute = flagOf(compute.Enabled)
		s.role = compute.GetNodeRoleArn()
		s.pools = slices.Clone(compute.GetNodePools())
		slices.Sort(s.pools)
		s.pools = slices.Compact(s.pools)
	}
	if side == "current" && !slices.Contains(authenticationStages, s.authentication) {
		s.authentication = ""
	}
	return s
}
