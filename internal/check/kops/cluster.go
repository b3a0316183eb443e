package kops

// Reading a cluster: its manifest and its groups.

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
)

// cluster is a kOps cluster, as far as the files show it.
type cluster struct {
	// manifest is the Cluster object; nil if only groups or a pasted block were given.
	manifest *input.Object
	// subject is what the decisions are reported for: the manifest, the pasted block, or else the first group.
	subject *input.Object
	// isInvalid is true if a field of the manifest could not be read.
	isInvalid bool
	// nth is nil without a manifest or a pasted block, and if the block is no mapping.
	nth *nthBlock
	// tagKeys are the keys of the tags that kOps gives the groups anyway.
	tagKeys []string
	// pin is nil if no version manager's file holds for the subject.
	pin *pin
	// former is the same cluster in the base; nil if there is none.
	former *cluster

	// request is the part of the request for the replica count that no option changes.
	request        *pb.ComputeControlPlaneReplicasRequest
	hasEtcdMembers bool
	// showsControlPlane is false if the files show too little of the cluster to count its control plane.
	showsControlPlane bool
	groupsByName      map[string]*instanceGroup
	// groups are in the request's order.
	groups []*instanceGroup
}

type instanceGroup struct {
	*input.Object
	spec *pb.KopsInstanceGroup
	// clusterName is the value of its label kops.k8s.io/cluster.
	clusterName string
}

func newCluster(manifest *input.Object) *cluster {
	return &cluster{
		manifest:     manifest,
		subject:      manifest,
		request:      &pb.ComputeControlPlaneReplicasRequest{},
		groupsByName: map[string]*instanceGroup{},
	}
}

// readFragment reads a block that was pasted without its Cluster.
func readFragment(o *input.Object, out *reader.Results) *cluster {
	written := o.Get(nthKey)
	if !o.Has(nthKey) {
		written = o.Get("spec", nthKey)
	}
	return &cluster{subject: o, nth: readNTHBlock(o, written, out)}
}

func readCluster(o *input.Object, out *reader.Results) *cluster {
	c := newCluster(o)
	read := readManifest(o, "Cluster")
	spec := o.Get("spec")
	cloud := readCloud(spec.Get("cloudProvider"), read)
	c.nth = readClusterNTH(o, read, out)
	c.tagKeys = append(tagKeysIn(spec), "KubernetesCluster", "kubernetes.io/cluster/"+nameOf(o))

	c.request.CloudProvider = cloud
	c.request.ClusterName = nameOf(o)
	for etcd := range read.Items(spec.Get("etcdClusters")) {
		entry := &pb.KopsEtcdCluster{Name: etcd.Get("name").Text()}
		for member := range read.Items(etcd.Get("etcdMembers")) {
			if group := member.Get("instanceGroup"); read.IsSet(group) {
				entry.MemberGroups = append(entry.MemberGroups, read.Text(group))
				c.hasEtcdMembers = true
			}
		}
		c.request.EtcdClusters = append(c.request.EtcdClusters, entry)
	}
	externalPermissions := spec.Get("iam", "useServiceAccountExternalPermissions")
	c.request.UseServiceAccountExternalPermissions = read.IsTrue(externalPermissions)
	c.request.Addons = readAddons(o, cloud, read)

	c.isInvalid = read.Err != nil
	out.ReportInvalid(read.Err)
	return c
}

// readCloud takes either API version's form: a name, or a mapping with one key.
func readCloud(provider *document.Value, read *input.Fields) string {
	if input.LooksUnrendered(provider) {
		read.Fail(provider, "must name a cloud")
	}
	cloud := provider.Text()
	configured := 0
	for member := range provider.Members() {
		if member.IsSet() {
			configured++
		}
		if member.IsSet() || provider.Len() == 1 {
			cloud = member.Key()
		}
	}
	if configured > 1 {
		read.Fail(provider, "must name one cloud, but names several")
	}
	return cloud
}

// readAddons leaves out NTH, whose mode depends on the release.
func readAddons(o *input.Object, cloud string, read *input.Fields) *pb.KopsAddons {
	spec := o.Get("spec")
	addons := &pb.KopsAddons{
		Cilium:            read.IsSet(spec.Get("networking", "cilium")),
		ClusterAutoscaler: read.IsTrue(spec.Get("clusterAutoscaler", "enabled")),
		Karpenter:         read.IsTrue(spec.Get("karpenter", "enabled")),
	}
	if !nth.OnAWS(cloud) {
		return addons
	}
	ebs := spec.Get("cloudConfig", "awsEBSCSIDriver")
	balancer := spec.Get("awsLoadBalancerController")
	if o.APIVersion() == v1alpha3 {
		ebs = spec.Get("cloudProvider", "aws", "ebsCSIDriver")
		balancer = spec.Get("cloudProvider", "aws", "loadBalancerController")
		if spec.Get("cloudProvider").Kind() != document.Mapping {
			read = o.Fields() // nth/wrong-type reports this, so the error is dropped
		}
	}
	managed := read.OptionalBool(ebs.Get("managed"))
	addons.AwsEbsCsiDriver = managed == nil || *managed
	addons.AwsLoadBalancerController = read.IsTrue(balancer.Get("enabled"))
	return addons
}

// tagKeysIn lists the keys of cloudLabels. It leaves out a label with no value, which has nothing to lose.
func tagKeysIn(spec *document.Value) []string {
	var keys []string
	for label := range spec.Get("cloudLabels").Members() {
		if label.Text() != "" {
			keys = append(keys, label.Key())
		}
	}
	return keys
}

// readGroup returns nil for a group without a name or a spec. A group with another bad field is still returned:
// without it, a filter that names it would look misspelt.
func readGroup(o *input.Object, out *reader.Results) *instanceGroup {
	read := readManifest(o, "InstanceGroup")
	if name := o.Get("metadata", "name"); read.Text(name) == "" {
		read.Fail(name, "is required")
	}
	spec := o.Get("spec")
	if !read.Holds(spec, document.Mapping) {
		read.Fail(spec, "is required")
	}
	if read.Err != nil {
		out.ReportInvalid(read.Err)
		return nil
	}
	g := &instanceGroup{
		Object: o,
		spec: &pb.KopsInstanceGroup{
			Name:      nameOf(o),
			Role:      read.Text(spec.Get("role")),
			MinSize:   read.OptionalInt32(spec.Get("minSize")),
			MaxSize:   read.OptionalInt32(spec.Get("maxSize")),
			Autoscale: read.OptionalBool(spec.Get("autoscale")),
			Manager:   read.Text(spec.Get("manager")),
		},
		clusterName: read.Text(o.Get("metadata", "labels", clusterLabel)),
	}
	out.ReportInvalid(read.Err)
	return g
}

// addGroup lets the group replace an earlier one of the same name.
func (c *cluster) addGroup(g *instanceGroup, out *reader.Results) {
	earlier := c.groupsByName[g.spec.GetName()]
	if earlier != nil && !proto.Equal(earlier.spec, g.spec) {
		out.ReportSuperseded(earlier.Object, g.Object)
	}
	c.groupsByName[g.spec.GetName()] = g
}

// settleGroups puts the groups into the request, once all have been added.
func (c *cluster) settleGroups(out *reader.Results) {
	hasControlPlaneGroup := false
	for _, name := range slices.Sorted(maps.Keys(c.groupsByName)) {
		g := c.groupsByName[name]
		c.groups = append(c.groups, g)
		c.request.InstanceGroups = append(c.request.InstanceGroups, g.spec)
		c.tagKeys = append(c.tagKeys, tagKeysIn(g.Get("spec"))...)
		c.subject = cmp.Or(c.subject, g.Object)
		hasControlPlaneGroup = hasControlPlaneGroup || replicas.IsControlPlane(g.spec.GetRole())
	}
	c.showsControlPlane = !c.isInvalid && (c.hasEtcdMembers || hasControlPlaneGroup)

	for _, g := range c.groups {
		role := g.Place(g.Get("spec", "role"))
		if g.APIVersion() == v1alpha3 {
			out.Report(replicas.CheckV1alpha3Role(g.spec.GetName(), g.spec.GetRole()), role)
		}
		if !c.showsControlPlane { // otherwise the decision reports it
			out.Report(replicas.CheckRole(g.spec.GetName(), g.spec.GetRole()), role)
		}
	}
}
