package check

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// spelling finds a member by its name in the EKS API.
type spelling func(v *document.Value, name string) *document.Value

func apiSpelling(v *document.Value, name string) *document.Value { return v.Get(name) }

func terraformSpelling(v *document.Value, name string) *document.Value {
	return v.Get(fieldpath.Snake(name))
}

// readEKSConfig takes [], null, "" and a missing key all for absent.
func readEKSConfig(read *fields, cluster *document.Value, get spelling) *pb.EKSClusterConfig {
	blank := func(v *document.Value) bool { return v.Kind() == document.String && v.Text() == "" }
	// object returns nil for an absent block.
	object := func(parent *document.Value, name string) *document.Value {
		if parent == nil {
			return nil
		}
		v := get(parent, name)
		if v.Kind() == document.List {
			v = v.Index(0)
		}
		if blank(v) || !read.holds(v, document.Mapping) {
			return nil
		}
		return v
	}
	flag := func(parent *document.Value, name string) *bool {
		if blank(get(parent, name)) {
			return nil
		}
		return read.optionalBool(get(parent, name))
	}
	capability := func(outer, inner string) *pb.EKSCapability {
		if v := object(object(cluster, outer), inner); v != nil {
			return &pb.EKSCapability{Enabled: flag(v, "enabled")}
		}
		return nil
	}

	config := &pb.EKSClusterConfig{
		KubernetesNetworkConfig:    &pb.EKSKubernetesNetworkConfig{ElasticLoadBalancing: capability("kubernetesNetworkConfig", "elasticLoadBalancing")},
		StorageConfig:              &pb.EKSStorageConfig{BlockStorage: capability("storageConfig", "blockStorage")},
		Version:                    read.text(get(cluster, "version")),
		BootstrapSelfManagedAddons: flag(cluster, "bootstrapSelfManagedAddons"),
	}
	if compute := object(cluster, "computeConfig"); compute != nil {
		config.ComputeConfig = &pb.EKSComputeConfig{Enabled: flag(compute, "enabled"), NodeRoleArn: read.text(get(compute, "nodeRoleArn"))}
		if pools := get(compute, "nodePools"); !blank(pools) {
			config.ComputeConfig.NodePools = read.texts(pools)
		}
	}
	if access := object(cluster, "accessConfig"); access != nil {
		config.AccessConfig = &pb.EKSAccessConfig{AuthenticationMode: read.text(get(access, "authenticationMode"))}
	}
	return config
}
