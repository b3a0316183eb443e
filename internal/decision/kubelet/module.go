package kubelet

// What the terraform-google-kubernetes-engine module makes of its inputs (read, never run).

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var moduleSetsAutoConfig = release.Of(36, 0, 0)

// moduleNotes is where the module's block differs from its inputs.
type moduleNotes struct {
	ignoredKeys    []ignoredKey
	suppliesStatic bool
}

type ignoredKey struct {
	key   string
	since release.Version
}

func (c *comparison) readModuleInputs(inputs *structpb.Struct) error {
	c.desired.name = moduleDocument
	module := release.GKEModule.OrNewest(c.module)
	seen := map[string]bool{}
	for _, key := range sortedKeys(inputs) {
		folded, raw := fold(key), inputs.GetFields()[key]
		since := c.moduleHasKeySince(folded)
		if !since.Named() {
			continue
		}
		if seen[folded] {
			return spelledTwice(moduleDocument, key)
		}
		seen[folded] = true

		switch {
		case module < since || since == never:
			if !isNull(raw) {
				c.ignoredKeys = append(c.ignoredKeys, ignoredKey{key, since})
			}
		case c.inPool() || !isNull(raw): // for a pool, the module only asks whether the key is there
			c.desired.hasBlock = true
			m := mention{parent: moduleDocument, key: key, raw: raw, terraform: strings.Contains(key, "_")}
			if err := c.readSetting(&c.desired, topLevel, folded, m); err != nil {
				return err
			}
		}
	}
	if c.inPool() && c.desired.hasBlock && c.lookUp(cpuManagerPolicy).desired.raw == nil {
		c.suppliesStatic = true
		c.fieldOf(cpuManagerPolicy).desired = mention{parent: moduleDocument, raw: structpb.NewStringValue("static"), stated: true, value: plain("static", 0)}
	}
	return nil
}

// moduleHasKeySince returns Unnamed for an input that is not about the kubelet in this scope.
func (c *comparison) moduleHasKeySince(folded string) release.Version {
	switch s := topLevel.settings[folded]; {
	case s == port && c.scope == autoConfig:
		return moduleSetsAutoConfig
	case s == port, s != nil && c.inPool():
		return s.module
	case topLevel.groups[folded] != nil && c.inPool():
		return never
	default:
		return release.Unnamed
	}
}

func (c *comparison) checkModule() {
	if c.suppliesStatic && c.lookUp(cpuManagerPolicy).current.text != "static" {
		c.findings.Add(moduleStaticPolicy, moduleDocument,
			`The module will set cpu_manager_policy = "static", which nobody asked for: that is its default as soon as an entry has any kubelet key. Guaranteed pods will get exclusive cores.`,
			`Add cpu_manager_policy = "" to the entry, or "static" if that is meant.`)
	}
	for _, ignored := range c.ignoredKeys {
		remedy := "Use the google_container_node_pool resource directly: no release of the module has the key."
		if ignored.since != never {
			remedy = "Upgrade the module to " + ignored.since.String() + " or later, or use the provider's resource directly."
		}
		c.findings.Add(moduleIgnoresKey, fieldpath.Key(moduleDocument, ignored.key),
			"Release "+release.GKEModule.OrNewest(c.module).String()+" of the module will ignore "+quote.Value(ignored.key)+" without a word.", remedy)
	}
}
