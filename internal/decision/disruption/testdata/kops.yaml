rpc: PlanDisruption
evidence: read
cases:
  # A node label is in the launch template, so the group needs a rolling update.
  - name: node-label-rolls
    request:
      kind: InstanceGroup
      before:
        apiVersion: kops.k8s.io/v1alpha2
        kind: InstanceGroup
        metadata:
          name: nodes
          labels: {kops.k8s.io/cluster: forge.example.com}
        spec:
          role: Node
          machineType: m6i.large
          minSize: 2
          maxSize: 6
          subnets: [north-a]
          nodeLabels: {tier: front}
      after:
        apiVersion: kops.k8s.io/v1alpha2
        kind: InstanceGroup
        metadata:
          name: nodes
          labels: {kops.k8s.io/cluster: forge.example.com}
        spec:
          role: Node
          machineType: m6i.large
          minSize: 2
          maxSize: 6
          subnets: [north-a]
          nodeLabels: {tier: edge}
    expect:
      effect: EFFECT_ROLL
      findings: [{rule: kops/nodes-rolled, field: after.spec.nodeLabels}]
    says:
      - 'instance group "nodes"'
      - 'kops rolling-update cluster'
    neverSays: [Terraform, edge]

  # A group's sizes and its pace of rolling touch no node.
  - name: scales
    request:
      kind: InstanceGroup
      before:
        apiVersion: kops.k8s.io/v1alpha2
        kind: InstanceGroup
        metadata:
          name: nodes
          labels: {kops.k8s.io/cluster: forge.example.com}
        spec:
          role: Node
          machineType: m6i.large
          minSize: 2
          maxSize: 6
          subnets: [north-a]
      after:
        apiVersion: kops.k8s.io/v1alpha2
        kind: InstanceGroup
        metadata:
          name: nodes
          labels: {kops.k8s.io/cluster: forge.example.com}
        spec:
          role: Node
          machineType: m6i.large
          minSize: 2
          maxSize: 20
          subnets: [north-a]
          rollingUpdate: {maxSurge: 2}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  # In kOps even a new patch version of Kubernetes rolls every node.
  - name: patch-rolls
    request:
      kind: Cluster
      before:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.4
          networkCIDR: 172.20.0.0/16
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
      after:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.6
          networkCIDR: 172.20.0.0/16
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
    expect: {effect: EFFECT_ROLL, refused: false}
    rules: [kops/nodes-rolled]
    says:
      - 'every group will'
    neverSays: [no document confirms]

  # kOps 1.33 refuses Kubernetes 1.34.
  - name: kubernetes-too-new
    request:
      kind: Cluster
      release: 1.33.0
      before:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.4
          networkCIDR: 172.20.0.0/16
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
      after:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.34.2
          networkCIDR: 172.20.0.0/16
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
    expect: {effect: EFFECT_ROLL, refused: true}
    rules: [kops/change-refused, kops/nodes-rolled]
    says:
      - 'Upgrade kOps to 1.34'

  # kOps can't change the range of a VPC that it made.
  - name: network-range
    request:
      kind: Cluster
      before:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.4
          networkCIDR: 172.20.0.0/16
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
      after:
        apiVersion: kops.k8s.io/v1alpha2
        kind: Cluster
        metadata:
          name: forge.example.com
        spec:
          cloudProvider: aws
          kubernetesVersion: 1.33.4
          networkCIDR: 172.20.0.0/17
          networking:
            calico: {}
          subnets:
          - {name: north-a, zone: eu-north-1a, type: Public, cidr: 172.20.32.0/19}
          etcdClusters:
          - name: main
            etcdMembers: [{name: a, instanceGroup: control-a}]
          - name: events
            etcdMembers: [{name: a, instanceGroup: control-a}]
    expect: {effect: EFFECT_UPDATE, refused: true}
    rules: [kops/change-refused]
    says:
      - 'additionalNetworkCIDRs'

  - name: group-removed
    request:
      kind: InstanceGroup
      before: {metadata: {name: nodes}, spec: {role: Node}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []
    fires: [kops/manifest-removed]
    says:
      - 'kops delete instancegroup'

  - name: cluster-removed
    request:
      kind: Cluster
      before: {metadata: {name: forge.example.com}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []
    says:
      - 'kops delete cluster'

  - name: group-renamed
    request:
      kind: InstanceGroup
      before: {metadata: {name: a}, spec: {image: a}}
      after: {metadata: {name: b}, spec: {image: b}}
    expect: {effect: EFFECT_CREATE, refused: false}
    rules: []
    fires: [kops/manifest-removed]
    evidence: model-labelled

  - name: user-data-and-keys-are-not-quoted
    request:
      kind: InstanceGroup
      before: {spec: {rootVolumeEncryptionKey: hunter1}}
      after: {spec: {rootVolumeEncryptionKey: hunter2, additionalUserData: [content: hunter3]}}
    rules: [kops/nodes-rolled]
    neverSays: [hunter]

  - name: false-is-not-absent
    request:
      kind: InstanceGroup
      before: {spec: {role: Node}}
      after: {spec: {role: Node, associatePublicIp: false}}
    rules: [kops/nodes-rolled]

  - name: empty-is-absent
    request:
      kind: InstanceGroup
      before: {spec: {role: Node}}
      after: {spec: {role: Node, nodeLabels: {}, kubelet: {evictionHard: null}}}
    effectNot: [EFFECT_ROLL]
    rules: []

  - name: label-without-a-value
    request:
      kind: InstanceGroup
      before: {spec: {nodeLabels: {a: b}}}
      after: {spec: {nodeLabels: {a: b, spot: ""}}}
    rules: [kops/nodes-rolled]

  - name: taints-reordered
    request:
      kind: InstanceGroup
      before: {spec: {taints: ["a:NoSchedule", "b:NoSchedule"]}}
      after: {spec: {taints: ["b:NoSchedule", "a:NoSchedule"]}}
    rules: []
    evidence: model-labelled

  - name: kubelet-spares-the-control-plane
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws, kubelet: {maxPods: 50}}}
    rules: [kops/nodes-rolled]
    says:
      - 'every group outside the control plane'

  - name: api-server-rolls-the-control-plane
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws, kubeAPIServer: {logLevel: 4}}}
    rules: [kops/nodes-rolled]
    says:
      - 'the nodes of the control plane will'

  - name: one-finding-for-all-causes
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws, kubelet: {maxPods: 50}, kubeScheduler: {logLevel: 4}}}
    expect: {findings: [rule: kops/nodes-rolled]}
    says:
      - 'every group will'

  - name: asset-names-its-roles
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, fileAssets: [{name: a}, {name: b, roles: [Node], content: hunter1}]}}
      after: {spec: {cloudProvider: aws, fileAssets: [{name: a}, {name: b, roles: [Node], content: hunter2}]}}
    rules: [kops/nodes-rolled]
    says:
      - 'a role among ["Node"]'
    neverSays: [hunter]

  - name: hook-without-roles
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws, hooks: [name: a]}}
    rules: [kops/nodes-rolled]
    says:
      - 'every group will'

  - name: other-clouds-are-unconfirmed
    request:
      kind: Cluster
      before: {spec: {cloudProvider: gce, kubernetesVersion: "1.33.4"}}
      after: {spec: {cloudProvider: gce, kubernetesVersion: "1.33.6"}}
    rules: [kops/nodes-rolled]
    says:
      - 'no document confirms'

  - name: network-range-elsewhere
    request:
      kind: Cluster
      before: {spec: {cloudProvider: gce, networkCIDR: 10.0.0.0/16}}
      after: {spec: {cloudProvider: gce, networkCIDR: 10.0.0.0/17}}
    rules: []

  - name: shared-network
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, networkID: vpc-1, networkCIDR: 10.0.0.0/16}}
      after: {spec: {cloudProvider: aws, networkID: vpc-1, networkCIDR: 10.0.0.0/17}}
    rules: []

  - name: shared-subnet
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, subnets: [{name: a, id: subnet-1, zone: x}]}}
      after: {spec: {cloudProvider: aws, subnets: [{name: a, id: subnet-1, zone: z}]}}
    rules: []

  - name: subnets-pair-by-name
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, subnets: [{name: a, zone: x}]}}
      after: {spec: {cloudProvider: aws, subnets: [{name: b, zone: z}, {name: a, zone: x}]}}
    rules: []

  - name: subnet-moves
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, subnets: [{name: a, zone: x}]}}
      after: {spec: {cloudProvider: aws, subnets: [{name: b, zone: x}, {name: a, zone: z}]}}
    expect: {causes: [{field: "spec.subnets[1].zone", refused: true}]}
    rules: [kops/change-refused]

  - name: etcd-cluster-renamed
    request:
      kind: Cluster
      before: {spec: {etcdClusters: [name: main]}}
      after: {spec: {etcdClusters: [name: primary]}}
    rules: [kops/change-refused]

  - name: etcd-cluster-added
    request:
      kind: Cluster
      before: {spec: {etcdClusters: [name: main]}}
      after: {spec: {etcdClusters: [name: cilium, name: main]}}
    rules: []

  - name: encryption-first-written
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws, etcdClusters: [{name: main, etcdMembers: [name: a]}]}}
      after:
        spec:
          cloudProvider: aws
          etcdClusters: [{name: main, etcdMembers: [{name: a, encryptedVolume: true}]}]
    rules: []

  - name: skipped-minor-rolls
    request:
      kind: Cluster
      release: 1.33.0
      before: {spec: {kubernetesVersion: "1.31.4"}}
      after: {spec: {kubernetesVersion: "1.33.4"}}
    expect: {effect: EFFECT_ROLL, refused: false}
    rules: [kops/nodes-rolled]

  - name: lower-version-rolls
    request:
      kind: Cluster
      release: 1.33.0
      before: {spec: {kubernetesVersion: "1.33.4"}}
      after: {spec: {kubernetesVersion: "1.32.4"}}
    expect: {effect: EFFECT_ROLL, refused: false}
    rules: [kops/nodes-rolled]

  - name: new-release-alone
    request:
      kind: Cluster
      release: 1.36.2
      before: {spec: {kubernetesVersion: "1.25.4"}}
      after: {spec: {kubernetesVersion: "1.25.4"}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []

  - name: assumed-release-refuses-nothing
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.20.4"}}
      after: {spec: {kubernetesVersion: "1.99.0"}}
    rules: [kops/nodes-rolled]

  - name: too-new-by-its-patch
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.33.4"}}
      after: {spec: {kubernetesVersion: "1.34.1"}}
    releaseField: release
    releases:
      "1.32": {expect: {refused: true}}
      "1.33": {expect: {refused: false}}
      "1.33.1": {expect: {refused: true}}
      "1.33.2": {expect: {refused: false}}

  - name: created-too-new
    request:
      kind: Cluster
      release: 1.33.0
      after: {spec: {kubernetesVersion: "1.34"}}
    expect: {effect: EFFECT_CREATE, refused: true}
    rules: [kops/change-refused]

  - name: too-old-1-20
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.20.1"}}
      after: {spec: {kubernetesVersion: "1.20.2"}}
    releaseField: release
    releases:
      "1.25.99": {expect: {refused: false}}
      "1.26.0": {expect: {refused: true}}

  - name: too-old-1-21
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.21.1"}}
      after: {spec: {kubernetesVersion: "1.21.2"}}
    releaseField: release
    releases:
      "1.26.99": {expect: {refused: false}}
      "1.27.0": {expect: {refused: true}}

  - name: too-old-1-22
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.22.1"}}
      after: {spec: {kubernetesVersion: "1.22.2"}}
    releaseField: release
    releases:
      "1.27.99": {expect: {refused: false}}
      "1.28.0": {expect: {refused: true}}

  - name: too-old-1-23
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.23.1"}}
      after: {spec: {kubernetesVersion: "1.23.2"}}
    releaseField: release
    releases:
      "1.28.99": {expect: {refused: false}}
      "1.29.0": {expect: {refused: true}}

  - name: too-old-1-24
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.24.1"}}
      after: {spec: {kubernetesVersion: "1.24.2"}}
    releaseField: release
    releases:
      "1.29.99": {expect: {refused: false}}
      "1.30.0": {expect: {refused: true}}

  - name: too-old-1-26
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.26.1"}}
      after: {spec: {kubernetesVersion: "1.26.2"}}
    releaseField: release
    releases:
      "1.31.99": {expect: {refused: false}}
      "1.32.0": {expect: {refused: true}}

  - name: too-old-1-28
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.28.1"}}
      after: {spec: {kubernetesVersion: "1.28.2"}}
    releaseField: release
    releases:
      "1.33.99": {expect: {refused: false}}
      "1.34.0": {expect: {refused: true}}

  - name: too-old-1-30
    request:
      kind: Cluster
      before: {spec: {kubernetesVersion: "1.30.1"}}
      after: {spec: {kubernetesVersion: "1.30.2"}}
    releaseField: release
    releases:
      "1.35.99": {expect: {refused: false}}
      "1.36.0": {expect: {refused: true}}

  - name: malformed-release
    request:
      kind: Cluster
      release: latest
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: subnets-are-no-list
    request:
      kind: Cluster
      before: {spec: {cloudProvider: aws}}
      after: {spec: {subnets: a}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: unknown-paths
    request:
      kind: Cluster
      unknown: [spec.kubernetesVersion]
      before: {spec: {cloudProvider: aws}}
      after: {spec: {cloudProvider: aws}}
    error: INVALID_ARGUMENT
    evidence: model-labelled
