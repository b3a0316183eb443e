package plumbline_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"time"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/server"
)

// serve runs a server on a free port until ctx is done, and returns its address.
func serve(ctx context.Context, config server.Config) string {
	ready := make(chan string)
	config.GRPCAddr = "127.0.0.1:0"
	config.HTTPAddr = "127.0.0.1:0"
	config.Logger = slog.New(slog.DiscardHandler)
	config.OnReady = func(grpcAddr, _ net.Addr) { ready <- grpcAddr.String() }
	go func() { must(server.Run(ctx, config)) }()
	return <-ready
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleConnect() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	client, err := plumbline.Connect(serve(ctx, server.Config{}))
	must(err)
	reply, err := client.ValidateNTH(ctx, &pb.ValidateNTHRequest{KopsVersion: "1.33.0"})
	must(err)
	fmt.Println(reply.GetMode(), reply.GetVerdict())
	must(client.Close())
	// Output: NTH_MODE_QUEUE_PROCESSOR VERDICT_PASS
}

func ExampleError() {
	_, err := embedded.New().ValidateNTH(context.Background(), &pb.ValidateNTHRequest{KopsVersion: "1.34"})
	if failed, ok := errors.AsType[*plumbline.Error](err); ok {
		fmt.Println(failed.Code, failed.Field)
	}
	// Output: InvalidArgument kopsVersion
}

func ExampleClient_checkPaths() {
	reply, err := embedded.New().CheckPaths(context.Background(), nil, "../../../examples/fleet/eks/plan.json")
	must(err)
	for _, finding := range reply.GetFindings() {
		fmt.Println(finding.GetLocation().GetSubject(), finding.GetRule())
	}
	fmt.Println(reply.GetSubjects()[0].GetRelease())
	// Output:
	// aws_eks_cluster.this eks/disable-destroys
	// aws_eks_cluster.this eks/provider-needless-replacement
	// 5.81.0
}

func ExampleMachineRequest() {
	machine := []byte(`{"kind": "Machine", "metadata": {"name": "a", "uid": "1"}, "status": {"currentStatus": {"phase": "Running"}}}`)
	node := []byte(`{"kind": "Node", "metadata": {"name": "a"}, "status": {"conditions": [{"type": "Ready", "status": "False"}]}}`)

	request, err := plumbline.MachineRequest(time.Date(2026, 9, 14, 10, 0, 0, 0, time.UTC), machine, node)
	must(err)
	reply, err := embedded.New().EvaluateMachineHealth(context.Background(), request)
	must(err)
	fmt.Println(reply.GetPhase(), reply.GetDeadline().AsTime())
	// Output: Unknown 2026-09-14 10:10:00 +0000 UTC
}
