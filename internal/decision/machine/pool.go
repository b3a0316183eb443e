package machine

// A Shoot's worker pool. Only Check meets one.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// Pool is an entry of a Shoot's spec.provider.workers.
type Pool struct {
	Template
	UpdateStrategy Written
	// Maximum is the most Machines that the pool may have.
	Maximum Written
	// AutoPreserveMax is how many failed Machines MCM may preserve by itself.
	AutoPreserveMax Written
	// AllowsSystemComponents is systemComponents.allow, as "true" or "false".
	AllowsSystemComponents Written
	// Keys are the pool's own keys, and SettingKeys those under SettingsKey.
	Keys, SettingKeys []string
}

// SettingsKey is the key under which a pool has its settings for MCM.
const SettingsKey = "machineControllerManager"

const (
	poolHealthKey   = "machineHealthTimeout"
	poolCreationKey = "machineCreationTimeout"
	poolDrainKey    = "machineDrainTimeout"
)

// PoolTimeouts are the keys of a pool's timeouts.
var PoolTimeouts = []string{poolHealthKey, poolCreationKey, inPlaceKey, poolDrainKey, preserveKey}

func (p *Pool) title() string { return "pool " + quote.Value(p.Name) }

func settingField(key string) string { return fieldpath.Key(SettingsKey, key) }

// isWhole is false of a pool without a machine type. That is an overlay's patch, in which an absent key is unknown.
func (p *Pool) isWhole() bool { return slices.Contains(p.Keys, "machine") }

func (p *Pool) isInPlace() bool {
	return p.UpdateStrategy.is("AutoInPlaceUpdate") || p.UpdateStrategy.is("ManualInPlaceUpdate")
}

func (p *Pool) isRolling() bool {
	return p.UpdateStrategy.is("AutoRollingUpdate") || !p.UpdateStrategy.IsSet && p.isWhole()
}

// timeoutIsOff follows Gardener's default for pools that are updated in place.
func (p *Pool) timeoutIsOff() bool {
	return p.isInPlace() && (!p.DisableHealthTimeout.IsSet || p.DisableHealthTimeout.is("true"))
}

func (p *Pool) timeoutIsOn() bool { return p.isRolling() || p.DisableHealthTimeout.is("false") }

// runsSystemComponents follows Gardener's default, which allows them.
func (p *Pool) runsSystemComponents() bool {
	return p.AllowsSystemComponents.is("true") || p.isWhole() && !slices.Contains(p.Keys, "systemComponents")
}

// standIn returns a Machine that has what the pool says about all of its Machines.
func (p *Pool) standIn(mcmVersion string) *machine {
	m := standInFor(&p.Template, mcmVersion)
	m.poolName = p.Name
	m.autoPreserveMax, _ = p.AutoPreserveMax.Count()
	return m
}

// CheckPool judges a pool by itself. The findings' fields start at the pool.
func CheckPool(p *Pool) rule.Findings {
	m := p.standIn("")
	found := &m.findings
	if p.isRolling() && p.DisableHealthTimeout.is("true") {
		remove := rule.Say("Remove it; an existing pool cannot switch to in-place updates.")
		found.Add(poolSettingRefused, settingField(DisableKey),
			"Gardener will refuse this Shoot: "+p.title()+" has rolling updates, "+
				"and only an in-place pool may disable its health timeout.",
			after(remove, m.howToKeepVM(forPlannedOutage))...)
	}
	for _, key := range PoolTimeouts {
		p.checkTimeout(key, found)
	}
	p.checkAutoPreserveMax(found)
	p.checkKeys(found)
	p.noteTimeoutOff(found)
	checkConditionList(p.Conditions.Text, settingField(ConditionsKey), "the Machines of "+p.title(), found)
	m.checkTemplateSuspension(&p.Template, "annotations", p.title())
	return m.findings
}

// refusal is the finding for a setting that Gardener refuses. The problem continues a sentence about the setting.
func (p *Pool) refusal(key, problem string, remedy ...rule.Step) *rule.Finding {
	message := "Gardener will refuse this Shoot: " + key + " of " + p.title() + " " + problem + "."
	return poolSettingRefused.Finding(settingField(key), message, remedy...)
}

// lacksSetting reports whether the Shoot's Gardener is too old to have a key under SettingsKey.
func (p *Pool) lacksSetting(key string) bool {
	return (key == preserveKey || key == AutoPreserveKey) && gardenerHasPreservation.MissingFrom(p.Gardener)
}

func (p *Pool) checkTimeout(key string, found *rule.Findings) {
	written := p.Timeouts[key]
	if !written.isKnown() {
		return
	}
	isValidated := validatesPoolTimeouts.MayBeIn(p.Gardener)
	duration, isDuration := written.duration()
	switch {
	case key == inPlaceKey && p.isRolling() && isValidated:
		*found = append(*found, p.refusal(key, "is set, but the pool has rolling updates", rule.Say("Remove "+key+".")))
	case !isDuration:
		*found = append(*found, p.refusal(key, "is "+quote.Value(written.Text)+", which is no duration", writeDuration))
	case p.lacksSetting(key):
	case duration < 0 && isValidated:
		*found = append(*found, p.refusal(key, "is negative", rule.Say("Give a positive duration, or remove "+key+".")))
	case duration <= 0 && key != poolDrainKey && (key != poolHealthKey || p.timeoutIsOn()):
		reportNotPositive(settingField(key), "Each Machine of "+p.title(), duration, found)
	}
}

func (p *Pool) checkAutoPreserveMax(found *rule.Findings) {
	count, isKnown := p.AutoPreserveMax.Count()
	if !isKnown || p.lacksSetting(AutoPreserveKey) {
		return
	}
	if count < 0 {
		*found = append(*found, p.refusal(AutoPreserveKey, "is negative", rule.Say("Write 0 to preserve no Machine.")))
		return
	}
	maximum, isKnown := p.Maximum.Count()
	if !isKnown || maximum < 0 {
		return
	}
	most := maximum
	problem := fmt.Sprintf("is %d, which is more than its maximum of %d", count, maximum)
	if p.runsSystemComponents() && maximum > 0 {
		most = maximum - 1
		problem = fmt.Sprintf("is %d, which leaves none of its %d machines for the system components", count, maximum)
	}
	if count > most {
		remedy := rule.Say(fmt.Sprintf("Lower it to %d, or raise the pool's maximum.", most))
		*found = append(*found, p.refusal(AutoPreserveKey, problem, remedy))
	}
}

// The keys that people write by mistake, each with the right one.
var (
	mistakenSettingKeys = map[string]string{
		healthKey:         poolHealthKey,
		"creationTimeout": poolCreationKey,
		drainKey:          poolDrainKey,
	}
	mistakenPoolKeys = map[string]string{
		"machineControllerManagerSettings": SettingsKey,
		poolHealthKey:                      settingField(poolHealthKey),
		DisableKey:                         settingField(DisableKey),
		ConditionsKey:                      settingField(ConditionsKey),
		AutoPreserveKey:                    settingField(AutoPreserveKey),
	}
)

// settingKeys are all that Gardener has under SettingsKey.
var settingKeys = append([]string{DisableKey, ConditionsKey, AutoPreserveKey, "maxEvictRetries"}, PoolTimeouts...)

// misspeltKey returns the known key of which a key is a slip; "" if there is none. Gardener minds the letter case too.
func misspeltKey(key string, known ...string) string {
	i := slices.IndexFunc(known, func(right string) bool { return key != right && spelling.IsSlip(key, right) })
	if i < 0 {
		return ""
	}
	return known[i]
}

func (p *Pool) checkKeys(found *rule.Findings) {
	report := func(gardener, parent, key, remedy string) {
		found.Add(poolKeyUnknown, fieldpath.Key(parent, key),
			gardener+" has no key "+quote.Word(key, "of this spelling")+" there, "+
				"so it will refuse this Shoot or drop the setting of "+p.title()+".",
			rule.Say(remedy))
	}
	for _, key := range p.SettingKeys {
		if right := cmp.Or(mistakenSettingKeys[key], misspeltKey(key, settingKeys...)); right != "" {
			report("Gardener", SettingsKey, key, "Write it as "+right+".")
		} else if p.lacksSetting(key) {
			report("Gardener "+p.Gardener.String(), SettingsKey, key,
				"Remove it until the Shoot runs on Gardener "+gardenerHasPreservation.First().Minor()+" or later.")
		}
	}
	for _, key := range p.Keys {
		right := cmp.Or(mistakenPoolKeys[key], misspeltKey(key, SettingsKey))
		if key == DisableKey && !p.isInPlace() {
			report("Gardener", "", key,
				"Remove it, unless the pool is updated in place: only then does Gardener take "+right+".")
		} else if right != "" {
			report("Gardener", "", key, "Write it as "+right+".")
		}
	}
}

func (p *Pool) noteTimeoutOff(found *rule.Findings) {
	if !p.timeoutIsOff() {
		return
	}
	field := "updateStrategy"
	if p.DisableHealthTimeout.IsSet {
		field = settingField(DisableKey)
	}
	found.Add(poolTimeoutOff, field,
		"The health timeout of "+p.title()+" is off, so no broken VM of it is replaced.",
		rule.Say("If that is unwanted, write disableHealthTimeout: false under "+SettingsKey+"."),
		rule.Say("Wait until none of its VMs is down for maintenance: whatever is overdue is replaced at once."))
}
