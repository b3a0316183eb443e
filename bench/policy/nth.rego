# ValidateNTH's switch rules, as a team would write them for OPA. It leaves out the other rules,
# the effective block and the events, so it does less than Plumbline does on the same request.
package nth

# For the server: POST /v1/data/nth/decision and /v1/data/nth/decisions.
decision := decide(input)

decisions := [decide(request) | some request in input.requests]

decide(request) := {"mode": mode, "valid": valid, "findings": findings} if {
	block := object.get(request, "nodeTerminationHandler", {})
	mode := mode_of(block)
	findings := findings_of(mode, block, object.get(request, "kopsVersion", "1.36.2"))
	valid := count([f | some f in findings; f.severity == "ERROR"; not startswith(f.rule, "nth/kops-")]) == 0
}

mode_of(block) := "DISABLED" if {
	block.enabled == false
} else := "IMDS" if {
	block.enableSQSTerminationDraining == false
} else := "QUEUE_PROCESSOR"

findings_of(mode, block, version) := queue_findings(block, version) if {
	mode == "QUEUE_PROCESSOR"
} else := [leaves_cordoned] if {
	mode == "IMDS"
	block.enableRebalanceMonitoring
	not block.enableRebalanceDraining
} else := []

queue_findings(block, version) := array.concat(
	array.concat(
		[spot_required | block.enableSpotInterruptionDraining == false],
		[cordon_unsupported | block.enableRebalanceMonitoring; not block.enableRebalanceDraining],
	),
	array.concat(
		[scheduled_ignored | block.enableScheduledEventDraining == false],
		[kops_rejects(version) | block.enableScheduledEventDraining == false; semver.compare(version, "1.36.0") < 0],
	),
)

spot_required := {
	"rule": "nth/spot-draining-required",
	"severity": "ERROR",
	"field": "nodeTerminationHandler.enableSpotInterruptionDraining",
	"message": "kOps will refuse this cluster: Spot draining cannot be disabled in Queue Processor mode.",
	"remedy": "Delete the key, or select IMDS mode.",
}

cordon_unsupported := {
	"rule": "nth/rebalance-cordon-unsupported",
	"severity": "ERROR",
	"field": "nodeTerminationHandler.enableRebalanceMonitoring",
	"message": "kOps will refuse this cluster: rebalance events can only drain in Queue Processor mode.",
	"remedy": "Delete the key, or add enableRebalanceDraining: true.",
}

leaves_cordoned := {
	"rule": "nth/rebalance-leaves-cordoned",
	"severity": "INFO",
	"field": "nodeTerminationHandler.enableRebalanceMonitoring",
	"message": "NTH will cordon a node on a rebalance recommendation, and never uncordon it.",
	"remedy": "Watch for nodes that stay SchedulingDisabled, or delete the key.",
}

scheduled_ignored := {
	"rule": "nth/scheduled-draining-ignored",
	"severity": "WARNING",
	"field": "nodeTerminationHandler.enableScheduledEventDraining",
	"message": "Nodes will still be drained before EC2 scheduled maintenance.",
	"remedy": "Delete the key, or select IMDS mode.",
}

kops_rejects(version) := {
	"rule": "nth/kops-rejects-scheduled-draining-off",
	"severity": "ERROR",
	"field": "nodeTerminationHandler.enableScheduledEventDraining",
	"message": sprintf("kOps %s will refuse this cluster, although the setting is harmless.", [version]),
	"remedy": "Delete the key, or upgrade to kOps 1.36.0.",
}
