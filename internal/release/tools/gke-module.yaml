name: terraform-google-modules/kubernetes-engine
newest: 44.2.0
howToFind: .terraform/modules/modules.json shows it
representatives: [30.3.0, 31.1.0, 32.0.0, 33.1.0, 34.0.0, 36.0.0, 37.1.0, 38.1.0]
run: none
read: its code

behaviours:
  - name: has-pids-limit
    does: has pod_pids_limit
    releases: [{from: 31.1.0}]
    evidence: read

  - name: has-port
    does: has the read-only port
    releases: [{from: 34.0.0}]
    evidence: read

  - name: has-auto-config-port
    does: has the read-only port in node_pool_auto_config
    releases: [{from: 36.0.0}]
    evidence: read

  - name: has-log-rotation
    does: has log rotation, image collection and unsafe sysctls
    releases: [{from: 37.0.0}]
    evidence: read

  - name: holds-provider-below-6
    does: holds hashicorp/google below 6.0.0
    releases: [{until: 33.0.0}]
    requires: "< 6.0.0"
    evidence: read

  - name: holds-provider-below-7
    does: holds hashicorp/google below 7.0.0
    releases: [{until: 38.1.0}]
    requires: "< 7.0.0"
    evidence: read

  - name: has-older-keepers
    does: >-
      names the pools of its update variants after other settings than later releases do, so that an upgrade replaces
      them
    releases: [{until: 38.0.0}]
    evidence: read
