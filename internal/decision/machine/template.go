package machine

// The settings that a MachineDeployment or a Shoot's worker pool gives its Machines. Only Check meets these.

import (
	"strconv"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Written is a value in a manifest. Its zero is unset.
type Written struct {
	Text  string
	IsSet bool
	// IsUnknown is true of a placeholder, and of a value of the wrong shape. No rule then speaks of it.
	IsUnknown bool
	// IsNumber is true of a number without quotes.
	IsNumber bool
}

// IsPlaceholder reports whether a text is yet to be filled in.
func IsPlaceholder(text string) bool { return strings.ContainsAny(text, "${<") }

func (w Written) isKnown() bool { return w.IsSet && !w.IsUnknown }

func (w Written) is(text string) bool { return w.isKnown() && w.Text == text }

// duration reports whether the value is a Go duration. Kubernetes decodes one only from a string, so not even 0 is.
func (w Written) duration() (time.Duration, bool) {
	duration, err := time.ParseDuration(w.Text)
	return duration, err == nil && !w.IsNumber
}

// Count returns the value as a whole number, and reports whether it is one.
func (w Written) Count() (int32, bool) {
	count, err := strconv.ParseInt(w.Text, 10, 32)
	if err != nil || !w.IsNumber {
		return 0, false
	}
	return int32(count), true
}

// Template is what a pool or a MachineDeployment writes.
type Template struct {
	Name string
	// Timeouts holds each timeout by its key.
	Timeouts map[string]Written
	// DisableHealthTimeout is "true" or "false".
	DisableHealthTimeout Written
	// Conditions has its known entries, joined with commas, even if others are not known.
	Conditions Written
	// Suspension is the value of SuspendAnnotation that the Nodes get.
	Suspension Written
	// Gardener is the Shoot's status.gardener.version, if that is known.
	Gardener release.Version
}

// Keys that pools and MachineDeployments share.
const (
	DisableKey      = "disableHealthTimeout"
	ConditionsKey   = "nodeConditions"
	AutoPreserveKey = "autoPreserveFailedMachineMax"
	// SuspendAnnotation is the Node's.
	SuspendAnnotation = suspendAnnotation

	inPlaceKey  = "inPlaceUpdateTimeout"
	preserveKey = "machinePreserveTimeout"
)

const (
	healthKey = "healthTimeout"
	drainKey  = "drainTimeout"
)

// DeploymentTimeouts are the keys of a MachineDeployment's timeouts.
var DeploymentTimeouts = []string{healthKey, "creationTimeout", inPlaceKey, drainKey, preserveKey}

var writeDuration = rule.Say(`Write it with the units h, m or s, such as "48h" or "10m".`)

// CheckDeployment judges the spec of a MachineDeployment's template, where the findings' fields start. The release of
// MCM must be named and valid.
func CheckDeployment(t *Template, mcmVersion string) rule.Findings {
	m := standInFor(t, mcmVersion)
	title := "MachineDeployment " + quote.Value(t.Name)
	isIgnored := t.DisableHealthTimeout.is("true") && hasDisableHealthTimeout.MissingFrom(m.mcm)
	if isIgnored {
		m.findings.Add(disableIgnored, DisableKey,
			m.mcmName()+" ignores disableHealthTimeout, "+
				"and will replace a Machine of "+title+" one health timeout into an outage.",
			rule.Say("Raise healthTimeout in its place."),
			rule.Or(hasDisableHealthTimeout.UpgradeFor(versionField, m.mcm)))
	}
	healthTimeoutRuns := isIgnored || !t.DisableHealthTimeout.IsSet || t.DisableHealthTimeout.is("false")
	for _, key := range DeploymentTimeouts {
		written := t.Timeouts[key]
		duration, isDuration := written.duration()
		switch {
		case !written.isKnown(), isDraftWord(written.Text):
		case !isDuration:
			m.findings.Add(timeoutInvalid, key,
				"MCM cannot read "+title+": its "+key+" is "+quote.Value(written.Text)+", which is no duration.",
				writeDuration)
		case duration <= 0 && key != drainKey && (key != healthKey || healthTimeoutRuns):
			reportNotPositive(key, "Each Machine of "+title, duration, &m.findings)
		}
	}
	checkConditionList(t.Conditions.Text, ConditionsKey, "the Machines of "+title, &m.findings)
	m.checkTemplateSuspension(t, "nodeTemplate.metadata.annotations", title)
	return m.findings
}

// isDraftWord reports whether a timeout is a word such as "soon" or "TODO", which stands in for a value.
func isDraftWord(text string) bool { return text != "" && !strings.ContainsAny(text, "0123456789") }

// standInFor returns a Machine that has only the template's releases and the time for which it would be preserved.
// That is enough to word advice.
func standInFor(t *Template, mcmVersion string) *machine {
	m := &machine{settings: defaultSettings, gardener: t.Gardener}
	m.mcm, _ = release.MCM.Parse(versionField, mcmVersion)
	if duration, ok := t.Timeouts[preserveKey].duration(); ok {
		m.preserveTimeout = timeout{duration, preserveKey}
	}
	return m
}

func (m *machine) checkTemplateSuspension(t *Template, annotationsField, title string) {
	if t.Suspension.isKnown() && normalised(t.Suspension.Text) != "false" {
		m.findings.Add(annotationInTemplate, annotationsField+suspendKey,
			"Every Node of "+title+" gets the annotation that suspends the health timeout, replacements too, "+
				"and MCM restores it when it is removed.",
			after(rule.Say("Take it out."), m.howToKeepVM(forPlannedOutage))...)
	}
}
