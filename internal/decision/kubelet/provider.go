package kubelet

// What each release of hashicorp/google plans and sends, as observed against a stand-in for GKE.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
)

var (
	policyOptional     = release.Of(6, 4, 0)
	updatesDefaultPool = release.Of(6, 5, 0)
	// From here the provider stops sending an unstated quota as false, and starts leaving out a stated false.
	quotaOptional = release.Of(7, 6, 0)
)

func hasSetting(provider release.Version, s *setting) bool {
	if s == port && provider.Within(release.Of(6, 0, 0), release.Of(6, 2, 0)) {
		return false
	}
	return provider >= s.provider
}

// plansRemovalForEver is the diff that never goes away: with no block, whatever GKE returns is planned for removal.
func plansRemovalForEver(provider release.Version) bool {
	return provider < release.Of(5, 44, 2) || provider.Within(release.Of(6, 0, 0), release.Of(6, 7, 0))
}

// dropsClosedPortFromDefaults is about creating a cluster.
func dropsClosedPortFromDefaults(provider release.Version) bool {
	return provider.Within(release.Of(5, 44, 1), release.Of(6, 0, 0)) || provider.Within(release.Of(6, 4, 0), release.Of(6, 18, 0))
}

func (c *comparison) providerLacks(s *setting) bool {
	return c.provider.Named() && !hasSetting(c.provider, s)
}

// providerPlan is what a release sees and does.
type providerPlan struct {
	addsBlock bool     // there is a block, and state has none
	differing []*field // in text, which is all that the provider compares
	writes    bool
}

func (p *providerPlan) differs() bool { return p.addsBlock || len(p.differing) > 0 }

func (c *comparison) planOf(provider release.Version) providerPlan {
	var p providerPlan
	if !c.desired.hasBlock {
		return p
	}
	if c.creating() {
		return providerPlan{writes: true}
	}
	p.addsBlock = !c.current.hasKeys && c.scope != poolDefaults
	for _, f := range c.fields {
		computed := !f.desired.stated && c.keptByGKE(f) && (f.setting != quota || provider >= quotaOptional)
		if f.kind != opaque && hasSetting(provider, f.setting) && !computed && f.textInPlan(&f.desired) != f.textInPlan(&f.current) {
			p.differing = append(p.differing, f)
		}
	}
	p.writes = p.differs() && (c.scope != defaultPool || provider >= updatesDefaultPool)
	return p
}

// textInPlan is empty for false and 0 too, which the provider cannot tell from unset.
func (f *field) textInPlan(m *mention) string {
	if f.kind == boolean && m.isFalse() || f.zeroIsAValue && m.text == "0" {
		return ""
	}
	return m.written
}
