package kubelet

// The steps of remedies. Each is worded for the resource's block, or for the inputs of the GKE module, whose users
// cannot write that block.

import (
	"cmp"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var sendItYourself = rule.Say("Send the update that Plumbline gives to the GKE API yourself.")

func (r *request) inModule() bool { return r.desired.name == moduleDocument }

// holder is what a remedy calls the place where the settings are written.
func (r *request) holder() string {
	if r.inModule() {
		return "the pool's entry"
	}
	return "the block"
}

// fieldOf is the path at which a step writes a top-level setting.
func (r *request) fieldOf(s *setting) string {
	return fieldpath.Key(cmp.Or(r.desired.path, desiredDocument), s.leafInHCL)
}

// stateQuota ends with a clause, which may be empty.
func (r *request) stateQuota(clause string) rule.Step {
	return rule.Say("Add cpu_cfs_quota = true to "+r.holder()+clause+".").Sets(r.fieldOf(quota), true)
}

// alsoStateQuota goes with a remedy after which the provider will write the block.
// It is empty unless that would turn CPU limits off.
func (r *request) alsoStateQuota() rule.Step {
	if !sendsUnstatedQuotaAsFalse.In(r.provider) {
		return rule.Step{}
	}
	return r.guardQuota()
}

// guardQuota is alsoStateQuota, but also for a release that was not named.
func (r *request) guardQuota() rule.Step {
	isSettled := r.desired.of(quota).stated || r.current.of(quota).is("false")
	if !r.inPool() || isSettled || sendsUnstatedQuotaAsFalse.MissingFrom(r.provider) {
		return rule.Step{}
	}
	reason := ", or hashicorp/google before " + sendsUnstatedQuotaAsFalse.End().String() + " turns CPU limits off"
	return rule.Also(r.stateQuota(reason).After("Also"))
}

// chooseQuota is for a release with which no block both leaves an empty plan and is safe.
func (r *request) chooseQuota() rule.Remedy {
	return rule.Remedy{
		r.upgradePast(sendsUnstatedQuotaAsFalse),
		rule.Otherwise(rule.Say("Or state cpu_cfs_quota = true and accept one write, which may re-create the nodes.")),
		rule.Otherwise(rule.Say("Or leave it out, until the next write turns CPU limits off.")),
	}
}

// stateCPUManagerPolicy adds the line that leaves a pool's policy as it is. The provider compares text, so a pool
// that exists needs its own spelling of the default.
func (r *request) stateCPUManagerPolicy() rule.Step {
	held := r.current.of(cpuManagerPolicy).written
	literal := quote.HCL(quote.Cut(r.mask(cpuManagerPolicy, held)))
	if r.facts.MayExist {
		literal = `"" (or "static", if the pool exists and has that policy)`
	}
	return rule.Say("Add cpu_manager_policy = "+literal+".").Sets(r.fieldOf(cpuManagerPolicy), held)
}

// closePort adds what the release needs in the same block, since a block with the port alone can turn CPU limits off.
func (d *decision) closePort() rule.Remedy {
	remedy := rule.Remedy{rule.Say("First move clients from port 10255 to 10250.")}
	if d.facts.GcloudFile != nil {
		return append(remedy, rule.Say("Then set "+port.name+": false."))
	}
	portInModule, _ := moduleSupport(d.scope, port, d.module)
	remedy = append(remedy, d.upgradeFor(port, portInModule), d.writeClosedPort().After("Then"))
	if !d.provider.Named() {
		remedy = append(remedy, rule.Say("That takes hashicorp/google "+providerHasPort.AddedIn()+"."))
	}
	return append(remedy, d.guardQuota(), d.guardCPUManagerPolicy(), d.guardHeldSettings())
}

func (d *decision) writeClosedPort() rule.Step {
	var value any = "FALSE"
	text := "Set " + port.leafInHCL + ` = "FALSE"`
	if d.inModule() {
		value = false
		text = "Set " + port.leafInHCL + " = false"
	}
	if d.inPool() {
		text += ", which re-creates the pool's nodes"
	}
	return rule.Say(text+".").Sets(d.fieldOf(port), value)
}

// guardCPUManagerPolicy goes with a step that gives a pool its first kubelet setting.
func (d *decision) guardCPUManagerPolicy() rule.Step {
	switch {
	case !d.inPool() || d.desired.hasBlock:
		return rule.Step{}
	case d.inModule() && !d.current.of(cpuManagerPolicy).is("static"):
		return rule.Say(`Add cpu_manager_policy = "" to the entry too, or the module makes it "static".`).
			Sets(d.fieldOf(cpuManagerPolicy), "")
	case !d.inModule() && requiresCPUManagerPolicy.MayBeIn(d.provider):
		return d.stateCPUManagerPolicy().After("Before " + requiresCPUManagerPolicy.End().String() + ", also")
	default:
		return rule.Step{}
	}
}

// guardHeldSettings goes with a step that gives a pool its first block, from which on the block is all that holds.
// It is empty unless the pool has a setting that would then go back to its default.
func (d *decision) guardHeldSettings() rule.Step {
	if !d.inPool() || d.desired.hasBlock {
		return rule.Step{}
	}
	var names []string
	for _, s := range d.settings {
		held := d.current.of(s)
		if held.stated && s.kind != opaque && !s.kept && !held.equal(&s.byDefault) {
			names = append(names, s.nameInHCL())
		}
	}
	if len(names) == 0 {
		return rule.Step{}
	}
	return rule.Say("Write the pool's present " + quote.List(names) + " too: the update resets what is left out.")
}

// matchGKE writes the settings as GKE has them, so that the provider finds nothing to change.
func (d *decision) matchGKE() rule.Step {
	if d.inModule() {
		return rule.Say("Give the kubelet keys of the pool's entry the values and spelling that " +
			describeCommand(d.request) + " reports, and leave out those that it lacks.").And(d.alsoStateQuota())
	}
	step := rule.Say("Write the " + blockName(d.scope) + " block that leaves an empty plan.").Deletes(desiredDocument)
	statesQuota := false
	for _, a := range blockAttributes(d) {
		step = step.Sets(a.field(), a.value())
		statesQuota = statesQuota || a.setting == quota
	}
	if !d.inPool() || statesQuota || sendsUnstatedQuotaAsFalse.MissingFrom(d.provider) {
		return step
	}
	return step.And(rule.Say("With that block, hashicorp/google before " + sendsUnstatedQuotaAsFalse.End().String() +
		" turns CPU limits off at the next change of a kubelet setting, unless that change adds cpu_cfs_quota = true."))
}
