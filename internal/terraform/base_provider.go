package terraform

// A change to the provider block that says where a resource lies.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// placingArguments holds, by provider, the argument that a resource takes from the provider unless it has its own.
var placingArguments = map[string]string{"aws": "region", "google": "project"}

// movedByProvider returns a clause if the provider's configuration puts an instance elsewhere than the base's does.
func movedByProvider(former, instance *eval.Instance) string {
	provider, _, _ := strings.Cut(instance.Address.Last().Type, "_")
	name := placingArguments[provider]
	if former == nil || name == "" || !former.Argument(name).IsNull() || !instance.Argument(name).IsNull() {
		return ""
	}
	before := former.ProviderSetting(name).Text()
	after := instance.ProviderSetting(name).Text()
	if before == "" || after == "" || before == after {
		return ""
	}
	return "its provider's " + name + " changes from " + quote.Value(before) + " to " + quote.Value(after)
}
