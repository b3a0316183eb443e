package kubelet

// What the terraform-google-kubernetes-engine module makes of its inputs (read, never run).

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// ignoredKey is an input that the module's release does not look for.
type ignoredKey struct {
	key     string
	knownBy *release.Behaviour // nil if no release does
}

func (r reader) readModuleInputs(inputs *structpb.Struct, version release.Version) (document, error) {
	d := document{name: moduleDocument, path: moduleDocument, values: values{}}
	seen := map[string]bool{}
	for _, key := range sortedKeys(inputs) {
		folded := fold(key)
		raw := inputs.GetFields()[key]
		s := topLevel.settings[folded]
		if s != port && (!isPool(r.scope) || s == nil && topLevel.groups[folded] == nil) {
			continue // not about the kubelet in this scope
		}
		if seen[folded] {
			return d, spelledTwice(moduleDocument, key)
		}
		seen[folded] = true

		knownBy, takesKey := moduleSupport(r.scope, s, version)
		switch {
		case !takesKey && !isNull(raw):
			d.ignoredKeys = append(d.ignoredKeys, ignoredKey{key, knownBy})
		case takesKey && (isPool(r.scope) || !isNull(raw)):
			// For a pool, the module only asks whether the key is there.
			d.hasBlock = true
			w := &writtenValue{parent: moduleDocument, key: key, raw: raw, terraform: strings.Contains(key, "_")}
			if err := r.readSetting(&d, topLevel, w); err != nil {
				return d, err
			}
		}
	}
	if isPool(r.scope) && d.hasBlock && d.values[cpuManagerPolicy] == nil {
		d.suppliesStatic = true
		d.values[cpuManagerPolicy] = &writtenValue{
			parent: moduleDocument,
			raw:    structpb.NewStringValue("static"),
			stated: true,
			value:  plain("static", 0),
		}
	}
	return d, nil
}

// WrittenByModule returns the settings that a release of the module writes for some inputs.
func WrittenByModule(scope pb.KubeletScope, inputs *structpb.Struct, version release.Version) *structpb.Struct {
	written := map[string]*structpb.Value{}
	for key, value := range inputs.GetFields() {
		if _, takesKey := moduleSupport(scope, topLevel.settings[fold(key)], version); takesKey {
			written[key] = value
		}
	}
	const policy = "cpu_manager_policy"
	if isPool(scope) && len(written) > 0 && written[policy] == nil {
		written[policy] = structpb.NewStringValue("static")
	}
	return &structpb.Struct{Fields: written}
}

// moduleSupport returns the releases of the module that take a setting, and whether this one does.
// The setting is nil for a group, which no release takes.
func moduleSupport(
	scope pb.KubeletScope, s *setting, version release.Version,
) (knownBy *release.Behaviour, takes bool) {
	switch {
	case s == port && scope == autoConfig:
		return moduleHasAutoConfigPort, moduleHasAutoConfigPort.In(version)
	case s == nil || s.module == nil:
		return nil, s != nil && s.provider == nil // the module began with the provider's first settings
	default:
		return s.module, s.module.In(version)
	}
}
