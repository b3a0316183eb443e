package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
)

const inFlight = 16

// load is one request that h2load repeats against a fresh server.
type load struct {
	name  string
	start func(context.Context) *target
	path  string
	grpc  bool
	body  []byte
	// replySize is that of an answer which was checked beforehand.
	replySize        int
	calls, decisions int // decisions in each call
	oneAtATime       bool
	series
}

func grpcLoad(name, method string, request, reply proto.Message, calls, decisions int) *load {
	body := proc.Value(proto.Marshal(request))
	return &load{
		name:      name,
		start:     startPlumbline,
		path:      method,
		grpc:      true,
		calls:     calls,
		decisions: decisions,
		replySize: 5 + proto.Size(reply),
		body:      append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...),
	}
}

// measureInTurn alternates between the loads, so that a noisy minute hits all of them alike.
func measureInTurn(ctx context.Context, loads []*load) {
	for range *rounds {
		for _, l := range loads {
			l.measure(ctx)
		}
	}
}

func (l *load) measure(ctx context.Context) {
	server := l.start(ctx)
	defer server.stop()
	l.run(ctx, server, max(l.calls/10, inFlight)) // to warm up
	before := proc.CPU(server.pid)
	latencies := l.run(ctx, server, l.calls)
	used := proc.CPU(server.pid) - before

	if l.series == nil {
		l.series = series{}
	}
	l.add("cpu", float64(used.Microseconds())/float64(l.calls*l.decisions))
	l.add("p50", proc.Quantile(latencies, 0.5))
	l.add("p99", proc.Quantile(latencies, 0.99))
	l.add("memory", proc.PeakMB(server.pid))
}

var dataBytes = regexp.MustCompile(`\((\d+)\) data`)

// run returns each call's latency in milliseconds.
func (l *load) run(ctx context.Context, server *target, calls int) []float64 {
	logFile := filepath.Join(scratch, "latencies")
	concurrency := strconv.Itoa(inFlight)
	if l.oneAtATime {
		concurrency = "1"
	}
	args := []string{"--h1", "-c", concurrency, "-H", "content-type: application/json",
		"http://" + server.httpAddr + l.path}
	if l.grpc {
		args = []string{"-c", "1", "-m", concurrency, "-H", "content-type: application/grpc", "-H", "te: trailers",
			"http://" + server.grpcAddr + l.path}
	}
	writeScratch("latencies", nil) // h2load appends
	args = append(args, "-n", strconv.Itoa(calls), "-d", writeScratch("body", l.body), "--log-file", logFile)
	out := string(proc.Value(exec.CommandContext(ctx, "h2load", args...).Output()))

	// h2load sees only the HTTP status, which is 200 for a gRPC error too.
	if got := dataBytes.FindStringSubmatch(out); !strings.Contains(out, fmt.Sprintf(" %d 2xx", calls)) || got == nil ||
		got[1] != strconv.Itoa(calls*l.replySize) {
		log.Panicf("%s: not every reply was the answer of %d bytes:\n%s", l.name, l.replySize, out)
	}
	var latencies []float64
	for line := range strings.Lines(string(proc.Value(os.ReadFile(logFile)))) {
		latencies = append(latencies, proc.Value(strconv.ParseFloat(strings.Fields(line)[2], 64))/1000)
	}
	return latencies
}

func printLoads(ratioHeading string, loads []*load, ratio func(*load) string) {
	fmt.Printf("\n| Work | Server CPU per decision, µs | %s | p50, ms | p99, ms | Peak memory, MB |\n", ratioHeading)
	fmt.Println("|---|---|---|---|---|---|")
	for _, l := range loads {
		fmt.Printf("| %s | %.1f | %s | %.2f | %.2f | %.0f |\n",
			l.name, l.median("cpu"), ratio(l), l.median("p50"), l.median("p99"), l.median("memory"))
	}
}
