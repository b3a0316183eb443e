package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// request is ready to be sent over either port.
type request struct {
	rpc            string
	message, reply proto.Message
	json           json.RawMessage
	refused        bool
}

func newRequest(rpc string, message, reply proto.Message) *request {
	return &request{rpc: rpc, message: message, reply: reply, json: proc.Value(protojson.Marshal(message))}
}

func dial(server *testkit.Server) *grpc.ClientConn {
	return proc.Value(grpc.NewClient(server.GRPCAddr, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(1<<30))))
}

func (r *request) overGRPC(ctx context.Context, conn *grpc.ClientConn, options ...grpc.CallOption) error {
	reply := r.reply.ProtoReflect().New().Interface()
	return conn.Invoke(ctx, "/plumbline.v1.DecisionService/"+r.rpc, r.message, reply, options...)
}

func (r *request) overHTTP(ctx context.Context, server *testkit.Server) (int, []byte, error) {
	return proc.Fetch(ctx, "http://"+server.HTTPAddr+testkit.Routes[r.rpc], r.json)
}

type usage struct{ residentMB, goroutines float64 }

func usageOf(ctx context.Context, server *testkit.Server) usage {
	_, metrics, err := proc.Fetch(ctx, "http://"+server.HTTPAddr+"/metrics", nil)
	proc.Must(err)
	return usage{
		residentMB: proc.Number(string(metrics), "\nprocess_resident_memory_bytes") / 1e6,
		goroutines: proc.Number(string(metrics), "\ngo_goroutines"),
	}
}

// soakInMixedCalls goes round all the cases, malformed ones too, with every fifth call over HTTP.
func soakInMixedCalls(ctx context.Context, server *testkit.Server) {
	const callers = 16
	const samples = 5
	var requests []*request
	for _, c := range testkit.Cases(testkit.Command) {
		r := newRequest(c.RPC, c.Message(testkit.Command), testkit.NewMessage(testkit.Command, c.RPC+"Response"))
		r.refused = c.Error != ""
		requests = append(requests, r)
	}
	conn := dial(server)
	defer func() { _ = conn.Close() }()

	fmt.Print("| Mixed calls so far | Resident memory, MB | Goroutines |\n|---|---|---|\n")
	var first, last usage
	for sample := 1; sample <= samples; sample++ {
		var next atomic.Int64
		var group errgroup.Group
		for range callers {
			group.Go(func() error {
				for {
					n := int(next.Add(1))
					if n > *mixedCalls/samples {
						return nil
					}
					overHTTP := n/len(requests)%5 == 0
					if err := requests[n%len(requests)].verify(ctx, server, conn, overHTTP); err != nil {
						return err
					}
				}
			})
		}
		proc.Must(group.Wait())
		last = usageOf(ctx, server)
		if sample == 1 {
			first = last
		}
		fmt.Printf("| %d | %.0f | %.0f |\n", sample**mixedCalls/samples, last.residentMB, last.goroutines)
	}
	if last.residentMB > 1.25*first.residentMB || last.goroutines > first.goroutines+callers {
		log.Panicf("the server grew from %+v to %+v", first, last)
	}
}

func (r *request) verify(ctx context.Context, server *testkit.Server, conn *grpc.ClientConn, overHTTP bool) error {
	if overHTTP {
		if status, reply, err := r.overHTTP(ctx, server); err != nil || (status != http.StatusOK) != r.refused {
			return fmt.Errorf("%s: HTTP %d %s: %w", r.rpc, status, reply, err)
		}
	} else if err := r.overGRPC(ctx, conn); (err != nil) != r.refused {
		return fmt.Errorf("%s: %w", r.rpc, err)
	}
	return nil
}
