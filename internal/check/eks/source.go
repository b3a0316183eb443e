package eks

// Clusters in Terraform source, paired with their state.

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Provider describes hashicorp/aws to the reader of source.
var Provider = &source.Provider{
	Tool: release.AWSProvider, LastOfMajors: eks.LastOfMajors, Module: publicModule, StoredTypes: []string{roleType}, Resource: roleValue,
}

// futureRole stands for the ARN of a role that is yet to be made, so that it can be told from any other unknown value.
const futureRole = "\ue000"

// Reading any of these must not fail, or try would hide it.
var otherRoleAttributes = []string{
	"id", "name", "name_prefix", "path", "unique_id", "create_date", "description", "assume_role_policy", "force_detach_policies",
	"inline_policy", "managed_policy_arns", "max_session_duration", "permissions_boundary", "tags", "tags_all",
}

func roleValue(environment *source.Environment, address syntax.Address) cty.Value {
	attributes := map[string]cty.Value{"arn": cty.StringVal(futureRole)}
	for _, name := range otherRoleAttributes {
		attributes[name] = cty.DynamicVal
	}
	switch stored := environment.StoredAt(address); {
	case stored == nil && !environment.IsImported(address), stored != nil && stored.IsTainted():
	case stored == nil || stored.Values.Get("arn").Text() == "" || stored.Sensitive[stored.Values.Get("arn").Text()]:
		attributes["arn"] = cty.DynamicVal
	default:
		attributes["arn"] = cty.StringVal(stored.Values.Get("arn").Text())
	}
	return cty.ObjectVal(attributes)
}

// candidate is a cluster in source.
type candidate struct {
	*source.Instance
	settings settings
	// ownRole is the public module's, if state has it, and dropsOwnRole is true if the module no longer makes one.
	ownRole      *source.Stored
	dropsOwnRole bool
}

// plannedAddress identifies a cluster in a plan.
type plannedAddress struct {
	plan    *document.Value
	address string
}

func readSource(
	environment *source.Environment, described descriptions, planned map[plannedAddress]*cluster, out *reader.Results,
) []*cluster {
	var candidates []*candidate
	for instance := range reader.Each(out, environment.Resources(clusterType)) {
		candidates = append(candidates, &candidate{Instance: instance, settings: readResourceSettings(instance.Body)})
	}
	for call := range reader.Each(out, environment.Calls(release.EKSModule)) {
		if c := readModuleCall(environment, call); c != nil {
			candidates = append(candidates, c)
		}
	}
	var instances []*source.Instance
	for _, c := range candidates {
		c.settings.convert()
		c.Name, instances = c.settings[name].Text(), append(instances, c.Instance)
	}
	environment.Pair(clusterType, instances)

	var clusters []*cluster
	for c := range reader.Each(out, candidates) {
		out.Take(source.ValuesPerDecision)
		locate := c.settings.locator(c.Instance)
		if c.IsLeftToPlan() {
			c.NoteLeftToPlan()
			inPlan := planned[plannedAddress{environment.Plan().Value, quote.Cut(c.PlannedAs())}]
			if inPlan == nil {
				continue
			}
			inPlan.locate = source.Relocate(inPlan.locate, locate)
			if !inPlan.request.GetDesired().GetComputeConfig().GetEnabled() || c.Existence != source.Existing {
				continue
			}
		}
		if read := c.read(environment, described, locate); read != nil {
			clusters = append(clusters, read)
		}
	}
	return clusters
}

// read returns nil if the cluster cannot be judged, and notes why.
func (c *candidate) read(environment *source.Environment, described descriptions, locate input.Locator) *cluster {
	current, err := c.current(described)
	if err != nil {
		c.NoteUnseen("", c.Presence().Unknown(&eval.Cause{Reason: "in state, " + err.At.Path() + " " + err.Reason}), "")
		return nil
	}
	ignoresSettings := false
	for path, value := range valuesOf(current) {
		ignoresSettings = ignoresSettings || c.Ignores(path) && path != bootstrap && path != creatorAdmin
		if current != nil && c.Ignores(path) {
			c.settings[path] = c.settings[path].With(value)
		}
	}
	for _, path := range decisivePaths {
		if c.settings[path].Cause() != nil {
			c.NoteUnseen("", c.settings[path], c.fieldOf(path))
			return nil
		}
	}
	req, origin := c.request(environment, current)
	origin.IsLeftToPlan = c.IsLeftToPlan()
	origin.MayExist = c.Existence == source.Either
	origin.IgnoresSettings = ignoresSettings
	if err := eks.Validate(req, origin); err != nil {
		refusal := locate.Refused(err)
		c.NoteUnseen("", c.Presence().Unknown(source.Refused(refusal.Source.Field, refusal.Reason)), "")
		return nil
	}
	c.NoteJudged("")
	origin.DeletedRoles = c.goneRoles(environment, req, origin)
	return &cluster{
		subject: c.Place(c.Presence(), ""), locate: locate, request: req, origin: origin, release: c.ProviderRelease(Provider),
	}
}

// fieldOf names a setting as its author knows it.
func (c *candidate) fieldOf(path string) string {
	if c.Module == nil {
		return path
	}
	names := eks.ModuleInputs(c.Module.Release)
	inputs := map[string]string{
		version: names.Version, accessMode: "authentication_mode", bootstrap: bootstrap, nodeRole: names.Compute + ".node_role_arn",
	}
	return cmp.Or(inputs[path], names.Compute)
}

// current returns nil for a cluster that is not known to exist. A description outranks state, but lacks what matters only at creation.
func (c *candidate) current(described descriptions) (*pb.EKSClusterConfig, *input.FieldError) {
	var inState *pb.EKSClusterConfig
	fitting := described.byName[c.Name]
	if c.Stored != nil {
		read := c.Stored.Fields()
		if inState = readState(read, c.Stored); read.Err != nil {
			return nil, read.Err
		}
		if arn := c.Stored.Values.Get("arn").Text(); arn != "" {
			fitting = described.byARN[arn]
		}
	}
	if len(fitting) == 0 || !c.MayBeDescribed() || c.Name == "" && c.Stored == nil ||
		slices.ContainsFunc(fitting, func(other *pb.EKSClusterConfig) bool { return other.GetArn() != fitting[0].GetArn() }) {
		return inState, nil
	}
	c.Existence = source.Existing
	current := proto.CloneOf(fitting[len(fitting)-1])
	current.BootstrapSelfManagedAddons = orEmpty(inState).BootstrapSelfManagedAddons
	if current.GetAccessConfig() != nil {
		current.AccessConfig.BootstrapClusterCreatorAdminPermissions = orEmpty(inState.GetAccessConfig()).BootstrapClusterCreatorAdminPermissions
	}
	return current, nil
}

// request puts something harmless in the place of each value that is unknown but not decisive, and notes it.
func (c *candidate) request(
	environment *source.Environment, current *pb.EKSClusterConfig,
) (*pb.PlanEKSComputeConfigUpdateRequest, eks.Facts) {
	s, inState := c.settings, valuesOf(current)
	if _, numbers := release.ParsePartial(s[version].Text()); s[version].Text() != "" && numbers < 2 {
		s[version] = s[version].Unknown(source.Refused("", "is no Kubernetes version"))
	}
	if s[accessBlock].Cause() != nil {
		s[accessMode], s[creatorAdmin] = s[accessBlock], s[accessBlock].With(inState[creatorAdmin])
	}
	if s[nodeRole].Text() == futureRole && current != nil && !environment.HasState() {
		s[nodeRole] = s[nodeRole].Unknown(&eval.Cause{Reason: "it is the ARN of a role, and there is no state"})
	}
	isUnknown := map[string]bool{}
	for _, path := range []string{nodeRole, accessMode, version, bootstrap, creatorAdmin} {
		if isUnknown[path] = s[path].Cause() != nil && (path != nodeRole || s[computeBlock].IsTrue()); isUnknown[path] {
			if path != creatorAdmin || current != nil {
				c.NoteNotChecked(s[path], c.fieldOf(path))
			}
		}
	}
	if current == nil {
		inState[bootstrap] = cty.False
	}
	if pools, _ := s[nodePools].Items(); current.GetComputeConfig().GetNodeRoleArn() == "" && s[computeFlag].IsTrue() && len(pools) > 0 {
		inState[nodeRole] = cty.StringVal(futureRole)
	}
	for _, path := range []string{nodeRole, bootstrap, creatorAdmin} {
		if isUnknown[path] {
			s[path] = s[path].With(inState[path])
		}
	}

	req := &pb.PlanEKSComputeConfigUpdateRequest{Name: c.Name, Current: current, Desired: s.config()}
	origin := eks.Facts{
		IsAsWritten: true, ModeUnknown: isUnknown[accessMode], VersionUnknown: isUnknown[version], RoleAssumed: isUnknown[nodeRole],
	}
	if c.Module != nil {
		// Without state, the guess that deletes no role.
		origin.Module, origin.ModuleMadeRole = c.Module.Release, !environment.HasState() ||
			c.ownRole != nil && c.ownRole.Values.Get("arn").Text() == current.GetComputeConfig().GetNodeRoleArn()
	}
	if c.Stored != nil {
		req.Name, origin.Sensitive = c.Stored.Values.Get("name").Text(), c.Stored.Sensitive
	}
	req.Name = cmp.Or(req.GetName(), c.Name, quote.Cut(c.Address.String()))
	if compute := req.GetDesired().GetComputeConfig(); compute.GetNodeRoleArn() == futureRole {
		compute.NodeRoleArn, req.UnknownUntilApply = "", []string{nodeRole}
	}
	return req, origin
}

func (c *candidate) goneRoles(
	environment *source.Environment, req *pb.PlanEKSComputeConfigUpdateRequest, origin eks.Facts,
) map[string]string {
	gone := map[string]string{}
	if origin.RoleAssumed || c.Existence != source.Existing {
		return gone
	}
	for _, side := range []*pb.EKSClusterConfig{req.GetCurrent(), req.GetDesired()} {
		arn := side.GetComputeConfig().GetNodeRoleArn()
		holders := environment.StoredWith(roleType, "arn", arn)
		if len(holders) == 1 && (environment.IsGone(holders[0]) || holders[0] == c.ownRole && c.dropsOwnRole && !environment.IsKept(holders[0])) {
			gone[arn] = holders[0].Address().String()
		}
	}
	return gone
}
