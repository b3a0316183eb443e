package kubelet

// The settings of GKE's NodeKubeletConfig, as read from Google's documents. Where those disagree,
// the range is the wider one.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// setting is one leaf of the configuration.
type setting struct {
	name string // dotted, in the API's spelling
	kind kind
	// fallback is the default as text; empty if there is none, or if defaultUnknown.
	fallback       string
	defaultUnknown bool
	allowed        allowed
	// kept is true if GKE leaves the value as it is when an update omits it.
	kept bool
	// zeroIsAValue is true if 0 means zero, and not unset.
	zeroIsAValue bool
	// provider is the releases of hashicorp/google that have the setting; nil for all.
	provider *release.Behaviour
	// module is the releases of the GKE module that have it. If it is nil, all have a setting that every provider
	// has, and none has any other.
	module *release.Behaviour

	// Derived from the above.
	group, leaf           string
	groupInHCL, leafInHCL string
	byDefault             value
}

// The settings that rules mention.
var (
	cpuManagerPolicy = &setting{
		name: "cpuManagerPolicy", kind: text, fallback: "none", allowed: oneOf("none", "static"),
	}
	quota       = &setting{name: "cpuCfsQuota", kind: boolean, fallback: "true", kept: true}
	quotaPeriod = &setting{
		name: "cpuCfsQuotaPeriod", kind: duration, fallback: "100ms", allowed: between(duration, "1ms", "1s"),
	}
	port = &setting{
		name: "insecureKubeletReadonlyPortEnabled", kind: boolean, defaultUnknown: true, kept: true,
		provider: providerHasPort, module: moduleHasPort,
	}
	gcLow = &setting{
		name: "imageGcLowThresholdPercent", kind: integer, fallback: "80", allowed: between(integer, "10", "85"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	}
	gcHigh = &setting{
		name: "imageGcHighThresholdPercent", kind: integer, fallback: "85", allowed: between(integer, "10", "85"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	}
	gcMinimumAge = &setting{
		name: "imageMinimumGcAge", kind: duration, fallback: "2m", allowed: between(duration, "0s", "2m"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	}
	gcMaximumAge = &setting{
		name: "imageMaximumGcAge", kind: duration, fallback: "0s", allowed: atLeast(duration, "0s"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	}
	parallelPulls = &setting{
		name: "maxParallelImagePulls", kind: integer, defaultUnknown: true, kept: true,
		allowed: between(integer, "2", "5"), provider: providerHasEviction,
	}
	memoryPolicy = &setting{
		name: "memoryManager.policy", kind: capitalised, fallback: "None", allowed: oneOf("None", "Static"),
		provider: providerHasManagers,
	}
	topologyPolicy = &setting{
		name: "topologyManager.policy", kind: text, fallback: "none", provider: providerHasManagers,
		// gcloud's help shows the last of these; whether GKE takes it is unconfirmed.
		allowed: oneOf("none", "best-effort", "restricted", "single-numa-node", "BestEffort"),
	}
	topologyScope = &setting{
		name: "topologyManager.scope", kind: text, fallback: "container", allowed: oneOf("container", "pod"),
		provider: providerHasManagers,
	}
	shutdown = &setting{
		name: "shutdownGracePeriodSeconds", kind: integer, fallback: "30",
		allowed: oneOf("0", "30", "120"), kept: true, zeroIsAValue: true, provider: providerHasShutdownGrace,
	}
	criticalShutdown = &setting{
		name: "shutdownGracePeriodCriticalPodsSeconds", kind: integer, fallback: "15",
		allowed: between(integer, "0", "120"), kept: true, zeroIsAValue: true, provider: providerHasShutdownGrace,
	}
)

var plainSettings = []*setting{
	cpuManagerPolicy, quota, quotaPeriod, port, gcLow, gcHigh, gcMinimumAge, gcMaximumAge, parallelPulls,
	memoryPolicy, topologyPolicy, topologyScope, shutdown, criticalShutdown,
	{
		name: "podPidsLimit", kind: integerAsString, allowed: between(integer, "1024", "4194304"),
		provider: providerHasPidsLimit, module: moduleHasPidsLimit,
	},
	{
		name: "containerLogMaxSize", kind: size, fallback: "10Mi", allowed: between(size, "10Mi", "500Mi"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	},
	{
		name: "containerLogMaxFiles", kind: integer, fallback: "5", allowed: between(integer, "2", "10"),
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	},
	{
		name: "allowedUnsafeSysctls", kind: set, allowed: namespacedSysctls,
		provider: providerHasLogRotation, module: moduleHasLogRotation,
	},
	// This default is that of cgroup v2.
	{name: "singleProcessOomKill", kind: boolean, fallback: "false", provider: providerHasOOMKill},
	{
		name: "evictionMaxPodGracePeriodSeconds", kind: integer, fallback: "0", allowed: between(integer, "0", "300"),
		provider: providerHasEviction,
	},
	{
		name: "crashLoopBackOff.maxContainerRestartPeriod", kind: duration, fallback: "5m",
		allowed: between(duration, "1s", "5m"), provider: providerHasCrashLoop,
	},
}

// evictionSignal is the three settings of one signal.
type evictionSignal struct{ threshold, gracePeriod, minimumReclaim *setting }

var evictionSignals = []evictionSignal{
	signal("memoryAvailable", size, atLeast(size, "100Mi")),
	signal("nodefsAvailable", percent, between(percent, "10%", "50%")),
	signal("pidAvailable", percent, between(percent, "10%", "50%")),
	signal("imagefsAvailable", percent, between(percent, "15%", "50%")),
	signal("nodefsInodesFree", percent, between(percent, "5%", "50%")),
	signal("imagefsInodesFree", percent, between(percent, "5%", "50%")),
}

func signal(name string, thresholdKind kind, thresholds allowed) evictionSignal {
	member := func(group string, k kind, a allowed) *setting {
		return &setting{name: group + "." + name, kind: k, allowed: a, provider: providerHasEviction}
	}
	return evictionSignal{
		threshold:      member("evictionSoft", thresholdKind, thresholds),
		gracePeriod:    member("evictionSoftGracePeriod", duration, atLeast(duration, "0s")),
		minimumReclaim: member("evictionMinimumReclaim", percent, between(percent, "0%", "10%")),
	}
}

// passedThrough are settings that GKE has and Plumbline does not judge, by folded name.
var passedThrough = []string{
	"containerlogmaxworkers", "containerlogmonitorinterval", "reservedsystemcpus", "reservedresourcesconfig",
	"nodeswapsizegib", "cpumanagerpolicyoptions",
}

// group is a mapping of settings, such as evictionSoft; the top level is the group with no name.
type group struct {
	name     string
	settings map[string]*setting // by folded key
	groups   map[string]*group
}

var topLevel = indexSettings()

func indexSettings() *group {
	all := slices.Clone(plainSettings)
	for _, s := range evictionSignals {
		all = append(all, s.threshold, s.gracePeriod, s.minimumReclaim)
	}
	top := &group{settings: map[string]*setting{}, groups: map[string]*group{}}
	for _, s := range all {
		parent := top
		s.leaf = s.name
		if name, leaf, grouped := strings.Cut(s.name, "."); grouped {
			s.group = name
			s.leaf = leaf
			if top.groups[fold(name)] == nil {
				top.groups[fold(name)] = &group{name: name, settings: map[string]*setting{}}
			}
			parent = top.groups[fold(name)]
		}
		s.groupInHCL = fieldpath.Snake(s.group)
		s.leafInHCL = fieldpath.Snake(s.leaf)
		if s.fallback != "" {
			s.byDefault = mustParse(s.kind, s.fallback)
		}
		parent.settings[fold(s.leaf)] = s
	}
	return top
}

// fold makes one key of cpu_cfs_quota, cpuCfsQuota and gcloud's cpuCFSQuota.
func fold(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// IsSetting reports whether a key is that of a kubelet setting, or of a group of them.
func IsSetting(key string) bool {
	return topLevel.settings[fold(key)] != nil || topLevel.groups[fold(key)] != nil
}

// topLevelKey is the folded name of the setting's group, or its own if it has none.
func (s *setting) topLevelKey() string { return fold(cmp.Or(s.group, s.leaf)) }

// nameInHCL is the dotted name as Terraform spells it.
func (s *setting) nameInHCL() string {
	if s.group == "" {
		return s.leafInHCL
	}
	return s.groupInHCL + "." + s.leafInHCL
}

// nameFor is the dotted name in the spelling of a written value.
func (s *setting) nameFor(w *writtenValue) string {
	if w.terraform {
		return s.nameInHCL()
	}
	return s.name
}
