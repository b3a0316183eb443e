package phrase_test

import (
	"testing"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

func TestDurationsReadAsTheyWereWritten(t *testing.T) {
	for _, text := range []string{"0s", "10m", "24h", "1h30m", "1h5s", "10m30s", "40s", "500ms", "-1m", "1h0.5s", "1m0.5s", "8760h"} {
		d, err := time.ParseDuration(text)
		if got := phrase.Duration(d); err != nil || got != text {
			t.Errorf("%s reads %s (%v)", text, got, err)
		}
	}
}
