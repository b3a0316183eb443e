package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

func diagnostic(severity, summary, file string, line int) string {
	const layout = `{"diagnostic":{"severity":%q,"summary":%q,"detail":"See\nthis.",` +
		`"range":{"filename":%q,"start":{"line":%d}}}}`
	return fmt.Sprintf(layout, severity, summary, file, line) + "\n"
}

func TestAnErrorIsLaidToTheResourceOnItsLine(t *testing.T) {
	batch := []*Trial{{Configuration: schema.Object{"name": "good"}}, {Configuration: schema.Object{"name": "bad"}}}
	content, err := source("kind", schema.Fields{{Name: "name", Type: cty.String}}, batch)
	if err != nil {
		t.Fatal(err)
	}
	lineOf := func(text string) int {
		before, _, _ := strings.Cut(string(content), text)
		return strings.Count(before, "\n") + 1
	}
	log := `{"type":"version"}` + "\n" +
		diagnostic("warning", "Deprecated.", resourcesFile, lineOf("good")) +
		diagnostic("error", "Invalid.", resourcesFile, lineOf("bad"))
	got, err := refusals([]byte(log), len(batch))
	want := map[int]string{1: "Invalid. See this."}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestAnErrorOutsideTheResourcesFailsThePlan(t *testing.T) {
	for _, log := range []string{
		diagnostic("error", "Broken", "provider.tf.json", firstResourceLine),
		diagnostic("error", "Broken", resourcesFile, firstResourceLine+1),
		`{"diagnostic":{"severity":"error","summary":"Broken"}}`,
	} {
		_, err := refusals([]byte(log), 1)
		if err == nil || !strings.Contains(err.Error(), "Broken") {
			t.Errorf("%s gave the error %v", log, err)
		}
	}
}

func TestACrashIsLaidToNoResource(t *testing.T) {
	got, err := refusals([]byte(diagnostic("error", "Plugin did not respond", resourcesFile, firstResourceLine)), 1)
	if len(got) != 0 || !errors.Is(err, errCrashed) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestStateHoldsOnlyWhatExists(t *testing.T) {
	got, err := state("address", "kind", 2, []*Trial{{}, {State: schema.Object{"id": "a"}}})
	const want = `{"lineage":"probe","resources":[{"instances":[{"attributes":{"id":"a"},"schema_version":2}],` +
		`"mode":"managed","name":"r1","provider":"provider[\"address\"]","type":"kind"}],"serial":1,"version":4}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestProviderAt(t *testing.T) {
	for name, want := range map[string]string{
		"terraform-provider-aws_v6.46.0_x5": "aws 6.46.0",
		"terraform-provider-google_v5.8.0":  "google 5.8.0",
		"terraform-provider-google":         "",
	} {
		path := filepath.Join(t.TempDir(), name)
		err := os.WriteFile(path, nil, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		provider, err := ProviderAt(path)
		got := strings.TrimSpace(provider.Name + " " + provider.Release)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %q, %v; want %q", name, got, err, want)
		}
	}
}
