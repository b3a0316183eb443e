# What hashicorp/google and GKE do about a change to a google_container_node_pool. README.md explains the keys.
includes:
  - {table: google_node_config, under: node_config}
rows:
  - {paths: [cluster], effect: replace, shown: true, evidence: observed, example: [prod, projects/p/locations/l/clusters/prod]}
  - paths: [name, name_prefix, location, project, max_pods_per_node, network_config.pod_range]
    effect: replace
    when: written
    shown: true
    evidence: observed
    example: [a, b]
  - paths: [initial_node_count]
    effect: replace
    when: written
    onlyForCreation: true
    shown: true
    evidence: observed
    example: [1, 3]
  - paths: [network_config.pod_ipv4_cidr_block]
    effect: replace
    when: written
    releases: [{until: 6.39.0}]
    evidence: observed
    example: [10.4.0.0/14, /14]
  - paths: [network_config.pod_ipv4_cidr_block]
    effect: replace
    when: written
    compare: rangeOrSize
    evidence: observed
    example: [10.4.0.0/14, /16]
  - {paths: [network_config.subnetwork], effect: replace, when: written, compare: link, evidence: observed, example: [a, b]}
  - {paths: [network_config.create_pod_range], effect: replace, shown: true, evidence: observed, example: [true, null]}
  - {paths: [network_config.accelerator_network_profile], effect: replace, evidence: observed, example: [a, null]}
  - paths: [network_config.additional_node_network_configs, network_config.additional_pod_network_configs]
    effect: replace
    when: block
    withContents: true
    evidence: observed
    example: [[subnetwork: a], null]
  - paths: [network_config.additional_pod_network_configs.max_pods_per_node]
    effect: replace
    when: written
    shown: true
    evidence: observed
    example: [32, 64]
  - paths: [network_config.additional_node_network_configs.network, network_config.additional_node_network_configs.subnetwork]
    effect: replace
    when: written
    releases: [{from: 7.17.0}]
    evidence: observed
    example: [a, b]
  - paths: [network_config.pod_cidr_overprovision_config]
    effect: replace
    when: added
    computed: true
    evidence: observed
    example: [null, [disabled: true]]
  - {paths: [placement_policy], effect: replace, when: block, evidence: observed, example: [null, [type: COMPACT]]}
  - {paths: [placement_policy.policy_name], effect: replace, shown: true, evidence: observed, example: [a, b]}
  - paths: [queued_provisioning]
    effect: replace
    when: block
    withContents: true
    evidence: observed
    example: [[enabled: false], [enabled: true]]

  - paths: [version]
    effect: roll
    when: written
    compare: gkeVersion
    shown: true
    evidence: read
    example: [1.31.9-gke.1000, "1.32"]
  - paths: [network_config.network_performance_config]
    effect: roll
    withContents: true
    evidence: read
    example: [null, [total_egress_bandwidth_tier: TIER_1]]

  # These are updated in place. They are listed for how they are compared.
  - {paths: [node_locations], when: written, compare: set, evidence: observed, example: [[a], [a, b]]}
  - paths:
      - node_count
      - autoscaling.location_policy
      - network_config.enable_private_nodes
      - upgrade_settings.max_surge
      - upgrade_settings.max_unavailable
    when: written
    evidence: observed
    example: [1, 2]
  - paths: [management.auto_repair, management.auto_upgrade]
    default: true
    releases: [{from: 5.0.0}]
    evidence: observed
    example: [null, false]
  - {paths: [upgrade_settings.strategy], default: SURGE, evidence: observed, example: [null, BLUE_GREEN]}
  - paths: [node_config, network_config, management, upgrade_settings, upgrade_settings.blue_green_settings, node_drain_config]
    computed: true
    evidence: observed
    example: [null, [key: a]]
