package cli

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

func TestTheCollectorWorksHarderAsTheHeapGrows(t *testing.T) {
	policy := gcPolicy{garbage: 48 * limit.MiB, leastPercent: 100, mostPercent: 800}
	for live, want := range map[limit.Size]int{
		0:              800,
		2 * limit.MiB:  800,
		12 * limit.MiB: 400,
		13 * limit.MiB: 350,
		48 * limit.MiB: 100,
		limit.GiB:      100,
	} {
		if got := policy.percentFor(live); got != want {
			t.Errorf("with %s in use GOGC is %d, want %d", live, got, want)
		}
	}
}
