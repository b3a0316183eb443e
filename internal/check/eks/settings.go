package eks

// A cluster's judged settings as Terraform source gives them, each of which may be unknown.

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// The dotted paths of the settings. A block's value says whether it is there.
const (
	computeBlock       = "compute_config"
	computeFlag        = computeBlock + ".enabled"
	nodePools          = computeBlock + ".node_pools"
	nodeRole           = computeBlock + ".node_role_arn"
	loadBalancingBlock = "kubernetes_network_config.elastic_load_balancing"
	loadBalancingFlag  = loadBalancingBlock + ".enabled"
	storageBlock       = "storage_config.block_storage"
	storageFlag        = storageBlock + ".enabled"
	accessBlock        = "access_config"
	accessMode         = accessBlock + ".authentication_mode"
	creatorAdmin       = accessBlock + ".bootstrap_cluster_creator_admin_permissions"
	bootstrap          = "bootstrap_self_managed_addons"
	version            = "version"
	name               = "name"
)

var (
	blockPaths    = []string{computeBlock, loadBalancingBlock, storageBlock, accessBlock}
	argumentTypes = map[string]cty.Type{
		computeFlag: cty.Bool, nodePools: cty.List(cty.String), nodeRole: cty.String, loadBalancingFlag: cty.Bool, storageFlag: cty.Bool,
		accessMode: cty.String, creatorAdmin: cty.Bool, bootstrap: cty.Bool, version: cty.String, name: cty.String,
	}
	// argumentPaths lists them in a fixed order, since evaluation has a budget.
	argumentPaths = []string{
		name, computeFlag, nodePools, nodeRole, loadBalancingFlag, storageFlag, accessMode, creatorAdmin, bootstrap, version,
	}
	// decisivePaths are those without which nothing can be said.
	decisivePaths = []string{computeBlock, computeFlag, nodePools, loadBalancingBlock, loadBalancingFlag, storageBlock, storageFlag}
)

// settings is by dotted path.
type settings map[string]eval.Value

func readResourceSettings(resource *eval.Body) settings {
	s, blocks := settings{}, map[string]*eval.Body{"": resource}
	for _, path := range blockPaths {
		block := resource
		for blockType := range strings.SplitSeq(path, ".") {
			block = block.Block(blockType)
		}
		s[path], blocks[path] = block.Presence(), block
	}
	for _, path := range argumentPaths {
		dot := strings.LastIndex(path, ".")
		s[path] = blocks[path[:max(dot, 0)]].Argument(path[dot+1:])
	}
	return s
}

// convert gives each argument its type, and makes one unknown that is built from a role which is yet to be made.
func (s settings) convert() {
	for path, argumentType := range argumentTypes {
		s[path] = s[path].As(argumentType)
		values, isList := s[path].Items()
		if !isList {
			values = []eval.Value{s[path]}
		}
		for _, v := range values {
			if strings.Contains(v.Text(), futureRole) && (path != nodeRole || v.Text() != futureRole) {
				s[path] = s[path].Unknown(&eval.Cause{Reason: "it depends on a role that is yet to be created"})
			}
		}
	}
}

// valuesOf spells a configuration as settings do.
func valuesOf(config *pb.EKSClusterConfig) map[string]cty.Value {
	flag := func(value *bool) cty.Value {
		if value == nil {
			return cty.NullVal(cty.Bool)
		}
		return cty.BoolVal(*value)
	}
	var pools []cty.Value
	for _, pool := range config.GetComputeConfig().GetNodePools() {
		pools = append(pools, cty.StringVal(pool))
	}
	compute, access := orEmpty(config.GetComputeConfig()), orEmpty(config.GetAccessConfig())
	loadBalancing, storage := config.GetKubernetesNetworkConfig().GetElasticLoadBalancing(), config.GetStorageConfig().GetBlockStorage()
	return map[string]cty.Value{
		computeBlock: cty.BoolVal(config.GetComputeConfig() != nil), computeFlag: flag(compute.Enabled),
		nodePools: cty.TupleVal(pools), nodeRole: cty.StringVal(compute.GetNodeRoleArn()),
		loadBalancingBlock: cty.BoolVal(loadBalancing != nil), loadBalancingFlag: flag(orEmpty(loadBalancing).Enabled),
		storageBlock: cty.BoolVal(storage != nil), storageFlag: flag(orEmpty(storage).Enabled),
		accessBlock: cty.BoolVal(config.GetAccessConfig() != nil), accessMode: cty.StringVal(access.GetAuthenticationMode()),
		creatorAdmin: flag(access.BootstrapClusterCreatorAdminPermissions), bootstrap: flag(orEmpty(config).BootstrapSelfManagedAddons),
		version: cty.StringVal(config.GetVersion()),
	}
}

func orEmpty[T any](message *T) *T {
	if message == nil {
		return new(T)
	}
	return message
}

// config takes what is still unknown for unwritten.
func (s settings) config() *pb.EKSClusterConfig {
	flag := func(path string) *bool {
		if s[path].IsNull() || !s[path].Cty().IsKnown() {
			return nil
		}
		return new(s[path].IsTrue())
	}
	capability := func(block, path string) *pb.EKSCapability {
		if !s[block].IsTrue() {
			return nil
		}
		return &pb.EKSCapability{Enabled: flag(path)}
	}
	config := &pb.EKSClusterConfig{
		KubernetesNetworkConfig:    &pb.EKSKubernetesNetworkConfig{ElasticLoadBalancing: capability(loadBalancingBlock, loadBalancingFlag)},
		StorageConfig:              &pb.EKSStorageConfig{BlockStorage: capability(storageBlock, storageFlag)},
		Version:                    s[version].Text(),
		BootstrapSelfManagedAddons: flag(bootstrap),
	}
	if s[computeBlock].IsTrue() {
		config.ComputeConfig = &pb.EKSComputeConfig{Enabled: flag(computeFlag), NodeRoleArn: s[nodeRole].Text()}
		pools, _ := s[nodePools].Items()
		for _, pool := range pools {
			if !pool.IsNull() {
				config.ComputeConfig.NodePools = append(config.ComputeConfig.NodePools, pool.Text())
			}
		}
	}
	if s[accessBlock].IsTrue() {
		config.AccessConfig = &pb.EKSAccessConfig{
			AuthenticationMode: s[accessMode].Text(), BootstrapClusterCreatorAdminPermissions: flag(creatorAdmin),
		}
	}
	return config
}

// pathOf spells a field of a request, on either side, as Terraform does.
func pathOf(field string) string {
	_, rest, _ := strings.Cut(field, ".")
	return fieldpath.Snake(rest)
}

// locator finds every place now, since evaluation cannot be shared between judges.
func (s settings) locator(instance *source.Instance) input.Locator {
	places := map[string]input.Place{}
	for path, v := range s {
		places[path] = instance.Place(v, path)
	}
	places["storage_config"] = instance.Place(s[storageBlock], "storage_config")
	whole := instance.Place(instance.Presence(), "").OfOption("awsProviderVersion")
	return func(field string) input.Place {
		if place, found := places[pathOf(field)]; found {
			return place
		}
		return whole
	}
}

func readState(read *input.Fields, stored *source.Stored) *pb.EKSClusterConfig {
	config := readConfig(read, stored.Values, terraformSpelling)
	if stored.Sensitive[config.GetArn()] {
		config.Arn = ""
	}
	return config
}
