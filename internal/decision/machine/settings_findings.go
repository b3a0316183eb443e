package machine

// Findings about the timeouts, the list of conditions and the clock.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	toleratedSkew = time.Minute
	// renewalHeadStart is how far ahead plumbline-maintenance sets the lastUpdateTime of a Machine that it holds.
	renewalHeadStart = time.Hour
)

func (m *machine) checkSettings() {
	if m.conditionsField != "" {
		checkConditionList(m.conditions, m.conditionsField, m.title(), &m.findings)
	}
	for _, t := range [...]timeout{m.healthTimeout, m.creationTimeout, m.updateTimeout} {
		if t.Duration <= 0 {
			reportNotPositive(t.field, m.title(), t.Duration, &m.findings)
			break
		}
	}
	text, present := m.object.GetMetadata().GetAnnotations()[creationAnnotation]
	if present && !m.creationAnnotationInForce() {
		m.findings.Add(creationAnnotationInvalid, creationAnnotationField,
			m.title()+" keeps a creation timeout of "+m.creationTimeout.String()+
				": its annotation's value "+quote.Value(text)+" is not a duration.",
			rule.Say(`Write a Go duration, such as "30m".`).Sets(rule.AtFault, "30m"))
	}
}

func reportNotPositive(field, title string, timeout time.Duration, found *rule.Findings) {
	found.Add(timeoutNotPositive, field,
		title+" has a timeout of "+phrase.Duration(timeout)+", which means at once, not never.",
		rule.Say("Give a positive duration; for never, a long one such as 8760h.").Sets(rule.AtFault, "8760h"))
}

// trueWhenHealthy are the conditions that a healthy Node has as True.
var trueWhenHealthy = []string{"Ready", "SystemdUnitsReady"}

func checkConditionList(list, field, title string, found *rule.Findings) {
	var misread []string
	var padded string // the first entry with spaces round it
	remedy := "Remove the spaces from the list."
	for entry := range strings.SplitSeq(list, ",") {
		if slices.Contains(trueWhenHealthy, entry) && !slices.Contains(misread, entry) {
			misread = append(misread, entry)
		}
		if padded == "" && entry != strings.TrimSpace(entry) {
			padded = entry
		}
		if name := strings.TrimSpace(entry); name != entry && slices.Contains(trueWhenHealthy, name) {
			remedy = "Take " + name + " out of the list: without its spaces it would fail healthy Nodes. " +
				"Remove any other spaces."
		}
	}
	if names := strings.Join(misread, " and "); names != "" {
		found.Add(readyInConditions, field,
			"MCM will take "+title+" for unhealthy: the list of conditions that must be False has "+names+
				", which healthy Nodes have as True.",
			rule.Say("Remove "+names+" from the list. MCM always checks that a Node is ready.").
				Sets(field, soundConditions(list)))
	}
	if padded != "" {
		found.Add(conditionNeverMatches, field,
			"The condition "+quote.Value(padded)+" will never count against "+title+
				": MCM takes the spaces for part of its name.",
			rule.Say(remedy).Sets(field, soundConditions(list)))
	}
}

// soundConditions is a list of conditions without its spaces, and without those that a healthy Node has as True.
func soundConditions(list string) string {
	var sound []string
	for entry := range strings.SplitSeq(list, ",") {
		if name := strings.TrimSpace(entry); !slices.Contains(trueWhenHealthy, name) {
			sound = append(sound, name)
		}
	}
	return strings.Join(sound, ",")
}

// isRenewedAhead reports whether the Machine's lastUpdateTime is in the future on purpose.
func (m *machine) isRenewedAhead() bool {
	isHeld := m.phase == unknown && m.recordField == recordAnnotationField
	return isHeld && m.updated.Sub(m.now) <= renewalHeadStart+toleratedSkew
}

func (m *machine) checkClock() {
	times := [...]struct {
		instant
		field string
	}{{m.created, createdField}, {m.updated, updatedField}, {m.record, m.recordField}}
	for _, t := range times {
		if t.field == updatedField && m.isRenewedAhead() {
			continue
		}
		if t.set && t.Sub(m.now) > toleratedSkew {
			m.findings.Add(clockSkew, t.field,
				fmt.Sprintf("%s has a time in the future, %s, while now is %s. Its timeouts will run late.", m.title(),
					t.instant, at(m.now)),
				rule.Say("Fix the clock, or the value given as now."))
			return
		}
	}
}
