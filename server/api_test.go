package server

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

const secret = "hunter2"

func TestCasesOverGRPC(t *testing.T) {
	testkit.Replay(t, start(t, Config{}).client(t))
}

func TestCasesOverHTTP(t *testing.T) {
	s := start(t, Config{})
	client := s.client(t)
	for _, c := range testkit.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			body := []byte(c.Request)
			if body == nil {
				body = testkit.JSON(t, c.Message(t))
			}
			reply := s.post(t, c.RPC, string(body))
			c.Verify(t, telemetry.CodeName(codes.Code(reply.Code)), reply.body)

			overGRPC, err := testkit.Call(t, client, c.RPC, c.Message(t))
			if err != nil {
				if reply.status != http.StatusBadRequest || reply.field() == "" || reply.Message != status.Convert(err).Message() {
					t.Errorf("HTTP %d %s; gRPC %v", reply.status, reply.body, err)
				}
				return
			}
			// The same keys and values as protobuf's own encoder writes.
			var got, want any
			testkit.Must(t, json.Unmarshal(reply.body, &got))
			testkit.Must(t, json.Unmarshal(testkit.JSON(t, overGRPC), &want))
			if !equalJSON(got, want) {
				t.Errorf("HTTP %v\ngRPC %v", got, want)
			}
		})
	}
}

func equalJSON(a, b any) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func TestMalformedJSONNamesItsFieldAndEchoesNothing(t *testing.T) {
	s := start(t, Config{})
	for _, tc := range []struct{ rpc, body, field, says string }{
		{"ValidateNTH", `{"nodeTerminationHandler": {"enableSqsTerminationDraining": "hunter2"}}`, "nodeTerminationHandler.enableSqsTerminationDraining", "nearest is enableSQSTerminationDraining"},
		{"ValidateNTH", `{"nodeTerminationHandler": {"enabled": "hunter2"}}`, "nodeTerminationHandler.enabled", "line 1, column 29"},
		{"ValidateNTH", `{"nodeTerminationHandler": {"webhookURL": ["hunter2"]}}`, "nodeTerminationHandler.webhookURL", "a string"},
		{"ValidateNTH", `{"nodeTerminationHandler": "hunter2"}`, "nodeTerminationHandler", "an object"},
		{"ValidateNTH", `{"kopsVersion": "hunter2"}`, "kopsVersion", "exact release"},
		{"ValidateNTH", `{"kopsVersion": "1.34"}`, "kopsVersion", "`kops version`"},
		{"ValidateNTH", `{"kopsVersion": "", "kops_version": "hunter2"}`, "kops_version", "twice"},
		{"ValidateNTH", `{"cloudProvider": "", "cloudProvider": "hunter2"}`, "cloudProvider", "twice"},
		{"ValidateNTH", `{"kind": "Cluster"}`, "kind", "go to Check"},
		{"ValidateNTH", `{"kopsVersion": hunter2}`, "", "line 1, column 17"},
		{"ValidateNTH", `{kopsVersion: hunter2}`, "", "double quotes"},
		{"ValidateNTH", `{} {"a": "hunter2"}`, "", "one object"},
		{"ValidateNTH", `null`, "", "JSON object"},
		{"ValidateNTH", ``, "", "empty"},
		{"ComputeControlPlaneReplicas", `{"instanceGroups": [{"name": "a"}, {"minSize": "hunter2"}]}`, "instanceGroups[1].minSize", "whole number"},
		{"NormalizeKubeletConfig", `{"scope": "hunter2"}`, "scope", "KUBELET_SCOPE_NODE_POOL"},
		{"EvaluateMachineHealth", `{"now": "hunter2"}`, "now", "a time"},
		{"Check", `{"files": [{"data": "hunter2!"}]}`, "files[0].data", "base64"},
		{"Check", `{"files": [{"text": "hunter2", "data": ""}]}`, "files[0].data", "beside text"},
	} {
		reply := s.post(t, tc.rpc, tc.body)
		if reply.status != http.StatusBadRequest || reply.field() != tc.field ||
			!strings.Contains(reply.Message, tc.says) || bytes.Contains(reply.body, []byte(secret)) {
			t.Errorf("%s: HTTP %d %s", tc.body, reply.status, reply.body)
		}
	}
	if strings.Contains(s.log.String(), secret) {
		t.Error("the log repeats input")
	}
}

func TestJSONInOtherSpellings(t *testing.T) {
	s := start(t, Config{})
	want := s.post(t, "ValidateNTH", `{"kopsVersion": "1.28.4"}`).body
	for _, body := range []string{`{"kops_version": "1.28.4", "cloudProvider": null}`, "\ufeff{\"kopsVersion\": \"1.28.4\"}\r\n"} {
		if got := s.post(t, "ValidateNTH", body, "Content-Type", "application/x-www-form-urlencoded"); !bytes.Equal(got.body, want) {
			t.Errorf("%q: %s", body, got.body)
		}
	}
}

func TestRoutes(t *testing.T) {
	s := start(t, Config{})
	for _, tc := range []struct {
		method, path string
		status       int
		says         string
	}{
		{"GET", "/healthz", 200, "SERVING"},
		{"GET", "/readyz", 200, "SERVING"},
		{"GET", "/openapi.json", 200, "/v1/nth:validate"},
		{"GET", "/v1/rules?prefix=release/", 200, "release/unverified"},
		{"GET", "/v1/rules?prefx=eks/", 400, "nearest is prefix"},
		{"POST", "/v1/files:check?kopsVersion=1.28.4", 400, "no query parameters"},
		{"GET", "/v1/nth:validate", 405, "only POST"},
		{"PUT", "/v1/files:check", 405, "only POST"},
		{"POST", "/v1/rules", 405, "only GET"},
		{"POST", "/healthz", 405, "only GET"},
		{"POST", "/v1/nth:check", 404, "no such route"},
		{"GET", "/" + secret, 404, "no such route"},
	} {
		reply := s.send(t, tc.method, tc.path, nil)
		listsMethods := reply.header.Get("Allow") != ""
		if reply.status != tc.status || !bytes.Contains(reply.body, []byte(tc.says)) ||
			!json.Valid(reply.body) || listsMethods != (tc.status == 405) {
			t.Errorf("%s %s: %d %.200s", tc.method, tc.path, reply.status, reply.body)
		}
	}
}

func TestFormUpload(t *testing.T) {
	s := start(t, Config{})
	upload := func(cut int, fields ...string) httpReply {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		for _, name := range []string{"locked/plan.json", "locked/.terraform.lock.hcl", "fragment.yaml"} {
			part, err := form.CreateFormFile("file", name)
			testkit.Must(t, err)
			_, _ = part.Write(testkit.Read(t, "testdata", "samples", "input", name))
		}
		for i := 0; i < len(fields); i += 2 {
			testkit.Must(t, form.WriteField(fields[i], fields[i+1]))
		}
		testkit.Must(t, form.Close())
		return s.post(t, "Check", body.String()[:body.Len()-cut], "Content-Type", form.FormDataContentType())
	}

	resp := &pb.CheckResponse{}
	reply := upload(0, "kopsVersion", "1.28.4", "now", "2026-09-14T10:00:00Z",
		"instanceGroups", "a", "instanceGroups", "b", "mcmSettings.machineHealthTimeout", "1h")
	testkit.Must(t, protojson.Unmarshal(reply.body, resp))
	subjects := resp.GetSubjects()
	if len(subjects) != 2 || subjects[0].GetRelease() != "1.28.4" || subjects[1].GetRelease() != "7.33.0" ||
		subjects[1].GetLocation().GetFile() != "locked/plan.json" {
		t.Error(resp)
	}
	for _, name := range []string{"kopsVerison", "now", "mcmSettings", "file"} {
		if reply := upload(0, name, secret); reply.field() != name || bytes.Contains(reply.body, []byte(secret)) {
			t.Errorf("%s: %s", name, reply.body)
		}
	}
	if reply := upload(100); reply.status != http.StatusBadRequest {
		t.Errorf("a form that was cut off: %d", reply.status)
	}
}

func TestFormForAnUpgradeOfTerraformSource(t *testing.T) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", "infra/main.tf")
	testkit.Must(t, err)
	_, _ = part.Write([]byte(`variable "limit" {}
resource "google_container_node_pool" "work" {
  node_config {
    kubelet_config { pod_pids_limit = var.limit }
  }
}`))
	for name, value := range map[string]string{
		"googleProviderVersion": "7.5.0", "targets.googleProviderVersion": "7.6.0",
		"terraform.mode": "strict", "terraform.assumeNew": "true", "terraform.vars.limit": "4096",
	} {
		testkit.Must(t, form.WriteField(name, value))
	}
	testkit.Must(t, form.Close())
	reply := start(t, Config{}).post(t, "PlanUpgrade", body.String(), "Content-Type", form.FormDataContentType())
	resp := &pb.PlanUpgradeResponse{}
	testkit.Must(t, protojson.Unmarshal(reply.body, resp))
	upgrades := resp.GetUpgrades()
	if len(upgrades) != 1 || upgrades[0].GetRecommended() != "7.6.0" ||
		upgrades[0].GetFindings()[0].GetFinding().GetRule() != "kubelet/cfs-quota-disabled" {
		t.Error(resp)
	}
}

func TestAPanicCostsOneCall(t *testing.T) {
	s := start(t, Config{}, newHeld().wrap)
	_, err := s.client(t).ListRules(t.Context(), &pb.ListRulesRequest{Prefix: secret})
	reply := s.get(t, "/v1/rules?prefix="+secret)
	if status.Code(err) != codes.Internal || reply.status != http.StatusInternalServerError {
		t.Errorf("gRPC %v; HTTP %d", err, reply.status)
	}
	all := err.Error() + string(reply.body) + s.log.String()
	if strings.Contains(all, secret) || !strings.Contains(all, "held).ListRules") {
		t.Errorf("want the stack and no input: %s", all)
	}
	if reply := s.post(t, "ValidateNTH", "{}"); reply.status != http.StatusOK {
		t.Errorf("afterwards: %d", reply.status)
	}
}

func TestReflectionAndHealth(t *testing.T) {
	conn := start(t, Config{}).dial(t)
	for _, service := range []string{"", "plumbline.v1.DecisionService"} {
		resp, err := healthpb.NewHealthClient(conn).Check(t.Context(), &healthpb.HealthCheckRequest{Service: service})
		if !proto.Equal(resp, &healthpb.HealthCheckResponse{Status: healthpb.HealthCheckResponse_SERVING}) {
			t.Errorf("%q: %v, %v", service, resp, err)
		}
	}
	stream, err := reflectionpb.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context())
	testkit.Must(t, err)
	testkit.Must(t, stream.Send(&reflectionpb.ServerReflectionRequest{
		MessageRequest: &reflectionpb.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: "plumbline.v1.DecisionService"},
	}))
	if resp, err := stream.Recv(); len(resp.GetFileDescriptorResponse().GetFileDescriptorProto()) == 0 {
		t.Errorf("%v, %v", resp, err)
	}
}

func TestReflectionHasTheComments(t *testing.T) {
	stream, err := reflectionpb.NewServerReflectionClient(start(t, Config{}).dial(t)).ServerReflectionInfo(t.Context())
	testkit.Must(t, err)
	for symbol, says := range map[string]string{
		"plumbline.v1.NormalizeKubeletConfigRequest": "As Terraform has it",
		"grpc.health.v1.Health":                      "Watch",
	} {
		testkit.Must(t, stream.Send(&reflectionpb.ServerReflectionRequest{
			MessageRequest: &reflectionpb.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: symbol},
		}))
		resp, err := stream.Recv()
		if files := resp.GetFileDescriptorResponse().GetFileDescriptorProto(); len(files) == 0 || !bytes.Contains(files[0], []byte(says)) {
			t.Errorf("%s: %v", symbol, err)
		}
	}
}

// Each request has an example in OpenAPI and another in its comment, and the server answers both.
func TestTheContractsExamplesAreAnswered(t *testing.T) {
	s := start(t, Config{})
	var document struct {
		Paths       map[string]struct{ Post struct{ OperationID string } }
		Definitions map[string]struct {
			Description string
			Example     json.RawMessage
		}
	}
	testkit.Must(t, json.Unmarshal(s.get(t, "/openapi.json").body, &document))
	tried := 0
	for path, operation := range document.Paths {
		rpc := strings.TrimRight(strings.TrimPrefix(operation.Post.OperationID, "DecisionService_"), "2")
		if rpc == "" {
			continue
		}
		request := document.Definitions["v1"+rpc+"Request"]
		_, inComment, _ := strings.Cut(request.Description, "{")
		for _, example := range []string{string(request.Example), "{" + inComment} {
			tried++
			if reply := s.send(t, http.MethodPost, path, bytes.NewBufferString(example)); reply.status != http.StatusOK {
				t.Errorf("%s: %s", rpc, reply.body)
			}
		}
	}
	if want := 2 * len(pb.DecisionService_ServiceDesc.Methods); tried != want {
		t.Errorf("%d examples, want %d", tried, want)
	}
}

func TestThePageHasItsPolicyAndCanBeTurnedOff(t *testing.T) {
	s := start(t, Config{})
	for path, contentType := range map[string]string{"/": "text/html", "/page/main.js": "text/javascript"} {
		reply := s.get(t, path)
		if !strings.HasPrefix(reply.header.Get("Content-Type"), contentType) ||
			!strings.HasPrefix(reply.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %d %v", path, reply.status, reply.header)
		}
		if reply := start(t, Config{NoPage: true}).get(t, path); reply.status != http.StatusNotFound {
			t.Errorf("%s, turned off: %d", path, reply.status)
		}
	}
}

func TestThePageIsToldOfItsServerWithoutCredentials(t *testing.T) {
	s := start(t, Config{TokenFile: testkit.WriteFile(t, "tokens", "hunter2\n")})
	_, port, _ := strings.Cut(s.grpcAddr, ":")
	module := string(s.get(t, "/page/served.js").body)
	for _, want := range []string{
		`"grpcPort":` + port + ",", `"needsToken":true`, `"needsCertificate":false`, `"settingsFile":".plumbline.yaml"`,
	} {
		if !strings.Contains(module, want) {
			t.Errorf("the module lacks %s: %.300s", want, module)
		}
	}
	if strings.Contains(module, "hunter2") {
		t.Error("the module holds the token")
	}
}
