# For conftest: the switch rules on kOps manifests, and the two EKS rules that the benchmark's plan trips.
package main

import data.nth

kops_findings := nth.decide({"nodeTerminationHandler": input.spec.nodeTerminationHandler, "kopsVersion": "1.28.4"}).findings if {
	input.kind == "Cluster"
}

deny contains {"msg": f.message, "rule": f.rule} if {
	some f in kops_findings
	f.severity == "ERROR"
}

warn contains {"msg": f.message, "rule": f.rule} if {
	some f in kops_findings
	f.severity == "WARNING"
}

turned_off contains cluster if {
	some cluster in input.resource_changes
	cluster.type == "aws_eks_cluster"
	cluster.change.before.compute_config[0].enabled
	not cluster.change.after.compute_config[0].enabled
}

deny contains {"msg": sprintf("%s is replaced to turn Auto Mode off", [cluster.address]), "rule": "eks/provider-needless-replacement"} if {
	some cluster in turned_off
	"delete" in cluster.change.actions
}

warn contains {"msg": sprintf("%s loses Auto Mode's nodes", [cluster.address]), "rule": "eks/disable-destroys"} if {
	some cluster in turned_off
}
