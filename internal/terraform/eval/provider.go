package eval

// Finding the provider block that configures a resource.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// ProviderSetting returns an argument of the provider block that a resource uses. It is null if there is no such block.
func (i *Instance) ProviderSetting(name string) Value {
	provider, _, _ := strings.Cut(i.Address.Last().Type, "_")
	if written := syntax.ProviderReference(syntax.Expression(i.block, "provider")); written != "" {
		provider = written
	}
	for s := i.Scope(); ; s = s.Call.Scope() {
		if block := s.Module.Source.Configurations[provider]; block != nil {
			return (&Body{block: block, frame: s.frame}).Argument(name)
		}
		if s.Call == nil {
			return Value{value: null}
		}
		provider = syntax.PassedProvider(s.Call.block, provider)
	}
}
