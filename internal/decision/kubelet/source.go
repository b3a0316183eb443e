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

// HoldsIfExisting reports whether a finding about a creation is also true of what exists.
func HoldsIfExisting(f *pb.Finding) bool {
	return f.GetRule() != moduleStaticPolicy.ID && f.GetRule() != portDefaultDropped.ID && f.GetRule() != autopilotDefaultsSent.ID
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
	if !d.origin.FromSource || d.desired.name != moduleDocument {
		return
	}
	resp.TerraformBlock = ""
	for _, f := range findings {
		switch f.GetRule() {
		case permadiff.ID:
			f.Remedy = "Upgrade hashicorp/google to " + plansRemovalForEver.FixedAfter(d.provider) + "."
		case phantomUpdate.ID:
			f.Remedy = "Give the kubelet keys of the pool's entry the values and spelling that " + describeCommand(d.request) +
				" reports, and leave out those that it lacks." + alsoStateQuota(d.request)
		case autopilotDefaultsSent.ID:
			f.Remedy = "Leave the input " + port.leafInHCL + " out until the cluster is created."
		case readonlyPortEnabled.ID, readonlyPortUnset.ID:
			f.Remedy = inputWording.Replace(f.GetRemedy()) + whatThePortNeedsInModule(d)
		default:
			f.Remedy = inputWording.Replace(f.GetRemedy())
		}
		if strings.Contains(f.GetRemedy(), "pgrade hashicorp/google") {
			f.Remedy += whatTheModuleHolds(d)
		}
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
