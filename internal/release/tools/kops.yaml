name: kops
title: kOps
newest: 1.36.2
howToFind: '`kops version` prints it'
run: 1.28.4, 1.33.0 and 1.36.2, with spot checks on 1.31.0, 1.34.3, 1.35.0 and 1.35.1, against its own mock cloud
read: the other releases, and NTH itself

behaviours:
  - name: defaults-to-queue-mode
    does: runs NTH in Queue Processor mode by default
    releases: [{from: 1.26.0}]
    evidence: read

  - name: installs-without-block
    does: installs NTH where there is no block
    releases: [{from: 1.28.0}]
    evidence: read; observed at 1.28.4

  - name: excludes-karpenter
    does: refuses a block that enables NTH beside Karpenter, and drops NTH where there is no block
    releases: [{from: 1.34.0}]
    evidence: observed

  - name: drains-asg-termination-in-imds-mode
    does: drains on an Auto Scaling termination in IMDS mode
    releases: [{from: 1.36.0}]
    evidence: read; observed at 1.36.2

  - name: rejects-scheduled-draining-off
    does: 'refuses enableScheduledEventDraining: false in queue mode'
    defect: true
    releases: [{until: 1.36.0}]
    evidence: observed; that the fix was not backported is read

  - name: blanks-managed-tag
    does: empties the value of a tag that the groups already have, if managedASGTag names it
    defect: true
    releases: [{until: 1.30.4}]
    evidence: read

  - name: has-webhook-url
    does: has webhookURL
    releases: [{from: 1.29.0}]
    evidence: read

  - name: has-tuning-keys
    does: has taintNode, deleteSQSMsgIfNodeNotFound, podTerminationGracePeriod, memoryLimit and webhookTemplate
    releases: [{from: 1.29.1}]
    evidence: read

  - name: has-out-of-service-taint
    does: has enableOutOfServiceTaint
    releases: [{from: 1.36.0}]
    evidence: read

  - name: limits-control-plane-size
    does: refuses a control-plane group whose minSize or maxSize is above 1
    releases: [{from: 1.25.4}]
    evidence: observed; the first release is read

  - name: has-filter-flags
    does: has --instance-group and --instance-group-roles on `kops update cluster`
    releases: [{from: 1.31.0}]
    evidence: read

  - name: counts-only-selected-groups
    does: judges high availability from the selected groups alone
    defect: true
    releases: [{from: 1.31.0, until: 1.34.3}, {from: 1.35.0, until: 1.35.1}]
    evidence: observed; that the 1.31 to 1.33 branches have no backport is read

  - name: always-runs-two-on-workers
    does: runs two replicas on workers even under a single control-plane group
    defect: true
    releases: [{from: 1.23.0, until: 1.28.0}]
    evidence: read

  - name: prunes-node-pools
    does: writes Karpenter NodePools only for the selected groups, into an addon that prunes the rest
    defect: true
    releases: [{from: 1.36.0}]
    evidence: observed
