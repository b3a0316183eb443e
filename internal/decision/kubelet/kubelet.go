// Package kubelet tells real changes to a GKE kubelet configuration from phantom ones, and says
// what to send, what to write, and what a release of Terraform's Google provider would do.
package kubelet

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	nodePool     = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL
	defaultPool  = pb.KubeletScope_KUBELET_SCOPE_DEFAULT_NODE_POOL
	poolDefaults = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_DEFAULTS
	autoConfig   = pb.KubeletScope_KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG

	noOp   = pb.KubeletAction_KUBELET_ACTION_NO_OP
	create = pb.KubeletAction_KUBELET_ACTION_CREATE
	update = pb.KubeletAction_KUBELET_ACTION_UPDATE
)

// field is one setting across the comparison.
type field struct {
	*setting
	desired, current mention
	// result is the mention that holds afterwards; nil if the default does.
	result *mention
	change *pb.KubeletChange
	// canonical is what to send; nil to leave the setting out.
	canonical *value
}

// comparison is one request, read, and then what was decided about it.
type comparison struct {
	scope            pb.KubeletScope
	autopilot        bool
	provider, module release.Version
	origin           Origin

	desired, current document
	stateGiven       bool
	fields           []*field // every setting that either side mentions, sorted by name
	known            [settingCount]*field
	unrecognized     map[[2]string]*field // by folded group and key
	moduleNotes
	// ambiguousQuota is true if state says cpu_cfs_quota = false, as it also does when GKE says nothing.
	ambiguousQuota bool

	action   pb.KubeletAction
	findings rule.Findings
}

// Normalize says what really changes and how to get there. origin is zero unless the request was read from a file.
func Normalize(req *pb.NormalizeKubeletConfigRequest, origin Origin) (*pb.NormalizeKubeletConfigResponse, error) {
	c, err := readComparison(req, origin)
	if err != nil {
		return nil, err
	}
	c.resolve()

	resp := &pb.NormalizeKubeletConfigResponse{Action: pb.KubeletAction_KUBELET_ACTION_INVALID}
	if c.checkDesired() {
		c.decide(resp)
	}
	c.checkOrigin()
	release.GoogleProvider.NoteUnverified(&c.findings, "providerVersion", c.provider)
	release.GKEModule.NoteUnverified(&c.findings, "moduleVersion", c.module)
	resp.Findings, resp.Verdict = c.findings, c.findings.Verdict()
	return resp, nil
}

func (c *comparison) inPool() bool   { return c.scope == nodePool || c.scope == defaultPool }
func (c *comparison) creating() bool { return c.current.name == "" }

// resolve finds the value that each setting has afterwards. An update replaces the whole
// configuration, so what is neither stated nor kept goes back to its default.
func (c *comparison) resolve() {
	for _, f := range c.fields {
		switch {
		case f.desired.stated:
			f.result = &f.desired
		case f.current.stated && c.keeps(f):
			f.result = &f.current
		}
	}
}

// keeps reports whether a setting stays as it is when the author omits it.
func (c *comparison) keeps(f *field) bool {
	return !c.desired.hasBlock || f.kind == opaque || c.providerLacks(f.setting) || c.keptByGKE(f)
}

func (c *comparison) keptByGKE(f *field) bool {
	partner := topologyPartner(f.setting)
	return f.kept || partner != nil && c.lookUp(partner).desired.stated
}

func (c *comparison) decide(resp *pb.NormalizeKubeletConfigResponse) {
	c.action = create
	if !c.creating() {
		resp.Changes = c.findChanges()
		resp.Phantoms = c.findPhantoms()
		c.action = noOp
		if len(resp.GetChanges()) > 0 {
			c.action = update
		}
	}
	c.chooseCanonical()

	resp.Action, resp.Canonical, resp.CpuCfsQuotaAmbiguous = c.action, c.canonicalStruct(), c.ambiguousQuota
	for _, f := range c.fields {
		if f.kind == opaque && f.result != nil {
			resp.UnrecognizedFields = append(resp.UnrecognizedFields, f.name)
		}
	}
	c.checkPort()
	if len(c.origin.Unknown) > 0 {
		return // a body or a block without those values would reset them, and the other rules would guess
	}
	if c.action == update {
		resp.Update = c.updateCall()
	}
	resp.TerraformBlock = c.terraformBlock()
	c.checkUnrecognized()
	c.checkModule()
	c.checkTerraform()
	c.noteConsequences()
}

func (c *comparison) findChanges() []*pb.KubeletChange {
	for _, f := range c.fields {
		f.change = c.changeOf(f)
	}
	if q := c.known[quota.index]; c.ambiguousQuota {
		// Nobody knows what is in force. An update has to say something, and says the default.
		q.change = nil
		othersChange := slices.ContainsFunc(c.fields, func(f *field) bool { return f.change != nil })
		if q.desired.isTrue() || !q.desired.stated && othersChange && c.inPool() {
			q.change = &pb.KubeletChange{Field: q.name, After: "true", Uncertain: true}
		}
	}
	var changes []*pb.KubeletChange
	for _, f := range c.fields {
		if f.change != nil {
			changes = append(changes, f.change)
		}
	}
	return changes
}

func (c *comparison) changeOf(f *field) *pb.KubeletChange {
	before, after := f.before(), f.after()
	// State holds 0 both for a shutdown period of 0 and for none.
	zeroOverZero := f.zeroIsAValue && f.current.zero && f.desired.stated && f.desired.text == "0"
	if before.equal(after) || zeroOverZero {
		return nil
	}
	return &pb.KubeletChange{Field: f.name, Before: before.text, After: after.text, Uncertain: f.defaultUnknown && !f.current.stated}
}

func (f *field) before() *value {
	if f.current.stated {
		return &f.current.value
	}
	return &f.byDefault
}

func (f *field) after() *value {
	if f.result != nil {
		return &f.result.value
	}
	return &f.byDefault
}

func (c *comparison) findPhantoms() []*pb.KubeletPhantom {
	var phantoms []*pb.KubeletPhantom
	for _, f := range c.fields {
		var reason pb.KubeletPhantomReason
		switch desired, current := &f.desired, &f.current; {
		case f.change != nil:
			continue
		case !c.desired.hasBlock && c.current.isState() && current.zero && f.kind != opaque && f.group == "":
			reason = pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_ZERO_VALUE
		case f.result == current:
			reason = pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_KEPT
		case desired.stated && current.stated && f.kind != opaque && desired.written != current.written:
			reason = pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_SPELLING
		case desired.stated != current.stated && f.after().equal(&f.byDefault) && (f.setting != quota || !c.ambiguousQuota):
			reason = pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_DEFAULT
		default:
			continue
		}
		phantoms = append(phantoms, &pb.KubeletPhantom{Field: f.name, Reason: reason})
	}
	return phantoms
}

func (c *comparison) chooseCanonical() {
	for _, f := range c.fields {
		if f.result != nil && (f.kept || c.providerLacks(f.setting) || !f.result.equal(&f.byDefault)) {
			f.canonical = &f.result.value
		}
	}
	// A pool always states its quota, since older providers send false for an unstated one.
	if q := c.known[quota.index]; c.inPool() && q.canonical == nil && (!c.ambiguousQuota || q.change != nil) {
		q.canonical = &q.byDefault
	}
	// GKE keeps an omitted member of topologyManager, so one alone would not mean what it says.
	if policy, scope := c.lookUp(topologyPolicy), c.lookUp(topologyScope); policy.canonical != nil || scope.canonical != nil {
		policy.canonical, scope.canonical = policy.after(), scope.after()
	}
}
