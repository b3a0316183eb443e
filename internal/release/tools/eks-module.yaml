name: terraform-aws-modules/eks
newest: 21.19.0
howToFind: .terraform/modules/modules.json shows it
representatives: [20.30.1, 20.31.6, 20.37.2, 21.0.1, 21.2.0, 21.3.2]
run: none against a cloud, but its results were compared with ours
read: its code

behaviours:
  - name: lacks-auto-mode
    does: is judged by its inputs, and writes no compute_config
    releases: [{from: 20.0.0, until: 20.30.2}]
    evidence: observed

  - name: has-long-names
    does: is judged by its inputs, such as cluster_compute_config
    releases: [{from: 20.31.6, until: 20.37.3}]
    evidence: observed

  - name: has-short-names
    does: is judged by its inputs, such as compute_config
    releases: [{from: 21.0.1, until: unverified}]
    evidence: observed

  - name: writes-all-flags
    does: writes all three flags with compute_config
    releases: [{from: 21.3.0}]
    evidence: observed

  - name: writes-off-blocks
    does: writes the three flags false if compute_config is null
    defect: true
    releases: [{from: 21.3.0, until: 21.3.2}]
    evidence: observed

  - name: holds-provider-below-6
    does: holds hashicorp/aws below 6.0.0, in 20.x
    releases: [{from: 20.37.1}]
    requires: "< 6.0.0"
    evidence: read
