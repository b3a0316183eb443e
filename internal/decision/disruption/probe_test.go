package disruption

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// probed is what a real provider planned for one change to one attribute.
type probed struct {
	Kind, Path, Change, Outcome string
	From, To                    any
	// Invented is true if the provider computes the earlier value, and the probe made one up.
	Invented bool
}

func TestTablesReplaceWhatRealProvidersReplace(t *testing.T) {
	files, err := filepath.Glob(testkit.Path("testdata", "probe", "*.jsonl"))
	testkit.Must(t, err)
	compared := 0
	for _, file := range files {
		name := filepath.Base(file)
		_, version, _ := strings.Cut(strings.TrimSuffix(name, ".jsonl"), "-")
		for line := range bytes.Lines(testkit.Read(t, "testdata", "probe", name)) {
			var p probed
			testkit.Must(t, json.Unmarshal(line, &p))
			// The probe compared a first region or project with the provider's own, which its rows do not hold.
			if p.Invented || (p.Path == "region" || p.Path == "project") && p.Change == "add" {
				continue
			}
			path := fieldpath.WithoutIndexes(p.Path)
			before := map[string]any{path: p.From}
			after := map[string]any{path: p.To}
			if path == "private_cluster_config.private_endpoint_subnetwork" { // the probe's cluster had this too
				before["private_cluster_config.master_ipv4_cidr_block"] = "172.16.0.0/28"
			}
			effect := effectOf(t, kindNamed(p.Kind), version, before, after)
			compared++
			if (effect == replace) != (p.Outcome == "replace") {
				t.Errorf("%s: the tables say %v of %s", name, effect, line)
			}
		}
	}
	if compared < 3000 {
		t.Errorf("only %d rows were compared", compared)
	}
	t.Logf("%d rows", compared)
}
