package nth

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules of this domain.
var Rules = rule.NewSet("nth")

const (
	kopsDocs        = "https://kops.sigs.k8s.io/addons/#node-termination-handler"
	nthSource       = "https://github.com/aws/aws-node-termination-handler"
	scheduledReport = "https://github.com/kubernetes/kops/issues/16587"
	scheduledFix    = "https://github.com/kubernetes/kops/pull/18339"
)

var (
	awsOnly = Rules.Error("aws-only",
		"A cluster outside AWS has a nodeTerminationHandler block.",
		"kOps refuses the block on any other cloud, even with enabled: false (observed).", kopsDocs)
	kopsTooOld = Rules.Warning("kops-too-old",
		"The kOps release is older than any that Plumbline models.",
		defaultsToQueueMode.Describe()+" Earlier, the default was IMDS and queue mode always drained on rebalance (read). "+
			"The answer is given for the newest verified release instead.",
		"https://github.com/kubernetes/kops/pull/14771")
	kopsDropsField = Rules.Warning("kops-drops-field",
		"The kOps release does not know a key that is set.",
		"kOps drops unknown keys without a word (observed). A key at its default is not reported. "+
			hasWebhookURL.Describe()+" "+hasTuningKeys.Describe()+" "+hasOutOfServiceTaint.Describe(), kopsDocs)
	karpenterConflict = Rules.Error("karpenter-conflict",
		"NTH and Karpenter are both enabled.",
		excludesKarpenter.Describe()+" An empty block enables NTH.", kopsDocs)
	spotDrainingRequired = Rules.Error("spot-draining-required",
		"Spot interruption draining is turned off in Queue Processor mode.",
		"Only IMDS mode can ignore Spot notices, and kOps refuses the setting in queue mode. "+
			"With enabled unset, the refusal passes `kops replace` "+
			"and strikes only at `kops update cluster` (observed).", kopsDocs)
	rebalanceCordonUnsupported = Rules.Error("rebalance-cordon-unsupported",
		"Rebalance monitoring without draining is asked of Queue Processor mode.",
		"Queue mode drains or does nothing; it cannot only cordon. "+
			"kOps refuses enableRebalanceMonitoring there unless enableRebalanceDraining is true as well (observed).", kopsDocs)
	scheduledDrainingIgnored = Rules.Warning("scheduled-draining-ignored",
		"enableScheduledEventDraining: false does not stop draining in Queue Processor mode.",
		"In queue mode NTH drains on every message it receives (read), and kOps always subscribes the queue to scheduled events (observed). "+
			"The setting is valid, but nodes drain all the same, on every release.", scheduledReport, nthSource)
	kopsRejectsScheduledDrainingOff = Rules.Error("kops-rejects-scheduled-draining-off",
		"This kOps release refuses a harmless enableScheduledEventDraining: false.",
		rejectsScheduledDrainingOff.Describe()+" The block still counts as valid.",
		scheduledReport, scheduledFix)
	managedTagInvalid = Rules.Error("managed-tag-invalid",
		"managedASGTag cannot work as an EC2 tag key.",
		"In queue mode NTH drains only instances that carry this tag. "+
			"With an empty one kOps tags none, and it pastes quotes and backslashes into YAML unescaped (observed). "+
			`AWS refuses keys that are longer than 128 characters or start with "aws:" (read).`,
		"https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/Using_Tags.html")
	outOfServiceOnCordon = Rules.Warning("out-of-service-on-cordon",
		"The out-of-service taint evicts pods from a node that was only to be cordoned.",
		"In IMDS mode, rebalance monitoring without draining cordons the node. "+
			"The taint that follows is NoExecute, so the pods are thrown off a healthy node (read).", nthSource)
	quantityInvalid = Rules.Error("quantity-invalid",
		"A CPU or memory value is not a usable Kubernetes quantity.",
		"kOps refuses values such as 64MB, 64K or an empty string, even while NTH is disabled (observed). "+
			"Kubernetes refuses a pod with a negative one (read).", kopsDocs)
	memoryLimitBelowRequest = Rules.Error("memory-limit-below-request",
		"memoryLimit is below memoryRequest.",
		"kOps accepts this (observed), and Kubernetes then refuses the pod (read). "+
			"The request defaults to 64Mi, which is more than 64M.", kopsDocs)
	quantityUnit = Rules.Warning("quantity-unit",
		"A CPU or memory request probably lacks its unit.",
		"A cpuRequest of ten cores or more, or a memoryRequest below 1Mi, is valid but hardly ever meant. The thresholds are Plumbline's own.")
	webhookTemplateQuote = Rules.Error("webhook-template-quote",
		"An apostrophe in webhookTemplate breaks kOps' manifest.",
		"kOps pastes the template between single quotes, so `kops update cluster` fails unless each apostrophe is doubled (observed).", kopsDocs)
	webhookTemplateUnused = Rules.Warning("webhook-template-unused",
		"There is a webhookTemplate but no webhookURL.",
		"NTH posts events only when it has a URL (read).", nthSource)
	webhookURLInvalid = Rules.Warning("webhook-url-invalid",
		"webhookURL is not an HTTP or HTTPS URL.",
		"The URL must start with http:// or https://. It is often a secret, so no finding or response repeats it. The check is Plumbline's own.")
	kopsBlanksManagedTag = Rules.Warning("kops-blanks-managed-tag",
		"This kOps release empties the tag that managedASGTag names.",
		blanksManagedTag.Describe()+" Whatever selects on that tag's value then misses the instances.",
		"https://github.com/kubernetes/kops/pull/17141")
	settingUnused = Rules.Info("setting-unused",
		"A setting of Queue Processor mode is given in IMDS mode.",
		"managedASGTag and deleteSQSMsgIfNodeNotFound matter only where there is a queue (read).", nthSource)
	kopsVersionUnknown = Rules.Info("kops-version-unknown",
		"No kOps release was named, and older ones refuse this block.",
		"Without a release Plumbline answers for the newest verified one. "+rejectsScheduledDrainingOff.Describe(), scheduledReport)
	karpenterBlocksUpgrade = Rules.Info("karpenter-blocks-upgrade",
		"NTH beside Karpenter stops working with kOps "+excludesKarpenter.First().String()+".",
		"The two run together on older releases. "+excludesKarpenter.Describe(), kopsDocs)
	karpenterNoInterruptionHandling = Rules.Info("karpenter-no-interruption-handling",
		"With Karpenter and without NTH, nothing handles Spot interruptions.",
		"kOps gives Karpenter no interruption queue, so no node is drained on a Spot notice (read).",
		"https://github.com/kubernetes/kops/issues/18016")
	wrongType = Rules.Error("wrong-type",
		"A value in the manifest has the wrong type.",
		`Raised only for files. kOps answers "cannot unmarshal" to a quoted boolean, to a grace period such as 30s, `+
			`and to a spec.cloudProvider in the other API version's form (observed). `+
			"The block is not judged further.", kopsDocs)
	unknownField = Rules.Warning("unknown-field",
		"The block has a key that kOps does not know.",
		"Raised only for files. Letter case counts, and kOps drops the key without a word (observed). "+
			"A common one is the Helm chart's enableSqsTerminationDraining.", kopsDocs)
	blockMisplaced = Rules.Warning("block-misplaced",
		"A v1alpha3 Cluster has the block at its v1alpha2 path.",
		"Raised only for files. In v1alpha3 the block belongs under spec.cloudProvider.aws. "+
			"kOps ignores spec.nodeTerminationHandler there (observed), and so does Check.", kopsDocs)
)
