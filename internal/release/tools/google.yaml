name: hashicorp/google
newest: 7.45.0
howToFind: '`terraform version` and .terraform.lock.hcl show it'
lastOfMajors: [4.85.0, 5.45.2, 6.50.0]
run: 5.38.0, 6.2.0, 6.4.0, 6.7.0, 6.18.0, 7.5.0, 7.6.0 and 7.33.0, against a stand-in for GKE
read: the other releases, and all that is said of GKE

landmarks:
  # The last release that makes a plan of each shape.
  last-without-port: 5.43.1
  last-to-remove-block: 6.6.0
  last-without-log-rotation: 6.20.0
  last-without-oom-kill: 6.47.0
  last-without-managers: 7.1.1
  last-to-null-quota: 7.5.0

behaviours:
  - name: plans-removal-for-ever
    does: plans on every run to remove what GKE returns where no block is written
    defect: true
    releases: [{until: 5.44.2}, {from: 6.0.0, until: 6.7.0}]
    evidence: observed; the fix in 5.x is read

  - name: requires-cpu-manager-policy
    does: requires cpu_manager_policy in every block, where "" will do
    defect: true
    releases: [{until: 6.4.0}]
    evidence: observed

  - name: skips-default-pool
    does: does not send a change to an existing cluster's node_config.kubelet_config, except the port
    defect: true
    releases: [{until: 6.5.0}]
    evidence: observed; the release of the fix is read

  - name: sends-unstated-quota-as-false
    does: 'sends cpuCfsQuota: false on every write of a block without cpu_cfs_quota'
    defect: true
    releases: [{until: 7.6.0}]
    evidence: observed

  - name: drops-false-quota
    does: leaves cpu_cfs_quota = false out of an update
    defect: true
    releases: [{from: 7.6.0}]
    evidence: observed

  - name: drops-closed-port-from-defaults
    does: creates a cluster without the port's "FALSE" in node_config_defaults
    defect: true
    releases: [{from: 5.44.1, until: 6.0.0}, {from: 6.4.0, until: 6.18.0}]
    evidence: observed in 6.x; read for 5.x

  - name: has-pids-limit
    does: has pod_pids_limit
    releases: [{from: 4.55.0}]
    evidence: read

  - name: has-port
    does: has the read-only port
    releases: [{from: 5.44.0, until: 6.0.0}, {from: 6.2.0}]
    evidence: read

  - name: has-log-rotation
    does: has log rotation, image collection and unsafe sysctls
    releases: [{from: 6.21.0}]
    evidence: read

  - name: has-oom-kill
    does: has single_process_oom_kill
    releases: [{from: 6.48.0}]
    evidence: read

  - name: has-eviction
    does: has eviction and parallel image pulls
    releases: [{from: 6.49.0}]
    evidence: read

  - name: has-managers
    does: has memory_manager and topology_manager
    releases: [{from: 7.2.0}]
    evidence: read

  - name: has-crash-loop
    does: has crash_loop_back_off
    releases: [{from: 7.35.0}]
    evidence: read

  - name: has-shutdown-grace
    does: has the shutdown periods, and leaves a 0 out of an update
    releases: [{from: 7.39.0}]
    evidence: read
