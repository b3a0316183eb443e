package testkit

// Terraform source with many GKE pools.

import (
	"fmt"
	"strings"
)

const poolsFromVariable = `provider "google" {}

variable "pools" {
  type    = map(object({ policy = string, pids = number%s }))
  default = {
%s  }
}

resource "google_container_node_pool" "pool" {
  for_each = var.pools
  name     = each.key
  cluster  = "shop"
  node_config {
    machine_type = lookup(var.pools[each.key], "a0", "e2-medium")
    disk_type    = values(var.pools)[0].a1
    image_type   = element(values(var.pools), 1).a2
    kubelet_config {
      cpu_cfs_quota      = length(keys(var.pools)) > 0
      cpu_manager_policy = var.pools[each.key].policy
      pod_pids_limit     = try(lookup(var.pools, each.key)["pids"], null)
    }
  }
}
`

// PoolsInVariable is a root whose pools each look themselves up in a map of objects with 21 attributes.
func PoolsInVariable(count int, pidsLimit string) string {
	var types, values, pools strings.Builder
	for i := range 19 {
		fmt.Fprintf(&types, ", a%d = optional(string)", i)
		fmt.Fprintf(&values, `, a%d = "value"`, i)
	}
	for i := range count {
		fmt.Fprintf(&pools, "    p%d = { policy = \"static\", pids = %s%s }\n", i, pidsLimit, &values)
	}
	return fmt.Sprintf(poolsFromVariable, &types, &pools)
}

const movedPool = `
resource "google_container_node_pool" "new%d" {
  name    = "p%[1]d"
  cluster = "shop"
}
moved {
  from = google_container_node_pool.old%[1]d
  to   = google_container_node_pool.new%[1]d
}
`

const storedPool = `{"mode": "managed", "type": "google_container_node_pool", "name": "old%d",
  "instances": [{"attributes": {"name": "p%[1]d", "cluster": "shop"}}]}`

// MovedPools is a root that renames each of its pools with a moved block, and its state from before that.
func MovedPools(count int) (source, state string) {
	var blocks, stored []string
	for i := range count {
		blocks = append(blocks, fmt.Sprintf(movedPool, i))
		stored = append(stored, fmt.Sprintf(storedPool, i))
	}
	const stateAround = `{"version": 4, "terraform_version": "1.9.0", "lineage": "x", "resources": [%s]}`
	state = fmt.Sprintf(stateAround, strings.Join(stored, ","))
	return `provider "google" {}` + "\n" + strings.Join(blocks, ""), state
}
