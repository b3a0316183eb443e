package main

// The packages' own benchmarks, as medians.

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// benchmarked are the packages whose figures docs/performance.md gives.
var benchmarked = []string{
	"./internal/service", "./internal/decision/disruption",
	"./internal/check", "./internal/upgrade", "./internal/cli/fix",
}

// mostInProcessRounds is enough, since each round repeats its work too.
const mostInProcessRounds = 3

func measureInProcess(ctx context.Context) {
	args := []string{
		"test", "-p", "1", "-run", "^$", "-bench", ".", "-skip", "HostileSource", "-benchmem", "-benchtime", "300ms",
		"-count", strconv.Itoa(min(*rounds, mostInProcessRounds)),
	}
	command := exec.CommandContext(ctx, "go", append(args, benchmarked...)...)
	command.Dir = testkit.Path()
	command.Stderr = os.Stderr

	var names []string
	results := map[string]series{}
	for line := range strings.Lines(string(proc.Value(command.Output()))) {
		if !strings.HasPrefix(line, "Benchmark") || !strings.Contains(line, "ns/op") {
			continue
		}
		fields := strings.Fields(line) // the name, the count, and then each value before its unit
		name := strings.TrimPrefix(fields[0], "Benchmark")
		name = strings.TrimSuffix(name, fmt.Sprint("-", runtime.GOMAXPROCS(0)))
		if results[name] == nil {
			names = append(names, name)
			results[name] = series{}
		}
		for i := 2; i+1 < len(fields); i += 2 {
			results[name].add(fields[i+1], proc.Value(strconv.ParseFloat(fields[i], 64)))
		}
	}
	fmt.Print("\n| Benchmark | µs | Bytes | Allocations |\n|---|---|---|---|\n")
	for _, name := range names {
		s := results[name]
		fmt.Printf("| %s | %.1f | %.0f | %.0f |\n",
			name, s.median("ns/op")/1000, s.median("B/op"), s.median("allocs/op"))
	}
}
