name: hashicorp/aws
newest: 6.46.0
howToFind: '`terraform version` and .terraform.lock.hcl show it'
lastOfMajors: [4.67.0, 5.100.0]
run: 5.80.0, 5.81.0, 5.91.0, 5.100.0, 6.12.0, 6.13.0, 6.14.1, 6.15.0 and 6.46.0, against a stand-in for EKS
read: the other releases, and all that is said of AWS

behaviours:
  - name: knows-auto-mode
    does: has the Auto Mode settings
    releases: [{from: 5.79.0}]
    evidence: read

  - name: replaces-to-add-block
    does: replaces a cluster that reports no compute_config to give it a node role
    defect: true
    releases: [{until: 5.81.0}]
    evidence: observed

  - name: replaces-to-add-role
    does: replaces a cluster to give its compute_config a first node role
    defect: true
    releases: [{until: 5.92.0}]
    evidence: observed at 5.91.0 and not at 5.100.0; the exact end is unconfirmed

  - name: replaces-to-drop-role
    does: replaces a cluster to drop its node role
    defect: true
    releases: [{until: 6.13.0}]
    evidence: observed

  - name: omits-removed-blocks
    does: >-
      leaves a removed compute_config or storage_config out of its request, where later releases take it from state
    defect: true
    releases: [{until: 6.15.0}]
    evidence: observed
