package public

import "regexp"

// clusterEnding ends the name of a module that is the cluster or the pool itself, and not something for one.
var clusterEnding = regexp.MustCompile(
	`(?i)(^|[/_-])(eks|gke|(eks|gke|k8s|kubernetes)[_-](cluster|node[_-]?(group|pool)s?))(/(aws|google))?$`)

// IsNamedAsCluster reports whether the source of a module leaves little doubt that it makes a cluster or a pool.
func IsNamedAsCluster(source string) bool {
	address := ParseSource(source)
	name := address.packagePath
	if address.submodule != "" {
		name = address.submodule
	}
	return address.table() == nil && clusterEnding.MatchString(name) && !accessoryWord.MatchString(hyphenated(name))
}
