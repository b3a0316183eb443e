rpc: ValidateNTH
evidence: model-labelled
cases:
  - name: unnamed-release-notes-older-ones
    request: {nodeTerminationHandler: {enableScheduledEventDraining: false}}
    expect:
      valid: true
      verdict: VERDICT_WARN
      findings:
        - rule: nth/scheduled-draining-ignored
          field: nodeTerminationHandler.enableScheduledEventDraining
        - rule: nth/kops-version-unknown
          field: kopsVersion
          severity: SEVERITY_INFO
    rules: [nth/scheduled-draining-ignored]

  - name: imds-notes-each-queue-setting
    request:
      nodeTerminationHandler:
        enableSQSTerminationDraining: false
        managedASGTag: mine
        deleteSQSMsgIfNodeNotFound: true
    expect:
      verdict: VERDICT_PASS
      findings:
        - rule: nth/setting-unused
          field: nodeTerminationHandler.managedASGTag
          severity: SEVERITY_INFO
        - rule: nth/setting-unused
          field: nodeTerminationHandler.deleteSQSMsgIfNodeNotFound
          severity: SEVERITY_INFO
    rules: []

  - name: karpenter-before-exclusion
    request: {karpenterEnabled: true, kopsVersion: 1.33.2}
    expect:
      findings:
        - rule: nth/karpenter-blocks-upgrade
          field: nodeTerminationHandler
          severity: SEVERITY_INFO
    rules: []

  - name: karpenter-without-nth
    request: {karpenterEnabled: true}
    expect:
      mode: NTH_MODE_DISABLED
      findings:
        - rule: nth/karpenter-no-interruption-handling
          field: nodeTerminationHandler
          severity: SEVERITY_INFO
    rules: []

  - name: newer-than-verified
    request: {kopsVersion: v$unverified(kops)+build}
    expect:
      findings:
        - {rule: release/unverified, field: kopsVersion, severity: SEVERITY_INFO}
    rules: []

  - name: newest-verified-is-quiet
    request: {kopsVersion: $newest(kops)}
    expect: {findings: []}
    rules: []

  - name: huge-exponent-compares-exactly
    request:
      nodeTerminationHandler: {memoryRequest: 1e999999999999999999999, memoryLimit: 8Ei}
    expect:
      findings:
        - rule: nth/memory-limit-below-request
          field: nodeTerminationHandler.memoryLimit
    rules: [nth/memory-limit-below-request]

  - name: one-byte-below-request
    request:
      nodeTerminationHandler: {memoryRequest: 1Ei, memoryLimit: '1152921504606846975'}
    expect: {findings: [{rule: nth/memory-limit-below-request}]}
    rules: [nth/memory-limit-below-request]

  - name: negative-zero-is-zero
    request: {nodeTerminationHandler: {cpuRequest: '-0', memoryRequest: 0Mi}}
    expect: {findings: []}
    rules: []

  - name: release-without-patch
    request: {kopsVersion: '1.28', nodeTerminationHandler: {enableScheduledEventDraining: false}}
    says: ['kOps 1.28 will refuse']

  - name: release-without-minor
    request: {kopsVersion: '1'}
    error: INVALID_ARGUMENT

  - name: managed-tag-is-a-cloud-label
    request: {nodeTerminationHandler: {managedASGTag: team}, groupTagKeys: [team], kopsVersion: 1.29.2}
    rules: [nth/kops-blanks-managed-tag]

  - name: managed-tag-of-another-cluster
    request: {nodeTerminationHandler: {managedASGTag: kubernetes.io/cluster/b}, groupTagKeys: [kubernetes.io/cluster/a], kopsVersion: 1.29.2}
    rules: []

  - name: unknown-cloud-gets-the-list
    request: {nodeTerminationHandler: {}, cloudProvider: amazon}
    says: ['kOps has aws, azure']
    neverSays: [Delete]

  - name: monitoring-alone-leaves-nodes-cordoned
    evidence: read
    request: {nodeTerminationHandler: {enableSQSTerminationDraining: false, enableRebalanceMonitoring: true}}
    expect: {verdict: VERDICT_PASS, findings: [{rule: nth/rebalance-leaves-cordoned}]}

  - name: monitoring-with-draining-gets-no-note
    request:
      nodeTerminationHandler: {enableSQSTerminationDraining: false, enableRebalanceMonitoring: true, enableRebalanceDraining: true}
    silent: [nth/rebalance-leaves-cordoned]
