package row_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
)

func TestRowsAreWrittenAsTheyWereRead(t *testing.T) {
	const lines = `{"kind":"k","release":"1.0.0","path":"a","change":"add","from":null,"to":false,` +
		`"outcome":"none","before":{},"after":{"a":false}}` + "\n" +
		`{"kind":"k","release":"1.0.0","path":"a","change":"remove","from":2,"to":null,` +
		`"outcome":"replace","forces":["b"],"invented":true,"before":{"a":2},"after":{}}` + "\n"
	rows, err := row.Read(strings.NewReader(lines))
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	err = row.Write(&written, rows)
	if err != nil {
		t.Fatal(err)
	}
	diff := cmp.Diff(lines, written.String())
	if diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}

func TestReadRefusesWhatCannotBeCompared(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "there are no rows",
		`{"release":"1.0.0","after":{}}`: "row 1 lacks before, after or release",
		`{"release":"1.0.0","before":{},"after":{}} {"kind":`: "row 2: unexpected EOF",
	} {
		_, err := row.Read(strings.NewReader(content))
		if err == nil || err.Error() != want {
			t.Errorf("%q gave the error %v; want %q", content, err, want)
		}
	}
}
