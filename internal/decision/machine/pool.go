package machine

// The settings that a Shoot's worker pool or a MachineDeployment gives its Machines. Only Check meets these.
// Fields are paths within the pool, or within the template's spec.

import (
	"slices"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Written is a value in a manifest. Its zero is unset.
type Written struct {
	Text  string
	IsSet bool
	// IsUnknown is true of a placeholder, and of a value of the wrong shape. No rule then speaks of it.
	IsUnknown bool
}

func (w Written) isKnown() bool { return w.IsSet && !w.IsUnknown }

func (w Written) is(text string) bool { return w.isKnown() && w.Text == text }

// Template is what a pool or a MachineDeployment writes.
type Template struct {
	Name string
	// Timeouts is by key.
	Timeouts map[string]Written
	// DisableHealthTimeout is "true" or "false".
	DisableHealthTimeout Written
	// Conditions has its known entries, joined with commas, even if others are not known.
	Conditions Written
	// Suspension is the annotation that the Nodes get.
	Suspension Written
}

// Pool is an entry of a Shoot's spec.provider.workers.
type Pool struct {
	Template
	UpdateStrategy Written
	// Keys are the pool's own, and SettingKeys those under SettingsKey.
	Keys, SettingKeys []string
	// Gardener is the Shoot's status.gardener.version.
	Gardener string
}

// Keys of pools and of MachineDeployments.
const (
	SettingsKey   = "machineControllerManager"
	DisableKey    = "disableHealthTimeout"
	ConditionsKey = "nodeConditions"
	// SuspendAnnotation is the Node's.
	SuspendAnnotation = suspendAnnotation

	poolHealthKey = "machineHealthTimeout"
	poolDrainKey  = "machineDrainTimeout"
	inPlaceKey    = "inPlaceUpdateTimeout"
)

// The keys of Timeouts. The health timeout's comes first.
var (
	PoolTimeouts       = []string{poolHealthKey, "machineCreationTimeout", inPlaceKey, poolDrainKey}
	DeploymentTimeouts = []string{"healthTimeout", "creationTimeout", inPlaceKey}
)

func (p *Pool) title() string { return "pool " + quote.Value(p.Name) }

func settingField(key string) string { return fieldpath.Key(SettingsKey, key) }

func (p *Pool) isInPlace() bool {
	return p.UpdateStrategy.is("AutoInPlaceUpdate") || p.UpdateStrategy.is("ManualInPlaceUpdate")
}

// isRolling is false of a pool without a strategy or a machine type: that is an overlay's patch.
func (p *Pool) isRolling() bool {
	return p.UpdateStrategy.is("AutoRollingUpdate") || !p.UpdateStrategy.IsSet && slices.Contains(p.Keys, "machine")
}

// timeoutIsOff follows Gardener's default for pools that are updated in place.
func (p *Pool) timeoutIsOff() bool {
	return p.isInPlace() && (!p.DisableHealthTimeout.IsSet || p.DisableHealthTimeout.is("true"))
}

func (p *Pool) timeoutIsOn() bool { return p.isRolling() || p.DisableHealthTimeout.is("false") }

// CheckPool judges a pool by itself.
func CheckPool(p *Pool) (found rule.Findings) {
	if p.isRolling() && p.DisableHealthTimeout.is("true") {
		found.Add(poolSettingRefused, settingField(DisableKey),
			"Gardener will refuse this Shoot: "+p.title()+" has rolling updates, "+
				"and only an in-place pool may disable its health timeout.",
			rule.Say("Remove it; an existing pool cannot switch to in-place updates. For a planned outage, "+
				(&machine{}).waysToHold()+"."))
	}
	for _, key := range PoolTimeouts {
		p.checkTimeout(key, &found)
	}
	p.checkKeys(&found)
	if p.timeoutIsOff() {
		field := "updateStrategy"
		if p.DisableHealthTimeout.IsSet {
			field = settingField(DisableKey)
		}
		found.Add(poolTimeoutOff, field,
			"The health timeout of "+p.title()+" is off, so no broken VM of it is replaced.",
			rule.Say("If that is unwanted, write disableHealthTimeout: false under "+SettingsKey+
				", but only while none of its VMs is down "+
				"for maintenance: whatever is overdue is then replaced at once."))
	}
	checkConditionList(p.Conditions.Text, settingField(ConditionsKey), "the Machines of "+p.title(), &found)
	p.checkSuspension("annotations", p.title(), &found)
	return found
}

func (p *Pool) checkTimeout(key string, found *rule.Findings) {
	written := p.Timeouts[key]
	if !written.isKnown() {
		return
	}
	refuse := func(problem, remedy string) {
		found.Add(poolSettingRefused, settingField(key),
			"Gardener will refuse this Shoot: "+key+" of "+p.title()+" "+problem+".", rule.Say(remedy))
	}
	isValidated := validatesPoolTimeouts.MayBeIn(p.gardenerRelease())
	duration, err := time.ParseDuration(written.Text)
	switch {
	case key == inPlaceKey && p.isRolling() && isValidated:
		refuse("is set, but the pool has rolling updates", "Remove "+key+".")
	case err != nil:
		refuse("is "+quote.Value(written.Text)+", which is no duration",
			`Write it with the units h, m or s, such as "48h" or "10m".`)
	case duration < 0 && isValidated:
		refuse("is negative", "Give a positive duration, or remove "+key+".")
	case duration <= 0 && key != poolDrainKey && (key != poolHealthKey || p.timeoutIsOn()):
		reportNotPositive(settingField(key), "Each Machine of "+p.title(), duration, found)
	}
}

// The keys that people write by mistake, each with the right one.
var (
	mistakenSettingKeys = map[string]string{
		"healthTimeout": poolHealthKey, "creationTimeout": "machineCreationTimeout", "drainTimeout": poolDrainKey,
	}
	mistakenPoolKeys = map[string]string{
		"machineControllerManagerSettings": SettingsKey, poolHealthKey: settingField(poolHealthKey),
		DisableKey:                     settingField(DisableKey),
		ConditionsKey:                  settingField(ConditionsKey),
		"autoPreserveFailedMachineMax": settingField("autoPreserveFailedMachineMax"),
	}
)

func (p *Pool) checkKeys(found *rule.Findings) {
	check := func(parent string, keys []string, mistaken map[string]string) {
		for _, key := range keys {
			if right := mistaken[key]; right != "" {
				remedy := "Write it as " + right + "."
				if key == DisableKey && !p.isInPlace() {
					remedy = "Remove it, unless the pool is updated in place: " +
						"only then does Gardener take " + right + "."
				}
				found.Add(poolKeyUnknown, fieldpath.Key(parent, key),
					"Gardener has no key "+key+" there, so it will refuse this Shoot or drop the setting of "+p.title()+
						".", rule.Say(remedy))
			}
		}
	}
	check(SettingsKey, p.SettingKeys, mistakenSettingKeys)
	check("", p.Keys, mistakenPoolKeys)
}

func (t *Template) checkSuspension(annotations, title string, found *rule.Findings) {
	if t.Suspension.isKnown() && normalised(t.Suspension.Text) != "false" {
		found.Add(annotationInTemplate, annotations+suspendKey,
			"Every Node of "+title+" gets the annotation that suspends the health timeout, replacements too, "+
				"and MCM restores it when it is removed.",
			rule.Say("Take it out. For a planned outage, "+(&machine{}).waysToHold()+"."))
	}
}

// CheckDeployment judges the spec of a MachineDeployment's template, for a release that is named and valid.
func CheckDeployment(t *Template, mcmVersion string) (found rule.Findings) {
	mcm, _ := release.MCM.Parse(versionField, mcmVersion)
	title := "MachineDeployment " + quote.Value(t.Name)
	isIgnored := t.DisableHealthTimeout.is("true") && hasDisableHealthTimeout.MissingFrom(mcm)
	if isIgnored {
		found.Add(disableIgnored, DisableKey,
			"MCM "+mcm.String()+" ignores disableHealthTimeout, and will replace a Machine of "+title+
				" one health timeout into an outage.",
			rule.Say("Raise healthTimeout in its place, or upgrade to MCM "+hasDisableHealthTimeout.AddedIn()+"."))
	}
	isOn := isIgnored || !t.DisableHealthTimeout.IsSet || t.DisableHealthTimeout.is("false")
	for i, key := range DeploymentTimeouts {
		if duration, err := time.ParseDuration(t.Timeouts[key].Text); err == nil && duration <= 0 && (i > 0 || isOn) {
			reportNotPositive(key, "Each Machine of "+title, duration, &found)
		}
	}
	checkConditionList(t.Conditions.Text, ConditionsKey, "the Machines of "+title, &found)
	t.checkSuspension("nodeTemplate.metadata.annotations", title, &found)
	return found
}

// IsPlaceholder reports whether a text is yet to be filled in.
func IsPlaceholder(text string) bool { return strings.ContainsAny(text, "${<") }

func (p *Pool) gardenerRelease() release.Version {
	gardener, _ := release.Gardener.Parse("", p.Gardener) // what does not parse names no release
	return gardener
}
