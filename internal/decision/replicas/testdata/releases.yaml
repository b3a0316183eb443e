# Each release at which an answer changes, with the last one before it.
rpc: ComputeControlPlaneReplicas
evidence: model-labelled
cases:
  - name: control-plane-size
    request: {instanceGroups: [{name: a, role: ControlPlane, maxSize: 3}]}
    releaseField: kopsVersion
    releases:
      1.25.3: {silent: [replicas/control-plane-size]}
      1.25.4: {fires: [replicas/control-plane-size]}

  - name: filter-flags
    request:
      instanceGroups: [{name: a, role: ControlPlane}, {name: b, role: ControlPlane}, {name: c, role: ControlPlane}, {name: nodes, role: Node}]
      filter: {instanceGroups: [nodes]}
    releaseField: kopsVersion
    releases:
      1.30.99: {fires: [replicas/kops-lacks-filter]}
      1.31.0: {silent: [replicas/kops-lacks-filter]}

  - name: counts-only-selected-groups
    request:
      instanceGroups: [{name: a, role: ControlPlane}, {name: b, role: ControlPlane}, {name: c, role: ControlPlane}, {name: nodes, role: Node}]
      filter: {instanceGroups: [nodes]}
    releaseField: kopsVersion
    releases:
      1.30.99: {silent: [replicas/kops-scales-down]}
      1.31.0: {fires: [replicas/kops-scales-down]}
      1.34.2: {fires: [replicas/kops-scales-down]}
      1.34.3: {silent: [replicas/kops-scales-down]}
      1.34.99: {silent: [replicas/kops-scales-down]}
      1.35.0: {fires: [replicas/kops-scales-down]}
      1.35.1: {silent: [replicas/kops-scales-down]}

  - name: two-replicas-on-workers
    request:
      instanceGroups: [{name: a, role: ControlPlane}, {name: nodes, role: Node, maxSize: 1}]
      useServiceAccountExternalPermissions: true
    releaseField: kopsVersion
    releases:
      1.22.99: {silent: [replicas/second-replica-pending]}
      1.23.0: {fires: [replicas/second-replica-pending]}
      1.27.99: {fires: [replicas/second-replica-pending]}
      1.28.0: {silent: [replicas/second-replica-pending]}

  - name: prunes-node-pools
    request:
      instanceGroups: [{name: a, role: ControlPlane}, {name: nodes, role: Node, manager: Karpenter}]
      filter: {instanceGroups: [a]}
      addons: {karpenter: true}
    releaseField: kopsVersion
    releases:
      1.35.99: {silent: [replicas/kops-deletes-node-pools]}
      1.36.0: {fires: [replicas/kops-deletes-node-pools]}

  # Before the flags exist, a filter fails first, so only the words show where the miscount begins.
  - name: releases-that-miscount
    request:
      instanceGroups: [{name: a, role: ControlPlane}, {name: b, role: ControlPlane}, {name: c, role: ControlPlane}]
      filter: {instanceGroups: [a]}
    says: ["kOps 1.31.0 to 1.34.2, and 1.35.0, would cut"]
