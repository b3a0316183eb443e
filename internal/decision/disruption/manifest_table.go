package disruption

// Reading the tables that say what a change to each field of a manifest does. tables/README.md has their format.

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// manifestTable is all that is known of one kind of manifest, or of a Shoot's pool.
type manifestTable struct {
	// Inherits gives, by a pool's path, the Shoot's value that holds where the pool writes none.
	Inherits map[string]string
	// RollsConfirmedOn is the one cloud for which the rolls were read; empty if they hold on all.
	RollsConfirmedOn string `yaml:"rollsConfirmedOn"`
	Rows             []*manifestRow
	OldestKubernetes []*oldestKubernetes `yaml:"oldestKubernetes"`
}

// manifestRow says what a change to some fields does.
type manifestRow struct {
	Paths            []string
	Effect           string
	Refused, Instead string
	When             trigger
	Compare          string
	Default          any
	Clouds           []string
	If               []poolCondition
	Unless           string
	Groups           groups
	FilledIn         bool `yaml:"filledIn"`
	Shown            bool
	Evidence         string
	Example          [2]any
	ExampleWith      map[string]any `yaml:"exampleWith"`

	defaultValue *structpb.Value
}

// oldestKubernetes is the least version that some releases of kOps take.
type oldestKubernetes struct {
	Releases []release.WrittenRange
	Version  string

	releases *release.Behaviour
}

// The triggers that only manifests have.
const (
	whenLowered     trigger = "lowered"
	whenNotExtended trigger = "notExtended"
)

// manifestTriggers take two values that differ, as they are written.
var manifestTriggers = map[trigger]func(before, after *structpb.Value) bool{
	"":              func(_, _ *structpb.Value) bool { return true },
	whenSwitched:    func(before, after *structpb.Value) bool { return !isEmpty(before) && !isEmpty(after) },
	whenRemoved:     losesNamedEntry,
	whenLost:        func(before, _ *structpb.Value) bool { return !isEmpty(before) },
	whenLowered:     func(before, after *structpb.Value) bool { return isOlder(scalarText(after), scalarText(before)) },
	whenNotExtended: func(before, after *structpb.Value) bool { return !isNull(after) && !startsWith(after, before) },
}

// manifestComparisons are by their names in the tables.
var manifestComparisons = map[string]comparison{
	"":    hasSameContent,
	"set": isSameSet,
	"minor": func(before, after *structpb.Value) bool {
		rise, isKnown := minorsBetween(scalarText(before), scalarText(after))
		return !isKnown || rise == 0
	},
	"strategy": func(before, after *structpb.Value) bool { return isInPlace(before) == isInPlace(after) },
	"keys":     func(before, after *structpb.Value) bool { return slices.Equal(writtenKeys(before), writtenKeys(after)) },
	// The other roles give the cloud's group another name, so that no node of the old one is rolled.
	"workerRole": func(before, after *structpb.Value) bool {
		roles := []string{scalarText(before), scalarText(after)}
		return !slices.Contains(roles, "Node") || !slices.Contains(roles, "Bastion")
	},
	// A NamespacedCloudProfile may descend from the other profile, which no Shoot shows.
	"rootProfile": func(before, after *structpb.Value) bool {
		return rootProfile(before) == "" || rootProfile(after) == "" || rootProfile(before) == rootProfile(after)
	},
}

// writtenKeys returns, in order, the keys of an object that are not null.
func writtenKeys(object *structpb.Value) []string {
	fields := object.GetStructValue().GetFields()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return isNull(fields[key]) })
}

// rootProfile returns the name of the CloudProfile that a reference names; empty if it names another kind.
func rootProfile(reference *structpb.Value) string {
	fields := reference.GetStructValue().GetFields()
	if kind := scalarText(fields["kind"]); kind != "" && kind != "CloudProfile" {
		return ""
	}
	return scalarText(fields["name"])
}

// lazyManifestTable reads an embedded file when it is first needed. A fault in one is ours, and a test shows it.
func lazyManifestTable(name string) func() *manifestTable {
	return sync.OnceValue(func() *manifestTable {
		t, err := readManifestTable(name)
		if err != nil {
			panic("disruption: table " + name + ": " + err.Error())
		}
		return t
	})
}

func readManifestTable(name string) (*manifestTable, error) {
	data, err := tableFiles.ReadFile("tables/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	t := &manifestTable{}
	if err := yaml.Load(data, t, yaml.WithKnownFields()); err != nil {
		return nil, err
	}
	for _, r := range t.Rows {
		if err := r.complete(); err != nil {
			return nil, fmt.Errorf("the row of %v %w", r.Paths, err)
		}
	}
	for _, oldest := range t.OldestKubernetes {
		oldest.releases, err = release.Kops.InRanges(oldest.Releases)
		if err != nil {
			return nil, fmt.Errorf("the entry for Kubernetes %s %w", oldest.Version, err)
		}
	}
	return t, nil
}

// complete checks the row's words, and works out the fields that the file does not have.
func (r *manifestRow) complete() error {
	isUnknown := func(condition poolCondition) bool { return poolConditions[condition] == nil }
	switch {
	case r.Effect != "" && !r.rolls(), manifestTriggers[r.When] == nil, manifestComparisons[r.Compare] == nil:
		return fmt.Errorf("has an unknown one of effect %q, when %q and compare %q", r.Effect, r.When, r.Compare)
	case slices.ContainsFunc(r.If, isUnknown), !slices.Contains(knownGroups, r.Groups):
		return fmt.Errorf("has an unknown one of if %q and groups %q", r.If, r.Groups)
	case r.Evidence != "read" && (r.Evidence != "unconfirmed" || r.Refused != ""):
		return fmt.Errorf("has the evidence %q", r.Evidence)
	}
	var err error
	r.defaultValue, err = optionalValue(r.Default)
	return err
}

func (r *manifestRow) rolls() bool { return effectsByName[r.Effect] == roll }

// turningPoints returns the releases of kOps at which the table changes, in no order and with repeats.
func (t *manifestTable) turningPoints() []release.Version {
	var points []release.Version
	for _, oldest := range t.OldestKubernetes {
		points = append(points, oldest.releases.Boundaries()...)
	}
	return points
}
