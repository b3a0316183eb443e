package report

// What a change does to clusters and pools, for the last line.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// harmKinds are in the order of their gravity. Each has the names of its rules, without their platforms.
var harmKinds = []struct {
	noun, participle string
	rules            []string
}{
	{"cluster", "deleted", []string{"cluster-deleted"}},
	{"cluster", "replaced", []string{
		"cluster-replaced", "provider-needless-replacement", "node-role-immutable", "node-role-unknown",
	}},
	{"pool", "deleted", []string{"pool-deleted"}},
	{"pool", "replaced", []string{"pool-replaced"}},
	{"cluster", "rolled", []string{wholeClusterRolled}},
	{"pool", "rolled", []string{"nodes-rolled", "nodes-recreated"}},
	{"change", "refused", []string{"change-refused"}},
}

var (
	// inlinePool finds, in a field, the block of a pool that is written inside its cluster.
	inlinePool = regexp.MustCompile(`\bnode_pool\[\d+\]`)
	// ofOnePool matches the fields of such a pool, and of the default one.
	ofOnePool = regexp.MustCompile(`\bnode_(pool|config|version)\b`)
)

// wholeClusterRolled stands for nodes-rolled where a setting of the cluster strikes all its pools.
const wholeClusterRolled = "all-nodes-rolled"

// harmOf returns the name of a finding's rule, without its platform.
func harmOf(f *pb.Finding) string {
	_, name, _ := strings.Cut(f.GetRule(), "/")
	isOfCluster := strings.Contains(f.GetLocation().GetSubject(), "google_container_cluster.")
	if name == "nodes-rolled" && isOfCluster && !ofOnePool.MatchString(f.GetField()) {
		return wholeClusterRolled
	}
	return name
}

// harms is a clause such as "; 1 cluster replaced, 3 pools rolled"; empty if nothing happens. A waiver does not stop
// a thing from happening, so waived findings count.
func (r *Report) harms() string {
	var parts []string
	for _, kind := range harmKinds {
		type thing struct{ folder, subject, inlinePool string }
		struck := map[thing]bool{}
		for _, f := range r.GetFindings() {
			if !slices.Contains(kind.rules, harmOf(f)) {
				continue
			}
			at := thing{subject: f.GetLocation().GetSubject(), folder: path.Dir(f.GetLocation().GetFile())}
			if kind.noun == "pool" {
				at.inlinePool = inlinePool.FindString(f.GetField())
			}
			struck[at] = true
		}
		if len(struck) > 0 {
			parts = append(parts, phrase.Count(len(struck), kind.noun)+" "+kind.participle)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "; " + strings.Join(parts, ", ")
}
