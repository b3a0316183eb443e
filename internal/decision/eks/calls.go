package eks

// The calls of UpdateClusterConfig, and the cluster after them.

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	noCall            = pb.EKSStepKind_EKS_STEP_KIND_UNSPECIFIED
	setAuthentication = pb.EKSStepKind_EKS_STEP_KIND_SET_AUTHENTICATION_MODE
	enableAutoMode    = pb.EKSStepKind_EKS_STEP_KIND_ENABLE_AUTO_MODE
	setNodePools      = pb.EKSStepKind_EKS_STEP_KIND_SET_NODE_POOLS
	disableAutoMode   = pb.EKSStepKind_EKS_STEP_KIND_DISABLE_AUTO_MODE
)

type members = map[string]*structpb.Value

// calls are those to make, in order. Each has one kind of update, as EKS requires.
func (c *change) calls() []*pb.EKSUpdateStep {
	var calls []*pb.EKSUpdateStep
	for _, mode := range c.authenticationModesToPass() {
		body := members{"accessConfig": object("authenticationMode", c.text(mode))}
		calls = append(calls, c.call(setAuthentication, body))
	}
	if kind := c.autoModeCall(); kind != noCall {
		call := c.call(kind, c.autoModeBody())
		call.Destructive = kind == disableAutoMode || kind == setNodePools && len(c.removedPools()) > 0
		calls = append(calls, call)
	}
	return calls
}

func (c *change) call(kind pb.EKSStepKind, body members) *pb.EKSUpdateStep {
	body["name"] = c.text(c.name)
	request := &structpb.Struct{Fields: body}
	command := "aws eks update-cluster-config --region " + regionOf(c.current.arn) +
		" --cli-input-json " + quote.ShellJSON(request.AsMap())
	return &pb.EKSUpdateStep{Kind: kind, Request: request, Command: command}
}

func (c *change) text(value string) *structpb.Value {
	return structpb.NewStringValue(c.facts.Sensitive.Mask(value))
}

// regionOf is the ARN's region, or a placeholder: the user's default region may hold another cluster of the same name.
func regionOf(arn string) string {
	_, rest, _ := strings.Cut(arn, ":eks:")
	region, _, _ := strings.Cut(rest, ":")
	return quote.Word(region, "REGION")
}

func describeCommand(name, arn string) string {
	return "`aws eks describe-cluster --region " + regionOf(arn) + " --name " + quote.Word(name, "CLUSTER") + "`"
}

func (c *change) describeCommand() string {
	return describeCommand(c.facts.Sensitive.Mask(c.name), c.current.arn)
}

func (c *change) authenticationModesToPass() []string {
	from, to := c.authenticationStages()
	if from < 0 || to <= from {
		return nil
	}
	return authenticationStages[from+1 : to+1]
}

// authenticationStages returns the index of each side's mode; -1 for a side that states no valid one.
func (c *change) authenticationStages() (from, to int) {
	from = slices.Index(authenticationStages, c.current.authentication)
	to = slices.Index(authenticationStages, c.desired.authentication)
	return from, to
}

func (c *change) autoModeCall() pb.EKSStepKind {
	switch {
	case c.creating:
		return noCall
	case c.turningOn():
		return enableAutoMode
	case c.wasOn && !c.on:
		return disableAutoMode
	case c.on && (c.poolsDiffer() || len(c.desired.pools) > 0 && c.desired.roleDiffers(&c.current)):
		return setNodePools
	default:
		return noCall
	}
}

func (c *change) removedPools() []string {
	return slices.DeleteFunc(slices.Clone(c.current.pools), func(pool string) bool {
		_, kept := slices.BinarySearch(c.desired.pools, pool)
		return kept
	})
}

// autoModeBody is the request that sets Auto Mode. It has all three flags, since EKS refuses a body that lacks one.
func (c *change) autoModeBody() members {
	enabled := func() *structpb.Value { return object("enabled", structpb.NewBoolValue(c.on)) }
	compute := enabled()
	if c.on {
		pools := &structpb.ListValue{}
		for _, pool := range c.desired.pools {
			pools.Values = append(pools.Values, c.text(pool))
		}
		compute.GetStructValue().Fields["nodePools"] = structpb.NewListValue(pools)
		if len(c.desired.pools) > 0 {
			compute.GetStructValue().Fields["nodeRoleArn"] = c.text(c.desired.role)
		}
	}
	return members{
		"computeConfig":           compute,
		"kubernetesNetworkConfig": object("elasticLoadBalancing", enabled()),
		"storageConfig":           object("blockStorage", enabled()),
	}
}

func object(key string, value *structpb.Value) *structpb.Value {
	return structpb.NewStructValue(&structpb.Struct{Fields: members{key: value}})
}

func (c *change) resulting() *pb.EKSClusterConfig {
	result := &pb.EKSClusterConfig{
		ComputeConfig: &pb.EKSComputeConfig{Enabled: new(c.on)},
		KubernetesNetworkConfig: &pb.EKSKubernetesNetworkConfig{
			ElasticLoadBalancing: &pb.EKSCapability{Enabled: new(c.on)},
		},
		StorageConfig: &pb.EKSStorageConfig{BlockStorage: &pb.EKSCapability{Enabled: new(c.on)}},
		Version:       c.facts.Sensitive.Mask(c.sideWithVersion().versionText),
	}
	switch {
	case !c.creating && c.autoModeCall() == noCall:
		result.ComputeConfig.NodePools = c.facts.maskAll(c.current.pools)
		result.ComputeConfig.NodeRoleArn = c.facts.Sensitive.Mask(c.current.role)
	case c.on:
		result.ComputeConfig.NodePools = c.facts.maskAll(c.desired.pools)
		result.ComputeConfig.NodeRoleArn = c.facts.Sensitive.Mask(c.desired.role)
	}
	if mode := c.authenticationMode(); mode != "" {
		result.AccessConfig = &pb.EKSAccessConfig{AuthenticationMode: c.facts.Sensitive.Mask(mode)}
	}
	bootstrap := c.current.bootstrap // it has an effect only at creation
	if c.creating {
		bootstrap = c.desired.bootstrap
	}
	if bootstrap != unwritten {
		result.BootstrapSelfManagedAddons = new(bootstrap == on)
	}
	return result
}
