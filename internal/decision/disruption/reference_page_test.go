package disruption

// The manual's page of all the tables.

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const referenceHead = `# What a change to each field does

<!-- Made by "make golden" from internal/decision/disruption/tables. Do not edit. -->

[PlanDisruption](disruption.md) answers from these tables, and has the refusals that need more than one value.
For each field the first row that fits holds, and what no row names is changed in place.

*Observed* means that a real provider planned it, against a stand-in for the cloud. *Read* means that it comes from
source code or documents. What is *unconfirmed* never gives an error.
`

var triggerWords = map[trigger]string{
	"":              "it changes",
	whenAny:         "it changes",
	whenWritten:     "another value is written",
	whenSwitched:    "one written value takes the place of another",
	whenLost:        "its value is removed or replaced",
	whenTurnedOff:   "it is turned off",
	whenShrinks:     "it loses an element",
	whenBlock:       "a block is added or removed",
	whenAdded:       "it is added",
	whenRemoved:     "it is removed",
	whenLowered:     "it falls",
	whenNotExtended: "it loses an element, or their order changes",
}

var comparisonWords = map[string]string{
	"keys":            "only another provider counts, not its settings",
	"workerRole":      "only between `Node` and `Bastion`",
	"rootProfile":     "only from one CloudProfile to another",
	"set":             "order does not count",
	"link":            "a name equals its self link; of two links, the projects count too",
	"anyCase":         "letter case does not count",
	"ifStored":        "only if it had a value",
	"scopes":          "an alias equals its scope",
	"rangeOrSize":     "a size equals any range of that size",
	"ownLabels":       "GKE's own labels do not count",
	"templateVersion": "`$Latest` and `$Default` equal any number",
	"gkeVersion":      "a short version equals any that it begins",
	"floor":           "a fall does not count",
	"minor":           "only the minor version counts",
	"strategy":        "the two in-place strategies are equal",
}

var conditionWords = map[poolCondition]string{
	"inPlace":   "the pool is updated in place",
	"hashesDNS": "the pool is below Kubernetes " + minorName(firstMinorWithoutDNSInHash) + ", or kube-proxy uses IPVS",
}

var groupWords = map[groups]string{
	workers:      " groups outside the control plane",
	controlPlane: " the control plane",
	namedRoles:   " the roles that the entry names, or else all",
}

var effectWords = map[string]string{"": "in place", "roll": "rolls", "replace": "**replaces**"}

type referencePage struct {
	strings.Builder
	t *testing.T
}

func TestReferencePage(t *testing.T) {
	page := &referencePage{t: t}
	page.WriteString(referenceHead)
	listed := map[string]bool{}
	for _, k := range kinds {
		if k.table != nil {
			page.addResource(k.name, k.tool, listed)
		}
	}
	for _, of := range manifestTables {
		page.addManifest(of.title, of.table())
	}
	files, err := fs.Glob(tableFiles, "tables/*.yaml")
	testkit.Must(t, err)
	if count := len(listed) + len(manifestTables); count != len(files) {
		t.Errorf("the page has %d of the tables %v", count, files)
	}
	testkit.Golden(t, "docs/decisions/disruption-tables.md", page.String())
}

// addResource also adds the tables that this one includes, unless they are listed.
func (p *referencePage) addResource(name string, tool *release.Tool, listed map[string]bool) {
	if listed[name] {
		return
	}
	listed[name] = true
	file, err := readTableFile(name, tool)
	testkit.Must(p.t, err)
	fmt.Fprintf(p, "\n## %s\n\n", name)
	for _, included := range file.Includes {
		fmt.Fprintf(p, "After these rows, those of [%[1]s](#%[1]s) hold within `%[2]s`.\n\n",
			included.Table, included.Under)
	}
	fmt.Fprintf(p, "| Field | Effect | When | Releases of %s | Evidence |\n|---|---|---|---|---|\n", tool.Name)
	for _, r := range file.Rows {
		releases := "all"
		if r.releases != nil {
			releases = r.releases.String()
		}
		p.addRow(codeList(r.Paths), effectWords[r.Effect], p.whenOfResource(r), releases, r.Evidence)
	}
	for _, included := range file.Includes {
		p.addResource(included.Table, tool, listed)
	}
}

func (p *referencePage) whenOfResource(r *row) string {
	clauses := p.commonClauses(r.When, r.Compare, r.Default)
	if r.WithContents {
		clauses = append(clauses, "a change within it counts")
	}
	if r.Computed && r.When != whenWritten {
		clauses = append(clauses, "leaving it out keeps what exists")
	}
	if r.CloudDefault != nil {
		clauses = append(clauses, "the cloud's default is "+p.code(r.CloudDefault))
	}
	if r.If != "" {
		clauses = append(clauses, "only with `"+r.If+"`")
	}
	if r.Unless != "" {
		clauses = append(clauses, "only without `"+r.Unless+"`")
	}
	return strings.Join(clauses, "; ")
}

func (p *referencePage) addManifest(title string, t *manifestTable) {
	fmt.Fprintf(p, "\n## %s\n\n", title)
	for _, path := range slices.Sorted(maps.Keys(t.Inherits)) {
		fmt.Fprintf(p, "A pool without its own `%s` has the Shoot's `%s`.\n\n", path, t.Inherits[path])
	}
	if t.RollsConfirmedOn != "" {
		fmt.Fprintf(p, "The rolls are unconfirmed on any cloud but `%s`.\n\n", t.RollsConfirmedOn)
	}
	p.WriteString("| Field | Effect | When | Evidence |\n|---|---|---|---|\n")
	for _, r := range t.Rows {
		effect := effectWords[r.Effect] + groupWords[r.Groups]
		if r.Refused != "" {
			effect = "**refused**: " + r.Refused
		}
		p.addRow(codeList(r.Paths), effect, p.whenOfManifest(r), r.Evidence)
	}
	if len(t.OldestKubernetes) > 0 {
		p.WriteString("\n| Releases of kOps | Oldest Kubernetes (read) |\n|---|---|\n")
	}
	for _, oldest := range t.OldestKubernetes {
		p.addRow(oldest.releases.String(), oldest.Version)
	}
}

func (p *referencePage) whenOfManifest(r *manifestRow) string {
	clauses := p.commonClauses(r.When, r.Compare, r.Default)
	for _, condition := range r.If {
		clauses = append(clauses, wordsFor(p.t, conditionWords, condition))
	}
	if len(r.Clouds) > 0 {
		clauses = append(clauses, "only on "+codeList(r.Clouds))
	}
	if r.Unless != "" {
		clauses = append(clauses, "only without `"+r.Unless+"`")
	}
	return strings.Join(clauses, "; ")
}

func (p *referencePage) commonClauses(when trigger, compare string, defaultValue any) []string {
	clauses := []string{wordsFor(p.t, triggerWords, when)}
	if compare != "" {
		clauses = append(clauses, wordsFor(p.t, comparisonWords, compare))
	}
	if defaultValue != nil {
		clauses = append(clauses, "the default is "+p.code(defaultValue))
	}
	return clauses
}

func wordsFor[Key ~string](t *testing.T, words map[Key]string, key Key) string {
	if words[key] == "" {
		t.Errorf("the page has no words for %q", key)
	}
	return words[key]
}

func (p *referencePage) addRow(cells ...string) {
	p.WriteString("| " + strings.Join(cells, " | ") + " |\n")
}

func (p *referencePage) code(value any) string {
	text, err := json.Marshal(value)
	testkit.Must(p.t, err)
	return "`" + string(text) + "`"
}

func codeList(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }
