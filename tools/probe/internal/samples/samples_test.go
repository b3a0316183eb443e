package samples_test

import (
	"reflect"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/samples"
)

func TestEachTableLoadsAndHasDistinctValues(t *testing.T) {
	for _, provider := range []string{"aws", "google"} {
		table, err := samples.Load(provider)
		if err != nil {
			t.Fatal(err)
		}
		if len(table.Kinds) == 0 || len(table.Settings) == 0 {
			t.Errorf("%s lacks kinds or settings", provider)
		}
		for path, sample := range table.Paths {
			values := sample.Values
			if len(values) > 2 || len(values) == 2 && reflect.DeepEqual(values[0], values[1]) {
				t.Errorf("%s %s has %v; want one value or two that differ", provider, path, values)
			}
		}
	}
}

func TestLoadRefusesAnotherProvider(t *testing.T) {
	_, err := samples.Load("azurerm")
	if err == nil {
		t.Error("got a table")
	}
}

func TestForTakesTheLongestKeyOfWholeNames(t *testing.T) {
	table := samples.Table{Paths: map[string]samples.Sample{"type": {Skip: "short"}, "disk.type": {Skip: "long"}}}
	for path, want := range map[string]string{
		"kind.disk.type": "long",
		"kind.gpu.type":  "short",
		"kind.disk_type": "",
		"kind.type.name": "",
	} {
		got := table.For(path).Skip
		if got != want {
			t.Errorf("%s got the sample %q; want %q", path, got, want)
		}
	}
}

func TestValuesOfACollectionHaveItsElementsType(t *testing.T) {
	got := samples.Sample{}.ValuesOf(cty.Set(cty.Number))
	want := []any{[]any{2}, []any{2, 4}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
}
