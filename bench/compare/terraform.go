package main

// `plumbline check` on Terraform source, beside tflint and conftest.

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
)

const rootStart = `provider "google" {}

variable "pids" {
  type    = number
  default = %d
}

locals {
  tags = { team = "platform" }
}

resource "google_container_node_pool" "work" {
  name    = "work"
  cluster = "demo"
  node_config {
    kubelet_config {
      cpu_cfs_quota  = true
      pod_pids_limit = var.pids
    }
  }
}
`

const bucket = `
resource "google_storage_bucket" "b%d" {
  name   = "bucket-${var.pids}-%[1]d"
  labels = merge(local.tags, { index = %[1]d })
}
`

// writeRoots gives each root 100 resources, and one root in ten a fault.
func writeRoots(count int) string {
	folder := fmt.Sprint("roots-", count)
	for root := range count {
		pids := 4096
		if root%10 == 0 {
			pids = 512
		}
		text := fmt.Sprintf(rootStart, pids) + repeat(99, func(i int) string { return fmt.Sprintf(bucket, i) })
		writeScratch(fmt.Sprintf("%s/%d/main.tf", folder, root), []byte(text))
	}
	return filepath.Join(scratch, folder)
}

func compareSourceChecks(ctx context.Context) {
	const roots = 200
	const tflintFindsIssues = 2
	few := writeRoots(roots)
	many := writeRoots(10 * roots)
	found := plumblineRules(timed(ctx, series{}, []string{plumblineBinary, "check", "--format", "json", few}))
	if len(found) != roots/10 {
		log.Panicf("Plumbline finds %v", found)
	}
	conftest := []string{peer(ctx, "conftest"), "parse"}
	for root := range roots {
		conftest = append(conftest, filepath.Join(few, fmt.Sprint(root), "main.tf"))
	}
	ours := series{}
	oursOnMany := series{}
	parsing := series{}
	linting := series{}
	for range *rounds {
		timedExiting(ctx, linting, []string{"env", "-C", few, "tflint", "--recursive"}, tflintFindsIssues)
		timedExiting(ctx, parsing, conftest, 0)
		timed(ctx, ours, []string{plumblineBinary, "check", few})
		timed(ctx, oursOnMany, []string{plumblineBinary, "check", many})
	}
	fmt.Print("\n| Work | Time and memory | Times Plumbline's on 200 roots |\n|---|---|---|\n")
	for _, row := range []struct {
		name string
		series
	}{
		{"Plumbline, 200 roots", ours}, {"`tflint --recursive`", linting}, {"`conftest parse`", parsing},
		{"Plumbline, 2,000 roots", oursOnMany},
	} {
		fmt.Printf("| %s | %s | %.1f |\n",
			row.name, row.timeAndMemory(), row.over(ours, "wall"))
	}
}
