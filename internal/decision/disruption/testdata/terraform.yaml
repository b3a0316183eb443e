rpc: PlanDisruption
evidence: model-labelled
cases:
  - name: created
    request: {kind: aws_eks_cluster, after: {name: prod}}
    expect: {effect: EFFECT_CREATE, verdict: VERDICT_PASS, causes: []}

  - name: eks-cluster-deleted
    request: {kind: aws_eks_cluster, before: {name: prod}}
    expect: {effect: EFFECT_DELETE, refused: false}
    rules: [eks/cluster-deleted]

  - name: eks-protection-lifted-too-late
    request:
      kind: aws_eks_cluster
      before: {name: prod, deletion_protection: true}
      after: {name: production, deletion_protection: false}
    expect: {effect: EFFECT_REPLACE, refused: true}
    rules: [eks/change-refused, eks/cluster-replaced]
    says: ['name changes from "prod" to "production"']

  - name: eks-group-deleted
    request: {kind: aws_eks_node_group, before: {node_group_name: web, cluster_name: prod}}
    rules: [eks/pool-deleted]
    says: ['node group "web" of cluster "prod"']

  - name: gke-cluster-is-protected-by-default
    request: {kind: google_container_cluster, before: {name: prod}}
    releaseField: release
    releases:
      4.85.0: {rules: [gke/cluster-deleted]}
      5.0.0: {rules: [gke/change-refused, gke/cluster-deleted]}

  - name: gke-pool-deleted
    request: {kind: google_container_node_pool, before: {name: web, cluster: projects/p/locations/l/clusters/prod}}
    rules: [gke/pool-deleted]
    says: ['of cluster "prod"']

  - name: machine-type
    request:
      kind: google_container_node_pool
      before: {name: web, node_config: [machine_type: e2-standard-4]}
      after: {name: web, node_config: [machine_type: e2-standard-8]}
    releaseField: release
    releases:
      5.9.0: {rules: [gke/pool-replaced], says: [Upgrade to hashicorp/google 5.10.0]}
      5.10.0:
        rules: [gke/nodes-rolled]
        expect: {effect: EFFECT_ROLL, causes: [{field: "node_config[0].machine_type", effect: EFFECT_ROLL}]}
      $unverified(google): {fires: [gke/nodes-rolled, release/unverified]}

  - name: no-release-cures-both-causes
    request:
      kind: google_container_node_pool
      release: 5.9.0
      before: {name: web, node_config: [{machine_type: e2-standard-4}]}
      after: {name: web, node_config: [{machine_type: e2-standard-8, spot: true}]}
    says: [add a second node pool]
    neverSays: [Upgrade to]

  - name: many-causes-are-counted-and-metadata-is-not-quoted
    request:
      kind: google_container_node_pool
      before: {name: web, node_config: [{metadata: {token: hunter1}}]}
      after: {name: web, node_config: [{metadata: {token: hunter2}, spot: true, preemptible: true, node_group: a, flex_start: true}]}
    says: [node_config.metadata changes, and 2 more]
    neverSays: [hunter]

  - name: inline-pools-roll-one-by-one
    request:
      kind: google_container_cluster
      before: {name: prod, node_pool: [{name: a, version: "1.31"}, {name: b, version: "1.31"}]}
      after: {name: prod, node_pool: [{name: a, version: "1.32"}, {name: b, version: "1.32"}]}
    expect:
      causes: [{pool: a}, {pool: b}]
      findings: [{field: "after.node_pool[0].version"}, {field: "after.node_pool[1].version"}]

  - name: only-for-creation
    request: {kind: google_container_cluster, release: 4.85.0, before: {initial_node_count: 1}, after: {initial_node_count: 3}}
    rules: [gke/cluster-replaced]
    says: [Add initial_node_count to the resource's ignore_changes]

  - name: name-is-taken
    request:
      kind: aws_eks_node_group
      createBeforeDestroy: true
      before: {node_group_name: web, instance_types: [m5.large]}
      after: {node_group_name: web, instance_types: [m6i.large]}
    rules: [eks/change-refused, eks/pool-replaced]

  - name: name-is-free-in-another-cluster
    request:
      kind: aws_eks_node_group
      createBeforeDestroy: true
      before: {node_group_name: web, cluster_name: old}
      after: {node_group_name: web, cluster_name: new}
    rules: [eks/pool-replaced]

  - name: eks-skips-a-minor
    request: {kind: aws_eks_cluster, before: {name: prod, version: "1.30"}, after: {name: prod, version: "1.32"}}
    expect: {effect: EFFECT_UPDATE, refused: true, causes: [{field: version, refused: true}]}
    says: [version 1.31 first]

  - name: eks-rolls-back-one-minor
    request: {kind: aws_eks_cluster, before: {version: "1.32"}, after: {version: "1.31"}}
    expect: {refused: false}
    rules: [terraform/may-disrupt]

  - name: eks-rolls-back-two-minors
    request: {kind: aws_eks_cluster, before: {version: "1.32"}, after: {version: "1.30"}}
    rules: [eks/change-refused]

  - name: amazon-linux-2-ends
    request:
      kind: aws_eks_node_group
      beforeIsState: true
      before: {version: "1.32", ami_type: AL2_x86_64}
      after: {version: "1.33"}
    rules: [eks/change-refused, eks/nodes-rolled]

  - name: amazon-linux-2023-is-another-family
    request:
      kind: aws_eks_node_group
      before: {version: "1.32", ami_type: AL2023_x86_64_STANDARD}
      after: {version: "1.33", ami_type: AL2023_x86_64_STANDARD}
    rules: [eks/nodes-rolled]

  - name: image-of-another-minor
    request:
      kind: aws_eks_node_group
      before: {version: "1.31", ami_type: AL2_x86_64, release_version: 1.31.7-20250501}
      after: {version: "1.31", ami_type: AL2_x86_64, release_version: 1.32.3-20250501}
    rules: [eks/change-refused, eks/nodes-rolled]

  - name: bottlerockets-numbers-are-not-kubernetes
    request:
      kind: aws_eks_node_group
      before: {version: "1.31", ami_type: BOTTLEROCKET_x86_64, release_version: 1.38.0-aaaa}
      after: {version: "1.31", ami_type: BOTTLEROCKET_x86_64, release_version: 1.39.0-bbbb}
    rules: [eks/nodes-rolled]

  - name: latest-template-is-reported-as-a-number
    request:
      kind: aws_eks_node_group
      beforeIsState: true
      before: {launch_template: [{id: lt-1, name: web, version: "3"}]}
      after: {launch_template: [{id: lt-1, version: $Latest}]}
    expect: {effect: EFFECT_NONE}

  - name: gke-floor-skips-a-minor
    request:
      kind: google_container_cluster
      beforeIsState: true
      before: {min_master_version: "1.28", master_version: 1.30.9-gke.1000}
      after: {min_master_version: "1.32"}
    rules: [gke/change-refused]
    says: [min_master_version 1.31 first]

  - name: gke-floor-catches-up
    request:
      kind: google_container_cluster
      beforeIsState: true
      before: {min_master_version: "1.28", master_version: 1.31.9-gke.1000}
      after: {min_master_version: "1.32"}
    rules: []

  - name: gke-floor-may-only-catch-up
    request: {kind: google_container_cluster, before: {min_master_version: "1.28"}, after: {min_master_version: "1.32"}}
    rules: [terraform/may-disrupt]

  - name: gke-floor-falls
    request: {kind: google_container_cluster, before: {min_master_version: "1.32"}, after: {min_master_version: "1.28"}}
    expect: {effect: EFFECT_NONE}

  - name: short-version-beside-state
    request: {kind: google_container_node_pool, beforeIsState: true, before: {version: 1.32.4-gke.1415000}, after: {version: "1.32"}}
    rules: []

  - name: unknown-subnets
    request: {kind: aws_eks_node_group, before: {subnet_ids: [a]}, after: {}, unknown: [subnet_ids]}
    expect: {effect: EFFECT_NONE, causes: [{field: subnet_ids, effect: EFFECT_REPLACE, uncertain: true}]}
    rules: [terraform/may-disrupt]

  - name: unknown-beside-a-certain-replacement
    request: {kind: aws_eks_node_group, before: {disk_size: 20}, after: {disk_size: 50}, unknown: ["subnet_ids[0]"]}
    rules: [eks/pool-replaced]

  - name: unknown-graver-than-the-roll
    request: {kind: aws_eks_node_group, before: {version: "1.31"}, after: {version: "1.32"}, unknown: [node_role_arn]}
    rules: [eks/nodes-rolled, terraform/may-disrupt]

  - name: unknown-in-place
    request: {kind: aws_eks_cluster, before: {}, after: {vpc_config: [{}]}, unknown: ["vpc_config[0].subnet_ids", tags]}
    rules: []

  - name: first-written-without-state
    request: {kind: google_container_node_pool, before: {}, after: {node_config: [service_account: nodes]}}
    rules: [terraform/may-disrupt]

  - name: first-written-as-the-clouds-default
    request: {kind: aws_eks_cluster, before: {}, after: {kubernetes_network_config: [ip_family: ipv4]}}
    rules: []

  - name: first-access-config
    request: {kind: aws_eks_cluster, before: {}, after: {access_config: [authentication_mode: API_AND_CONFIG_MAP]}}
    releaseField: release
    releases:
      5.57.0: {rules: [terraform/may-disrupt]}
      5.58.0: {rules: [eks/cluster-replaced], says: [ignore_changes]}

  - {name: kind-unknown, request: {kind: aws_instance, after: {}}, error: INVALID_ARGUMENT}
  - {name: neither-side, request: {kind: aws_eks_cluster}, error: INVALID_ARGUMENT}
  - {name: release-malformed, request: {kind: aws_eks_cluster, after: {}, release: "~> 6"}, error: INVALID_ARGUMENT}
  - {name: path-malformed, request: {kind: aws_eks_cluster, after: {}, unknown: ["a[b"]}, error: INVALID_ARGUMENT}
  - {name: block-is-text, request: {kind: aws_eks_cluster, after: {vpc_config: subnet-1}}, error: INVALID_ARGUMENT}
  - {name: version-is-a-number, request: {kind: aws_eks_cluster, after: {version: 1.3}}, error: INVALID_ARGUMENT}

  - name: default-pool-that-is-gone-rolls-nothing
    request:
      kind: google_container_cluster
      before: {remove_default_node_pool: true, node_config: [machine_type: e2-medium]}
      after: {remove_default_node_pool: true, node_config: [machine_type: e2-small]}
    rules: []
