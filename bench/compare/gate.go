package main

// `plumbline check --base` on a pull request, beside checking everything and beside `terraform plan`.

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var pluginFolder = flag.String("plugins", "", "for the part gate, a folder of plugins that has hashicorp/aws")

// clusterRoot has a provider that needs no account.
const clusterRoot = `provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "none"
  secret_key                  = "none"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_eks_cluster" "this" {
  name     = "shop-%d"
  role_arn = "arn:aws:iam::111122223333:role/%s"
  vpc_config {
    subnet_ids = ["subnet-1", "subnet-2"]
  }
}

resource "aws_eks_node_group" "this" {
  for_each        = toset(["web", "jobs", "system"])
  cluster_name    = aws_eks_cluster.this.name
  node_group_name = each.key
  node_role_arn   = "arn:aws:iam::111122223333:role/node"
  subnet_ids      = ["subnet-1", "subnet-2"]
  scaling_config {
    desired_size = 2
    min_size     = 1
    max_size     = 4
  }
}
`

const logGroup = `
resource "aws_cloudwatch_log_group" "g%d" {
  name              = "/shop/service-%[1]d"
  retention_in_days = 30
}
`

// writeClusterRoot writes a root of 50 resources.
func writeClusterRoot(root int, role string) {
	text := fmt.Sprintf(clusterRoot, root, role) + repeat(46, func(i int) string { return fmt.Sprintf(logGroup, i) })
	writeScratch(fmt.Sprintf("gate/%d/main.tf", root), []byte(text))
}

func repeat(count int, text func(i int) string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(text(i))
	}
	return all.String()
}

func runIn(ctx context.Context, folder string, args ...string) {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir = folder
	command.Env = testkit.CleanEnvironment()
	proc.Value(command.Output())
}

func compareGates(ctx context.Context) {
	const roots = 500
	if *pluginFolder == "" {
		log.Print("the part gate is left out, since -plugins is not given")
		return
	}
	for root := range roots {
		writeClusterRoot(root, "cluster")
	}
	repository := filepath.Join(scratch, "gate")
	runIn(ctx, repository, "git", "init", "-q")
	runIn(ctx, repository, "git", "add", ".")
	runIn(ctx, repository, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Base")
	writeClusterRoot(0, "renamed")

	// Terraform gets a network of its own, in which it can reach nothing.
	terraform := []string{"unshare", "-n", "env", "TF_DATA_DIR=" + filepath.Join(scratch, "data"), "terraform"}
	terraform = append(terraform, "-chdir="+filepath.Join(repository, "0"))
	runIn(ctx, scratch, append(terraform, "init", "-plugin-dir="+*pluginFolder)...)

	check := []string{"env", "-C", repository, plumblineBinary, "check"}
	everything, change, alone, plan := series{}, series{}, series{}, series{}
	for range *rounds {
		timedExiting(ctx, everything, append(check, "."), 0)
		for _, run := range []struct {
			series
			path string
		}{{change, "."}, {alone, "0"}} {
			if out := timed(ctx, run.series, append(check, "--base", "HEAD", run.path)); !bytes.Contains(out, replaced) {
				log.Panicf("Plumbline says %s", out)
			}
		}
		timedExiting(ctx, plan, append(terraform, "plan", "-refresh=false", "-input=false"), 0)
	}
	fmt.Print("\n| Work | Time and memory | CPU, s | Share of the first row's CPU |\n|---|---|---|---|\n")
	for _, row := range []struct {
		name string
		series
	}{
		{"`check .`, which judges all 500 roots", everything},
		{"`check --base HEAD .`, with one root changed", change},
		{"`check --base HEAD` on that root alone", alone},
		{"`terraform plan -refresh=false` on that root alone", plan},
	} {
		fmt.Printf("| %s | %s | %.2f | %.2f |\n",
			row.name, row.timeAndMemory(), row.median("cpu"), row.over(everything, "cpu"))
	}
}

var replaced = []byte("1 cluster replaced")
