package kubelet

// What a release of hashicorp/google plans and sends.

import "github.com/plumbline-k8s/plumbline/internal/release"

// providerPlan is what the provider sees and does.
type providerPlan struct {
	// release is not named if the caller's is not known, or refuses the configuration.
	release   release.Version
	addsBlock bool       // there is a block, and state has none
	differing []*setting // in text, which is all that the provider compares
	writes    bool
}

func (p *providerPlan) differs() bool { return p.addsBlock || len(p.differing) > 0 }

// predictProvider says what the provider will plan. Where state is given but no release, it assumes the newest.
func predictProvider(r *request) *providerPlan {
	p := &providerPlan{release: r.provider}
	version := provider.OrNewest(r.provider)
	if !r.desired.hasBlock || !r.provider.Named() && !r.stateGiven {
		return p
	}
	if r.creating() {
		p.writes = true
		return p
	}
	p.addsBlock = !r.current.hasKeys && r.scope != poolDefaults
	for _, s := range r.settings {
		if s.kind == opaque || r.providerLacks(s) {
			continue
		}
		isKept := keptByGKE(r, s) && (s != quota || !sendsUnstatedQuotaAsFalse.In(version))
		isComputed := isKept && !r.desired.of(s).stated
		if !isComputed && textInPlan(s, r.desired.of(s)) != textInPlan(s, r.current.of(s)) {
			p.differing = append(p.differing, s)
		}
	}
	p.writes = p.differs() && (r.scope != defaultPool || !skipsDefaultPool.In(version))
	return p
}

// textInPlan is the text that the provider compares. It cannot tell false or 0 from unset.
func textInPlan(s *setting, w *writtenValue) string {
	if s.kind == boolean && w.is("false") || s.zeroIsAValue && w.is("0") {
		return ""
	}
	return w.written
}
