package machine

import (
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

const defaultConditions = "KernelDeadlock,ReadonlyFilesystem,DiskPressure,NetworkUnavailable"

const longestConditionList = 4 << 20

// timeout is a duration in force, with the field that set it. A default has no field.
type timeout struct {
	time.Duration
	field string
}

func (t timeout) String() string { return phrase.Duration(t.Duration) }

// settings are the values in force for one Machine: its own, else the controller's, else MCM's defaults.
type settings struct {
	healthTimeout   timeout
	creationTimeout timeout
	updateTimeout   timeout
	drainTimeout    timeout
	preserveTimeout timeout
	// warnAfter is how long a suspension may last before it counts as forgotten.
	warnAfter timeout
	// conditions is the list of conditions that must be False, as it is written, and conditionsField where that is.
	conditions       string
	conditionsField  string
	listedConditions map[string]bool
}

// defaultSettings are MCM's, but for warnAfter.
var defaultSettings = settings{
	healthTimeout:    timeout{Duration: 10 * time.Minute},
	creationTimeout:  timeout{Duration: 20 * time.Minute},
	updateTimeout:    timeout{Duration: 20 * time.Minute},
	drainTimeout:     timeout{Duration: 2 * time.Hour},
	preserveTimeout:  timeout{Duration: 96 * time.Hour},
	warnAfter:        timeout{Duration: 24 * time.Hour},
	conditions:       defaultConditions,
	listedConditions: conditionsIn(defaultConditions),
}

func readSettings(flags *pb.McmSettings, object *pb.McmMachine) (settings, error) {
	s := defaultSettings
	spec := object.GetSpec()
	var refusal error
	override := func(t *timeout, field, text string) {
		if text == "" || refusal != nil {
			return
		}
		d, err := time.ParseDuration(text)
		if err != nil {
			refusal = rule.Refuse(field, `must be a Go duration, such as "10m" or "1h30m"`)
		}
		*t = timeout{d, field}
	}
	override(&s.healthTimeout, "settings.machineHealthTimeout", flags.GetMachineHealthTimeout())
	override(&s.creationTimeout, "settings.machineCreationTimeout", flags.GetMachineCreationTimeout())
	override(&s.updateTimeout, "settings.machineInplaceUpdateTimeout", flags.GetMachineInplaceUpdateTimeout())
	override(&s.drainTimeout, "settings.machineDrainTimeout", flags.GetMachineDrainTimeout())
	override(&s.warnAfter, "settings.suspensionWarnAfter", flags.GetSuspensionWarnAfter())
	override(&s.healthTimeout, "machine.spec.healthTimeout", spec.GetHealthTimeout())
	override(&s.creationTimeout, "machine.spec.creationTimeout", spec.GetCreationTimeout())
	override(&s.updateTimeout, "machine.spec.inPlaceUpdateTimeout", spec.GetInPlaceUpdateTimeout())
	override(&s.drainTimeout, "machine.spec.drainTimeout", spec.GetDrainTimeout())
	override(&s.preserveTimeout, "machine.spec.machinePreserveTimeout", spec.GetMachinePreserveTimeout())
	if text, present := object.GetMetadata().GetAnnotations()[creationAnnotation]; present {
		if d, err := time.ParseDuration(text); err == nil { // MCM passes over one that does not parse
			s.creationTimeout = timeout{d, creationAnnotationField}
		}
	}

	switch {
	case spec != nil && spec.NodeConditions != nil:
		s.conditions = spec.GetNodeConditions()
		s.conditionsField = "machine.spec.nodeConditions"
	case flags != nil && flags.NodeConditions != nil:
		s.conditions = flags.GetNodeConditions()
		s.conditionsField = "settings.nodeConditions"
	}
	if len(s.conditions) > longestConditionList {
		return s, rule.Refuse(s.conditionsField, "is longer than the limit of 4 MiB")
	}
	if s.conditions != defaultConditions {
		s.listedConditions = conditionsIn(s.conditions)
	}
	return s, refusal
}

func conditionsIn(list string) map[string]bool {
	listed := map[string]bool{}
	for entry := range strings.SplitSeq(list, ",") { // MCM trims no spaces
		listed[entry] = entry != ""
	}
	return listed
}

func (s *settings) creationAnnotationInForce() bool {
	return s.creationTimeout.field == creationAnnotationField
}
