package disruption

import (
	"maps"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// manifestTables lists each table with its kind, and what leads to the paths that do not start at the top.
var manifestTables = []struct {
	title     string
	kind      *kind
	table     func() *manifestTable
	prefix    string
	cloudPath string
}{
	{"Shoot", &shoot, shootTable, "", shootCloud},
	{"A Shoot's workers", &shoot, shootWorkerTable, shootWorkers + eachEntry + ".", shootCloud},
	{"Cluster", &kopsCluster, kopsClusterTable, "", kopsCloud},
	{"InstanceGroup", &kopsInstanceGroup, kopsGroupTable, "", kopsCloud},
}

// setPath writes a value into a manifest, within one entry of each list on the way.
func setPath(manifest map[string]any, path string, value any) {
	steps := strings.Split(path, ".")
	for _, step := range steps[:len(steps)-1] {
		name, isOfEntries := strings.CutSuffix(step, eachEntry)
		switch {
		case manifest[name] != nil:
		case isOfEntries:
			manifest[name] = []any{map[string]any{"name": "a"}}
		default:
			manifest[name] = map[string]any{}
		}
		next := manifest[name]
		if isOfEntries {
			next = next.([]any)[0]
		}
		manifest = next.(map[string]any)
	}
	manifest[strings.TrimSuffix(steps[len(steps)-1], eachEntry)] = value
}

func manifestWith(t testing.TB, prefix string, values map[string]any) *structpb.Struct {
	manifest := map[string]any{}
	for path, value := range values {
		if !isFromTop(path) {
			path = prefix + path
		}
		setPath(manifest, path, value)
	}
	converted, err := structpb.NewStruct(manifest)
	testkit.Must(t, err)
	return converted
}

func TestEachManifestRowsExampleHasItsEffect(t *testing.T) {
	for _, of := range manifestTables {
		for _, r := range of.table().Rows {
			clouds := r.Clouds
			if len(clouds) == 0 {
				clouds = []string{"aws", "openstack"}
			}
			for _, cloud := range clouds {
				for _, path := range r.Paths {
					side := func(value any) *structpb.Struct {
						values := map[string]any{of.cloudPath: cloud, shootVersion: "1.33.4", path: value}
						if of.prefix != "" {
							values["name"] = "web"
						}
						maps.Copy(values, r.ExampleWith)
						return manifestWith(t, of.prefix, values)
					}
					verifyExample(t, r, path, &pb.PlanDisruptionRequest{
						Kind:   of.kind.name,
						Before: side(r.Example[0]),
						After:  side(r.Example[1]),
					})
				}
			}
		}
	}
}

func verifyExample(t *testing.T, r *manifestRow, path string, req *pb.PlanDisruptionRequest) {
	resp, _, err := Decide(req, Facts{})
	testkit.Must(t, err)
	if resp.GetEffect() != effectsByName[r.Effect] || resp.GetRefused() != (r.Refused != "") {
		t.Errorf("%s of %s: %v gives %v", path, req.GetKind(), r.Example, resp)
	}
	for _, manifest := range []*structpb.Struct{req.GetBefore(), req.GetAfter()} {
		same := &pb.PlanDisruptionRequest{Kind: req.GetKind(), Before: manifest, After: manifest, Release: "1.26.0"}
		resp, findings, err := Decide(same, Facts{})
		testkit.Must(t, err)
		if resp.GetEffect() != none || len(resp.GetCauses()) > 0 || len(findings) > 0 {
			t.Errorf("%v, compared with itself, gives %v", manifest, resp)
		}
	}
}
