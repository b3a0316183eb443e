package nth

import "github.com/plumbline-k8s/plumbline/internal/rule"

const (
	kopsDocs        = "https://kops.sigs.k8s.io/addons/#node-termination-handler"
	nthSource       = "https://github.com/aws/aws-node-termination-handler"
	scheduledReport = "https://github.com/kubernetes/kops/issues/16587"
	scheduledFix    = "https://github.com/kubernetes/kops/pull/18339"
)

var (
	awsOnly = rule.Declare(rule.Rule{
		ID:          "nth/aws-only",
		Severity:    rule.Error,
		Summary:     "A cluster outside AWS has a nodeTerminationHandler block.",
		Explanation: "kOps refuses the block on any other cloud, even with enabled: false (observed).",
		Symptoms:    []string{"node termination handler supports only AWS"},
		Sources:     []string{kopsDocs},
	})
	kopsTooOld = rule.Declare(rule.Rule{
		ID:       "nth/kops-too-old",
		Severity: rule.Warning,
		Summary:  "The kOps release is older than any that Plumbline models.",
		Explanation: defaultsToQueueMode.Describe() +
			" Earlier, the default was IMDS and queue mode always drained on rebalance (read). " +
			"The answer is given for the newest verified release instead.",
		Sources: []string{"https://github.com/kubernetes/kops/pull/14771"},
	})
	kopsDropsField = rule.Declare(rule.Rule{
		ID:       "nth/kops-drops-field",
		Severity: rule.Warning,
		Summary:  "The kOps release does not know a key that is set.",
		Explanation: "kOps drops unknown keys without a word (observed). A key at its default is not reported. " +
			hasWebhookURL.Describe() + " " + hasTuningKeys.Describe() + " " + hasOutOfServiceTaint.Describe(),
		Sources: []string{kopsDocs},
	})
	karpenterConflict = rule.Declare(rule.Rule{
		ID:          "nth/karpenter-conflict",
		Severity:    rule.Error,
		Summary:     "NTH and Karpenter are both enabled.",
		Explanation: excludesKarpenter.Describe() + " An empty block enables NTH.",
		Symptoms:    []string{"cannot be used in conjunction with Karpenter"},
		Sources:     []string{kopsDocs},
	})
	spotDrainingRequired = rule.Declare(rule.Rule{
		ID:       "nth/spot-draining-required",
		Severity: rule.Error,
		Summary:  "Spot interruption draining is turned off in Queue Processor mode.",
		Explanation: "Only IMDS mode can ignore Spot notices, and kOps refuses the setting in queue mode. " +
			"With enabled unset, the refusal passes `kops replace` " +
			"and strikes only at `kops update cluster` (observed).",
		Symptoms: []string{"spot interruption draining cannot be disabled in Queue Processor mode"},
		Sources:  []string{kopsDocs},
	})
	rebalanceCordonUnsupported = rule.Declare(rule.Rule{
		ID:       "nth/rebalance-cordon-unsupported",
		Severity: rule.Error,
		Summary:  "Rebalance monitoring without draining is asked of Queue Processor mode.",
		Explanation: "Queue mode drains or does nothing; it cannot only cordon. " +
			"kOps refuses enableRebalanceMonitoring there unless enableRebalanceDraining is true as well (observed).",
		Symptoms: []string{"rebalance events can only drain in Queue Processor mode"},
		Sources:  []string{kopsDocs},
	})
	scheduledDrainingIgnored = rule.Declare(rule.Rule{
		ID:       "nth/scheduled-draining-ignored",
		Severity: rule.Warning,
		Summary:  "enableScheduledEventDraining: false does not stop draining in Queue Processor mode.",
		Explanation: "In queue mode NTH drains on every message it receives (read), " +
			"and kOps always subscribes the queue to scheduled events (observed). " +
			"The setting is valid, but nodes drain all the same, on every release.",
		Symptoms: []string{"nodes are still drained for scheduled maintenance"},
		Sources:  []string{scheduledReport, nthSource},
	})
	kopsRejectsScheduledDrainingOff = rule.Declare(rule.Rule{
		ID:          "nth/kops-rejects-scheduled-draining-off",
		Severity:    rule.Error,
		Summary:     "This kOps release refuses a harmless enableScheduledEventDraining: false.",
		Explanation: rejectsScheduledDrainingOff.Describe() + " The block still counts as valid.",
		Symptoms:    []string{"scheduled event draining cannot be disabled in Queue Processor mode"},
		Sources:     []string{scheduledReport, scheduledFix},
	})
	managedTagInvalid = rule.Declare(rule.Rule{
		ID:       "nth/managed-tag-invalid",
		Severity: rule.Error,
		Summary:  "managedASGTag cannot work as an EC2 tag key.",
		Explanation: "In queue mode NTH drains only instances that carry this tag. " +
			"With an empty one kOps tags none, and it pastes quotes and backslashes into YAML unescaped (observed). " +
			`AWS refuses keys that are longer than 128 characters or start with "aws:" (read).`,
		Symptoms: []string{"nodes are not drained"},
		Sources:  []string{"https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/Using_Tags.html"},
	})
	rebalanceLeavesCordoned = rule.Declare(rule.Rule{
		ID:       "nth/rebalance-leaves-cordoned",
		Severity: rule.Info,
		Summary:  "Rebalance monitoring without draining cordons a node for good.",
		Explanation: "In IMDS mode NTH cordons the node on a rebalance recommendation. " +
			"An interruption need not follow, and NTH never uncordons the node then (read).",
		Sources: []string{nthSource + "/issues/321"},
	})
	outOfServiceOnCordon = rule.Declare(rule.Rule{
		ID:       "nth/out-of-service-on-cordon",
		Severity: rule.Warning,
		Summary:  "The out-of-service taint evicts pods from a node that was only to be cordoned.",
		Explanation: "In IMDS mode, rebalance monitoring without draining cordons the node. " +
			"The taint that follows is NoExecute, so the pods are thrown off a healthy node (read).",
		Sources: []string{nthSource},
	})
	quantityInvalid = rule.Declare(rule.Rule{
		ID:       "nth/quantity-invalid",
		Severity: rule.Error,
		Summary:  "A CPU or memory value is not a usable Kubernetes quantity.",
		Explanation: "kOps refuses values such as 64MB, 64K or an empty string, " +
			"even while NTH is disabled (observed). " +
			"Kubernetes refuses a pod with a negative one (read).",
		Symptoms: []string{"quantities must match the regular expression"},
		Sources:  []string{kopsDocs},
	})
	memoryLimitBelowRequest = rule.Declare(rule.Rule{
		ID:       "nth/memory-limit-below-request",
		Severity: rule.Error,
		Summary:  "memoryLimit is below memoryRequest.",
		Explanation: "kOps accepts this (observed), and Kubernetes then refuses the pod (read). " +
			"The request defaults to 64Mi, which is more than 64M.",
		Symptoms: []string{"must be less than or equal to memory limit"},
		Sources:  []string{kopsDocs},
	})
	quantityUnit = rule.Declare(rule.Rule{
		ID:       "nth/quantity-unit",
		Severity: rule.Warning,
		Summary:  "A CPU or memory request probably lacks its unit.",
		Explanation: "A cpuRequest of ten cores or more, or a memoryRequest below 1Mi, " +
			"is valid but hardly ever meant. The thresholds are Plumbline's own.",
	})
	webhookTemplateQuote = rule.Declare(rule.Rule{
		ID:       "nth/webhook-template-quote",
		Severity: rule.Error,
		Summary:  "An apostrophe in webhookTemplate breaks kOps' manifest.",
		Explanation: "kOps pastes the template between single quotes, " +
			"so `kops update cluster` fails unless each apostrophe is doubled (observed).",
		Sources: []string{kopsDocs},
	})
	webhookTemplateUnused = rule.Declare(rule.Rule{
		ID:          "nth/webhook-template-unused",
		Severity:    rule.Warning,
		Summary:     "There is a webhookTemplate but no webhookURL.",
		Explanation: "NTH posts events only when it has a URL (read).",
		Sources:     []string{nthSource},
	})
	webhookURLInvalid = rule.Declare(rule.Rule{
		ID:       "nth/webhook-url-invalid",
		Severity: rule.Warning,
		Summary:  "webhookURL is not an HTTP or HTTPS URL.",
		Explanation: "The URL must start with http:// or https://. " +
			"It is often a secret, so no finding or response repeats it. The check is Plumbline's own.",
	})
	kopsBlanksManagedTag = rule.Declare(rule.Rule{
		ID:          "nth/kops-blanks-managed-tag",
		Severity:    rule.Warning,
		Summary:     "This kOps release empties the tag that managedASGTag names.",
		Explanation: blanksManagedTag.Describe() + " Whatever selects on that tag's value then misses the instances.",
		Sources:     []string{"https://github.com/kubernetes/kops/pull/17141"},
	})
	settingUnused = rule.Declare(rule.Rule{
		ID:          "nth/setting-unused",
		Severity:    rule.Info,
		Summary:     "A setting of Queue Processor mode is given in IMDS mode.",
		Explanation: "managedASGTag and deleteSQSMsgIfNodeNotFound matter only where there is a queue (read).",
		Sources:     []string{nthSource},
	})
	kopsVersionUnknown = rule.Declare(rule.Rule{
		ID:       "nth/kops-version-unknown",
		Severity: rule.Info,
		Summary:  "No kOps release was named, and older ones refuse this block.",
		Explanation: "Without a release Plumbline answers for the newest verified one. " +
			rejectsScheduledDrainingOff.Describe(),
		Sources: []string{scheduledReport},
	})
	karpenterBlocksUpgrade = rule.Declare(rule.Rule{
		ID:          "nth/karpenter-blocks-upgrade",
		Severity:    rule.Info,
		Summary:     "NTH beside Karpenter stops working with kOps " + excludesKarpenter.First().String() + ".",
		Explanation: "The two run together on older releases. " + excludesKarpenter.Describe(),
		Sources:     []string{kopsDocs},
	})
	karpenterNoInterruptionHandling = rule.Declare(rule.Rule{
		ID:          "nth/karpenter-no-interruption-handling",
		Severity:    rule.Info,
		Summary:     "With Karpenter and without NTH, nothing handles Spot interruptions.",
		Explanation: "kOps gives Karpenter no interruption queue, so no node is drained on a Spot notice (read).",
		Sources:     []string{"https://github.com/kubernetes/kops/issues/18016"},
	})
	wrongType = rule.Declare(rule.Rule{
		ID:       "nth/wrong-type",
		Severity: rule.Error,
		Summary:  "A value in the manifest has the wrong type.",
		Explanation: `Raised only for files. ` +
			`kOps answers "cannot unmarshal" to a quoted boolean, to a grace period such as 30s, ` +
			`and to a spec.cloudProvider in the other API version's form (observed). ` +
			"The block is not judged further.",
		Sources: []string{kopsDocs},
	})
	unknownField = rule.Declare(rule.Rule{
		ID:       "nth/unknown-field",
		Severity: rule.Warning,
		Summary:  "The block has a key that kOps does not know.",
		Explanation: "Raised only for files. Letter case counts, and kOps drops the key without a word (observed). " +
			"A common one is the Helm chart's enableSqsTerminationDraining.",
		Sources: []string{kopsDocs},
	})
	blockMisplaced = rule.Declare(rule.Rule{
		ID:       "nth/block-misplaced",
		Severity: rule.Warning,
		Summary:  "A v1alpha3 Cluster has the block at its v1alpha2 path.",
		Explanation: "Raised only for files. In v1alpha3 the block belongs under spec.cloudProvider.aws. " +
			"kOps ignores spec.nodeTerminationHandler there (observed), and so does Check.",
		Sources: []string{kopsDocs},
	})
)
