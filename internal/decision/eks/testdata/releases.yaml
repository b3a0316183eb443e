# Each release at which an answer changes, with the last one before it.
rpc: PlanEKSComputeConfigUpdate
evidence: model-labelled
cases:
  - name: knows-auto-mode
    request:
      name: shop
      current: {}
      desired:
        computeConfig: {enabled: true}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
    releaseField: providerVersion
    releases:
      5.78.99: {fires: [eks/provider-too-old]}
      5.79.0: {silent: [eks/provider-too-old]}

  - name: adding-the-block
    request:
      name: shop
      current: {}
      desired:
        computeConfig: {enabled: true, nodePools: [system], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
    releaseField: providerVersion
    releases:
      5.78.99: {silent: [eks/provider-needless-replacement]}
      5.79.0: {fires: [eks/provider-needless-replacement]}
      5.80.99: {fires: [eks/provider-needless-replacement]}
      5.81.0: {silent: [eks/provider-needless-replacement]}

  - name: adding-the-role
    request:
      name: shop
      current:
        computeConfig: {enabled: false}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}
        storageConfig: {blockStorage: {enabled: false}}
      desired:
        computeConfig: {enabled: true, nodePools: [system], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
    releaseField: providerVersion
    releases:
      5.78.99: {silent: [eks/provider-needless-replacement]}
      5.79.0: {fires: [eks/provider-needless-replacement]}
      5.91.99: {fires: [eks/provider-needless-replacement]}
      5.92.0: {silent: [eks/provider-needless-replacement]}

  - name: dropping-the-role
    request:
      name: shop
      current:
        computeConfig: {enabled: true, nodePools: [system], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
      desired:
        computeConfig: {enabled: false}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}
        storageConfig: {blockStorage: {enabled: false}}
    releaseField: providerVersion
    releases:
      5.78.99: {silent: [eks/provider-needless-replacement]}
      5.79.0: {fires: [eks/provider-needless-replacement]}
      6.12.99: {fires: [eks/provider-needless-replacement]}
      6.13.0: {silent: [eks/provider-needless-replacement]}

  - name: removing-false-blocks
    request:
      name: shop
      current:
        computeConfig: {enabled: false}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: false}}
        storageConfig: {blockStorage: {enabled: false}}
      desired: {}
    releaseField: providerVersion
    releases:
      5.78.99: {silent: [eks/provider-incomplete-request]}
      5.79.0: {fires: [eks/provider-incomplete-request]}
      6.14.99: {fires: [eks/provider-incomplete-request]}
      6.15.0: {silent: [eks/provider-incomplete-request]}

  - name: newest-verified
    request: {name: shop, desired: {}}
    releaseField: providerVersion
    releases:
      $newest(aws): {silent: [release/unverified]}
      $unverified(aws): {fires: [release/unverified]}

  - name: kubernetes-1.28.99
    request:
      name: shop
      current: {version: "1.28.99"}
      desired:
        computeConfig: {enabled: true, nodePools: [system], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
    rules: [eks/kubernetes-too-old]

  - name: kubernetes-1.29
    request:
      name: shop
      current: {version: "1.29"}
      desired:
        computeConfig: {enabled: true, nodePools: [system], nodeRoleArn: "arn:aws:iam::111122223333:role/node"}
        kubernetesNetworkConfig: {elasticLoadBalancing: {enabled: true}}
        storageConfig: {blockStorage: {enabled: true}}
    rules: []
