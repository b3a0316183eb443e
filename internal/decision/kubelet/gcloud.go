package kubelet

// What gcloud's reader of system config files refuses. It takes exact keys and types (observed with gcloud 588).

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// The keys at the root of a system config file.
const (
	KubeletRoot = "kubeletConfig"
	LinuxRoot   = "linuxConfig"
	// APILinuxRoot is what the API calls LinuxRoot.
	APILinuxRoot = "linuxNodeConfig"

	swapSizeKey = "nodeSwapSizeGib"
)

var gcloudSpellings = map[*setting]string{quota: "cpuCFSQuota", quotaPeriod: "cpuCFSQuotaPeriod"}

var linuxKeys = []string{
	"sysctl", "cgroupMode", "hugepageConfig", "transparentHugepageEnabled", "transparentHugepageDefrag", "swapConfig", "kernelOverrides",
	"additionalEtcHosts", "additionalEtcSystemdResolvedConf", "additionalEtcResolvConf", "timeZone", "customNodeInit",
	"nodeKernelModuleLoading", "accurateTimeConfig", "nodeVfioConfig", "diskIoScheduler",
}

// gcloudType is a type as gcloud checks it.
type gcloudType struct {
	description string
	holds       func(*structpb.Value) bool
}

var (
	gcloudMapping = gcloudType{"a mapping", func(v *structpb.Value) bool { return v.GetStructValue() != nil }}
	gcloudList    = gcloudType{"a list", func(v *structpb.Value) bool { return v.GetListValue() != nil }}
	gcloudString  = gcloudType{"a string in quotes", isString}
	gcloudBoolean = gcloudType{"true or false, without quotes", func(v *structpb.Value) bool { return v.GetBoolValue() || isFalse(v) }}
	gcloudInteger = gcloudType{"a whole number, without quotes", func(v *structpb.Value) bool { return v.GetNumberValue() != 0 || isZero(v) }}
)

func gcloudTypeOf(k kind) gcloudType {
	switch {
	case k == boolean:
		return gcloudBoolean
	case k.isInteger():
		return gcloudInteger
	case k == set:
		return gcloudList
	default:
		return gcloudString
	}
}

// gcloudReader collects what gcloud would say.
type gcloudReader struct {
	desired *document
	found   rule.Findings
}

func checkGcloudFile(r *request) rule.Findings {
	g, root := &gcloudReader{desired: &r.desired}, r.origin.GcloudFile
	for _, key := range sortedKeys(root) {
		path, value := fieldpath.Key(desiredDocument, key), root.GetFields()[key]
		switch key {
		case KubeletRoot:
			g.checkType(path, key, value, gcloudMapping)
			g.checkKubeletKeys(path, value.GetStructValue(), topLevel)
		case LinuxRoot:
			g.checkType(path, key, value, gcloudMapping)
			g.checkLinuxKeys(path, value.GetStructValue())
		case APILinuxRoot:
			g.checkKey(path, key, LinuxRoot)
		default:
			g.found.Add(gcloudRejects, path, refusedByGcloud+"it has no key "+quote.Key(key)+" at the root.",
				"Keep only "+KubeletRoot+" and "+LinuxRoot+" at the root.")
		}
	}
	return g.found
}

const refusedByGcloud = "gcloud will refuse this file: "

func (g *gcloudReader) checkKey(path, key, exact string) {
	if key != exact {
		g.found.Add(gcloudRejects, path, refusedByGcloud+"it does not know the spelling "+quote.Key(key)+".", "Write "+exact+".")
	}
}

func (g *gcloudReader) checkType(path, key string, value *structpb.Value, wanted gcloudType) {
	if !wanted.holds(value) {
		g.found.Add(gcloudRejects, path, refusedByGcloud+quote.Key(key)+" must be "+wanted.description+".",
			"Write it as "+wanted.description+", or delete the key.")
	}
}

// checkKubeletKeys leaves other keys to unknown-field: a later gcloud may have them.
func (g *gcloudReader) checkKubeletKeys(parent string, members *structpb.Struct, in *group) {
	for _, key := range sortedKeys(members) {
		path, value := fieldpath.Key(parent, key), members.GetFields()[key]
		switch s, inner := in.settings[fold(key)], in.groups[fold(key)]; {
		case s != nil:
			g.checkKey(path, key, cmp.Or(gcloudSpellings[s], s.leaf))
			if !g.desired.of(s).malformed { // invalid-value says that
				g.checkType(path, key, value, gcloudTypeOf(s.kind))
			}
		case inner != nil:
			g.checkKey(path, key, inner.name)
			g.checkType(path, key, value, gcloudMapping)
			g.checkKubeletKeys(path, value.GetStructValue(), inner)
		case in == topLevel && fold(key) == fold(swapSizeKey):
			g.checkKey(path, key, swapSizeKey)
			g.checkType(path, key, value, gcloudInteger)
		}
	}
}

func (g *gcloudReader) checkLinuxKeys(parent string, members *structpb.Struct) {
	for _, key := range sortedKeys(members) {
		path, value := fieldpath.Key(parent, key), members.GetFields()[key]
		i := slices.IndexFunc(linuxKeys, func(known string) bool { return spelling.IsSlip(fold(key), known) })
		if i < 0 {
			g.found.Add(unknownField, path,
				quote.Key(key)+" is no key of "+LinuxRoot+" that Plumbline knows, and gcloud refuses what it does not know.",
				"Check the spelling against the system config file's reference.")
			continue
		}
		g.checkKey(path, key, linuxKeys[i])
		if key != "sysctl" {
			continue
		}
		g.checkType(path, key, value, gcloudMapping)
		for _, name := range sortedKeys(value.GetStructValue()) {
			g.checkType(fieldpath.Key(path, name), name, value.GetStructValue().GetFields()[name], gcloudString)
		}
	}
}

// passesThrough reports whether a setting that Plumbline does not judge is known to be taken.
func (r *request) passesThrough(s *setting) bool {
	if r.origin.GcloudFile != nil {
		return fold(s.name) == fold(swapSizeKey)
	}
	return slices.Contains(passedThrough, fold(s.name))
}
