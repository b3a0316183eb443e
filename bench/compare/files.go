package main

// `plumbline check` beside conftest.

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func writeManifests() string {
	sample := string(proc.Value(os.ReadFile(testkit.Path("testdata", "samples", "nth", "queue-scheduled-off.yaml"))))
	for i := range 1000 {
		manifest := strings.ReplaceAll(sample, "shop", fmt.Sprint("shop-", i))
		if i%10 != 0 { // one in ten keeps the problem
			const flag = "enableScheduledEventDraining: "
			manifest = strings.Replace(manifest, flag+"false", flag+"true", 1)
		}
		writeScratch(fmt.Sprintf("manifests/%d.yaml", i), []byte(manifest))
	}
	return filepath.Join(scratch, "manifests")
}

func compareFileChecks(ctx context.Context) {
	conftest := peer(ctx, "conftest")
	fmt.Print("\n| Work | conftest | Plumbline | Times faster | Times less memory |\n|---|---|---|---|---|\n")
	manifests := writeManifests()
	plan := writeScratch("plan.json", []byte(testkit.Plan(50_000_000)))
	widePlan := writeScratch("wide-plan.json", []byte(testkit.WidePlan(50_000_000)))
	for _, work := range []struct {
		name, path string
		asJSON     bool
	}{
		{"1,000 kOps manifests", manifests, false},
		{"The same, reported as JSON", manifests, true},
		{"A 50 MB plan of long values", plan, false},
		{"A 50 MB plan of wide resources", widePlan, false},
	} {
		theirCommand := []string{conftest, "test", "--policy", policy, work.path}
		ourCommand := []string{plumblineBinary, "check", "--kops-version", "1.28.4", work.path}
		theirJSONCommand := slices.Concat(theirCommand, []string{"--output", "json"})
		ourJSONCommand := slices.Concat(ourCommand, []string{"--format", "json"})
		ourRules := plumblineRules(timed(ctx, series{}, ourJSONCommand))
		theirRules := conftestRules(timed(ctx, series{}, theirJSONCommand))
		if len(ourRules) == 0 || !maps.Equal(ourRules, theirRules) {
			log.Panicf("Plumbline finds %v, conftest %v", ourRules, theirRules)
		}
		if work.asJSON {
			theirCommand = theirJSONCommand
			ourCommand = ourJSONCommand
		}
		theirs := series{}
		ours := series{}
		for range *rounds {
			timed(ctx, theirs, theirCommand)
			timed(ctx, ours, ourCommand)
		}
		fmt.Printf("| %s | %.2f s, %.0f MB | %.2f s, %.0f MB | %.1f | %.1f |\n", work.name,
			theirs.median("wall"), theirs.median("memory"),
			ours.median("wall"), ours.median("memory"),
			theirs.over(ours, "wall"), theirs.over(ours, "memory"))
	}
}

// timed runs a command that exits 1 for its findings.
func timed(ctx context.Context, s series, args []string) []byte { return timedExiting(ctx, s, args, 1) }

// timedExiting goes through GNU time, because a child of this process would inherit its peak memory.
func timedExiting(ctx context.Context, s series, args []string, exitCode int) []byte {
	usage := filepath.Join(scratch, "usage")
	command := exec.CommandContext(ctx, "time", slices.Concat([]string{"-f", "peak %M", "-o", usage}, args)...)
	command.Dir = scratch
	command.Env = testkit.CleanEnvironment()
	command.Stderr = os.Stderr
	start := time.Now()
	out, _ := command.Output()
	s.add("wall", time.Since(start).Seconds())
	s.add("cpu", (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds())
	if code := command.ProcessState.ExitCode(); code != exitCode || len(out) == 0 {
		log.Panicf("%v: exit code %d, want %d and some output", args, code, exitCode)
	}
	s.add("memory", proc.Number(string(proc.Value(os.ReadFile(usage))), "peak")*1024/1e6)
	return out
}

type fileAndRule [2]string

func plumblineRules(out []byte) map[fileAndRule]bool {
	var reply struct {
		Findings []struct {
			Rule, Severity string
			Location       struct{ File string }
		}
	}
	proc.Must(json.Unmarshal(out, &reply))
	rules := map[fileAndRule]bool{}
	for _, f := range reply.Findings {
		if f.Severity != "SEVERITY_INFO" {
			rules[fileAndRule{f.Location.File, f.Rule}] = true
		}
	}
	return rules
}

func conftestRules(out []byte) map[fileAndRule]bool {
	var files []struct {
		Filename           string
		Failures, Warnings []struct{ Metadata struct{ Rule string } }
	}
	proc.Must(json.Unmarshal(out, &files))
	rules := map[fileAndRule]bool{}
	for _, file := range files {
		for _, result := range slices.Concat(file.Failures, file.Warnings) {
			rules[fileAndRule{file.Filename, result.Metadata.Rule}] = true
		}
	}
	return rules
}
