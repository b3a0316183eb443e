package kubelet

// What gcloud's reader of system config files refuses. It takes exact keys and types (observed with gcloud 588).

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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

	swapSizeKey  = "nodeSwapSizeGib"
	hugePagesKey = "hugepageConfig"
	// apiHugePagesKey is what the API calls hugePagesKey.
	apiHugePagesKey = "hugepages"
)

var gcloudSpellings = map[*setting]string{quota: "cpuCFSQuota", quotaPeriod: "cpuCFSQuotaPeriod"}

var linuxKeys = []string{
	"sysctl", "cgroupMode", hugePagesKey, "transparentHugepageEnabled", "transparentHugepageDefrag",
	"swapConfig", "kernelOverrides", "additionalEtcHosts", "additionalEtcSystemdResolvedConf",
	"additionalEtcResolvConf", "timeZone", "customNodeInit", "nodeKernelModuleLoading", "accurateTimeConfig",
	"nodeVfioConfig", "diskIoScheduler",
}

// gcloudType is a type as gcloud checks it.
type gcloudType struct {
	description string
	holds       func(*structpb.Value) bool
	// requote writes a value that lacks only its quotes, or has some too many; empty for any other. It may be nil.
	requote func(*structpb.Value) string
}

var (
	gcloudMapping = gcloudType{
		description: "a mapping",
		holds:       func(v *structpb.Value) bool { return v.GetStructValue() != nil },
	}
	gcloudList = gcloudType{
		description: "a list",
		holds:       func(v *structpb.Value) bool { return v.GetListValue() != nil },
	}
	gcloudString  = gcloudType{description: "a string in quotes", holds: isString}
	gcloudBoolean = gcloudType{
		description: "true or false, without quotes",
		holds:       func(v *structpb.Value) bool { return v.GetBoolValue() || isFalse(v) },
		requote:     unquoteIf(`(?i)true|false`),
	}
	gcloudInteger = gcloudType{
		description: "a whole number, without quotes",
		holds:       func(v *structpb.Value) bool { return v.GetNumberValue() != 0 || isZero(v) },
		requote:     unquoteIf(`0|-?[1-9]\d{0,14}`), // YAML would read a leading zero as octal
	}
)

func unquoteIf(pattern string) func(*structpb.Value) string {
	whole := regexp.MustCompile(`^(?:` + pattern + `)$`)
	return func(v *structpb.Value) string { return strings.ToLower(whole.FindString(v.GetStringValue())) }
}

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
	found   *report
	// offersNoFixes is true under a misspelt key, where a fix would leave the file refused.
	offersNoFixes bool
}

// underMisspeltKey returns a reader for what gcloud would say once a key is spelled as it wants.
func (g *gcloudReader) underMisspeltKey() *gcloudReader {
	return &gcloudReader{desired: g.desired, found: g.found, offersNoFixes: true}
}

func checkGcloudFile(r *request, found *report) {
	g := &gcloudReader{desired: &r.desired, found: found}
	root := r.facts.GcloudFile
	for _, key := range sortedKeys(root) {
		path := fieldpath.Key(desiredDocument, key)
		value := root.GetFields()[key]
		switch key {
		case KubeletRoot:
			g.checkType(path, key, value, gcloudMapping)
			g.checkKubeletKeys(path, value.GetStructValue(), topLevel)
		case LinuxRoot:
			g.checkType(path, key, value, gcloudMapping)
			g.checkLinuxKeys(path, value.GetStructValue())
		case APILinuxRoot:
			g.checkKey(path, key, LinuxRoot, !hasNamesake(root, key, LinuxRoot) && isSoundLinuxConfig(value))
			g.underMisspeltKey().checkLinuxKeys(path, value.GetStructValue())
		default:
			g.found.add(gcloudRejects, path, refusedByGcloud+"it has no key "+quote.Key(key)+" at the root.",
				rule.Say("Keep only "+KubeletRoot+" and "+LinuxRoot+" at the root."))
		}
	}
}

const refusedByGcloud = "gcloud will refuse this file: "

// hasNamesake reports whether another key is, or could be renamed to, the exact one.
func hasNamesake(members *structpb.Struct, key, exact string) bool {
	const mostSearched = 100 // gcloud has fewer keys than that
	if key == exact {
		return false
	}
	if len(members.GetFields()) > mostSearched {
		return true
	}
	for other := range members.GetFields() {
		if other != key && spelling.IsSlip(fold(other), fold(exact)) {
			return true
		}
	}
	return false
}

// isSoundLinuxConfig reports whether gcloud would take, and keep all of, a value that it does not reach under a
// misspelt key.
func isSoundLinuxConfig(value *structpb.Value) bool {
	g := &gcloudReader{found: &report{}}
	g.checkLinuxKeys(LinuxRoot, value.GetStructValue())
	return gcloudMapping.holds(value) && len(g.found.findings) == 0
}

func (g *gcloudReader) checkKey(path, key, exact string, canRename bool) {
	if key == exact {
		return
	}
	var correction *rule.Correction
	if canRename && !g.offersNoFixes {
		correction = &rule.Correction{Action: rule.Rename, Field: path, Text: exact}
	}
	g.found.addCorrectable(gcloudRejects, path,
		refusedByGcloud+"it does not know the spelling "+quote.Key(key)+".",
		correction, rule.Say("Write "+exact+"."))
}

func (g *gcloudReader) checkType(path, key string, value *structpb.Value, wanted gcloudType) {
	if wanted.holds(value) {
		return
	}
	var correction *rule.Correction
	if wanted.requote != nil && wanted.requote(value) != "" && !g.offersNoFixes {
		correction = &rule.Correction{Action: rule.Assign, Field: path, Text: wanted.requote(value)}
	}
	g.found.addCorrectable(gcloudRejects, path, refusedByGcloud+quote.Key(key)+" must be "+wanted.description+".",
		correction, rule.Say("Write it as "+wanted.description+", or delete the key."))
}

// checkKubeletKeys checks the keys that Plumbline knows. The others get kubelet/unknown-field, which is only a warning,
// since a later gcloud may have them.
func (g *gcloudReader) checkKubeletKeys(parent string, members *structpb.Struct, in *group) {
	for _, key := range sortedKeys(members) {
		path := fieldpath.Key(parent, key)
		value := members.GetFields()[key]
		s := in.settings[fold(key)]
		inner := in.groups[fold(key)]
		switch {
		case s != nil:
			exact := cmp.Or(gcloudSpellings[s], s.leaf)
			g.checkKey(path, key, exact, !hasNamesake(members, key, exact))
			if !g.desired.of(s).malformed { // invalid-value says that
				g.checkType(path, key, value, gcloudTypeOf(s.kind))
			}
		case inner != nil:
			g.checkKey(path, key, inner.name, !hasNamesake(members, key, inner.name))
			g.checkType(path, key, value, gcloudMapping)
			g.checkKubeletKeys(path, value.GetStructValue(), inner)
		case in == topLevel && fold(key) == fold(swapSizeKey):
			g.checkKey(path, key, swapSizeKey, !hasNamesake(members, key, swapSizeKey))
			g.checkType(path, key, value, gcloudInteger)
		}
	}
}

func (g *gcloudReader) checkLinuxKeys(parent string, members *structpb.Struct) {
	for _, key := range sortedKeys(members) {
		path := fieldpath.Key(parent, key)
		value := members.GetFields()[key]
		exact := linuxKeyFor(key)
		if exact == "" {
			g.found.add(unknownField, path,
				quote.Key(key)+" is no key of "+LinuxRoot+
					" that Plumbline knows, and gcloud refuses what it does not know.",
				rule.Say("Check the spelling against the system config file's reference."))
			continue
		}
		if key != exact {
			renamed := structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{exact: value}})
			g.checkKey(path, key, exact, !hasNamesake(members, key, exact) && isSoundLinuxConfig(renamed))
		}
		switch {
		case key == "sysctl":
			g.checkSysctls(path, value)
		case key == hugePagesKey:
			g.checkHugePages(path, key, value)
		case exact == hugePagesKey:
			g.underMisspeltKey().checkHugePages(path, key, value)
		}
	}
}

// linuxKeyFor returns the key of linuxConfig that a written one stands for; empty if there is none.
func linuxKeyFor(written string) string {
	if fold(written) == apiHugePagesKey {
		return hugePagesKey
	}
	for _, known := range linuxKeys {
		if spelling.IsSlip(fold(written), known) {
			return known
		}
	}
	return ""
}

var hugePageSizes = []string{"hugepage_size2m", "hugepage_size1g"}

// checkHugePages offers no correction of a key: with it the pool would get pages that it has not had.
func (g *gcloudReader) checkHugePages(parent, parentKey string, sizes *structpb.Value) {
	g.checkType(parent, parentKey, sizes, gcloudMapping)
	members := sizes.GetStructValue()
	for _, key := range sortedKeys(members) {
		path := fieldpath.Key(parent, key)
		value := members.GetFields()[key]
		if slices.Contains(hugePageSizes, key) {
			if !isOmitted(value, true) { // gcloud passes over an empty value
				g.checkType(path, key, value, gcloudInteger)
			}
			continue
		}
		remedy := rule.Say("Write " + strings.Join(hugePageSizes, " or ") + ": gcloud reads no other key there.")
		for _, exact := range hugePageSizes {
			if fold(key) == fold(exact) {
				remedy = rule.Say("Write " + exact + ".")
			}
		}
		g.found.add(gcloudDropsKey, path,
			"gcloud will drop "+quote.Key(key)+" without a word, so the nodes will not get these huge pages.",
			remedy, rule.Say("For a pool that exists, the update then re-creates its nodes."))
	}
}

func (g *gcloudReader) checkSysctls(path string, sysctls *structpb.Value) {
	g.checkType(path, "sysctl", sysctls, gcloudMapping)
	members := sysctls.GetStructValue()
	for _, name := range sortedKeys(members) {
		g.checkType(fieldpath.Key(path, name), name, members.GetFields()[name], gcloudString)
	}
}

// passesThrough reports whether a setting that Plumbline does not judge is known to be taken.
func (r *request) passesThrough(s *setting) bool {
	if r.facts.GcloudFile != nil {
		return fold(s.name) == fold(swapSizeKey)
	}
	return slices.Contains(passedThrough, fold(s.name))
}
