package kubelet

// Where a request that was read from Terraform source is answered differently.

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// IsSetting reports whether a key is that of a kubelet setting, or of a group of them.
func IsSetting(key string) bool {
	return topLevel.settings[fold(key)] != nil || topLevel.groups[fold(key)] != nil
}

// holdsIfExisting reports whether a finding about a creation is also true of what exists.
func (r *request) holdsIfExisting(f *rule.Finding) bool {
	onlyAtCreation := f.Rule == moduleStaticPolicy || f.Rule == portDefaultDropped || f.Rule == autopilotDefaultsSent
	return f.Rule.Severity == rule.Info || !onlyAtCreation && !r.facts.IgnoresSettings
}

// inputWording turns the words for a block into those for the module's inputs, where the port is a boolean.
var inputWording = strings.NewReplacer(
	` = "FALSE"`, " = false", " to the block", " to the pool's entry", "the block also needs", "the entry also needs",
	"a block without it", "an entry without it",
	" on each pool, and in the cluster's defaults", " in each pool's entry, and as the module's input",
	` Before `+requiresCPUManagerPolicy.End().String()+` it needs cpu_manager_policy, where "" will do.`, "",
)

// adaptToModuleCall gives remedies in the module's inputs: its users cannot write the resource's blocks.
func adaptToModuleCall(d *decision, resp *pb.NormalizeKubeletConfigResponse, findings rule.Findings) {
	if !d.facts.IsAsWritten || d.desired.name != moduleDocument {
		return
	}
	resp.TerraformBlock = ""
	for _, f := range findings {
		remedy := f.Remedy.String()
		switch f.Rule {
		case permadiff:
			remedy = "Upgrade hashicorp/google to " + plansRemovalForEver.FixedAfter(d.provider) + "."
		case phantomUpdate:
			remedy = "Give the kubelet keys of the pool's entry the values and spelling that " + describeCommand(d.request) +
				" reports, and leave out those that it lacks." + alsoStateQuota(d.request)
		case autopilotDefaultsSent:
			remedy = "Leave the input " + port.leafInHCL + " out until the cluster is created."
		case readonlyPortEnabled, readonlyPortUnset:
			remedy = inputWording.Replace(remedy) + whatThePortNeedsInModule(d)
		default:
			remedy = inputWording.Replace(remedy)
		}
		if strings.Contains(remedy, "pgrade hashicorp/google") {
			remedy += whatTheModuleHolds(d)
		}
		f.Remedy = rule.Remedy{rule.Say(remedy)}
	}
}

// whatTheModuleHolds goes with advice to upgrade the provider.
func whatTheModuleHolds(d *decision) string {
	for _, hold := range ModuleHolds {
		if hold.Releases.In(d.module) {
			return " This release of the module requires a provider " + hold.Constraint + "; for a later one, upgrade the module to " +
				hold.Releases.End().String() + " or later."
		}
	}
	return ""
}

func whatThePortNeedsInModule(d *decision) (advice string) {
	if moduleHasPort.MissingFrom(d.module) {
		advice += " That takes release " + moduleHasPort.AddedIn() + " of the module."
	}
	if d.inPool() && !d.desired.hasBlock && !d.current.of(cpuManagerPolicy).is("static") {
		advice += ` Add cpu_manager_policy = "" to the entry too, or the module makes it "static".`
	}
	return advice
}
