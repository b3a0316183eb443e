# What hashicorp/aws does about a change to an aws_eks_cluster. README.md explains the keys.
rows:
  - {paths: [name], effect: replace, shown: true, evidence: observed, example: [prod, Prod]}
  - {paths: [role_arn], effect: replace, evidence: observed, example: [role/a, role/b]}
  - paths: [region]
    effect: replace
    when: written
    compare: ifStored
    shown: true
    evidence: observed
    example: [us-east-1, us-west-2]

  # EKS does not report this flag. For a cluster made without the block, the provider stores a value of its own.
  - paths: [access_config.bootstrap_cluster_creator_admin_permissions]
    effect: replace
    releases: [{until: 5.58.0}]
    cloudDefault: false
    cloudDefaultVaries: true
    onlyForCreation: true
    shown: true
    evidence: observed
    example: [false, true]
  - paths: [access_config.bootstrap_cluster_creator_admin_permissions]
    effect: replace
    cloudDefault: true
    cloudDefaultVaries: true
    onlyForCreation: true
    shown: true
    evidence: observed
    example: [true, null]
  - paths: [bootstrap_self_managed_addons]
    effect: replace
    releases: [{from: 5.58.0}]
    default: true
    onlyForCreation: true
    shown: true
    evidence: observed
    example: [false, null]

  - {paths: [encryption_config], effect: replace, when: removed, evidence: observed, example: [[resources: [secrets]], null]}
  - paths: [kubernetes_network_config.ip_family]
    effect: replace
    when: written
    cloudDefault: ipv4
    compare: ifStored
    shown: true
    evidence: observed
    example: [ipv4, ipv6]
  - paths: [kubernetes_network_config.service_ipv4_cidr]
    effect: replace
    when: written
    evidence: observed
    example: [172.20.0.0/16, 10.100.0.0/16]
  - paths: [outpost_config, outpost_config.control_plane_placement]
    effect: replace
    when: block
    evidence: observed
    example: [null, [{}]]
  - paths: [outpost_config.control_plane_instance_type, outpost_config.control_plane_placement.group_name]
    effect: replace
    shown: true
    evidence: observed
    example: [a, b]
  - paths: [compute_config.node_role_arn]
    effect: replace
    releases: [{until: 5.92.0}]
    evidence: observed
    example: [null, role/a]
  - paths: [compute_config.node_role_arn]
    effect: replace
    when: lost
    releases: [{from: 5.92.0, until: 6.13.0}]
    evidence: observed
    example: [role/a, null]
  - {paths: [compute_config.node_role_arn], effect: replace, when: switched, evidence: observed, example: [role/a, role/b]}
  - paths: [vpc_config.subnet_ids, vpc_config.security_group_ids]
    effect: replace
    releases: [{until: 5.25.0}]
    compare: set
    evidence: observed
    example: [[a], [a, b]]
  - paths: [remote_network_config]
    effect: replace
    when: block
    withContents: true
    releases: [{until: 6.11.0}]
    evidence: observed
    example: [[remote_node_networks: [cidrs: [10.0.0.0/16]]], [remote_node_networks: [cidrs: [10.1.0.0/16]]]]
  - paths: [remote_network_config.remote_pod_networks]
    effect: replace
    when: added
    withContents: true
    computed: true
    absentByDefault: true
    releases: [{until: 6.11.0}]
    evidence: observed
    example: [null, [cidrs: [10.1.0.0/16]]]

  # These are updated in place. They are listed for how they are compared.
  - paths: [vpc_config.subnet_ids, vpc_config.security_group_ids, enabled_cluster_log_types, compute_config.node_pools]
    compare: set
    evidence: observed
    example: [[a], [a, b]]
  - {paths: [vpc_config.public_access_cidrs], when: written, compare: set, evidence: observed, example: [[a], [a, b]]}
  - {paths: [vpc_config.endpoint_public_access], default: true, evidence: observed, example: [null, false]}
  - paths:
      - version
      - deletion_protection
      - access_config.authentication_mode
      - upgrade_policy.support_type
      - control_plane_scaling_config.tier
    when: written
    evidence: observed
    example: [a, b]
  - paths: [access_config, kubernetes_network_config, upgrade_policy, control_plane_scaling_config]
    computed: true
    evidence: observed
    example: [null, [key: a]]
  - paths: [compute_config, storage_config]
    computed: true
    releases: [{from: 6.15.0}]
    evidence: observed
    example: [null, [key: a]]
