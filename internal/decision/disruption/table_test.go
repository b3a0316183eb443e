package disruption

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// resourceWith returns a resource that has values at some dotted paths, within one block of each type on the way.
func resourceWith(t testing.TB, values map[string]any) *structpb.Struct {
	resource := map[string]any{}
	for path, value := range values {
		block := resource
		names := strings.Split(path, ".")
		for _, name := range names[:len(names)-1] {
			if block[name] == nil {
				block[name] = []any{map[string]any{}}
			}
			block = block[name].([]any)[0].(map[string]any)
		}
		block[names[len(names)-1]] = value
	}
	converted, err := structpb.NewStruct(resource)
	testkit.Must(t, err)
	return converted
}

func effectOf(t testing.TB, k *kind, version string, before, after map[string]any) pb.Effect {
	resp, _, err := Decide(&pb.PlanDisruptionRequest{
		Kind:          k.name,
		Before:        resourceWith(t, before),
		After:         resourceWith(t, after),
		BeforeIsState: true,
		Release:       version,
	}, Facts{})
	testkit.Must(t, err)
	return resp.GetEffect()
}

// lastBefore returns a release just below a boundary.
func lastBefore(boundary string) string {
	var major, minor, patch int
	_, _ = fmt.Sscanf(boundary, "%d.%d.%d", &major, &minor, &patch)
	switch {
	case patch > 0:
		return fmt.Sprintf("%d.%d.%d", major, minor, patch-1)
	case minor > 0:
		return fmt.Sprintf("%d.%d.99", major, minor-1)
	default:
		return fmt.Sprintf("%d.99.99", major-1)
	}
}

func endsOf(r *row, tool *release.Tool) []string {
	ranges := r.Releases
	if len(ranges) == 0 {
		ranges = []release.WrittenRange{{}}
	}
	var ends []string
	for _, written := range ranges {
		if written.From != "" {
			ends = append(ends, written.From)
		}
		if written.Until != "" {
			ends = append(ends, lastBefore(written.Until))
		} else {
			ends = append(ends, tool.Newest.String())
		}
	}
	return ends
}

// eachRow visits the rows at and within an attribute, with their paths.
func eachRow(a *attribute, path string, visit func(path string, a *attribute, r *row)) {
	for _, r := range a.rows {
		visit(path, a, r)
	}
	for name, member := range a.members {
		eachRow(member, strings.TrimPrefix(path+"."+name, "."), visit)
	}
}

func TestEachRowsExampleHasItsEffect(t *testing.T) {
	isRun := map[*row]bool{}
	var all []*row
	for _, k := range kinds {
		if k.table == nil {
			continue
		}
		eachRow(&k.table().top, "", func(path string, a *attribute, r *row) {
			all = append(all, r)
			if r.Evidence != "observed" && r.Evidence != "read" && (r.Evidence != "unconfirmed" || r.effect == replace) {
				t.Errorf("%s of %s has the evidence %q", path, k.name, r.Evidence)
			}
			before := map[string]any{path: r.Example[0]}
			after := map[string]any{path: r.Example[1]}
			if r.If != "" {
				before[r.If] = true
				after[r.If] = true
			}
			for _, version := range endsOf(r, k.tool) {
				c := &change{kind: k, before: resourceWith(t, before).GetFields()}
				comparer := tableComparer{change: c, release: release.MustParse(version)}
				if comparer.rowOf(a, unlisted) != r { // an earlier row holds for this release
					continue
				}
				isRun[r] = true
				if got := effectOf(t, k, version, before, after); got != r.effect {
					t.Errorf("%s of %s at %s: %v to %v is %v, want %v", path, k.name, version, before, after, got, r.effect)
				}
			}
		})
	}
	if len(all) < 300 {
		t.Errorf("only %d paths have rows", len(all))
	}
	t.Logf("%d paths", len(all))
	for _, r := range all {
		if !isRun[r] && len(r.Releases) == 0 {
			t.Errorf("earlier rows hide the row of %v", r.Paths)
		}
	}
}
