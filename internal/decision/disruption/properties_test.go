package disruption_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// terraformRequests returns those of the cases that compare two Terraform resources.
func terraformRequests(t testing.TB) []*pb.PlanDisruptionRequest {
	var requests []*pb.PlanDisruptionRequest
	for _, c := range testkit.Cases(t, "PlanDisruption") {
		req := c.Message(t).(*pb.PlanDisruptionRequest)
		if c.Error == "" && req.GetBefore() != nil && req.GetAfter() != nil && strings.Contains(req.GetKind(), "_") {
			requests = append(requests, req)
		}
	}
	return requests
}

// mixed returns a resource whose arguments each come from one of two others.
func mixed(random *rand.Rand, a, b *structpb.Struct) *structpb.Struct {
	result := proto.CloneOf(a)
	for _, name := range slices.Sorted(maps.Keys(b.GetFields())) {
		if random.IntN(2) == 0 && result.GetFields() != nil {
			result.Fields[name] = b.GetFields()[name]
		}
	}
	return result
}

func TestAResourceComparedWithItselfHasNoEffect(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 1))
	requests := terraformRequests(t)
	for range 3000 {
		first := requests[random.IntN(len(requests))]
		second := requests[random.IntN(len(requests))]
		resource := mixed(random, first.GetBefore(), second.GetAfter())
		req := &pb.PlanDisruptionRequest{
			Kind:                first.GetKind(),
			Before:              resource,
			After:               resource,
			BeforeIsState:       random.IntN(2) == 0,
			CreateBeforeDestroy: random.IntN(2) == 0,
			Release:             first.GetRelease(),
		}
		resp, findings, err := decide(req)
		testkit.Must(t, err)
		if resp.GetEffect() != pb.Effect_EFFECT_NONE || len(resp.GetCauses()) > 0 || findings.Verdict() != pb.Verdict_VERDICT_PASS {
			t.Fatalf("%v gives %v", req, resp)
		}
	}
}

func TestAnAttributeThatNoRowNamesIsAtMostAnUpdate(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 2))
	values := []any{nil, "", "a", "b", 0, 1, true, false, []any{"a"}, map[string]any{"name": "a"}, []any{map[string]any{"spot": true}}}
	with := func(resource *structpb.Struct) *structpb.Struct {
		value, err := structpb.NewValue(values[random.IntN(len(values))])
		testkit.Must(t, err)
		fields := map[string]*structpb.Value{"future_setting": value}
		maps.Copy(fields, resource.GetFields())
		return &structpb.Struct{Fields: fields}
	}
	updates := 0
	for _, original := range terraformRequests(t) {
		for range 10 {
			req := proto.CloneOf(original)
			req.After = with(original.GetBefore())
			req.Before = with(original.GetBefore())
			req.Unknown = nil
			resp, _, err := decide(req)
			testkit.Must(t, err)
			if resp.GetEffect() > pb.Effect_EFFECT_UPDATE || len(resp.GetCauses()) > 0 {
				t.Fatalf("%v gives %v", req, resp)
			}
			if resp.GetEffect() == pb.Effect_EFFECT_UPDATE {
				updates++
			}
		}
	}
	if updates == 0 {
		t.Error("no change was even an update")
	}
}

// secretsIn returns every text within a value.
func secretsIn(v *structpb.Value, secrets map[string]bool) {
	if text := v.GetStringValue(); text != "" {
		secrets[text] = true
	}
	for _, part := range slices.AppendSeq(v.GetListValue().GetValues(), maps.Values(v.GetStructValue().GetFields())) {
		secretsIn(part, secrets)
	}
}

func TestNoSensitiveValueIsQuoted(t *testing.T) {
	quoting := 0
	for _, req := range terraformRequests(t) {
		secrets := map[string]bool{}
		secretsIn(structpb.NewStructValue(req.GetBefore()), secrets)
		secretsIn(structpb.NewStructValue(req.GetAfter()), secrets)
		_, findings, err := disruption.Decide(req, disruption.Facts{Sensitive: secrets})
		testkit.Must(t, err)
		for _, f := range findings {
			quoting++
			for secret := range secrets {
				if words := f.Message + f.Remedy.String(); strings.Contains(words, `"`+secret+`"`) {
					t.Errorf("%q is in %s", secret, words)
				}
			}
		}
	}
	if quoting < 50 {
		t.Errorf("only %d findings were read", quoting)
	}
}

func BenchmarkAPoolsWholeState(b *testing.B) {
	for _, c := range testkit.Cases(b, "PlanDisruption") {
		if c.Name != "disruption/gke-pool-service-account-first-written-state-7.33.0" {
			continue
		}
		req := c.Message(b).(*pb.PlanDisruptionRequest)
		for b.Loop() {
			_, _, err := decide(req)
			testkit.Must(b, err)
		}
		return
	}
	b.Fatal("the case is gone")
}
