rpc: PlanEKSComputeConfigUpdate
evidence: model-labelled
cases:
  - name: enable-during-upgrade-without-pools
    request:
      name: shop
      current: {version: '1.28'}
      desired:
        computeConfig: {enabled: true}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
        version: '1.29'
    expect:
      findings:
        - rule: eks/enable-prerequisites
          field: desired.computeConfig.enabled
          severity: SEVERITY_INFO
        - rule: eks/no-built-in-pools
          field: desired.computeConfig.nodePools
          severity: SEVERITY_INFO
        - rule: eks/upgrade-first
          field: desired.version
          severity: SEVERITY_INFO
    rules: []

  - name: leftovers-while-off
    request:
      name: shop
      current: {}
      desired:
        computeConfig: {enabled: false, nodeRoleArn: 'arn:aws:iam::111122223333:role/node'}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}
        storageConfig: {blockStorage: {enabled: false}}
    expect:
      action: EKS_ACTION_NO_OP
      findings:
        - rule: eks/leftovers-ignored
          field: desired.computeConfig
          severity: SEVERITY_INFO
    rules: []

  - name: unknown-pools-are-incomplete
    request:
      name: shop
      desired:
        computeConfig: {enabled: true}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
      unknownUntilApply: [compute_config.node_pools]
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: eks/unknown-until-apply
          field: desired.computeConfig.nodePools
          severity: SEVERITY_INFO
    rules: []

  - name: unknown-role-with-an-error-fails
    request:
      name: shop
      current:
        computeConfig:
          enabled: true
          nodePools: [system]
          nodeRoleArn: arn:aws:iam::111122223333:role/node
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
      desired:
        computeConfig: {enabled: true, nodePools: [system]}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
      unknownUntilApply: [compute_config.node_role_arn]
    expect:
      verdict: VERDICT_FAIL
      action: EKS_ACTION_UNDETERMINED
      findings: [{rule: eks/node-role-unknown, field: desired.computeConfig.nodeRoleArn}]
    rules: [eks/node-role-unknown]
