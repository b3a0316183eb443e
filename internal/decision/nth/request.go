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
)

// validation is one block, as one kOps release reads it.
type validation struct {
	// written is nil if the cluster has no block.
	written *pb.NTHSpec
	// spec is the block after defaults, without the keys that the release lacks.
	spec      *pb.NTHSpec
	cloud     string
	karpenter bool
	tagKeys   []string
	// named is the release as the caller gave it.
	named release.Version
	// kops is the release that the answer follows: the named one if that is modelled, and else the newest.
	kops release.Version

	mode     pb.NTHMode
	findings rule.Findings
}

func readRequest(req *pb.ValidateNTHRequest) (*validation, error) {
	named, err := release.Kops.Parse(versionField, req.GetKopsVersion())
	if err != nil {
		return nil, err
	}
	v := &validation{
		written:   req.GetNodeTerminationHandler(),
		cloud:     req.GetCloudProvider(),
		karpenter: req.GetKarpenterEnabled(),
		tagKeys:   req.GetGroupTagKeys(),
		named:     named,
		kops:      named,
	}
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
