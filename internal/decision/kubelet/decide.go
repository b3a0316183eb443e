// Package kubelet tells real changes to a GKE kubelet configuration from phantom ones, and says
// what to send, what to write, and what a release of Terraform's Google provider would do.
package kubelet

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	noOp   = pb.KubeletAction_KUBELET_ACTION_NO_OP
	create = pb.KubeletAction_KUBELET_ACTION_CREATE
	update = pb.KubeletAction_KUBELET_ACTION_UPDATE
)

// decision is the right answer to a request that GKE would accept.
type decision struct {
	*request
	action pb.KubeletAction
	// result is the configuration that holds afterwards. A setting that it lacks has its default.
	result  values
	changes map[*setting]*pb.KubeletChange
	// canonical is what to send.
	canonical map[*setting]*value
}

// Decide says what really changes and how to get there. The response has the verdict, but not the findings.
func Decide(
	req *pb.NormalizeKubeletConfigRequest, facts Facts,
) (*pb.NormalizeKubeletConfigResponse, rule.Findings, error) {
	r, err := readRequest(req, facts)
	if err != nil {
		return nil, nil, err
	}
	found := &report{facts: facts}
	resp := &pb.NormalizeKubeletConfigResponse{Action: pb.KubeletAction_KUBELET_ACTION_INVALID}
	result := resolve(r)
	checkDesired(r, result, found)
	if found.isRefusedByGKE {
		checkProviderAccepts(r, found)
	} else {
		d := newDecision(r, result)
		resp = respond(d)
		checkDecision(d, found)
	}
	noteUnknownValues(r, found)
	checkGcloudFile(r, found)
	found.addFinding(provider.Unverified(providerField, r.provider))
	found.addFinding(module.Unverified(moduleField, r.module))
	resp.Verdict = found.findings.Verdict()
	return resp, found.findings, nil
}

// Validate returns the refusal that Decide would give, if any. It only reads the request.
func Validate(req *pb.NormalizeKubeletConfigRequest, facts Facts) error {
	_, err := readRequest(req, facts)
	return err
}

func newDecision(r *request, result values) *decision {
	changes := diff(r, result)
	return &decision{
		request:   r,
		action:    actionFor(r, changes),
		result:    result,
		changes:   changes,
		canonical: canonicalise(r, result, changes),
	}
}

// resolve finds the value that each setting has afterwards. An update replaces the whole
// configuration, so what is neither stated nor kept goes back to its default.
func resolve(r *request) values {
	result := values{}
	for _, s := range r.settings {
		kept := !r.desired.hasBlock || s.kind == opaque || r.providerLacks(s) || keptByGKE(r, s)
		switch {
		case r.desired.of(s).stated:
			result[s] = r.desired.of(s)
		case r.current.of(s).stated && kept:
			result[s] = r.current.of(s)
		}
	}
	return result
}

// keptByGKE reports whether GKE leaves the setting as it is when the update omits it.
func keptByGKE(r *request, s *setting) bool {
	switch s {
	case topologyPolicy:
		return r.desired.of(topologyScope).stated
	case topologyScope:
		return r.desired.of(topologyPolicy).stated
	default:
		return s.kept
	}
}

// diff finds the settings whose effect changes, with defaults filled in.
func diff(r *request, result values) map[*setting]*pb.KubeletChange {
	if r.creating() {
		return nil
	}
	changes := map[*setting]*pb.KubeletChange{}
	for _, s := range r.settings {
		before := r.current.inForce(s)
		after := result.inForce(s)
		// State holds 0 both for a shutdown period of 0 and for none.
		zeroOverZero := s.zeroIsAValue && r.current.of(s).zero && r.desired.of(s).is("0")
		if !before.equal(after) && !zeroOverZero && (s != quota || !r.ambiguousQuota) {
			changes[s] = &pb.KubeletChange{
				Field:     s.name,
				Before:    r.mask(s, before.text),
				After:     r.mask(s, after.text),
				Uncertain: s.defaultUnknown && !r.current.of(s).stated,
			}
		}
	}
	if r.ambiguousQuota && ambiguousQuotaChanges(r, len(changes) > 0) {
		changes[quota] = &pb.KubeletChange{Field: quota.name, After: r.mask(quota, "true"), Uncertain: true}
	}
	return changes
}

// ambiguousQuotaChanges reports whether to send true although nobody knows which quota is in force.
func ambiguousQuotaChanges(r *request, othersChange bool) bool {
	switch {
	case r.desired.of(quota).is("true"):
		return true
	case r.desired.of(quota).is("false"):
		return false
	case othersChange:
		return r.inPool() // the update has to say something, and says the default
	default:
		return false
	}
}

func actionFor(r *request, changes map[*setting]*pb.KubeletChange) pb.KubeletAction {
	switch {
	case r.creating():
		return create
	case len(changes) > 0:
		return update
	default:
		return noOp
	}
}

// canonicalise returns the result without the values that need not be sent.
func canonicalise(r *request, result values, changes map[*setting]*pb.KubeletChange) map[*setting]*value {
	canonical := map[*setting]*value{}
	for s, w := range result {
		if s.kept || r.providerLacks(s) || !w.equal(&s.byDefault) {
			canonical[s] = &w.value
		}
	}
	// A pool always states its quota, since older providers send false for an unstated one.
	if r.inPool() && canonical[quota] == nil && (!r.ambiguousQuota || changes[quota] != nil) {
		canonical[quota] = &quota.byDefault
	}
	// GKE keeps an omitted member of topologyManager, so one alone would not mean what it says.
	if canonical[topologyPolicy] != nil || canonical[topologyScope] != nil {
		canonical[topologyPolicy] = result.inForce(topologyPolicy)
		canonical[topologyScope] = result.inForce(topologyScope)
	}
	return canonical
}

// phantomReason says why a setting that does not change is written differently on the two sides.
// It is unspecified for any other setting.
func phantomReason(d *decision, s *setting) pb.KubeletPhantomReason {
	desired := d.desired.of(s)
	current := d.current.of(s)
	isDefault := d.result.inForce(s).equal(&s.byDefault) && (s != quota || !d.ambiguousQuota)
	switch {
	case d.creating(), d.changes[s] != nil:
	case !d.desired.hasBlock && d.current.isState() && current.zero && s.kind != opaque && s.group == "":
		return pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_ZERO_VALUE
	case d.result[s] == current:
		return pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_KEPT
	case desired.stated && current.stated && s.kind != opaque && desired.written != current.written:
		return pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_SPELLING
	case desired.stated != current.stated && isDefault:
		return pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_DEFAULT
	}
	return pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_UNSPECIFIED
}

func respond(d *decision) *pb.NormalizeKubeletConfigResponse {
	resp := &pb.NormalizeKubeletConfigResponse{
		Action:               d.action,
		Canonical:            canonicalStruct(d),
		CpuCfsQuotaAmbiguous: d.ambiguousQuota,
	}
	for _, s := range d.settings {
		if d.changes[s] != nil {
			resp.Changes = append(resp.Changes, d.changes[s])
		}
		if reason := phantomReason(d, s); reason != pb.KubeletPhantomReason_KUBELET_PHANTOM_REASON_UNSPECIFIED {
			resp.Phantoms = append(resp.Phantoms, &pb.KubeletPhantom{Field: s.name, Reason: reason})
		}
		if s.kind == opaque && d.result[s] != nil {
			resp.UnrecognizedFields = append(resp.UnrecognizedFields, s.name)
		}
	}
	if len(d.facts.Unknown) > 0 {
		return resp // a body or a block without those values would reset them
	}
	if d.action == update && !d.plansUnaskedStatic() {
		resp.Update = updateCall(d)
	}
	if !d.facts.IsAsWritten || !d.inModule() { // a call of the module has no place for the block
		resp.TerraformBlock = terraformBlock(d)
	}
	return resp
}

// sends reports whether the update gives a setting this value.
func (d *decision) sends(s *setting, text string) bool {
	return d.canonical[s] != nil && d.canonical[s].text == text
}
