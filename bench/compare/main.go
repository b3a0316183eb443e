// Command compare measures Plumbline beside OPA, conftest and tflint, in turn and on loopback, and prints
// medians and ratios as Markdown. It needs Linux, h2load, GNU time and tflint.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var (
	rounds = flag.Int("rounds", 9, "measurements of each kind; the median is printed")
	only   = flag.String("only", "", "some parts, with commas: service, limit, files, terraform, gate, growth, process")

	plumblineBinary = testkit.Path("bin", "plumbline")
	policy          = testkit.Path("bench", "policy")
	scratch         string
)

// part is the measuring for one or two tables.
type part struct {
	name  string
	run   func(context.Context)
	tools []string
}

var parts = []part{
	{"service", compareServices, []string{"h2load"}},
	{"limit", measureDistanceToLimit, []string{"h2load"}},
	{"files", compareFileChecks, []string{"time"}},
	{"terraform", compareSourceChecks, []string{"time", "tflint"}},
	{"gate", compareGates, []string{"time", "git", "terraform"}},
	{"growth", measureGrowth, []string{"time"}},
	{"process", measureInProcess, nil},
}

var packageOfTool = map[string]string{
	"h2load": "nghttp2-client", "time": "time", "tflint": "tflint", "git": "git", "terraform": "terraform",
}

func (p part) requireTools() {
	for _, tool := range p.tools {
		if _, err := exec.LookPath(tool); err != nil {
			log.Fatalf("%s is not on PATH; Debian or conda-forge has it in %s", tool, packageOfTool[tool])
		}
	}
}

func main() {
	flag.Parse()
	chosen := slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), p.name)
	})
	if len(chosen) == 0 || *rounds < 1 {
		log.Fatal("there is nothing to measure; see -help")
	}
	for _, p := range chosen {
		p.requireTools()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	scratch = proc.Value(os.MkdirTemp("", "plumbline-bench"))
	defer func() { proc.Must(os.RemoveAll(scratch)) }()

	_, model, _ := strings.Cut(string(proc.Value(os.ReadFile("/proc/cpuinfo"))), "model name\t: ")
	model, _, _ = strings.Cut(model, "\n")
	fmt.Printf("%s, %d cores, %s; medians of %d rounds\n", model, runtime.NumCPU(), runtime.Version(), *rounds)
	for _, p := range chosen {
		start := time.Now()
		p.run(ctx)
		log.Printf("%s took %s", p.name, time.Since(start).Round(time.Second))
	}
}

// peer builds the pinned release of a tool, and returns its path.
func peer(ctx context.Context, name string) string {
	command := exec.CommandContext(ctx, "go", "tool", "-n", name)
	command.Dir = testkit.Path("bench", "peers", name)
	command.Stderr = os.Stderr
	proc.Value(command.Output()) // the first run names a temporary file, and fills the cache
	again := exec.CommandContext(ctx, "go", "tool", "-n", name)
	again.Dir = command.Dir
	return strings.TrimSpace(string(proc.Value(again.Output())))
}

func writeScratch(name string, content []byte) string {
	path := filepath.Join(scratch, name)
	proc.Must(os.MkdirAll(filepath.Dir(path), 0o750))
	proc.Must(os.WriteFile(path, content, 0o600))
	return path
}

// series holds the measurements of one thing, by the name of the figure.
type series map[string][]float64

func (s series) add(name string, value float64) { s[name] = append(s[name], value) }
func (s series) median(name string) float64     { return proc.Quantile(slices.Clone(s[name]), 0.5) }

func (s series) timeAndMemory() string {
	return fmt.Sprintf("%.2f s, %.0f MB", s.median("wall"), s.median("memory"))
}

// over is the median of each round's ratio. A shared machine's speed drifts, so only neighbours in time compare.
func (s series) over(other series, name string) float64 {
	ratios := make([]float64, len(s[name]))
	for round := range ratios {
		ratios[round] = s[name][round] / other[name][round]
	}
	return proc.Quantile(ratios, 0.5)
}
