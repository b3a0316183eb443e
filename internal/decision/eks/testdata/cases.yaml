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
        accessConfig: {authenticationMode: API}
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

  - name: pools-change-while-off
    request:
      name: shop
      current: {computeConfig: {enabled: false}, kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}, storageConfig: {blockStorage: {enabled: false}}}
      desired: {computeConfig: {enabled: false, nodePools: [system]}, kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}, storageConfig: {blockStorage: {enabled: false}}}
      providerVersion: 6.15.0
    rules: [eks/provider-request-while-off]
    says: [Leave them]

  - name: access-config-added-without-the-creators-permissions
    request:
      name: shop
      current: {accessConfig: {authenticationMode: CONFIG_MAP, bootstrapClusterCreatorAdminPermissions: true}}
      desired: {accessConfig: {authenticationMode: API_AND_CONFIG_MAP}}
      providerVersion: 6.15.0
    rules: [eks/provider-needless-replacement]
    says: [bootstrap_cluster_creator_admin_permissions = true]

  - name: authentication-remedy-says-what-to-keep
    request:
      name: shop
      current: {accessConfig: {authenticationMode: CONFIG_MAP, bootstrapClusterCreatorAdminPermissions: true}}
      desired: {computeConfig: {enabled: true}, kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}, storageConfig: {blockStorage: {enabled: true}}}
      providerVersion: 6.15.0
    says: [must keep bootstrap_cluster_creator_admin_permissions = true]

  - name: command-names-the-region
    request:
      name: shop
      current: {arn: 'arn:aws:eks:eu-west-1:111122223333:cluster/shop', accessConfig: {authenticationMode: API_AND_CONFIG_MAP}}
      desired: {accessConfig: {authenticationMode: API}}
    expect:
      steps:
        - command: >-
            aws eks update-cluster-config --region eu-west-1 --cli-input-json '{"accessConfig":{"authenticationMode":"API"},"name":"shop"}'

  - name: only-a-version-turns-auto-mode-off
    request:
      name: shop
      current: {computeConfig: {enabled: true}, storageConfig: {blockStorage: {enabled: true}}, kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}}
      desired: {version: '1.33'}
    says: [desired is the whole configuration]

  - name: unknown-as-findings-spell-it
    request: {name: shop, current: {}, desired: {}, unknownUntilApply: [desired.computeConfig.enabled, storageConfig.blockStorage.enabled]}
    expect:
      action: EKS_ACTION_UNDETERMINED
      findings: [{field: desired.computeConfig.enabled}]

  - name: a-missing-flag-hides-no-pool-name
    request:
      name: shop
      desired:
        accessConfig: {authenticationMode: API}
        computeConfig: {nodePools: [sytem], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
    rules: [eks/enabled-missing, eks/node-pool-unknown]

  - name: an-unknown-flag-hides-no-error
    request:
      name: shop
      current: {accessConfig: {authenticationMode: API}}
      desired: {accessConfig: {authenticationMode: CONFIG_MAP}}
      unknownUntilApply: [compute_config.enabled]
    expect: {action: EKS_ACTION_UNDETERMINED, verdict: VERDICT_FAIL}
    rules: [eks/authentication-mode-backwards]

  - name: a-refusal-hides-no-replacement
    request:
      name: shop
      providerVersion: $newest(aws)
      current: {accessConfig: {authenticationMode: API}, bootstrapSelfManagedAddons: false}
      desired: {accessConfig: {authenticationMode: CONFIG_MAP}}
    expect: {action: EKS_ACTION_INVALID}
    rules: [eks/authentication-mode-backwards, eks/provider-needless-replacement]

  - name: a-skipped-mode-hides-no-incomplete-request
    request:
      name: shop
      providerVersion: 6.14.0
      current: {accessConfig: {authenticationMode: CONFIG_MAP}, computeConfig: {enabled: false}}
      desired: {accessConfig: {authenticationMode: API}}
    rules: [eks/provider-skips-authentication-mode, eks/provider-incomplete-request]
