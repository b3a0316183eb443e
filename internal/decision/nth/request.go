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
	flags, texts, numbers := make(optionals[bool], 0, 11), make(optionals[string], 0, 3), optionals[int32]{}
	spec := &pb.NTHSpec{
		Enabled:                        flags.add(block.Enabled, true),
		EnableSqsTerminationDraining:   flags.add(block.EnableSqsTerminationDraining, true),
		EnableSpotInterruptionDraining: flags.add(block.EnableSpotInterruptionDraining, true),
		EnableScheduledEventDraining:   flags.add(block.EnableScheduledEventDraining, true),
		EnableRebalanceMonitoring:      flags.add(block.EnableRebalanceMonitoring, false),
		EnableRebalanceDraining:        flags.add(block.EnableRebalanceDraining, false),
		EnableOutOfServiceTaint:        flags.add(block.EnableOutOfServiceTaint, false),
		TaintNode:                      flags.add(block.TaintNode, false),
		ExcludeFromLoadBalancers:       flags.add(block.ExcludeFromLoadBalancers, true),
		PrometheusEnable:               flags.add(block.PrometheusEnable, false),
		DeleteSqsMsgIfNodeNotFound:     flags.add(block.DeleteSqsMsgIfNodeNotFound, false),
		ManagedAsgTag:                  texts.add(block.ManagedAsgTag, defaultManagedTag),
		PodTerminationGracePeriod:      numbers.add(block.PodTerminationGracePeriod, defaultGracePeriod),
		CpuRequest:                     texts.add(block.CpuRequest, defaultCPURequest),
		MemoryRequest:                  texts.add(block.MemoryRequest, defaultMemoryRequest),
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

// optionals holds the values that a message's optional fields point to. One allocation for each would slow a batch by a tenth.
type optionals[T any] []T

// add returns a pointer to a copy of the written value, or else of the fallback.
func (o *optionals[T]) add(written *T, fallback T) *T {
	value := fallback
	if written != nil {
		value = *written
	}
	*o = append(*o, value)
	return &(*o)[len(*o)-1]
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
