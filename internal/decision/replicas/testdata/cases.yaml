rpc: ComputeControlPlaneReplicas
evidence: model-labelled
cases:
  - name: inferred-groups-are-noted
    request:
      instanceGroups: [{name: nodes, role: Node}]
      etcdMemberGroups: [a, b, c]
    expect:
      replicas: 2
      findings:
        - rule: replicas/groups-inferred
          field: instanceGroups
          severity: SEVERITY_INFO
    rules: []

  - name: unnamed-release-notes-older-ones
    request:
      instanceGroups:
        - {name: cp-a, role: ControlPlane}
        - {name: cp-b, role: ControlPlane}
        - {name: cp-c, role: ControlPlane}
        - {name: nodes, role: Node}
      filter: {instanceGroupRoles: [node]}
    expect:
      findings:
        - rule: replicas/kops-version-unknown
          field: kopsVersion
          severity: SEVERITY_INFO
    rules: []

  - name: no-note-without-an-addon-to-lose
    request:
      instanceGroups:
        - {name: cp-a, role: ControlPlane}
        - {name: cp-b, role: ControlPlane}
        - {name: cp-c, role: ControlPlane}
        - {name: nodes, role: Node}
      filter: {instanceGroupRoles: [node]}
      addons: {}
    expect: {findings: []}
    rules: []

  - name: each-unknown-name-is-reported
    request:
      instanceGroups:
        - {name: cp-a, role: ControlPlane}
        - {name: cp-b, role: ControlPlane}
        - {name: cp-c, role: ControlPlane}
        - {name: nodes, role: Node}
      filter: {instanceGroups: ['nodes, batch,x']}
      kopsVersion: 1.36.2
    expect:
      findings:
        - {rule: replicas/filter-unknown-group, field: filter.instanceGroups}
        - {rule: replicas/filter-unknown-group, field: filter.instanceGroups}
    rules: [replicas/filter-unknown-group]

  - name: big-control-plane-before-the-limit
    request:
      instanceGroups: [{name: cp, role: Master, maxSize: 3}]
      kopsVersion: 1.25.3
    expect: {findings: []}
    rules: []

  - name: field-has-the-index
    request:
      instanceGroups: [{name: nodes, role: Node}, {name: cp, role: Master, minSize: 3}]
    expect:
      findings: [{rule: replicas/control-plane-size, field: 'instanceGroups[1].minSize'}]
    rules: [replicas/control-plane-size]

  - name: one-etcd-cluster-is-even
    request:
      instanceGroups: [{name: a, role: Master}, {name: b, role: Master}, {name: c, role: Master}, {name: web, role: Node}, {name: k, role: Node, manager: Karpenter}]
      etcdClusters: [{name: main, memberGroups: [a, b, c]}, {name: events, memberGroups: [a, b]}]
    rules: [replicas/etcd-even, replicas/group-not-in-etcd]
    says: ['("events")']

  - name: unfiltered-on-a-release-that-would-scale-down
    request:
      instanceGroups: [{name: a, role: Master}, {name: b, role: Master}, {name: c, role: Master}, {name: web, role: Node}, {name: k, role: Node, manager: Karpenter}]
      kopsVersion: 1.35.0
    rules: []
    fires: [replicas/filter-would-scale-down]
    says: [Upgrade to kOps 1.35.1 or later]

  - name: role-filter-gets-the-whole-list-of-names
    request:
      instanceGroups: [{name: a, role: Master}, {name: b, role: Master}, {name: c, role: Master}, {name: web, role: Node}, {name: k, role: Node, manager: Karpenter}]
      filter: {instanceGroupRoles: [node]}
      clusterName: shop.example.com
      kopsVersion: 1.33.0
    says: ['`--instance-group a,b,c,k,web`', --name shop.example.com, newer kubelets can crash]

  - name: nth-on-workers-rolls
    request:
      etcdMemberGroups: [a]
      useServiceAccountExternalPermissions: true
    silent: [replicas/nth-rollout-stalls]

  - name: kubernetes-upgrade-with-karpenter-takes-no-filter
    evidence: read
    request:
      clusterName: shop.example.com
      instanceGroups: [{name: a, role: ControlPlane}, {name: k, role: Node, manager: Karpenter}]
      addons: {karpenter: true, clusterAutoscaler: true}
      filter: {instanceGroupRoles: [control-plane, apiserver]}
    says:
      - found control plane running version
      - kops rolling-update cluster --name shop.example.com --instance-group-roles control-plane,apiserver --yes
      - plumbline explain replicas/kops-deletes-node-pools
    neverSays: [update and roll the control plane before, "`kops update cluster --name shop.example.com --instance-group"]
