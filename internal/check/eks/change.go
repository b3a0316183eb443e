package eks

// From a cluster's change to a request.

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
)

// cluster is a change, and the request that it calls for. The request names no release.
type cluster struct {
	change        *terraform.Change
	before, after settings
	request       *pb.PlanEKSComputeConfigUpdateRequest
	facts         eks.Facts
	// isOutdated is true of a plan whose source says something else of a setting.
	isOutdated bool
	// lacksAccessBlock is true if the base never wrote one, so that the creator's flag is what its provider stored.
	lacksAccessBlock bool
}

// newCluster reads a change. inState is the same change without any description, for what only state knows.
func newCluster(change, inState *terraform.Change) *cluster {
	c := &cluster{change: change, before: settings{}, after: settings{}}
	c.facts.Sensitive = change.Secrets
	for _, s := range allSettings {
		part := s.in(change)
		if s.isOnlyForCreation {
			part = part.WithBefore(s.in(inState).Before)
		}
		c.before[s.path] = s.convert(part.Before)
		c.after[s.path] = s.convert(part.Applied())
		c.isOutdated = c.isOutdated || part.IsOutdated()
		if part.IsIgnored() && !s.isOnlyForCreation && s.path != name && s.path != arn {
			c.facts.IgnoresSettings = true
		}
	}
	c.request = &pb.PlanEKSComputeConfigUpdateRequest{
		Name:    cmp.Or(c.after[name].Text(), c.before[name].Text(), change.Subject.In.Subject),
		Desired: c.after.config(change.Secrets),
	}
	if change.Before.IsSet() {
		c.request.Current = c.before.config(change.Secrets)
	}
	return c
}

func (c *cluster) fault() *input.FieldError { return cmp.Or(c.after.fault(), c.before.fault()) }

func (r *changeReader) Read(change *terraform.Change) []roots.Reading {
	if change.Type != terraform.EKSCluster || !change.After.IsSet() {
		return nil
	}
	c := newCluster(r.withDescription(change), change)
	if fault := c.fault(); fault != nil {
		return []roots.Reading{{Fault: fault}}
	}
	switch change.Basis {
	case terraform.FromSource:
		return []roots.Reading{r.completeFromSource(c)}
	case terraform.FromPlan:
		r.completeFromPlan(c)
	}
	readings := []roots.Reading{{Task: c.task()}}
	// Source is judged in full beside a plan that is not its own. Its own shows removed blocks as unchanged, so only
	// source shows that they were meant to turn Auto Mode off.
	written := change.Written
	if written != nil && (c.isOutdated || written.Existence == terraform.Existing && c.after[computeFlag].IsTrue()) {
		hidden := newCluster(r.withDescription(written), written)
		hidden.facts.IsLeftToPlan = !c.isOutdated
		if hidden.fault() == nil {
			readings = append(readings, roots.Reading{Task: r.completeFromSource(hidden).Task})
		}
	}
	return readings
}

// withDescription returns a change in source with the description of its cluster, if there is one, in state's place.
func (r *changeReader) withDescription(change *terraform.Change) *terraform.Change {
	if change.Basis != terraform.FromSource || !change.MayBeDescribed() {
		return change
	}
	written := change.After.Get(name).Text()
	fitting := r.byName[written]
	if stored := change.Before.Get(arn).Text(); stored != "" {
		fitting = r.byARN[stored]
	}
	isAnother := func(other *cluster) bool { return other.before[arn].Text() != fitting[0].before[arn].Text() }
	if len(fitting) == 0 || written == "" && !change.Before.IsSet() || slices.ContainsFunc(fitting, isAnother) {
		return change
	}
	return change.WithBefore(fitting[len(fitting)-1].change.Before).AsExisting()
}

func (r *changeReader) rolesDeletedIn(environment *terraform.Environment) map[string]string {
	if r.deletedRoles[environment] == nil {
		r.deletedRoles[environment] = map[string]string{}
		for _, role := range environment.Changes(terraform.IAMRole) {
			if text := role.Before.Get(arn).Text(); text != "" && role.IsDeleted() {
				r.deletedRoles[environment][text] = role.Subject.In.Subject
			}
		}
	}
	return r.deletedRoles[environment]
}

// completeFromPlan adds what the plan itself says, and reports what is wrong with it whatever the release.
func (r *changeReader) completeFromPlan(c *cluster) {
	planned := c.change.Planned
	c.facts.IsPlanned = true
	c.facts.PlansNothing = planned.Does("no-op")
	c.facts.Replaces = planned.Replaces()
	c.facts.ReplacementCauses = planned.ReplacementCauses()
	if c.after[computeFlag].IsTrue() {
		c.facts.DeletedRoles = r.rolesDeletedIn(c.change.Environment)
	}
	// A whole block that is unknown is passed over: that means unwritten, for AWS to fill in.
	c.request.UnknownUntilApply = slices.DeleteFunc(eks.UnknowablePaths(), func(path string) bool {
		return c.after[path].Unknown() == nil
	})
	for _, described := range r.byARN[c.before[arn].Text()] {
		stale := eks.CheckPlanIsFresh(c.request.GetName(), c.request.GetCurrent(), described.request.GetCurrent(), c.facts)
		if stale != nil {
			_, path := splitField(stale.Field)
			r.out.Report(stale, c.change.Before.Place(path))
			break
		}
	}
	if c.facts.ReplacesForOtherReasons() {
		c.request.Current = nil // the new cluster is judged as a creation
	}
}

// completeFromSource adds what source shows, and says what it leaves unknown.
func (r *changeReader) completeFromSource(c *cluster) roots.Reading {
	change := c.change
	for _, s := range allSettings {
		if s.isDecisive && c.after[s.path].Unknown() != nil {
			return roots.Reading{Gaps: []terraform.Gap{change.Unknown(c.after[s.path])}}
		}
	}
	c.facts.IsAsWritten = true
	c.facts.MayExist = change.Existence == terraform.MayExist
	reading := roots.Reading{MayExist: c.facts.MayExist}
	former := change.Former()
	if former != nil && c.request.GetCurrent() != nil {
		c.fillInFromBase(former)
	}
	reading.Gaps = slices.Concat(c.assumeRole(), c.assumeOthers())
	if change.Module != nil {
		c.facts.Module = change.Module.Verified()
		// The releases agree on a cluster that has Auto Mode with its pools, and on one that never had it.
		isPlainlyOn := c.after[computeFlag].IsTrue() && len(c.after[nodePools].Texts()) > 0
		reading.DependsOnModuleRelease = !isPlainlyOn && (c.after[computeBlock].IsSet() || c.before[computeFlag].IsTrue())
		ownRole := change.StoredBeside(terraform.IAMRole, "eks_auto")
		isGivenInBase := former != nil && c.before[nodeRole].Text() != ""
		// Without state, this is the guess whose remedy deletes no role.
		c.facts.ModuleMadeRole = !change.Environment.HasState() && !isGivenInBase ||
			ownRole.IsSet() && ownRole.Get(arn).Text() == c.before[nodeRole].Text()
	}
	if err := eks.Validate(c.request, c.facts); err != nil {
		refusal := input.Locator(c.locate).Refused(err)
		cause := &eval.Cause{Reason: cmp.Or(refusal.Source.Field, "it") + " " + refusal.Reason}
		reading.Gaps = append(reading.Gaps, change.Gap(change.Subject, "", cause))
		return reading
	}
	if change.Existence == terraform.Existing && !c.facts.RoleAssumed {
		c.facts.DeletedRoles = r.rolesDeletedIn(change.Environment)
	}
	reading.Task = c.task()
	return reading
}

// assumeRole takes a node role that source leaves unknown for the one that the cluster has, or else needs.
func (c *cluster) assumeRole() []terraform.Gap {
	compute := c.request.GetDesired().GetComputeConfig()
	if compute == nil || c.after[nodeRole].Unknown() == nil {
		return nil
	}
	gap := c.change.Unknown(c.after[nodeRole]).Minor()
	if gap.Cause.IsUntilApply() {
		if c.request.GetCurrent() == nil || c.change.Environment.HasState() || c.change.Former() != nil {
			c.request.UnknownUntilApply = []string{nodeRole}
			return nil
		}
		gap.Cause = &eval.Cause{Reason: "it is the ARN of a role, and there is no state"}
	}
	c.facts.RoleAssumed = true
	compute.NodeRoleArn = c.request.GetCurrent().GetComputeConfig().GetNodeRoleArn()
	if compute.GetNodeRoleArn() == "" && compute.GetEnabled() && len(compute.GetNodePools()) > 0 {
		c.request.UnknownUntilApply = []string{nodeRole}
	}
	return []terraform.Gap{gap}
}

// assumeOthers puts something harmless in the place of the other values that source leaves unknown.
func (c *cluster) assumeOthers() []terraform.Gap {
	var gaps []terraform.Gap
	desired := c.request.GetDesired()
	exists := c.request.GetCurrent() != nil

	mode := c.after[accessMode]
	if c.after[accessBlock].Unknown() != nil {
		mode = c.after[accessBlock]
	}
	if mode.Unknown() != nil {
		c.facts.ModeUnknown = true
		gaps = append(gaps, c.change.Gap(mode.Place(""), c.after[accessMode].Name(), mode.Unknown()).Minor())
	}

	gap := c.change.Unknown(c.after[version]).Minor()
	if _, numbers := release.ParsePartial(desired.GetVersion()); desired.GetVersion() != "" && numbers < 2 {
		gap.Cause = &eval.Cause{Reason: "it is no Kubernetes version"}
	}
	if gap.Cause != nil {
		c.facts.VersionUnknown = true
		desired.Version = ""
		gaps = append(gaps, gap)
	}

	if c.after[bootstrap].Unknown() != nil {
		desired.BootstrapSelfManagedAddons = new(false)
		if exists {
			desired.BootstrapSelfManagedAddons = c.request.GetCurrent().BootstrapSelfManagedAddons
		}
		gaps = append(gaps, c.change.Unknown(c.after[bootstrap]).Minor())
	}
	if exists && desired.GetAccessConfig() != nil && c.after[creatorAdmin].Unknown() != nil {
		desired.AccessConfig.BootstrapClusterCreatorAdminPermissions = creatorAdminOf(c.request.GetCurrent())
		gaps = append(gaps, c.change.Unknown(c.after[creatorAdmin]).Minor())
	}
	return gaps
}
