package nth

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	scheduledField = blockField + ".enableScheduledEventDraining"
	tagField       = blockField + ".managedASGTag"
	templateField  = blockField + ".webhookTemplate"

	maxTagKeyLength = 128
)

func (v *validation) check() {
	if !OnAWS(v.cloud) {
		v.checkOtherCloud()
		return
	}
	v.checkReleaseIsModelled()
	if v.mode == disabled {
		v.checkQuantities()
		v.noteKarpenterAlone()
		return
	}
	v.checkDroppedKeys()
	v.checkKarpenterConflict()
	if v.mode == queueMode {
		v.checkQueueSwitches()
		v.checkManagedTag()
		v.checkManagedTagKeepsValue()
	} else if v.onlyMonitorsRebalance() {
		v.checkCordoning()
	}
	v.checkQuantities()
	v.checkWebhook()
	if v.mode == imdsMode {
		v.noteQueueOnlySettings()
	}
	v.noteOtherReleases()
}

func (v *validation) checkOtherCloud() {
	if v.written == nil {
		return
	}
	remedy := rule.Say("Delete the nodeTerminationHandler block; enabled: false is not enough.").Deletes(blockField)
	if !slices.Contains(clouds, strings.ToLower(v.cloud)) && v.cloud != "digitalocean" {
		remedy = rule.Say("Correct cloudProvider: kOps has "+strings.Join(clouds, ", ")+".").
			Sets("cloudProvider", "aws")
	}
	v.findings.Add(awsOnly, blockField,
		"kOps will refuse this cluster, which runs on "+quote.Value(v.cloud)+
			`: "node termination handler supports only AWS".`, remedy)
}

func (v *validation) checkReleaseIsModelled() {
	if defaultsToQueueMode.MissingFrom(v.named) {
		oldest := defaultsToQueueMode.First()
		v.findings.Add(kopsTooOld, versionField,
			fmt.Sprintf("kOps %s is older than %s, the oldest release modelled. "+
				"This answer is for %s and may not hold.", v.named, oldest, v.kops),
			rule.Say("Upgrade kOps. Before "+oldest.Minor()+" the default mode was IMDS, "+
				"and queue mode always drained on a rebalance recommendation.").
				Sets(versionField, release.Kops.Newest.String()))
	}
}

func (v *validation) noteKarpenterAlone() {
	if v.karpenter {
		v.findings.Append(karpenterAloneFinding)
	}
}

func (v *validation) checkKarpenterConflict() {
	if v.karpenter && excludesKarpenter.In(v.kops) {
		v.findings.Add(karpenterConflict, blockField,
			"kOps "+v.kops.String()+` will refuse this cluster, which enables both NTH and Karpenter: `+
				`NTH "cannot be used in conjunction with Karpenter".`,
			rule.Say("Set enabled: false in nodeTerminationHandler.").Sets(blockField+".enabled", false),
			rule.Or(rule.Say("Delete the block.").Deletes(blockField)),
			rule.Say("Nothing then drains a node on a Spot notice."))
	}
}

// checkCordoning is for a block that only cordons a node on a rebalance recommendation.
func (v *validation) checkCordoning() {
	v.findings.Append(leftCordonedFinding)
	if v.spec.GetEnableOutOfServiceTaint() {
		v.findings.Append(taintOnCordonFinding)
	}
}

func (v *validation) scheduledOffInQueueMode() bool {
	return v.mode == queueMode && !v.spec.GetEnableScheduledEventDraining()
}

func (v *validation) checkQueueSwitches() {
	if !v.spec.GetEnableSpotInterruptionDraining() {
		v.findings.Append(spotDrainingOffFinding)
	}
	if v.onlyMonitorsRebalance() {
		v.findings.Append(cordonInQueueModeFinding)
	}
	if v.scheduledOffInQueueMode() {
		v.findings.Append(scheduledDrainingOffFinding)
		v.checkScheduledOffIsAccepted()
	}
}

func (v *validation) checkManagedTag() {
	var consequence string
	tag := v.spec.GetManagedAsgTag()
	switch {
	case tag == "":
		consequence = "is empty: kOps will tag no instance, NTH will look for its default tag, " +
			"and no node will be drained."
	case utf8.RuneCountInString(tag) > maxTagKeyLength:
		consequence = "is longer than the 128 characters that AWS allows in a tag key, so AWS will refuse it."
	case hasPrefixFold(tag, "aws:"):
		consequence = `starts with "aws:", which AWS reserves, so AWS will refuse it.`
	case strings.ContainsAny(tag, `"\`):
		consequence = "holds a double quote or a backslash, which kOps will paste unescaped into NTH's manifest."
	default:
		return
	}
	v.findings.Add(managedTagInvalid, tagField, "managedASGTag "+quote.Value(tag)+" "+consequence,
		deleteKey("managedASGTag"),
		rule.Or(rule.Say("Give a plain tag key such as "+defaultManagedTag+".").Sets(tagField, defaultManagedTag)))
}

func (v *validation) checkManagedTagKeepsValue() {
	tag := v.spec.GetManagedAsgTag()
	// Where the caller lists no tags, the cluster's own are known by their form.
	isClusterTag := tag == "KubernetesCluster" || strings.HasPrefix(tag, "kubernetes.io/cluster/")
	groupsHaveTag := slices.Contains(v.tagKeys, tag) || len(v.tagKeys) == 0 && isClusterTag
	if blanksManagedTag.In(v.kops) && groupsHaveTag {
		remedy := deleteKey("managedASGTag")
		if tag == defaultManagedTag {
			remedy = rule.Say("Take the tag out of cloudLabels.")
		}
		v.findings.Add(kopsBlanksManagedTag, tagField,
			"kOps "+v.kops.String()+" will empty the value of the groups' tag "+quote.Value(tag)+
				", because managedASGTag names it.",
			remedy, rule.Or(blanksManagedTag.UpgradePast(versionField, v.kops)), v.upgradeCaveat())
	}
}

// upgradeCaveat is what a cluster with Karpenter must know before it upgrades kOps; empty for any other.
func (v *validation) upgradeCaveat() rule.Step {
	if !v.karpenter || excludesKarpenter.In(v.kops) {
		return rule.Step{}
	}
	return rule.Say("From " + excludesKarpenter.First().String() + " kOps refuses NTH beside Karpenter.")
}

// checkWebhook quotes neither value: both often hold secrets.
func (v *validation) checkWebhook() {
	url := v.spec.GetWebhookUrl()
	template := v.spec.GetWebhookTemplate()
	if strings.Contains(strings.ReplaceAll(template, "''", ""), "'") {
		v.findings.Append(apostropheFinding)
	}
	if template != "" && url == "" {
		v.findings.Append(templateWithoutURLFinding)
	}
	if url != "" && !hasPrefixFold(url, "http://") && !hasPrefixFold(url, "https://") {
		v.findings.Append(urlWithoutSchemeFinding)
	}
}

func (v *validation) noteQueueOnlySettings() {
	note := func(key string) {
		v.findings.Add(settingUnused, blockField+"."+key, key+" has no effect in IMDS mode.", deleteKey(key))
	}
	if v.spec.GetManagedAsgTag() != defaultManagedTag {
		note("managedASGTag")
	}
	if v.spec.GetDeleteSqsMsgIfNodeNotFound() {
		note("deleteSQSMsgIfNodeNotFound")
	}
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func (v *validation) checkDroppedKeys() {
	for _, key := range laterKeys {
		if v.written != nil && !key.knownBy.In(v.kops) && key.matters(v.written) {
			v.findings.Add(kopsDropsField, blockField+"."+key.name,
				"kOps "+v.kops.String()+" does not know "+key.name+" and will drop it without a word, "+
					"so the setting has no effect.",
				key.knownBy.UpgradeFor(versionField, v.kops), rule.Or(deleteKey(key.name)), v.upgradeCaveat())
		}
	}
}

func (v *validation) checkScheduledOffIsAccepted() {
	if rejectsScheduledDrainingOff.In(v.kops) {
		v.findings.AddCorrectable(kopsRejectsScheduledDrainingOff, scheduledField,
			"kOps "+v.kops.String()+` will refuse this cluster, although the setting is harmless: `+
				`"scheduled event draining cannot be disabled in Queue Processor mode".`,
			&DeleteScheduledDraining,
			rule.Say("Delete enableScheduledEventDraining, which changes no behaviour.").Deletes(scheduledField),
			rule.Or(rejectsScheduledDrainingOff.UpgradePast(versionField, v.kops)), v.upgradeCaveat())
	}
}

func (v *validation) noteOtherReleases() {
	if !v.named.Named() && v.scheduledOffInQueueMode() {
		v.findings.Add(kopsVersionUnknown, versionField,
			"No kOps release was named, so "+v.kops.String()+" was assumed. "+
				"Every release from "+defaultsToQueueMode.First().String()+
				" to "+rejectsScheduledDrainingOff.Last()+" refuses this block.",
			rule.Say("Name the release that `kops version` prints: kopsVersion, or --kops-version."))
	}
	if v.karpenter && !excludesKarpenter.In(v.kops) {
		v.findings.Add(karpenterBlocksUpgrade, blockField,
			"NTH runs beside Karpenter on kOps "+v.kops.String()+". From "+excludesKarpenter.First().String()+
				" kOps refuses a block that enables NTH, and drops NTH where there is no block.",
			rule.Say("Plan other interruption handling before you upgrade to kOps "+
				excludesKarpenter.First().String()+"."))
	}
}
