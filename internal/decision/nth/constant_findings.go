package nth

// The findings whose words are the same for every caller. findings.go says when each is given.

import "github.com/plumbline-k8s/plumbline/internal/rule"

var (
	karpenterAloneFinding = karpenterNoInterruptionHandling.Constant(blockField,
		"NTH is off and kOps gives Karpenter no interruption queue, "+
			"so nothing will drain a node on a Spot interruption notice.",
		rule.Say("If you use Spot instances, set up an interruption queue for Karpenter yourself."))

	leftCordonedFinding = rebalanceLeavesCordoned.Constant(blockField+".enableRebalanceMonitoring",
		"NTH will cordon a node on a rebalance recommendation, and never uncordon it. "+
			"If EC2 does not reclaim the instance, the node keeps its pods and takes no new ones.",
		rule.Say("Watch for nodes that stay SchedulingDisabled, and uncordon or replace them."),
		rule.Otherwise(rule.Say("To leave such nodes in service, delete enableRebalanceMonitoring.").
			Deletes(rule.AtFault)))

	taintOnCordonFinding = outOfServiceOnCordon.Constant(blockField+".enableOutOfServiceTaint",
		"A rebalance recommendation is meant only to cordon the node, "+
			"but the out-of-service taint is NoExecute and will throw the pods off a healthy node.",
		set("enableOutOfServiceTaint", false),
		rule.Or(set("enableRebalanceMonitoring", false)),
		rule.Or(rule.Say("Drain properly with enableRebalanceDraining: true.").
			Sets(blockField+".enableRebalanceDraining", true)))

	spotDrainingOffFinding = spotDrainingRequired.Constant(blockField+".enableSpotInterruptionDraining",
		`kOps will refuse this cluster: "spot interruption draining cannot be disabled in Queue Processor mode".`,
		deleteKey("enableSpotInterruptionDraining"), rule.Or(selectIMDS("Select")))

	cordonInQueueModeFinding = rebalanceCordonUnsupported.Constant(blockField+".enableRebalanceMonitoring",
		`kOps will refuse this cluster, which monitors rebalance recommendations without draining: `+
			`"rebalance events can only drain in Queue Processor mode".`,
		deleteKey("enableRebalanceMonitoring"),
		rule.Or(rule.Say("Add enableRebalanceDraining: true.").Sets(blockField+".enableRebalanceDraining", true)),
		rule.Otherwise(selectIMDS("To cordon only, select")))

	scheduledDrainingOffFinding = scheduledDrainingIgnored.Constant(scheduledField,
		"Nodes will still be drained before EC2 scheduled maintenance: "+
			"enableScheduledEventDraining: false has no effect in Queue Processor mode.",
		deleteKey("enableScheduledEventDraining"),
		rule.Otherwise(selectIMDS("To really skip these events, select")),
	).WithCorrection(&DeleteScheduledDraining)

	apostropheFinding = webhookTemplateQuote.Constant(templateField,
		"`kops update cluster` will fail on its own YAML: "+
			"webhookTemplate holds an apostrophe, and kOps pastes it between single quotes.",
		rule.Say("Double each apostrophe in webhookTemplate: "+
			"write '' for ', or four of them if your YAML has the value in single quotes.").
			Sets(templateField, "it''s"))

	templateWithoutURLFinding = webhookTemplateUnused.Constant(templateField,
		"NTH will post nothing: there is a webhookTemplate but no webhookURL.",
		rule.Say("Set webhookURL.").Sets(blockField+".webhookURL", exampleURL),
		rule.Or(deleteKey("webhookTemplate")))

	urlWithoutSchemeFinding = webhookURLInvalid.Constant(blockField+".webhookURL",
		"NTH's notifications will not arrive: webhookURL starts with neither http:// nor https://.",
		rule.Say("Give the whole URL, starting with https://.").Sets(rule.AtFault, exampleURL))
)
