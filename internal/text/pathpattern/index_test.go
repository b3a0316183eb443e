package pathpattern_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
)

func TestAnIndexAgreesWithTryingEachPattern(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(parts ...string) string {
		chosen := make([]string, 1+random.IntN(3))
		for i := range chosen {
			chosen[i] = parts[random.IntN(len(parts))]
		}
		return strings.Join(chosen, "/")
	}
	patterns := make([]string, 300)
	for i := range patterns {
		patterns[i] = join("a", "ab", "b", "é", "*", "**", "a*", "*b", "a?", "a**", "{a,b/ab}", "a{,b}", "[ab]", `\a`, ".", "..", "")
	}
	index := pathpattern.NewIndex(patterns)
	fits := 0
	for range 300 {
		name := join("a", "ab", "abb", "b", "é", ".", "..", "")
		var want []int
		for position, pattern := range patterns {
			if pathpattern.Fits(pattern, name) {
				want = append(want, position)
			}
		}
		fits += len(want)
		if got := index.Fitting(name); !slices.Equal(got, want) {
			t.Fatalf("%q fits the patterns %v, want %v", name, got, want)
		}
	}
	if fits == 0 {
		t.Error("no pattern fitted")
	}
}
