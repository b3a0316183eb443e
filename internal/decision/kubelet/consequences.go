package kubelet

// What an operator should know about a configuration that GKE accepts.

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (f *field) canonicalIs(text string) bool { return f.canonical != nil && f.canonical.text == text }

// blame is the path of the value that holds, else the name of the document that lacks it.
func (c *comparison) blame(f *field) string {
	if f.result != nil {
		return f.result.path()
	}
	return c.desiredOrCurrent()
}

func (c *comparison) desiredOrCurrent() string { return cmp.Or(c.desired.name, c.current.name) }

func (c *comparison) checkPort() {
	if p := c.lookUp(port); p.canonicalIs("true") {
		c.findings.Add(readonlyPortEnabled, c.blame(p),
			"The kubelet's read-only port 10255 is open: anything that can reach a node can list its pods without credentials.",
			`Move clients from port 10255 to 10250, then set insecure_kubelet_readonly_port_enabled = "FALSE" on each pool and in the cluster's defaults.`)
	}
}

func (c *comparison) changedNames() string {
	var names []string
	for _, f := range c.fields {
		if f.change != nil {
			names = append(names, f.name)
		}
	}
	return quote.List(names)
}

func (c *comparison) noteConsequences() {
	if c.action == update && c.inPool() {
		c.findings.Add(nodesRecreated, c.desiredOrCurrent(),
			"GKE will re-create every node of the pool to change "+c.changedNames()+".",
			"Plan for a rolling replacement: check the pool's surge settings and your PodDisruptionBudgets.")
	}
	if c.action == update && c.scope == poolDefaults {
		c.findings.Add(newPoolsOnly, c.blame(c.lookUp(port)),
			"The cluster's defaults apply only to pools that are created afterwards; existing pools stay as they are.",
			"Update each existing pool too.")
	}
	if c.current.isState() && (c.ambiguousQuota || c.action == update) {
		message := "This was judged from Terraform's state, which lacks settings that the provider does not know, and cannot tell false or 0 from unset."
		if c.ambiguousQuota {
			message = "State says cpu_cfs_quota = false, which it also says when GKE uses its default, true. Whether CPU limits are enforced is not known."
		}
		c.findings.Add(stateIncomplete, stateDocument, message,
			"Also give the output of `gcloud container node-pools describe`: as observed, or as another file.")
	}
	saidAlready := slices.ContainsFunc(c.findings, func(f *pb.Finding) bool { return f.GetRule() == cfsQuotaUnstated.ID })
	if q := c.lookUp(quota); q.canonicalIs("false") && !saidAlready {
		c.findings.Add(cfsQuotaOff, c.blame(q), "CPU limits are not enforced on these nodes: "+q.spelled()+" is false.", "None, if that is meant.")
	}
	if !c.creating() && c.lookUp(port).canonical == nil && (!c.autopilot || c.scope == autoConfig) {
		c.findings.Add(readonlyPortUnset, c.current.name,
			"Nothing says whether the kubelet's read-only port 10255 is open, and older clusters may default to open.",
			`Set insecure_kubelet_readonly_port_enabled = "FALSE".`)
	}
}
