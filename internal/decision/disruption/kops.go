package disruption

// What a change does to a kOps Cluster or InstanceGroup, and the versions of Kubernetes that kOps refuses.

import (
	"slices"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const (
	kopsKubernetesVersion = "spec.kubernetesVersion"
	kopsCloud             = "spec.cloudProvider"
)

var (
	kopsClusterTable = lazyManifestTable("kops_cluster")
	kopsGroupTable   = lazyManifestTable("kops_instance_group")

	kopsPace = rule.Remedy{
		rule.Say("Nothing restarts until `kops rolling-update cluster` or `kops reconcile cluster` runs, " +
			"so run that when the workloads can move. The rollingUpdate settings set the pace."),
	}

	kopsCluster = kind{
		name:      "Cluster",
		noun:      "cluster",
		isCluster: true,
		rules:     &kopsRules,
		tool:      release.Kops,
		namePaths: []string{namePath},
		pace:      kopsPace,
		manifest: kopsManifest(func() []shape {
			return append(shapesOf(kopsClusterTable(), ""), versionAt(kopsKubernetesVersion))
		}),
		compare:       func(c *change) { c.compareKopsManifest(kopsClusterTable()) },
		findObstacles: findKopsVersionObstacles,
	}
	kopsInstanceGroup = kind{
		name:          "InstanceGroup",
		noun:          "instance group",
		rules:         &kopsRules,
		tool:          release.Kops,
		namePaths:     []string{namePath},
		pace:          kopsPace,
		manifest:      kopsManifest(func() []shape { return shapesOf(kopsGroupTable(), "") }),
		compare:       func(c *change) { c.compareKopsManifest(kopsGroupTable()) },
		findObstacles: func(*change) {}, // no change of a group is known to be refused
	}
)

func kopsManifest(shapes func() []shape) *manifestKind {
	return &manifestKind{platform: "kOps", shapes: sync.OnceValue(shapes), outlivesManifest: true, harms: kopsHarms}
}

func (c *change) compareKopsManifest(t *manifestTable) {
	c.renaming = c.findRenaming(namePath)
	if c.renaming != nil {
		c.effect = create
		return
	}
	if hasChanges(c.manifests()) {
		c.effect = update
	}
	newManifestComparer(c, kopsCloud).compare(t)
}

// findKopsVersionObstacles needs a release that was named, since an assumed one says nothing of what will run.
func findKopsVersionObstacles(c *change) {
	before, after := c.manifests().at(kopsKubernetesVersion).texts()
	_, isVersion := minorOf(after)
	if !c.release.Named() || !isVersion || after == before {
		return
	}
	takes := "kOps " + c.release.String() + " takes "
	if isTooNewForKops(after, c.release) {
		minor := c.facts.Sensitive.Mask(minorAfter(after, 0))
		c.refuseManifest(kopsKubernetesVersion, "", takes+"no Kubernetes as new as "+c.show(after),
			rule.Say("Upgrade kOps to "+minor+" or later first. KOPS_RUN_TOO_NEW_VERSION only turns the check off."))
	}
	for _, oldest := range kopsClusterTable().OldestKubernetes {
		if oldest.releases.In(c.release) && isOlder(after, oldest.Version) {
			c.refuseManifest(kopsKubernetesVersion, "",
				takes+"Kubernetes from "+oldest.Version+", and not "+c.show(after),
				rule.Say("Make this change with an older kOps, and upgrade kOps once the cluster runs "+
					oldest.Version+"."))
		}
	}
}

// isTooNewForKops holds for Kubernetes 1.(N+1).P and later under kOps 1.N.P. Where a patch number is missing, it holds
// only if it would for every one.
func isTooNewForKops(version string, kops release.Version) bool {
	firstRefused := numbersOf(kops.String())
	firstRefused[1]++
	if !kops.IsExact() {
		firstRefused[1]++
	}
	return slices.Compare(append(numbersOf(version), 0), firstRefused) >= 0
}
