package plumbline_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/server"
)

func connect(t *testing.T, options ...plumbline.Option) plumbline.Client {
	t.Helper()
	client, err := plumbline.Connect(serve(t.Context(), server.Config{}), options...)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestLinksNoRules(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	testkit.Must(t, err)
	if !strings.Contains(string(out), "google.golang.org/grpc") {
		t.Fatalf("go list printed %q", out)
	}
	for _, unwanted := range []string{"internal/decision", "internal/rule", "internal/check", "grpc-gateway", "opentelemetry", "hashicorp"} {
		if strings.Contains(string(out), unwanted) {
			t.Errorf("the client imports %s", unwanted)
		}
	}
}

func TestDecideAllSplitsByCountAndSize(t *testing.T) {
	client := connect(t)
	for count, padding := range map[int]int{0: 0, 10_001: 0, 14: 5 << 20} {
		requests := make([]*pb.DecisionRequest, count)
		unused := strings.Repeat("x", padding)
		for i := range requests {
			requests[i] = testkit.Wrap(&pb.ValidateNTHRequest{NodeTerminationHandler: &pb.NTHSpec{Version: new(fmt.Sprint(i, unused))}})
		}
		decisions, err := client.DecideAll(t.Context(), requests)
		if err != nil || len(decisions) != count {
			t.Fatalf("%d decisions of %d: %v", len(decisions), count, err)
		}
		for i, decision := range decisions {
			if decision.GetNth().GetEffective().GetVersion() != fmt.Sprint(i, unused) {
				t.Fatalf("decision %d is another request's", i)
			}
		}
	}
}

func TestRetriesOnlyWhatIsUnavailableWithinADeadline(t *testing.T) {
	for code, want := range map[codes.Code]codes.Code{codes.Unavailable: codes.OK, codes.ResourceExhausted: codes.ResourceExhausted} {
		var tries atomic.Int32
		failTwice := func(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
			if _, bounded := ctx.Deadline(); !bounded {
				t.Error("the call has no deadline")
			}
			if tries.Add(1) <= 2 {
				return status.Error(code, "not now")
			}
			return invoke(ctx, method, req, reply, conn, options...)
		}
		_, err := connect(t, plumbline.WithDialOptions(grpc.WithChainUnaryInterceptor(failTwice))).ListRules(context.Background(), &pb.ListRulesRequest{})
		if status.Code(err) != want {
			t.Errorf("after %s twice: %v", code, err)
		}
	}
	if _, err := connect(t, plumbline.WithTimeout(time.Nanosecond)).ListRules(context.Background(), nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("past the deadline: %v", err)
	}
}

// Connect itself opens no connection, so nothing is sent to any of these.
func TestATokenGoesInClearOnlyToLoopback(t *testing.T) {
	for _, tc := range []struct {
		address string
		option  plumbline.Option
		allowed bool
	}{
		{"localhost:1", nil, true},
		{"[::1]:1", nil, true},
		{"dns:///127.0.0.2:1", nil, true},
		{"localhost.invalid:1", nil, false},
		{"127.0.0.1.invalid:1", nil, false},
		{"dns://127.0.0.1:53/plumbline.invalid:1", nil, false},
		{"plumbline.invalid:1", plumbline.WithTLS(nil), true},
		{"plumbline.invalid:1", plumbline.WithCleartextToken(), true},
	} {
		options := []plumbline.Option{plumbline.WithToken("hunter2")}
		if tc.option != nil {
			options = append(options, tc.option)
		}
		client, err := plumbline.Connect(tc.address, options...)
		if (err == nil) != tc.allowed {
			t.Errorf("%s: %v", tc.address, err)
		}
		if err == nil {
			testkit.Must(t, client.Close())
		}
	}
}

func TestRequestsFromPlainObjects(t *testing.T) {
	// As the AWS SDK declares it: no JSON tags.
	type (
		switchable struct{ Enabled *bool }
		cluster    struct {
			Name          *string
			ComputeConfig *switchable
			CreatedAt     time.Time
		}
	)
	for _, description := range []any{
		struct{ Cluster *cluster }{&cluster{Name: new("shop"), ComputeConfig: &switchable{new(true)}}},
		testkit.Read(t, "testdata", "samples", "eks", "describe-cluster-auto.json"),
	} {
		req, err := plumbline.EKSRequest(description, &pb.EKSClusterConfig{})
		if err != nil || req.GetName() != "shop" || !req.GetCurrent().GetComputeConfig().GetEnabled() {
			t.Errorf("%v, %v", req, err)
		}
	}

	pool := map[string]any{"name": "p", "config": map[string]any{"metadata": "hunter2", "kubeletConfig": map[string]any{"podPidsLimit": "4096"}}}
	req, err := plumbline.KubeletRequest(map[string]any{"pod_pids_limit": 4096}, pool)
	testkit.Must(t, err)
	reply, err := embedded.New().NormalizeKubeletConfig(t.Context(), req)
	if err != nil || reply.GetAction() != pb.KubeletAction_KUBELET_ACTION_NO_OP || strings.Contains(req.String(), "hunter2") {
		t.Errorf("%v: %v, %v", req, reply, err)
	}

	machine := []byte(`{"metadata": {"name": "b", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}}, "status": {"currentStatus": {"phase": "Pending"}}}`)
	health, err := plumbline.MachineRequest(time.Now(), machine, (*cluster)(nil), machine)
	if err != nil || health.GetNode() != nil || health.GetNodeMissing() || strings.Contains(health.String(), "hunter2") ||
		!proto.Equal(health.GetSiblings()[0], &pb.McmSibling{Name: "b", Phase: "Pending"}) {
		t.Errorf("%v, %v", health, err)
	}
	if _, err := plumbline.MachineRequest(time.Now(), machine, map[string]any{"metadata": map[string]any{}}); err == nil {
		t.Error("the empty object of a failed lookup was taken for a Node")
	}
}

func TestRetriesABusyServerButNoOversizedRequest(t *testing.T) {
	for reason, wantTries := range map[string]int32{"SERVER_BUSY": 3, "REQUEST_TOO_LARGE": 1} {
		var tries atomic.Int32
		refuseTwice := func(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
			if tries.Add(1) <= 2 {
				return service.Status(&limit.Exceeded{Busy: reason == "SERVER_BUSY"}).Err()
			}
			return invoke(ctx, method, req, reply, conn, options...)
		}
		_, err := connect(t, plumbline.WithDialOptions(grpc.WithChainUnaryInterceptor(refuseTwice))).ListRules(t.Context(), &pb.ListRulesRequest{})
		if tries.Load() != wantTries || (err == nil) != (wantTries > 1) {
			t.Errorf("%s: %d tries, %v", reason, tries.Load(), err)
		}
	}
}

func TestPlanUpgradePaths(t *testing.T) {
	reply, err := connect(t).PlanUpgradePaths(t.Context(),
		&pb.CheckOptions{KopsVersion: "1.33"}, &pb.UpgradeTargets{KopsVersion: "1.36"}, testkit.Path("examples", "fleet", "kops"))
	testkit.Must(t, err)
	if upgrades := reply.GetUpgrades(); len(upgrades) != 1 || upgrades[0].GetTarget() != "1.36" || upgrades[0].GetRecommended() != "1.36.0" {
		t.Error(reply)
	}
}

func TestMaintenanceRequestCarriesTheNamespaceAndTheMethod(t *testing.T) {
	req, err := plumbline.MaintenanceRequest(pb.MaintenanceMethod_MAINTENANCE_METHOD_RENEW, time.Now(),
		[]byte(`{"metadata": {"name": "m", "namespace": "shoot--a"}, "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2020-01-01T00:00:00Z"}}}`),
		[]byte(`{"metadata": {"name": "n", "annotations": {"node.machine.sapcloud.io/disable-health-timeout": "true"}}}`))
	testkit.Must(t, err)
	reply, err := connect(t).EvaluateMachineHealth(t.Context(), req)
	if command := reply.GetMaintenance().GetDue().GetCommand(); !strings.Contains(command, " m -n shoot--a ") {
		t.Error(command, err)
	}
}

func TestDisruptionRequest(t *testing.T) {
	before := []byte(`{"spec": {"provider": {"workers": [{"name": "web", "volume": {"size": "50Gi"}}]}}}`)
	larger := map[string]any{"name": "web", "volume": map[string]string{"size": "80Gi"}}
	after := map[string]any{"spec": map[string]any{"provider": map[string]any{"workers": []any{larger}}}}
	client := connect(t)
	for want, side := range map[pb.Effect]any{pb.Effect_EFFECT_ROLL: after, pb.Effect_EFFECT_DELETE: nil} {
		req, err := plumbline.DisruptionRequest("Shoot", before, side)
		testkit.Must(t, err)
		reply, err := client.PlanDisruption(t.Context(), req)
		if err != nil || reply.GetEffect() != want {
			t.Errorf("got %v, %v; want %v", reply, err, want)
		}
	}
	_, err := plumbline.DisruptionRequest("Shoot", before, []string{"no object"})
	if err == nil || !strings.Contains(err.Error(), "after") {
		t.Errorf("a list gives %v", err)
	}
}
