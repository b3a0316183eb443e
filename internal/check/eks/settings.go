package eks

// A cluster's judged settings, on one side of a change.

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// The dotted paths of the settings.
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
	arn                = "arn"
)

// setting is a block, or an argument with its type.
type setting struct {
	path string
	kind cty.Type
	// isDecisive is true if nothing can be said of a cluster without it.
	isDecisive bool
	// isOnlyForCreation is true if it matters only when the cluster is made, so that EKS does not describe it.
	isOnlyForCreation bool
}

var allSettings = []setting{
	{path: name, kind: cty.String},
	{path: arn, kind: cty.String},
	{path: computeBlock, isDecisive: true},
	{path: computeFlag, kind: cty.Bool, isDecisive: true},
	{path: nodePools, kind: cty.List(cty.String), isDecisive: true},
	{path: nodeRole, kind: cty.String},
	{path: loadBalancingBlock, isDecisive: true},
	{path: loadBalancingFlag, kind: cty.Bool, isDecisive: true},
	{path: storageBlock, isDecisive: true},
	{path: storageFlag, kind: cty.Bool, isDecisive: true},
	{path: accessBlock},
	{path: accessMode, kind: cty.String},
	{path: creatorAdmin, kind: cty.Bool, isOnlyForCreation: true},
	{path: bootstrap, kind: cty.Bool, isOnlyForCreation: true},
	{path: version, kind: cty.String},
}

// in returns the setting's part of a cluster's change.
func (s setting) in(cluster *terraform.Change) *terraform.Change {
	if s.kind == cty.NilType {
		return cluster.Block(s.path)
	}
	return cluster.Argument(s.path)
}

func (s setting) convert(v terraform.Value) terraform.Value {
	if s.kind == cty.NilType {
		return v
	}
	return v.As(s.kind)
}

// settings holds values by their dotted paths.
type settings map[string]terraform.Value

// fault returns the first value that is malformed; nil if there is none.
func (values settings) fault() *input.FieldError {
	for _, s := range allSettings {
		if fault := values[s.path].Fault(); fault != nil {
			return fault
		}
	}
	return nil
}

func (values settings) isKnown(path string) bool {
	return values[path].IsSet() && values[path].Unknown() == nil
}

func (values settings) flag(path string) *bool {
	if !values.isKnown(path) {
		return nil
	}
	return new(values[path].IsTrue())
}

func (values settings) capability(block, flag string) *pb.EKSCapability {
	if !values.isKnown(block) {
		return nil
	}
	return &pb.EKSCapability{Enabled: values.flag(flag)}
}

// config leaves out what is unknown, and an ARN that is among the secrets.
func (values settings) config(secrets map[string]bool) *pb.EKSClusterConfig {
	config := &pb.EKSClusterConfig{
		KubernetesNetworkConfig: &pb.EKSKubernetesNetworkConfig{
			ElasticLoadBalancing: values.capability(loadBalancingBlock, loadBalancingFlag),
		},
		StorageConfig:              &pb.EKSStorageConfig{BlockStorage: values.capability(storageBlock, storageFlag)},
		Version:                    values[version].Text(),
		BootstrapSelfManagedAddons: values.flag(bootstrap),
	}
	if !secrets[values[arn].Text()] {
		config.Arn = values[arn].Text()
	}
	if values.isKnown(computeBlock) {
		config.ComputeConfig = &pb.EKSComputeConfig{
			Enabled:     values.flag(computeFlag),
			NodePools:   values[nodePools].Texts(),
			NodeRoleArn: values[nodeRole].Text(),
		}
	}
	if values.isKnown(accessBlock) {
		config.AccessConfig = &pb.EKSAccessConfig{
			AuthenticationMode:                      values[accessMode].Text(),
			BootstrapClusterCreatorAdminPermissions: values.flag(creatorAdmin),
		}
	}
	return config
}

// splitField returns the side of a request that a field lies in, and its path there as Terraform spells it.
func splitField(field string) (side, path string) {
	side, rest, _ := strings.Cut(field, ".")
	return side, fieldpath.Snake(rest)
}
