package eks

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// keySpelling finds a member by its name in the EKS API.
type keySpelling func(v *document.Value, name string) *document.Value

func apiSpelling(v *document.Value, name string) *document.Value { return v.Get(name) }

func terraformSpelling(v *document.Value, name string) *document.Value {
	return v.Get(fieldpath.Snake(name))
}

// readConfig takes [], null, "" and a missing key all for absent.
func readConfig(read *input.Fields, cluster *document.Value, get keySpelling) *pb.EKSClusterConfig {
	blank := func(v *document.Value) bool { return v.Kind() == document.String && v.Text() == "" }
	// block returns nil for an absent block.
	block := func(parent *document.Value, name string) *document.Value {
		if parent == nil {
			return nil
		}
		v := get(parent, name)
		if v.Kind() == document.List {
			v = v.Index(0)
		}
		if blank(v) || !read.Holds(v, document.Mapping) {
			return nil
		}
		return v
	}
	flag := func(parent *document.Value, name string) *bool {
		if blank(get(parent, name)) {
			return nil
		}
		return read.OptionalBool(get(parent, name))
	}
	capability := func(outer, inner string) *pb.EKSCapability {
		if v := block(block(cluster, outer), inner); v != nil {
			return &pb.EKSCapability{Enabled: flag(v, "enabled")}
		}
		return nil
	}

	config := &pb.EKSClusterConfig{
		KubernetesNetworkConfig: &pb.EKSKubernetesNetworkConfig{
			ElasticLoadBalancing: capability("kubernetesNetworkConfig", "elasticLoadBalancing"),
		},
		StorageConfig:              &pb.EKSStorageConfig{BlockStorage: capability("storageConfig", "blockStorage")},
		Arn:                        cluster.Get("arn").Text(),
		Version:                    read.Text(get(cluster, "version")),
		BootstrapSelfManagedAddons: flag(cluster, "bootstrapSelfManagedAddons"),
	}
	if compute := block(cluster, "computeConfig"); compute != nil {
		config.ComputeConfig = &pb.EKSComputeConfig{Enabled: flag(compute, "enabled"), NodeRoleArn: read.Text(get(compute, "nodeRoleArn"))}
		if pools := get(compute, "nodePools"); !blank(pools) {
			config.ComputeConfig.NodePools = read.Texts(pools)
		}
	}
	if access := block(cluster, "accessConfig"); access != nil {
		config.AccessConfig = &pb.EKSAccessConfig{
			AuthenticationMode:                      read.Text(get(access, "authenticationMode")),
			BootstrapClusterCreatorAdminPermissions: flag(access, "bootstrapClusterCreatorAdminPermissions"),
		}
	}
	return config
}
