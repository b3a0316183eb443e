package main

// Plumbline beside OPA, as servers.

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"reflect"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func compactJSON(message proto.Message) []byte {
	return proc.Value(json.Marshal(json.RawMessage(proc.Value(protojson.Marshal(message)))))
}

// outcome is what both sides must agree on.
type outcome struct {
	Valid    bool
	Mode     string
	Findings []struct{ Rule string }
}

func requireAgreement(ours *pb.ValidateNTHResponse, theirs outcome) {
	want := outcome{
		Valid:    ours.GetValid(),
		Mode:     strings.TrimPrefix(ours.GetMode().String(), "NTH_MODE_"),
		Findings: []struct{ Rule string }{},
	}
	for _, f := range ours.GetFindings() {
		want.Findings = append(want.Findings, struct{ Rule string }{f.GetRule()})
	}
	if !reflect.DeepEqual(want, theirs) {
		log.Panicf("Plumbline says %v, OPA %v", want, theirs)
	}
}

// jsonLoad asks once, and decodes the answer for the caller to check.
func jsonLoad(ctx context.Context, l *load, decode func([]byte) error) *load {
	server := l.start(ctx)
	defer server.stop()
	status, reply, err := proc.Fetch(ctx, "http://"+server.httpAddr+l.path, l.body, "Content-Type", "application/json")
	if err != nil || status != http.StatusOK {
		log.Panicf("%s: HTTP %d %s, %v", l.name, status, reply, err)
	}
	proc.Must(decode(reply))
	l.replySize = len(reply)
	return l
}

func compareServices(ctx context.Context) {
	startOPA := opaStarter(peer(ctx, "opa"))
	server := startPlumbline(ctx)
	client := proc.Value(plumbline.Connect(server.grpcAddr))
	single := example(&pb.ValidateNTHRequest{}, "nth")
	batch := &pb.BatchDecideRequest{}
	var items []string
	for n := range 100 {
		request := testkit.NTHSwitches(n)
		batch.Requests = append(batch.Requests, testkit.Wrap(request))
		items = append(items, string(compactJSON(request)))
	}
	answer := proc.Value(client.ValidateNTH(ctx, single))
	answers := proc.Value(client.BatchDecide(ctx, batch))
	proc.Must(client.Close())
	server.stop()

	var one struct{ Result outcome }
	var many struct{ Result []outcome }
	overJSON := &pb.ValidateNTHResponse{}
	opaSingle := jsonLoad(ctx, &load{
		name: "OPA, one decision", start: startOPA, path: "/v1/data/nth/decision", calls: 10_000, decisions: 1,
		body: fmt.Appendf(nil, `{"input":%s}`, compactJSON(single)),
	}, func(reply []byte) error { return json.Unmarshal(reply, &one) })
	opaBatch := jsonLoad(ctx, &load{
		name: "OPA, batches of 100", start: startOPA, path: "/v1/data/nth/decisions", calls: 200, decisions: 100,
		body: fmt.Appendf(nil, `{"input":{"requests":[%s]}}`, strings.Join(items, ",")),
	}, func(reply []byte) error { return json.Unmarshal(reply, &many) })
	ourJSON := jsonLoad(ctx, &load{
		name: "ValidateNTH over JSON", start: startPlumbline, path: testkit.Routes["ValidateNTH"],
		calls: 30_000, decisions: 1, body: compactJSON(single),
	}, func(reply []byte) error { return protojson.Unmarshal(reply, overJSON) })
	requireAgreement(answer, one.Result)
	requireAgreement(overJSON, one.Result)
	for i, decision := range answers.GetDecisions() {
		requireAgreement(decision.GetNth(), many.Result[i])
	}

	loads := []*load{
		opaSingle,
		grpcLoad("ValidateNTH over gRPC", pb.DecisionService_ValidateNTH_FullMethodName, single, answer, 60_000, 1),
		ourJSON,
		opaBatch,
		grpcLoad("BatchDecide, batches of 100", pb.DecisionService_BatchDecide_FullMethodName,
			batch, answers, 6000, 100),
	}
	measureInTurn(ctx, loads)
	printLoads("Times cheaper than OPA", loads, func(l *load) string {
		opa := map[int]*load{1: opaSingle, 100: opaBatch}[l.decisions]
		if l == opa {
			return ""
		}
		return fmt.Sprintf("%.1f", opa.over(l.series, "cpu"))
	})
}
