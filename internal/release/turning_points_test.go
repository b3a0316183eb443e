package release_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// twoOfOneSpan returns verified releases with no turning point between them. No message names such patch numbers by itself.
func twoOfOneSpan(random *rand.Rand, tool *release.Tool) (a, b release.Version) {
	points := tool.TurningPoints()
	near := func(point release.Version) release.Version {
		var major, minor int
		_, _ = fmt.Sscanf(point.String(), "%d.%d", &major, &minor)
		return release.MustParse(fmt.Sprintf("%d.%d.%d", major, max(minor+random.IntN(7)-3, 0), 50+random.IntN(50)))
	}
	for {
		point := points[random.IntN(len(points))]
		a = near(point)
		b = near(point)
		if release.Compare(a, b) < 0 && release.Compare(b, tool.Newest) <= 0 &&
			!slices.ContainsFunc(points, func(p release.Version) bool { return release.Compare(a, p) < 0 && release.Compare(p, b) <= 0 }) {
			return a, b
		}
	}
}

func TestAnswersChangeOnlyAtTurningPoints(t *testing.T) {
	decisions := service.New(limit.Local())
	random := rand.New(rand.NewPCG(1, 2))
	type input struct {
		field string
		tool  *release.Tool
	}
	inputs := map[string][]input{
		"ValidateNTH":                 {{"kopsVersion", release.Kops}},
		"ComputeControlPlaneReplicas": {{"kopsVersion", release.Kops}},
		"PlanEKSComputeConfigUpdate":  {{"providerVersion", release.AWSProvider}},
		"PlanDisruption":              {},
		"EvaluateMachineHealth":       {{"mcmVersion", release.MCM}},
		"NormalizeKubeletConfig":      {{"providerVersion", release.GoogleProvider}, {"moduleVersion", release.GKEModule}},
	}
	for _, c := range testkit.Cases(t, testkit.Decisions...) {
		for _, in := range inputs[c.RPC] {
			answerAt := func(v release.Version) string {
				request := c.Message(t).ProtoReflect()
				request.Set(request.Descriptor().Fields().ByJSONName(in.field), protoreflect.ValueOfString(v.String()))
				reply, err := testkit.Call(t, decisions, c.RPC, request.Interface())
				if err != nil {
					return strings.ReplaceAll(err.Error(), v.String(), "RELEASE")
				}
				return strings.ReplaceAll(string(testkit.JSON(t, reply)), v.String(), "RELEASE")
			}
			for range 4 {
				a, b := twoOfOneSpan(random, in.tool)
				if diff := cmp.Diff(answerAt(a), answerAt(b)); diff != "" {
					t.Errorf("%s differs between %s and %s:\n%s", c.Name, a, b, diff)
				}
			}
		}
	}
}

func TestListRulesGivesTheTurningPoints(t *testing.T) {
	catalogue, err := service.New(limit.Local()).ListRules(t.Context(), &pb.ListRulesRequest{})
	testkit.Must(t, err)
	if len(catalogue.GetUpstreams()) != len(release.Tools) {
		t.Errorf("%d upstreams", len(catalogue.GetUpstreams()))
	}
	for _, upstream := range catalogue.GetUpstreams() {
		points := upstream.GetTurningPoints()
		if len(points) == 0 || upstream.GetName() == "kops" && !slices.Contains(points, "1.34.3") {
			t.Errorf("%s: %v", upstream.GetName(), points)
		}
	}
}
