package gardener

// Pools and MachineDeployments. They are often drafts, overlays or templates, so a value that cannot be read is
// unknown, and no error.

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// readScalar reads a value of one of the kinds. One of another kind, and a placeholder, is unknown.
func readScalar(v *document.Value, kinds ...document.Kind) machine.Written {
	if obstacle, _ := v.Obstacle(); obstacle != nil {
		return machine.Written{IsSet: true, IsUnknown: true}
	}
	if !v.IsSet() {
		return machine.Written{}
	}
	if !slices.Contains(kinds, v.Kind()) || machine.IsPlaceholder(v.Text()) {
		return machine.Written{IsSet: true, IsUnknown: true}
	}
	return machine.Written{IsSet: true, Text: v.Text(), IsNumber: v.Kind() == document.Number}
}

func readText(v *document.Value) machine.Written { return readScalar(v, document.String) }

func readNumber(v *document.Value) machine.Written { return readScalar(v, document.Number) }

func readSwitch(v *document.Value) machine.Written {
	if value, isBoolean := v.Bool(); isBoolean {
		return machine.Written{IsSet: true, Text: strconv.FormatBool(value)}
	}
	return readScalar(v)
}

func readConditionList(v *document.Value) machine.Written {
	if v.Kind() != document.List {
		return readScalar(v)
	}
	list := machine.Written{IsSet: true}
	var entries []string
	for item := range v.Items() {
		if entry := readText(item); entry.IsSet && !entry.IsUnknown {
			entries = append(entries, entry.Text)
		} else {
			list.IsUnknown = true
		}
	}
	list.Text = strings.Join(entries, ",")
	return list
}

func readTemplate(name string, settings, annotations *document.Value, timeouts []string) machine.Template {
	suspension := annotations.Get(machine.SuspendAnnotation)
	t := machine.Template{
		Name:                 name,
		Timeouts:             map[string]machine.Written{},
		DisableHealthTimeout: readSwitch(settings.Get(machine.DisableKey)),
		Suspension:           readScalar(suspension, document.String, document.Bool, document.Number),
	}
	for _, key := range timeouts {
		t.Timeouts[key] = readScalar(settings.Get(key), document.String, document.Number)
	}
	return t
}

func keysIn(mapping *document.Value) []string {
	var keys []string
	for member := range mapping.Members() {
		keys = append(keys, member.Key())
	}
	return keys
}

func readPool(worker *document.Value, gardener release.Version) *machine.Pool {
	settings := worker.Get(machine.SettingsKey)
	template := readTemplate(worker.Get("name").Text(), settings, worker.Get("annotations"), machine.PoolTimeouts)
	template.Conditions = readConditionList(settings.Get(machine.ConditionsKey))
	template.Gardener = gardener
	return &machine.Pool{
		Template:               template,
		UpdateStrategy:         readText(worker.Get("updateStrategy")),
		Maximum:                readNumber(worker.Get("maximum")),
		AutoPreserveMax:        readNumber(settings.Get(machine.AutoPreserveKey)),
		AllowsSystemComponents: readSwitch(worker.Get("systemComponents", "allow")),
		Keys:                   keysIn(worker),
		SettingKeys:            keysIn(settings),
	}
}

func deploymentTask(o *input.Object, gardener release.Version) *reader.Task {
	spec := o.Get("spec", "template", "spec")
	annotations := spec.Get("nodeTemplate", "metadata", "annotations")
	template := readTemplate(o.Get("metadata", "name").Text(), spec, annotations, machine.DeploymentTimeouts)
	template.Conditions = readText(spec.Get(machine.ConditionsKey))
	template.Gardener = gardener
	return taskForMCM(o, gardener, func(_ *pb.CheckOptions, mcm release.Used, out *reader.Results) {
		reportWithin(o, spec, machine.CheckDeployment(&template, mcm.Text), out)
	})
}

// reportWithin reports findings whose fields start at a value of the object.
func reportWithin(o *input.Object, within *document.Value, findings rule.Findings, out *reader.Results) {
	for _, f := range findings {
		out.Report(f, o.Place(input.Follow(within, f.Field)))
	}
}
