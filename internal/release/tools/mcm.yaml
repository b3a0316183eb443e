name: machine-controller-manager
abbreviation: MCM
newest: 0.62.1
howToFind: the go.mod of your machine-controller-manager-provider shows it
run: several releases from 0.57.2 to 0.62.1, and its main branch, against stand-ins for VMs
read: older releases

behaviours:
  - name: obeys-deletion-annotation
    does: deletes a Machine whose Node has trigger-deletion-by-mcm
    releases: [{from: 0.42.0, until: 0.61.0}]
    evidence: observed; the first release is read

  - name: deletes-machine-with-node
    does: deletes a Machine at once when its Node is deleted
    releases: [{from: 0.61.0}]
    evidence: observed

  - name: replaces-one-at-a-time
    does: fails one Machine of a MachineDeployment at a time
    releases: [{from: 0.44.0}]
    evidence: read

  - name: waits-for-critical-pods
    does: waits for a new Node's critical components
    releases: [{from: 0.49.0}]
    evidence: read

  - name: has-disable-health-timeout
    does: obeys spec.disableHealthTimeout
    releases: [{from: 0.58.0}]
    evidence: observed

  - name: has-preservation
    does: keeps the VM of a preserved Machine until preserveExpiryTime
    releases: [{from: 0.62.0}]
    evidence: observed

  - name: has-creation-annotation
    does: obeys the annotation effective-creation-timeout
    releases: [{from: 0.63.0}]
    evidence: observed on the main branch; that this release has it is unconfirmed

  - name: ignores-suspension
    does: is known to ignore the annotation disable-health-timeout
    releases: [{until: 0.63.0}]
    evidence: observed from 0.57.2; no later release is known to obey it

  - name: never-replaces-failed-update
    does: counts a Machine whose in-place update failed as being replaced, and waits for it
    defect: true
    releases: [{from: 0.58.0}]
    evidence: observed

  - name: starts-creation-timeout-late
    does: counts the creation timeout from the last status update
    defect: true
    releases: [{until: 0.60.0}]
    evidence: observed

  - name: leaves-machine-without-phase
    does: can leave a Machine whose Node never joins without a phase for ever
    defect: true
    releases: [{from: 0.62.0, until: 0.62.1}]
    evidence: read
