// Package replicas decides how many replicas a kOps cluster's controllers should run, and says
// what a filtered `kops update cluster` would do instead.
package replicas

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Decide gives the replica count, from all groups whatever the filter.
func Decide(
	req *pb.ComputeControlPlaneReplicasRequest,
) (*pb.ComputeControlPlaneReplicasResponse, rule.Findings, error) {
	c, err := readRequest(req)
	if err != nil {
		return nil, nil, err
	}
	controlPlane := c.names(isControlPlane)
	resp := &pb.ComputeControlPlaneReplicasResponse{
		Replicas:           replicasFor(len(controlPlane)),
		HighlyAvailable:    len(controlPlane) > 1,
		ControlPlaneGroups: controlPlane,
		SelectedGroups:     c.names(isSelected),
	}
	resp.Kops = c.predictUpdate(resp.GetReplicas())
	c.checkGroups()
	c.checkFilter()
	c.checkUpdate(resp.GetKops(), resp.GetReplicas())
	c.noteRisks(resp.GetReplicas())
	release.Kops.NoteUnverified(&c.findings, versionField, c.named)

	resp.Verdict = c.findings.Verdict()
	return resp, c.findings, nil
}

// replicasFor counts groups, not machines, as kOps does.
func replicasFor(controlPlaneGroups int) int32 {
	if controlPlaneGroups > 1 {
		return 2
	}
	return 1
}

const karpenterManager = "Karpenter"

func isSelectedControlPlane(g *group) bool { return g.selected && isControlPlane(g) }
func isUnselectedNodeGroup(g *group) bool  { return g.role == nodeRole && !g.selected }

func (c *cluster) lacksFilterFlags() bool { return c.filter.active() && !hasFilterFlags.In(c.kops) }

func (c *cluster) selectsAPIServersAlone() bool {
	return c.onAWS && c.count(isSelectedControlPlane) == 0 && c.count(isControlPlane) > 0 &&
		c.count(func(g *group) bool { return g.selected && g.role == apiServerRole }) > 0
}

// predictUpdate returns what the release would do, or nil if it would fail on the filter itself.
func (c *cluster) predictUpdate(replicas int32) *pb.KopsUpdateOutcome {
	if c.lacksFilterFlags() || c.selectsAPIServersAlone() {
		return nil
	}

	outcome := &pb.KopsUpdateOutcome{Replicas: replicas}
	switch {
	case countsOnlySelectedGroups.In(c.kops):
		outcome.Replicas = replicasFor(c.count(isSelectedControlPlane))
	case alwaysRunsTwoOnWorkers.In(c.kops) && c.externalPermissions:
		outcome.Replicas = 2
	}
	if outcome.GetReplicas() < replicas {
		outcome.ScaledDownDeployments = deployments(c.addons)
	}
	if c.addons.GetClusterAutoscaler() {
		outcome.DroppedAutoscalerGroups = c.names(func(g *group) bool {
			return isUnselectedNodeGroup(g) && (g.spec.Autoscale == nil || g.spec.GetAutoscale())
		})
	}
	if c.addons.GetKarpenter() && prunesNodePools.In(c.kops) {
		outcome.DeletedNodePools = c.names(func(g *group) bool {
			return isUnselectedNodeGroup(g) && g.spec.GetManager() == karpenterManager
		})
	}
	return outcome
}

// deployments returns, sorted, the Deployments whose replicas follow the count on the releases
// that count wrongly.
func deployments(addons *pb.KopsAddons) []string {
	var names []string
	add := func(on bool, name string) {
		if on {
			names = append(names, name)
		}
	}
	add(addons.GetAwsLoadBalancerController(), "aws-load-balancer-controller")
	add(addons.GetNodeTerminationHandler(), "aws-node-termination-handler")
	add(addons.GetCilium(), "cilium-operator")
	add(addons.GetClusterAutoscaler(), "cluster-autoscaler")
	add(addons.GetAwsEbsCsiDriver(), "ebs-csi-controller")
	add(addons.GetKarpenter(), "karpenter")
	return names
}
