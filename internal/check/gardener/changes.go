package gardener

// What a change does to the Shoots.

import (
	"github.com/plumbline-k8s/plumbline/internal/check/manifests"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
)

// changeTasks returns none without a base.
func changeTasks(in *reader.Inputs, out *reader.Results) []*reader.Task {
	if in.Base == nil || in.IsBase() {
		return nil
	}
	changes := manifests.Compare("Shoot", shootManifests(in.Base), shootManifests(in), in, out)
	return manifests.Tasks("Shoot", changes, out)
}

// shootManifests takes a Shoot for a patch if it lacks its region or its provider's type, which Gardener requires.
func shootManifests(in *reader.Inputs) []*manifests.Manifest {
	var shoots []*manifests.Manifest
	for _, o := range in.ByKind[shootKind] {
		shoots = append(shoots, &manifests.Manifest{
			Object:      o,
			Scope:       o.Get("metadata", "namespace").Text(),
			IsPart:      !o.Get("spec", "region").IsSet() || !o.Get("spec", "provider", "type").IsSet(),
			IsMalformed: o.FieldsOfKind("Shoot").Err != nil,
		})
	}
	return shoots
}
