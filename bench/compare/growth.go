package main

// `plumbline check` on input of the usual size, and on ten times as much.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// growth is a kind of input whose cost must follow its size. Each passes the check.
type growth struct {
	name  string
	usual int
	write func(folder string, size int)
}

var growths = []growth{
	{"unrelated JSON files of 51 MB beside one manifest", 4, writeFixtures},
	{"manifests, each with its own `releases` entry and waiver", 300, writeSettings},
	{"pools of 21 attributes in one variable", 100, func(folder string, pools int) {
		writeScratch(folder+"/main.tf", []byte(testkit.PoolsInVariable(pools, "4096")))
	}},
	{"roots of 30 such pools", 60, func(folder string, roots int) {
		for root := range roots {
			writeScratch(fmt.Sprintf("%s/%d/main.tf", folder, root), []byte(testkit.PoolsInVariable(30, "4096")))
		}
	}},
	{"pools in state, each with a `moved` block", 300, func(folder string, pools int) {
		source, state := testkit.MovedPools(pools)
		writeScratch(folder+"/main.tf", []byte(source))
		writeScratch(folder+"/terraform.tfstate", []byte(state))
	}},
}

const refusedManifest = `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: shop-%d.example.com
spec:
  cloudProvider: aws
  nodeTerminationHandler:
    enabled: true
    enableScheduledEventDraining: false
`

func writeFixtures(folder string, count int) {
	row := func(i int) string { return fmt.Sprintf(`{"id":%d,"tags":["a","b"],"name":"x"},`, i) }
	first := writeScratch(folder+"/0.json", []byte("["+repeat(1_215_000, row)+"{}]"))
	for i := 1; i < count; i++ {
		proc.Must(os.Link(first, filepath.Join(scratch, folder, fmt.Sprint(i, ".json"))))
	}
	writeScratch(folder+"/cluster.yaml", fmt.Appendf(nil, refusedManifest, 0))
}

func writeSettings(folder string, count int) {
	for i := range count {
		writeScratch(fmt.Sprintf("%s/clusters/%d.yaml", folder, i), fmt.Appendf(nil, refusedManifest, i))
	}
	releases := repeat(count, func(i int) string {
		return fmt.Sprintf("  - {path: clusters/%d.yaml, kopsVersion: 1.30.0}\n", i)
	})
	waivers := repeat(count, func(i int) string {
		return fmt.Sprintf("  - {path: clusters/%d.yaml, rule: nth/kops-rejects-scheduled-draining-off, reason: known}\n", i)
	})
	writeScratch(folder+"/.plumbline.yaml", []byte("version: 1\nreleases:\n"+releases+"waivers:\n"+waivers))
}

func measureGrowth(ctx context.Context) {
	fmt.Print("\n| Input | As stated | Ten times as many | Times the CPU |\n|---|---|---|---|\n")
	for i, g := range growths {
		var measured [2]series
		for j, size := range []int{g.usual, 10 * g.usual} {
			folder := fmt.Sprintf("growth-%d-%d", i, size)
			g.write(folder, size)
			measured[j] = series{}
			for range min(*rounds, mostInProcessRounds) {
				timedExiting(ctx, measured[j], []string{"env", "-C", folder, plumblineBinary, "check", "."}, 0)
			}
		}
		fmt.Printf("| %d %s | %s | %s | %.1f |\n", g.usual, g.name,
			measured[0].timeAndMemory(), measured[1].timeAndMemory(), measured[1].over(measured[0], "cpu"))
	}
}
