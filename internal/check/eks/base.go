package eks

// What state would hold of a cluster that only the base's source shows.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// presentRole takes the place of the ARN of a node role that the base leaves unknown.
const presentRole = "(its present role)"

// fillInFromBase completes the current settings. One that the base leaves unknown is taken to be as it is desired:
// PlanDisruption says so if it may differ.
func (c *cluster) fillInFromBase(former *terraform.Change) {
	isUnknown := func(s setting) bool { return s.isDecisive && c.before[s.path].Unknown() != nil }
	if slices.ContainsFunc(allSettings, isUnknown) {
		c.request.Current = nil
		c.facts.MayExist = true
		return
	}
	current := c.request.GetCurrent()
	desired := c.request.GetDesired()
	if current.GetComputeConfig() != nil && c.before[nodeRole].Unknown() != nil {
		current.ComputeConfig.NodeRoleArn = presentRole
		if written := desired.GetComputeConfig().GetNodeRoleArn(); written != "" {
			current.ComputeConfig.NodeRoleArn = written
		}
	}

	switch {
	case c.before[bootstrap].Unknown() != nil, c.change.Argument(bootstrap).IsIgnored():
		current.BootstrapSelfManagedAddons = desired.BootstrapSelfManagedAddons
	case current.BootstrapSelfManagedAddons == nil:
		current.BootstrapSelfManagedAddons = new(true)
	}

	if desired.GetAccessConfig() == nil {
		return
	}
	if current.GetAccessConfig() == nil {
		current.AccessConfig = &pb.EKSAccessConfig{}
	}
	isKept := c.before[accessBlock].Unknown() != nil || c.before[creatorAdmin].Unknown() != nil ||
		c.after[creatorAdmin].Unknown() != nil || c.change.Argument(creatorAdmin).IsIgnored()
	if isKept {
		current.AccessConfig.BootstrapClusterCreatorAdminPermissions = creatorAdminOf(desired)
	}
	c.lacksAccessBlock = !isKept && !former.After.Block(accessBlock).Exists()
}

// creatorAdminOf returns nil if the flag is not set.
func creatorAdminOf(config *pb.EKSClusterConfig) *bool {
	if access := config.GetAccessConfig(); access != nil {
		return access.BootstrapClusterCreatorAdminPermissions
	}
	return nil
}

// storeCreatorAdmin gives a request the flag that the base's release of the provider stores where none is written.
func (c *cluster) storeCreatorAdmin(req *pb.PlanEKSComputeConfigUpdateRequest, options *pb.CheckOptions) {
	former := c.change.Former().Provider.OrOption(options.GetAwsProviderVersion())
	stored := disruption.StoredIfUnwritten(terraform.EKSCluster, creatorAdmin, former.Text).GetBoolValue()
	req.Current.AccessConfig.BootstrapClusterCreatorAdminPermissions = &stored
}
