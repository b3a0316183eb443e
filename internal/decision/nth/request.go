package nth

import (
	"cmp"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	blockField   = "nodeTerminationHandler"
	versionField = "kopsVersion"

	defaultManagedTag    = "aws-node-termination-handler/managed"
	defaultGracePeriod   = int32(-1)
	defaultCPURequest    = "50m"
	defaultMemoryRequest = "64Mi"
)

// validation is one block, as one kOps release reads it.
type validation struct {
	written   *pb.NTHSpec // nil without a block
	spec      *pb.NTHSpec // after defaults, without the keys that the release lacks
	cloud     string
	karpenter bool
	tagKeys   []string
	named     release.Version // as the caller gave it
	kops      release.Version // the release whose design the answer follows
	mode      pb.NTHMode
	findings  rule.Findings
}

func readRequest(req *pb.ValidateNTHRequest) (*validation, error) {
	named, err := release.Kops.Parse(versionField, req.GetKopsVersion())
	if err != nil {
		return nil, err
	}
	v := &validation{written: req.GetNodeTerminationHandler(), cloud: req.GetCloudProvider(), karpenter: req.GetKarpenterEnabled()}
	v.tagKeys, v.named, v.kops = req.GetGroupTagKeys(), named, named
	if !defaultsToQueueMode.In(named) {
		v.kops = release.Kops.Newest
	}
	v.spec = withDefaults(cmp.Or(v.written, &pb.NTHSpec{}), v.kops)
	return v, nil
}

// clouds are the values of cloudProvider that kOps has.
var clouds = []string{"aws", "azure", "do", "gce", "hetzner", "linode", "metal", "openstack", "scaleway"}

// OnAWS reports whether a cluster's cloudProvider means AWS.
func OnAWS(cloud string) bool { return cloud == "" || strings.EqualFold(cloud, "aws") }

// withDefaults returns a copy of the block as the release completes it.
func withDefaults(block *pb.NTHSpec, kops release.Version) *pb.NTHSpec {
	spec := &pb.NTHSpec{
		Enabled:                        orDefault(block.Enabled, true),
		EnableSqsTerminationDraining:   orDefault(block.EnableSqsTerminationDraining, true),
		EnableSpotInterruptionDraining: orDefault(block.EnableSpotInterruptionDraining, true),
		EnableScheduledEventDraining:   orDefault(block.EnableScheduledEventDraining, true),
		EnableRebalanceMonitoring:      orDefault(block.EnableRebalanceMonitoring, false),
		EnableRebalanceDraining:        orDefault(block.EnableRebalanceDraining, false),
		EnableOutOfServiceTaint:        orDefault(block.EnableOutOfServiceTaint, false),
		TaintNode:                      orDefault(block.TaintNode, false),
		ExcludeFromLoadBalancers:       orDefault(block.ExcludeFromLoadBalancers, true),
		PrometheusEnable:               orDefault(block.PrometheusEnable, false),
		DeleteSqsMsgIfNodeNotFound:     orDefault(block.DeleteSqsMsgIfNodeNotFound, false),
		ManagedAsgTag:                  orDefault(block.ManagedAsgTag, defaultManagedTag),
		PodTerminationGracePeriod:      orDefault(block.PodTerminationGracePeriod, defaultGracePeriod),
		CpuRequest:                     orDefault(block.CpuRequest, defaultCPURequest),
		MemoryRequest:                  orDefault(block.MemoryRequest, defaultMemoryRequest),
		MemoryLimit:                    copyOf(block.MemoryLimit),
		Version:                        copyOf(block.Version),
		WebhookUrl:                     copyOf(block.WebhookUrl),
		WebhookTemplate:                copyOf(block.WebhookTemplate),
	}
	for _, key := range laterKeys {
		if !key.knownBy.In(kops) {
			key.drop(spec)
		}
	}
	return spec
}

func orDefault[T any](written *T, fallback T) *T {
	if written == nil {
		return new(fallback)
	}
	return new(*written)
}

func copyOf(written *string) *string {
	if written == nil {
		return nil
	}
	return new(*written)
}

// laterKeys are the keys that older releases drop without a word.
var laterKeys = []struct {
	name    string
	knownBy *release.Behaviour
	matters func(*pb.NTHSpec) bool // set to something other than its default
	drop    func(*pb.NTHSpec)
}{
	{"enableOutOfServiceTaint", hasOutOfServiceTaint, (*pb.NTHSpec).GetEnableOutOfServiceTaint,
		func(s *pb.NTHSpec) { s.EnableOutOfServiceTaint = nil }},
	{"taintNode", hasTuningKeys, (*pb.NTHSpec).GetTaintNode, func(s *pb.NTHSpec) { s.TaintNode = nil }},
	{"deleteSQSMsgIfNodeNotFound", hasTuningKeys, (*pb.NTHSpec).GetDeleteSqsMsgIfNodeNotFound,
		func(s *pb.NTHSpec) { s.DeleteSqsMsgIfNodeNotFound = nil }},
	{
		"podTerminationGracePeriod", hasTuningKeys,
		func(s *pb.NTHSpec) bool {
			return s.PodTerminationGracePeriod != nil && s.GetPodTerminationGracePeriod() != defaultGracePeriod
		},
		func(s *pb.NTHSpec) { s.PodTerminationGracePeriod = nil },
	},
	{
		"memoryLimit", hasTuningKeys,
		func(s *pb.NTHSpec) bool { return s.GetMemoryLimit() != "" },
		func(s *pb.NTHSpec) { s.MemoryLimit = nil },
	},
	{
		"webhookURL", hasWebhookURL,
		func(s *pb.NTHSpec) bool { return s.GetWebhookUrl() != "" },
		func(s *pb.NTHSpec) { s.WebhookUrl = nil },
	},
	{
		"webhookTemplate", hasTuningKeys,
		func(s *pb.NTHSpec) bool { return s.GetWebhookTemplate() != "" },
		func(s *pb.NTHSpec) { s.WebhookTemplate = nil },
	},
}
