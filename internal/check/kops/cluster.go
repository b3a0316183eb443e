package kops

// A cluster's addons and groups, for ComputeControlPlaneReplicas.

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// cluster is a kOps cluster, as far as the files show it.
type cluster struct {
	manifest *input.Object // nil if only groups were given
	invalid  bool
	// isFragment is true of a block that was pasted alone.
	isFragment     bool
	nth            *nthBlock
	hasEtcdMembers bool
	// tagKeys are those of the tags that kOps gives the groups anyway.
	tagKeys []string
	// request lacks what the options and NTH's mode decide.
	request      *pb.ComputeControlPlaneReplicasRequest
	groupsByName map[string]*instanceGroup

	groups []*instanceGroup // in the request's order
	// anchor is the manifest or the fragment, or else the first group.
	anchor *input.Object
	// decidable is false if the files show too little of the cluster to count its control plane.
	decidable bool
}

type instanceGroup struct {
	*input.Object
	spec *pb.KopsInstanceGroup
}

func newCluster(manifest *input.Object) *cluster {
	return &cluster{manifest: manifest, request: &pb.ComputeControlPlaneReplicasRequest{}, groupsByName: map[string]*instanceGroup{}}
}

func readCluster(o *input.Object, out *reader.Results) *cluster {
	c, read, spec := newCluster(o), readManifest(o, "Cluster"), o.Get("spec")
	cloud := readCloud(spec.Get("cloudProvider"), read)
	c.nth = readClusterNTH(o, cloud, read, out)

	c.request.CloudProvider, c.request.ClusterName = cloud, o.Get("metadata", "name").Text()
	c.tagKeys = append(tagKeysIn(spec), "KubernetesCluster", "kubernetes.io/cluster/"+c.request.GetClusterName())
	for etcd := range read.Items(spec.Get("etcdClusters")) {
		entry := &pb.KopsEtcdCluster{Name: etcd.Get("name").Text()}
		c.request.EtcdClusters = append(c.request.EtcdClusters, entry)
		for member := range read.Items(etcd.Get("etcdMembers")) {
			if group := member.Get("instanceGroup"); read.IsSet(group) {
				entry.MemberGroups, c.hasEtcdMembers = append(entry.MemberGroups, read.Text(group)), true
			}
		}
	}
	ebs, balancer := spec.Get("cloudConfig", "awsEBSCSIDriver"), spec.Get("awsLoadBalancerController")
	if aws := spec.Get("cloudProvider", "aws"); o.APIVersion() == v1alpha3 {
		ebs, balancer = aws.Get("ebsCSIDriver"), aws.Get("loadBalancerController")
	}
	c.request.UseServiceAccountExternalPermissions = read.IsTrue(spec.Get("iam", "useServiceAccountExternalPermissions"))
	c.request.Addons = &pb.KopsAddons{
		Cilium:            read.IsSet(spec.Get("networking", "cilium")),
		ClusterAutoscaler: read.IsTrue(spec.Get("clusterAutoscaler", "enabled")),
		Karpenter:         read.IsTrue(spec.Get("karpenter", "enabled")),
	}
	if nth.OnAWS(cloud) {
		addon := read
		if o.APIVersion() == v1alpha3 && spec.Get("cloudProvider").Kind() != document.Mapping {
			addon = o.Fields() // nth/wrong-type has said so
		}
		managed := addon.OptionalBool(ebs.Get("managed"))
		c.request.Addons.AwsEbsCsiDriver = managed == nil || *managed
		c.request.Addons.AwsLoadBalancerController = addon.IsTrue(balancer.Get("enabled"))
	}
	c.invalid = read.Err != nil
	out.ReportInvalid(read.Err)
	return c
}

// tagKeysIn leaves out a label with no value, which has nothing to lose.
func tagKeysIn(spec *document.Value) []string {
	var keys []string
	for label := range spec.Get("cloudLabels").Members() {
		if label.Text() != "" {
			keys = append(keys, label.Key())
		}
	}
	return keys
}

// readGroup also returns the name of the group's cluster. A group with one bad field is still
// returned: without it, a filter that names it would look misspelt.
func readGroup(o *input.Object, out *reader.Results) (*instanceGroup, string) {
	read, name, spec := readManifest(o, "InstanceGroup"), o.Get("metadata", "name"), o.Get("spec")
	if read.Text(name) == "" {
		read.Fail(name, "is required")
	}
	if !read.Holds(spec, document.Mapping) {
		read.Fail(spec, "is required")
	}
	if read.Err != nil {
		out.ReportInvalid(read.Err)
		return nil, ""
	}
	g := &instanceGroup{o, &pb.KopsInstanceGroup{
		Name:      name.Text(),
		Role:      read.Text(spec.Get("role")),
		MinSize:   read.OptionalInt32(spec.Get("minSize")),
		MaxSize:   read.OptionalInt32(spec.Get("maxSize")),
		Autoscale: read.OptionalBool(spec.Get("autoscale")),
		Manager:   read.Text(spec.Get("manager")),
	}}
	label := read.Text(o.Get("metadata", "labels", "kops.k8s.io/cluster"))
	out.ReportInvalid(read.Err)
	return g, label
}

// settleGroups puts the groups into the request, once all have been joined.
func (c *cluster) settleGroups(out *reader.Results) {
	c.anchor, c.decidable = c.manifest, c.hasEtcdMembers
	for _, name := range slices.Sorted(maps.Keys(c.groupsByName)) {
		g := c.groupsByName[name]
		c.groups, c.request.InstanceGroups = append(c.groups, g), append(c.request.InstanceGroups, g.spec)
		c.tagKeys = append(c.tagKeys, tagKeysIn(g.Get("spec"))...)
		c.anchor, c.decidable = cmp.Or(c.anchor, g.Object), c.decidable || replicas.IsControlPlane(g.spec.GetRole())
	}
	c.decidable = c.decidable && !c.invalid
	for _, g := range c.groups {
		role := g.Place(g.Get("spec", "role"))
		if g.APIVersion() == v1alpha3 {
			out.Report(replicas.CheckV1alpha3Role(g.spec.GetName(), g.spec.GetRole()), role)
		}
		if !c.decidable {
			out.Report(replicas.CheckRole(g.spec.GetName(), g.spec.GetRole()), role)
		}
	}
}

func (c *cluster) task() *reader.Task {
	task := &reader.Task{
		Subject: c.anchor.Itself(), Tool: release.Kops, Release: release.Assumed(release.Kops.Newest), Judge: c.judge, JudgeLater: c.judgeLater,
	}
	for _, g := range c.groups {
		task.Parts = append(task.Parts, g.Object)
	}
	return task
}

func (c *cluster) judge(options *pb.CheckOptions, out *reader.Results) {
	if c.nth != nil {
		c.reportMistyped(options, out)
	}
	mode := c.nth.judge(options, c.tagKeys, out)
	if !c.isFragment {
		c.judgeReplicas(options, mode, out)
	}
}

func (c *cluster) judgeLater(inUse release.Version, options *pb.CheckOptions, out *reader.Results) {
	c.judge(options, out)
	if c.nth.canBeJudged() {
		out.Report(nth.CheckUpgrade(inUse, c.nth.request(options, c.tagKeys)), c.nth.Place)
	}
}

func (c *cluster) judgeReplicas(options *pb.CheckOptions, mode pb.NTHMode, out *reader.Results) {
	filter := &pb.KopsUpdateFilter{InstanceGroups: options.GetInstanceGroups(), InstanceGroupRoles: options.GetInstanceGroupRoles()}
	// Only some of a cluster's files is the normal case in CI, and never an error in itself.
	if !c.hasEtcdMembers && !c.invalid {
		out.Report(replicas.CheckPartialCluster(filter), c.locate("instanceGroups"))
	}
	if !c.decidable {
		return
	}
	req := proto.CloneOf(c.request)
	req.KopsVersion, req.Filter = options.GetKopsVersion(), filter
	if req.GetAddons() != nil {
		req.Addons.NodeTerminationHandler = mode == pb.NTHMode_NTH_MODE_QUEUE_PROCESSOR
	}
	resp, findings, err := replicas.Decide(req)
	if err != nil {
		out.ReportInvalid(input.Locator(c.locate).Refused(err))
		return
	}
	out.Record(reader.Decided{
		Subject:  c.anchor.Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_ControlPlaneReplicas{ControlPlaneReplicas: resp}},
		Findings: findings,
		Release:  release.Assumed(release.Kops.Newest).OrOption(req.GetKopsVersion()),
		Locate:   c.locate,
	})
}

func (c *cluster) locate(field string) input.Place {
	steps := fieldpath.Split(field)
	switch {
	case steps[0].Key == "addons" && c.manifest != nil:
		return c.manifest.Itself()
	case steps[0].Key == "filter", steps[0].Key == "kopsVersion":
		return c.anchor.Itself().OfOption(steps[len(steps)-1].Key)
	case steps[0].Key == "instanceGroups" && len(steps) == 3:
		g, parent := c.groups[steps[1].Index], "spec"
		if steps[2].Key == "name" {
			parent = "metadata"
		}
		return g.Place(g.Get(parent, steps[2].Key))
	case c.manifest != nil:
		return c.manifest.Place(c.manifest.Get("spec", "etcdClusters"))
	default:
		return c.anchor.Place(c.anchor.Get("metadata", "name"))
	}
}
