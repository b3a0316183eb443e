package check

// kOps Clusters with their InstanceGroups.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/workload"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// cluster is a kOps cluster, as far as the files show it.
type cluster struct {
	manifest *object // nil if only groups were given
	flawed   bool
	request  *pb.ComputeControlPlaneReplicasRequest
	groups   map[string]*instanceGroup
}

type instanceGroup struct {
	*object
	spec *pb.KopsInstanceGroup
}

func (r *run) checkKops() {
	for o := range r.each(nthFragment) {
		r.checkFragment(o)
	}
	var index clusterIndex
	for o := range r.each(kopsCluster) {
		index.add(r.readCluster(o))
	}
	for o := range r.each(kopsGroup) {
		g, label := r.readGroup(o)
		if g == nil {
			continue
		}
		c := index.clusterOf(o, label)
		if earlier := c.groups[g.spec.GetName()]; earlier != nil && !proto.Equal(earlier.spec, g.spec) {
			r.reportSuperseded(earlier.object, o)
		}
		c.groups[g.spec.GetName()] = g
	}
	for c := range until(r.ctx, index.all) {
		r.checkReplicas(c)
	}
}

func newCluster(manifest *object) *cluster {
	return &cluster{manifest: manifest, request: &pb.ComputeControlPlaneReplicasRequest{}, groups: map[string]*instanceGroup{}}
}

func (r *run) readCluster(o *object) *cluster {
	c, read, spec := newCluster(o), o.fields(), o.Get("spec")
	cloud, mode := r.checkClusterNTH(o, read)

	for etcd := range read.items(spec.Get("etcdClusters")) {
		for member := range read.items(etcd.Get("etcdMembers")) {
			if group := member.Get("instanceGroup"); read.set(group) {
				c.request.EtcdMemberGroups = append(c.request.EtcdMemberGroups, read.text(group))
			}
		}
	}
	ebs, balancer := spec.Get("cloudConfig", "awsEBSCSIDriver"), spec.Get("awsLoadBalancerController")
	if aws := spec.Get("cloudProvider", "aws"); o.apiVersion() == v1alpha3 {
		ebs, balancer = aws.Get("ebsCSIDriver"), aws.Get("loadBalancerController")
	}
	c.request.UseServiceAccountExternalPermissions = read.isTrue(spec.Get("iam", "useServiceAccountExternalPermissions"))
	c.request.Addons = &pb.KopsAddons{
		Cilium:                 read.set(spec.Get("networking", "cilium")),
		ClusterAutoscaler:      read.isTrue(spec.Get("clusterAutoscaler", "enabled")),
		Karpenter:              read.isTrue(spec.Get("karpenter", "enabled")),
		NodeTerminationHandler: mode == pb.NTHMode_NTH_MODE_QUEUE_PROCESSOR,
	}
	if nth.OnAWS(cloud) {
		addon := read
		if o.apiVersion() == v1alpha3 && spec.Get("cloudProvider").Kind() != document.Mapping {
			addon = o.fields() // nth/wrong-type has said so
		}
		managed := addon.optionalBool(ebs.Get("managed"))
		c.request.Addons.AwsEbsCsiDriver = managed == nil || *managed
		c.request.Addons.AwsLoadBalancerController = addon.isTrue(balancer.Get("enabled"))
	}
	if c.flawed = read.flaw != nil; c.flawed {
		r.reportFlaw(read.flaw)
	}
	return c
}

// readGroup also returns the name of the group's cluster. A group with one bad field is still
// returned: without it, a filter that names it would look misspelt.
func (r *run) readGroup(o *object) (*instanceGroup, string) {
	read, name, spec := o.fields(), o.Get("metadata", "name"), o.Get("spec")
	if read.text(name) == "" {
		read.fail(name, "is required")
	}
	if !read.holds(spec, document.Mapping) {
		read.fail(spec, "is required")
	}
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
		return nil, ""
	}
	g := &instanceGroup{o, &pb.KopsInstanceGroup{
		Name:      name.Text(),
		Role:      read.text(spec.Get("role")),
		MinSize:   read.optionalInt32(spec.Get("minSize")),
		MaxSize:   read.optionalInt32(spec.Get("maxSize")),
		Autoscale: read.optionalBool(spec.Get("autoscale")),
		Manager:   read.text(spec.Get("manager")),
	}}
	label := read.text(o.Get("metadata", "labels", "kops.k8s.io/cluster"))
	if read.flaw != nil {
		r.reportFlaw(read.flaw)
	}
	return g, label
}

func (r *run) checkReplicas(c *cluster) {
	req := c.request
	groups := make([]*instanceGroup, 0, len(c.groups))
	for _, g := range c.groups {
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b *instanceGroup) int { return cmp.Compare(a.spec.GetName(), b.spec.GetName()) })

	anchor, hasControlPlane := c.manifest, false
	for _, g := range groups {
		anchor = cmp.Or(anchor, g.object)
		hasControlPlane = hasControlPlane || replicas.IsControlPlane(g.spec.GetRole())
		req.InstanceGroups = append(req.InstanceGroups, g.spec)
		if g.apiVersion() == v1alpha3 {
			r.report(replicas.CheckV1alpha3Role(g.spec.GetName(), g.spec.GetRole()), g.place(g.Get("spec", "role")))
		}
	}
	options := anchor.file.options
	req.KopsVersion = options.GetKopsVersion()
	req.Filter = &pb.KopsUpdateFilter{InstanceGroups: options.GetInstanceGroups(), InstanceGroupRoles: options.GetInstanceGroupRoles()}
	locate := replicasLocator(c.manifest, anchor, groups)

	// Only some of a cluster's files is the normal case in CI, and never an error in itself.
	hasEtcd := len(req.GetEtcdMemberGroups()) > 0
	if !hasEtcd && !c.flawed {
		r.report(replicas.CheckPartialCluster(req.GetFilter()), locate("instanceGroups"))
	}
	if c.flawed || !hasEtcd && !hasControlPlane {
		for _, g := range groups {
			r.report(replicas.CheckRole(g.spec.GetName(), g.spec.GetRole()), g.place(g.Get("spec", "role")))
		}
		return
	}
	if !r.afford(workload.Replicas(req)) {
		return
	}
	resp, err := replicas.Decide(req)
	if err != nil {
		r.reportFlaw(flawOfRefusal(err, locate))
		return
	}
	decision := &pb.Decision{Result: &pb.Decision_ControlPlaneReplicas{ControlPlaneReplicas: resp}}
	r.record(anchor.itself(), decision, &resp.Findings, optionOrNewest(req.GetKopsVersion(), release.Kops), locate)
}

func replicasLocator(manifest, anchor *object, groups []*instanceGroup) locator {
	return func(field string) place {
		switch steps := fieldpath.Split(field); {
		case steps[0].Key == "filter", steps[0].Key == "kopsVersion":
			return anchor.itself().ofOption(steps[len(steps)-1].Key)
		case steps[0].Key == "instanceGroups" && len(steps) == 3:
			g, parent := groups[steps[1].Index], "spec"
			if steps[2].Key == "name" {
				parent = "metadata"
			}
			return g.place(g.Get(parent, steps[2].Key))
		case manifest != nil:
			return manifest.place(manifest.Get("spec", "etcdClusters"))
		default:
			return anchor.place(anchor.Get("metadata", "name"))
		}
	}
}
