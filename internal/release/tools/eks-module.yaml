name: terraform-aws-modules/eks
newest: 21.19.0
howToFind: .terraform/modules/modules.json shows it
lastOfMajors: [18.31.2, 19.21.0, 20.37.2]
representatives: [20.11.1, 20.30.1, 20.31.6, 21.0.1, 21.2.0, 21.3.2]
run: none against a cloud, but its results were compared with ours
read: its code

landmarks:
  # The releases from 20.31.0 up to this one write blocks that nobody asked for (read).
  first-sound-with-auto-mode: 20.31.6

behaviours:
  - name: lacks-auto-mode
    does: writes no compute_config
    releases: [{until: 20.31.0}]
    evidence: observed in 20.x; read before

  - name: has-short-names
    does: has the input compute_config
    releases: [{from: 21.0.0}]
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
    does: was made for hashicorp/aws below 6.0.0, which it requires from 20.37.1
    releases: [{until: 21.0.0}]
    requires: "< 6.0.0"
    evidence: read
